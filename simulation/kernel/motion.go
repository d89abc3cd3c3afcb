package kernel

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
)

var identity = mgl64.Ident4()

// motion is what a carrier has: an entity that moves, with its descendants.
type motion struct {
	// offset leads from the authored pose to the live one, and before is what it was when the tick began.
	offset, before mgl64.Mat4
	// A mounted carrier's offset is its base's, after its own local one and before its shift.
	base    *Entity
	local   mgl64.Mat4
	shift   mgl64.Vec3
	mounted []*Entity
	// fresh holds until the first pose has been taken, which is no movement.
	fresh, listed bool
}

// Mount makes an entity that is being attached a carrier that Drive moves, relative to the carrier above it.
func (k *Kernel) Mount(e *Entity) {
	base := e.Carrier
	if base == e {
		return
	}
	k.Release(e)
	if e.motion.base = base; base != nil {
		base.motion.mounted = append(base.motion.mounted, e)
		k.Pose(e, base.motion.offset)
	}
}

// Release makes an entity that is being attached a carrier that Pose moves, whatever its parent does.
func (k *Kernel) Release(e *Entity) {
	e.Carrier, e.motion = e, &motion{offset: identity, before: identity, local: identity, fresh: true, listed: true}
	k.moved = append(k.moved, e)
	k.journal.add(e.ID)
}

func (e *Entity) unmount() {
	if base := e.Base(); base != nil {
		base.motion.mounted = slices.DeleteFunc(base.motion.mounted, func(other *Entity) bool { return other == e })
	}
}

// Base returns the carrier that a mounted carrier moves with, or nil.
func (e *Entity) Base() *Entity {
	if e.motion == nil {
		return nil
	}
	return e.motion.base
}

// MountedOn reports whether a carrier is another, or moves as part of it. It is false for nil.
func (e *Entity) MountedOn(other *Entity) bool {
	for ; e != nil; e = e.Base() {
		if e == other {
			return true
		}
	}
	return false
}

// Offset returns the rigid transform from an entity's authored pose to its live one. Nil is the unmoving world.
func (e *Entity) Offset() mgl64.Mat4 {
	if e == nil || e.Carrier == nil {
		return identity
	}
	return e.Carrier.motion.offset
}

// OffsetBefore returns what Offset was when the tick began.
func (e *Entity) OffsetBefore() mgl64.Mat4 {
	if e == nil || e.Carrier == nil {
		return identity
	}
	return e.Carrier.motion.before
}

// Drive moves a mounted carrier: by local within its authored pose, and then by shift along the world's axes.
func (k *Kernel) Drive(e *Entity, local mgl64.Mat4, shift mgl64.Vec3) {
	e.motion.local, e.motion.shift = local, shift
	k.Pose(e, e.motion.driven())
}

// TryDrive is Drive, unless something cannot get out of the way. It reports whether the carrier moved.
func (k *Kernel) TryDrive(e *Entity, local mgl64.Mat4, shift mgl64.Vec3) bool {
	wanted := motion{base: e.motion.base, local: local, shift: shift}
	if offset := wanted.driven(); offset != e.motion.offset && k.MayMove != nil && !k.MayMove(e, offset) {
		return false
	}
	k.Drive(e, local, shift)
	return true
}

func (m *motion) driven() mgl64.Mat4 {
	offset := m.base.Offset()
	if m.base == nil {
		offset = m.local
	} else if m.local != identity {
		offset = offset.Mul4(m.local)
	}
	offset.SetCol(3, offset.Col(3).Add(m.shift.Vec4(0)))
	return offset
}

// Pose moves a carrier, and those that are mounted on it.
func (k *Kernel) Pose(e *Entity, offset mgl64.Mat4) {
	m := e.motion
	if offset == m.offset {
		return
	}
	if m.offset = offset; m.fresh {
		m.before = offset
	}
	if !m.listed {
		m.listed, k.moved = true, append(k.moved, e)
	}
	k.journal.add(e.ID)
	for _, observer := range k.onMove {
		observer(e)
	}
	for _, mounted := range m.mounted {
		k.Pose(mounted, mounted.motion.driven())
	}
}

// OnMove asks to be told of each carrier that takes a new pose.
func (k *Kernel) OnMove(observer func(*Entity)) { k.onMove = append(k.onMove, observer) }

// Moved visits, in no fixed order, the carriers that have moved in this tick or since the last.
func (k *Kernel) Moved() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, e := range k.moved {
			if !e.detached && e.motion.offset != e.motion.before && !yield(e) {
				return
			}
		}
	}
}

// forgetMotion makes the present poses the ones that the next motion is measured from.
func (k *Kernel) forgetMotion() {
	for _, e := range k.moved {
		e.motion.before, e.motion.fresh, e.motion.listed = e.motion.offset, false, false
	}
	k.moved = k.moved[:0]
}

// Motion returns how far an entity has taken a point in this tick, and by how many radians it has turned
// about Y. Nil is the unmoving world.
func (e *Entity) Motion(point mgl64.Vec3) (travel mgl64.Vec3, turn float64) {
	before, now := e.OffsetBefore(), e.Offset()
	if before == now {
		return travel, 0
	}
	from, to := before.Mat3(), now.Mat3()
	if from == to {
		return now.Col(3).Sub(before.Col(3)).Vec3(), 0
	}
	authored := from.Transpose().Mul3x1(point.Sub(before.Col(3).Vec3()))
	rotation := to.Mul3(from.Transpose())
	return collider.Apply(now, authored).Sub(point), math.Atan2(rotation[6]-rotation[2], rotation[0]+rotation[8])
}
