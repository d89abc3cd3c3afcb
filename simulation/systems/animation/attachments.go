package animation

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// Attachments moves objects with bones. It has no state, and comes before the bodies, which catch up with it.
type Attachments struct {
	kernel.Base
	kernel   *kernel.Kernel
	poses    *System
	attached kernel.Set
}

// NewAttachments returns the system, which must be handed to New.
func NewAttachments(k *kernel.Kernel) *Attachments { return &Attachments{kernel: k} }

// Attach implements kernel.System.
func (s *Attachments) Attach(e *kernel.Entity) {
	if e.Object.Attachment != nil {
		s.kernel.Release(e)
		s.attached.Add(e)
	}
}

// Detach implements kernel.System.
func (s *Attachments) Detach(e *kernel.Entity) {
	if e.Object.Attachment != nil {
		s.attached.Drop()
	}
}

// Step implements kernel.System.
func (s *Attachments) Step(phase kernel.Phase) {
	if phase == kernel.Finish {
		s.follow()
	}
}

func (s *Attachments) follow() {
	if len(s.attached.All()) == 0 {
		return
	}
	moved := map[*kernel.Entity]bool{}
	for _, e := range s.attached.All() {
		s.move(e, moved)
	}
}

// move poses an entity after whatever carries it. Moved is false for those that are waiting on this one.
func (s *Attachments) move(e *kernel.Entity, moved map[*kernel.Entity]bool) (done bool) {
	if done, begun := moved[e]; begun {
		return done
	}
	moved[e] = false
	carrier := e.Parent
	if to := e.Object.Attachment; to.Held() {
		carrier = s.kernel.Entity(to.Holder)
	}
	done = true
	for above := carrier; above != nil; above = above.Parent {
		if above.Object.Attachment != nil {
			done = s.move(above, moved)
			break
		}
	}
	// Objects that hold each other in a ring stay where they were authored.
	offset := mgl64.Ident4()
	if moved[e] = done; done {
		offset = s.offsetOf(e)
	}
	s.kernel.Pose(e, offset)
	return done
}

// offsetOf leaves an object whose bone is missing to move with its parent.
func (s *Attachments) offsetOf(e *kernel.Entity) mgl64.Mat4 {
	to, plain := e.Object.Attachment, e.Parent.Offset()
	if to.Held() {
		holder := to.Holder
		if to.Traveler {
			holder = state.TravelerID
		}
		if bone, found := s.poses.Bone(holder, to.Bone); found {
			return bone.Mul4(world.Compose(to.Position, to.Rotation, world.Vec3{1, 1, 1})).Mul4(rig.Unframe(rig.Frame(e.Matrix)))
		}
		return plain
	}
	if e.Parent == nil {
		return plain
	}
	a := s.poses.Animator(e.Parent.ID)
	if a == nil || a.Rig.Bone(to.Bone) < 0 {
		return plain
	}
	return plain.Mul4(a.Carried(e.Parent.Matrix, a.Rig.Bone(to.Bone), s.poses.layers(e.Parent.ID, a)))
}
