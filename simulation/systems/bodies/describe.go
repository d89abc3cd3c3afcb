package bodies

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// describeUnbuilt retires the bodies of the entities that have changed, and returns their new ones in order of key.
func (s *System) describeUnbuilt() []*Body {
	for _, e := range slices.Collect(maps.Keys(s.unbuilt)) {
		if carrier := e.Carrier; carrier != nil && carrier.Object.Body == world.Dynamic && collider.RoleOf(s.kernel.Place(), e.Object) == collider.PropPart {
			s.unbuilt[carrier] = true
		}
	}
	d := describer{System: s}
	// Props come first, since what is mounted on one takes its pose from it.
	for e := range s.unbuilt {
		if s.retire(s.byEntity[e]...); e.Object.Body == world.Dynamic {
			d.describeProp(e)
		}
	}
	for e := range s.unbuilt {
		if !e.Absent() {
			d.describeFixed(e)
		}
	}
	if len(s.unbuilt) > 0 {
		// A new map, since an emptied one keeps its size and the time that it takes to range over.
		s.unbuilt = map[*kernel.Entity]bool{}
	}
	d.describeGround()
	d.describeBlocker()
	slices.SortFunc(d.bodies, compareKeys)
	return d.bodies
}

type describer struct {
	*System
	bodies []*Body
	// shapes lets objects of one form and size share a shape.
	shapes map[shapeKey]*physics.Shape
}

type shapeKey struct {
	shape    world.Shape
	text     string
	model    world.AssetPath
	built    world.Built
	collider world.Collider
	role     collider.Role
	walking  bool
	stretch  mgl64.Mat4
}

// ownShape returns the shape of one object in its own frame, or nil.
func (d *describer) ownShape(o *world.Object, role collider.Role, walking bool, stretch mgl64.Mat4) *physics.Shape {
	key := shapeKey{o.Shape, o.Text, o.Model, o.Built, o.Collider, role, walking, stretch}
	shape, known := d.shapes[key]
	if known {
		return shape
	}
	if walking {
		shape = shapeOf(collider.WalkPieces(o, role, stretch), false)
	} else {
		shape = shapeOf(collider.Pieces(o, role, stretch, d.kernel.Model(o)), role == collider.PropPart)
	}
	if d.shapes == nil {
		d.shapes = map[shapeKey]*physics.Shape{}
	}
	d.shapes[key] = shape
	return shape
}

func (d *describer) describe(e *kernel.Entity, suffix string, frame physics.Pose, kinds uint16, settings physics.Body) *Body {
	if settings.Shape == nil {
		return nil
	}
	o := e.Object
	if e.Listener != nil && kinds&(Solid|Walkable) != 0 {
		kinds |= Sensor
	}
	if c := e.Carrier; kinds&Walkable != 0 && c != nil && (c.Object.Door == nil || c.Base() != nil) {
		kinds |= Movable
	}
	settings.Tags, settings.Friction, settings.Bounce = TagsOf(kinds, o.Layer, o.Ignores), o.Friction, o.Bounce
	b := &Body{Entity: e, Frame: frame, key: e.ID + suffix, settings: settings, offset: e.Offset()}
	b.settings.Pose = b.target()
	d.bodies = append(d.bodies, b)
	return b
}

// target is where a body that is not a prop belongs now.
func (b *Body) target() physics.Pose {
	if offset := b.Entity.Offset(); offset != mgl64.Ident4() {
		return physics.PoseOf(offset.Mul4(b.Frame.Matrix()))
	}
	return b.Frame
}

func (d *describer) describeProp(e *kernel.Entity) {
	frame, stretch := Split(e.Matrix)
	state := d.propState(e, frame)
	d.poseProp(e, frame, state)
	parts := slices.DeleteFunc(slices.Clone(e.Parts()), func(part *kernel.Entity) bool {
		return part.Carrier != e || part.Absent() || collider.RoleOf(d.kernel.Place(), part.Object) != collider.PropPart
	})
	if len(parts) == 0 || !d.within(state.Position, propRange) {
		return
	}
	settings := physics.Body{Motion: physics.Dynamic, Mass: e.Object.Mass, Velocity: wide(state.Velocity), Spin: wide(state.Spin)}
	if len(parts) == 1 && parts[0] == e {
		settings.Shape = d.ownShape(e.Object, collider.PropPart, false, stretch)
	} else {
		var pieces []collider.Piece
		for _, part := range parts {
			pieces = append(pieces, collider.Pieces(part.Object, collider.PropPart, frame.Matrix().Inv().Mul4(part.Matrix), d.kernel.Model(part.Object))...)
		}
		settings.Shape = shapeOf(pieces, true)
	}
	if b := d.describe(e, "", frame, Solid|Walkable|Prop, settings); b != nil {
		b.prop, b.settings.Pose = state, state.pose()
	}
}

