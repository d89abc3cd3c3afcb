// Package joints holds props to each other and to the place. A joint's state is in the bodies' section.
package joints

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

// System asks the bodies for a constraint for each joint.
type System struct {
	kernel.Base
	bodies *bodies.System
}

// New returns the system.
func New(solids *bodies.System) *System { return &System{bodies: solids} }

var kinds = map[world.JointKind]physics.JointKind{
	world.Hinge: physics.Hinge, world.Slider: physics.Slider, world.Ball: physics.Ball, world.Fixed: physics.Fixed,
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Joint == nil || e.Object.Body != world.Dynamic {
		return
	}
	s.bodies.Constrain(&bodies.Constraint{
		Owner: e, Kind: "joint", Other: e.Object.Joint.To,
		Make: func(w *physics.World, own, other *bodies.Body) (*physics.Constraint, error) {
			return w.NewJoint(describe(e.Object.Joint, e.Matrix, own, other))
		},
	})
}

func describe(joint *world.Joint, matrix mgl64.Mat4, own, other *bodies.Body) physics.Joint {
	anchor, axis := collider.JointFrame(joint, matrix)
	normal := axis.Cross(mgl64.Vec3{1, 0, 0})
	if normal.Len() < 0.5 {
		normal = axis.Cross(mgl64.Vec3{0, 1, 0})
	}
	end := func(b *bodies.Body) physics.JointEnd {
		id, frame := physics.NoBody, physics.At(mgl64.Vec3{})
		if b != nil {
			id, frame = b.ID, b.Frame
		}
		local := frame.Rotation.Conjugate()
		return physics.JointEnd{Body: id, Point: local.Rotate(anchor.Sub(frame.Position)), Axis: local.Rotate(axis), Normal: local.Rotate(normal.Normalize())}
	}
	described, unit := physics.Joint{Kind: kinds[joint.Kind], Base: end(other), Held: end(own)}, math.Pi/180
	if joint.Kind == world.Slider {
		unit = 1
	}
	if limits := joint.Limits; limits != nil {
		described.Limited, described.Low, described.High = true, limits.Min*unit, limits.Max*unit
	}
	if motor := joint.Motor; motor != nil {
		described.MotorSpeed, described.MotorForce = motor.Speed*unit, motor.Force
	}
	return described
}
