package physics

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
)

// Constraint is a joint or a vehicle. It takes effect once it is in the list given to SetConstraints.
type Constraint struct {
	address uintptr
	wheels  int
}

// JointKind is what a joint lets its bodies do.
type JointKind uint32

// The kinds of joint, in the shim's order.
const (
	Hinge JointKind = iota
	Slider
	Ball
	Fixed
)

// JointEnd is where a joint holds one body, in that body's own frame. Axis and Normal are unit vectors at right angles.
type JointEnd struct {
	Body                BodyID
	Point, Axis, Normal mgl64.Vec3
}

// Joint describes how a body may move relative to a base, in radians or metres from the pose in which the two
// ends meet. A ball joint uses High alone, as the half angle of its cone.
type Joint struct {
	Kind       JointKind
	Base, Held JointEnd
	Limited    bool
	Low, High  float64
	// A motor with no force is off.
	MotorSpeed, MotorForce float64
}

type nativeEnd struct {
	body                BodyID
	point, axis, normal vec
}

type nativeJoint struct {
	kind    JointKind
	ends    [2]nativeEnd
	limited uint32
	numbers [4]float32
}

var (
	newJoint          = declare("joint")
	newVehicle        = declare("vehicle")
	controlVehicle    = declare("control")
	readWheels        = declare("wheels")
	orderConstraints  = declare("order_constraints")
	releaseConstraint = declare("release_constraint")
)

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// NewJoint makes a joint between two different bodies.
func (w *World) NewJoint(j Joint) (*Constraint, error) {
	native := nativeJoint{kind: j.Kind, limited: flag(j.Limited), numbers: [4]float32{float32(j.Low), float32(j.High), float32(j.MotorSpeed), float32(j.MotorForce)}}
	for i, end := range []JointEnd{j.Base, j.Held} {
		_, known := w.motions[end.Body]
		if end.Body == NoBody {
			end.Point, known = end.Point.Sub(w.origin), true
		}
		native.ends[i] = nativeEnd{end.Body, narrow(end.Point), narrow(end.Axis), narrow(end.Normal)}
		if square := end.Axis.Cross(end.Normal).Len(); !known || !usable(native.ends[i].point[:]...) || !(square > 0.999 && square < 1.001) {
			return nil, ErrDegenerate
		}
	}
	if j.Base.Body == j.Held.Body || !usable(native.numbers[:]...) || j.Low > 0 || j.High < 0 || j.MotorForce < 0 {
		return nil, ErrDegenerate
	}
	return &Constraint{address: newJoint.call(w.address, uintptr(unsafe.Pointer(&native)))}, nil
}

// Vehicle describes a dynamic body on wheels, which drives towards its own −Z with Y up.
type Vehicle struct {
	Body   BodyID
	Wheels []Wheel
	// Suspension is how far a wheel can travel. Under the gravity it rests half way.
	Suspension, Gravity float64
	Ground              Tags
}

// Wheel is one of a vehicle's, in the body's frame. Steer is its greatest angle in radians.
type Wheel struct {
	Center        mgl64.Vec3
	Radius, Steer float64
	Drives        bool
}

// NewVehicle makes a vehicle.
func (w *World) NewVehicle(v Vehicle) (*Constraint, error) {
	type nativeWheel struct {
		center        vec
		radius, steer float32
		drives        uint32
	}
	native := struct {
		body                BodyID
		suspension, gravity float32
	}{v.Body, float32(v.Suspension), float32(v.Gravity)}
	if w.motions[v.Body] != Dynamic || len(v.Wheels) == 0 || !sized(native.suspension, native.gravity) {
		return nil, ErrDegenerate
	}
	wheels := make([]nativeWheel, len(v.Wheels))
	for i, wheel := range v.Wheels {
		wheels[i] = nativeWheel{narrow(wheel.Center), float32(wheel.Radius), float32(wheel.Steer), flag(wheel.Drives)}
		if !usable(wheels[i].center[:]...) || !usable(wheels[i].steer) || !sized(wheels[i].radius) {
			return nil, ErrDegenerate
		}
	}
	ground := filter{v.Ground, v.Body}
	address := newVehicle.call(w.address, uintptr(unsafe.Pointer(&native)), uintptr(unsafe.Pointer(&wheels[0])), uintptr(len(wheels)), uintptr(unsafe.Pointer(&ground)))
	return &Constraint{address, len(wheels)}, nil
}

// Control sets what a vehicle's driver does in the next step, and must be called before each. The acceleration is in
// metres a second squared, steer runs from −1 for left to 1, and brake from 0 to 1.
func (w *World) Control(vehicle *Constraint, acceleration, steer, brake float64) {
	if controls := narrow(mgl64.Vec3{acceleration, steer, brake}); w.accept(NoBody, usable(controls[:]...) && vehicle.wheels > 0) {
		controlVehicle.call(vehicle.address, uintptr(unsafe.Pointer(&controls)))
	}
}

// WheelPose is how far a wheel is above its rest, and by how many radians it has rolled forward and turned left.
type WheelPose struct{ Rise, Roll, Steer float32 }

// Wheels returns the poses that the last step gave a vehicle's wheels.
func (c *Constraint) Wheels() []WheelPose {
	poses := make([]WheelPose, c.wheels)
	if c.wheels > 0 {
		readWheels.call(c.address, uintptr(unsafe.Pointer(&poses[0])))
	}
	return poses
}

// SetConstraints replaces the world's constraints, which are solved in order. Those that it had and that are not
// in the list are freed.
func (w *World) SetConstraints(list []*Constraint) {
	if slices.Equal(list, w.constraints) {
		return
	}
	addresses, kept := make([]uintptr, len(list)), map[*Constraint]bool{}
	for i, constraint := range list {
		addresses[i], kept[constraint] = constraint.address, true
	}
	orderConstraints.call(w.address, uintptr(unsafe.Pointer(unsafe.SliceData(addresses))), uintptr(len(addresses)))
	for _, old := range w.constraints {
		if !kept[old] {
			releaseConstraint.call(w.address, old.address)
			*old = Constraint{}
		}
	}
	w.constraints = slices.Clone(list)
}