// describeFixed describes the bodies of an entity that physics does not move.
func (d *describer) describeFixed(e *kernel.Entity) {
	o, role := e.Object, collider.RoleOf(d.kernel.Place(), e.Object)
	// What rides on a prop must not collide with it.
	driven, onProp := e.Carrier != nil, false
	for carrier := e.Carrier; carrier != nil; carrier = carrier.Base() {
		onProp = onProp || carrier.Object.Body == world.Dynamic
	}
	// What only a script moves needs no body for joints, which would cost it in every tick.
	anchored := e.Carrier == e && !onProp && (o.Body == world.Kinematic || o.Door != nil || o.Route != nil || o.KeyedMotion())
	if role == collider.PropPart || role == collider.Passable && !anchored || !driven && !d.reaches(e) {
		return
	}
	if o.NPC != nil && role == collider.Solid {
		frame := physics.At(e.Matrix.Col(3).Vec3())
		shape := shapeOf(collider.Pieces(o, role, mgl64.Ident4(), nil), false)
		d.describe(e, "", frame, Solid|Character|Sensor, physics.Body{Shape: shape, Motion: physics.Kinematic})
		return
	}
	frame, stretch := Split(e.Matrix)
	if !driven && role == collider.Solid && o.Built == nil && (o.Shape == world.Box || o.Shape == world.Plane) {
		frame, stretch = d.clipped(frame, stretch, o.Shape == world.Plane)
	}
	shape := d.ownShape(o, role, false, stretch)
	switch role {
	case collider.Trigger:
		d.describe(e, "#trigger", frame, Sensor, physics.Body{Shape: shape, QueryOnly: true})
	case collider.Water:
		d.describe(e, "#water", frame, Water, physics.Body{Shape: shape, QueryOnly: true})
	case collider.Solid:
		d.describeSolid(e, frame, shape, d.ownShape(o, role, true, stretch), onProp)
	default:
	}
	if anchored && (role != collider.Solid || shape == nil) {
		// A joint may still be made to a carrier with no solid of its own.
		anchor, _ := physics.Empty()
		d.describe(e, "#anchor", frame, 0, physics.Body{Shape: anchor, Motion: physics.Kinematic})
	}
}

func (d *describer) describeSolid(e *kernel.Entity, frame physics.Pose, shape, walking *physics.Shape, onProp bool) {
	var sensor uint16
	settings := physics.Body{Shape: shape, QueryOnly: onProp}
	if e.Carrier != nil && e.Carrier.Object.Body == world.Kinematic {
		sensor = Sensor
	}
	if e.Carrier != nil && !onProp {
		settings.Motion = physics.Kinematic
	}
	kinds := Solid | Walkable | sensor
	if onProp {
		kinds &^= Solid
	}
	if d.describe(e, "#walk", frame, Walkable|sensor, physics.Body{Shape: walking, QueryOnly: true}) != nil {
		kinds &^= Walkable
	}
	d.describe(e, "", frame, kinds, settings)
}

// reaches reports whether any of an entity is near enough to the origin to be solid.
func (d *describer) reaches(e *kernel.Entity) bool {
	if d.within(e.Matrix.Col(3).Vec3(), solidRange) {
		return true
	}
	box, near := boxOf(d.kernel, e), collider.Box{Min: d.origin, Max: d.origin}.Grown(solidRange)
	return box.Overlaps(&near)
}

// clipped cuts a box that is too large for single precision down to what is near the origin.
func (d *describer) clipped(frame physics.Pose, stretch mgl64.Mat4, plane bool) (physics.Pose, mgl64.Mat4) {
	if !straight(stretch) {
		return frame, stretch
	}
	origin := frame.Rotation.Inverse().Rotate(d.origin.Sub(frame.Position))
	var center mgl64.Vec3
	for axis := range center {
		if half := mgl64.Abs(stretch.At(axis, axis)) / 2; half > solidRange && (axis != 1 || !plane) {
			center[axis] = mgl64.Clamp(origin[axis], solidRange-half, half-solidRange)
			stretch.Set(axis, axis, 2*solidRange)
		}
	}
	if center != (mgl64.Vec3{}) {
		frame.Position = frame.Position.Add(frame.Rotation.Rotate(center))
	}
	return frame, stretch
}

const usualFriction = 0.6

// blocker is the body by which props feel the traveler. It is slimmer than the traveler, so that a prop shoves
// the traveler a little before it is stopped.
type blocker struct {
	measures blockerMeasures
	body     *Body
}

type blockerMeasures struct {
	height, width, step float64
	tags                physics.Tags
}

func (d *describer) describeBlocker() {
	t := d.kernel.World().Measures()
	measures := blockerMeasures{t.Height, t.Width, t.StepHeight, TagsOf(0, t.Layer, t.Ignores)}
	if measures == d.blocker.measures {
		return
	}
	d.retire(d.blocker.body)
	length := t.Height - t.StepHeight
	radius := min(t.Width, length) / 3
	shape, err := physics.Capsule(length/2-radius, radius)
	if d.kernel.Fail(err); err == nil {
		settings := physics.Body{Shape: shape, Pose: physics.At(d.parking()), Tags: measures.tags, Roams: true}
		d.blocker = blocker{measures, &Body{key: "#traveler", settings: settings}}
		d.bodies = append(d.bodies, d.blocker.body)
	}
}

// parking is out of everything's way, for the blocker of a traveler who is driving.
func (s *System) parking() mgl64.Vec3 { return s.origin.Add(mgl64.Vec3{0, 4 * solidRange, 0}) }

func (s *System) placeBlocker() {
	at, traveler := s.parking(), s.kernel.Traveler
	if traveler.Vehicle == "" {
		at = mgl64.Vec3(traveler.Position).Add(mgl64.Vec3{0, (s.blocker.measures.height + s.blocker.measures.step) / 2, 0})
	}
	s.world.Place(s.blocker.body.ID, physics.At(at))
}
