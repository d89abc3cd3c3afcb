package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
)

const (
	minDistance = 0.05
	maxDistance = 20000
	// steepest stops short of the pole, where yaw would lose its meaning.
	steepest = 89.5
)

// Orbit is the editing camera. Yaw is degrees to the left of −Z, and Pitch degrees down.
type Orbit struct {
	Target               mgl64.Vec3
	Yaw, Pitch, Distance float64
	Orthographic         bool
}

// OrbitOf returns the orbit that has a camera's eye and target.
func OrbitOf(c presentation.Camera) Orbit {
	_, _, ahead := c.Basis()
	distance := mgl64.Vec3(c.Target).Sub(mgl64.Vec3(c.Eye)).Len()
	o := Orbit{
		Target: mgl64.Vec3(c.Target), Distance: mgl64.Clamp(distance, minDistance, maxDistance), Orthographic: c.Orthographic,
		Pitch: mgl64.RadToDeg(math.Asin(mgl64.Clamp(-ahead[1], -1, 1))),
	}
	if math.Hypot(ahead[0], ahead[2]) > 1e-9 {
		o.Yaw = mgl64.RadToDeg(math.Atan2(-ahead[0], -ahead[2]))
	}
	return o
}

// Forward returns the direction of the view.
func (o Orbit) Forward() mgl64.Vec3 { return projection.Heading(o.Yaw, o.Pitch) }

// Eye returns where the camera is.
func (o Orbit) Eye() mgl64.Vec3 { return o.Target.Sub(o.Forward().Mul(o.Distance)) }

// Camera returns the viewpoint.
func (o Orbit) Camera() presentation.Camera {
	return presentation.Camera{
		Eye: presentation.Vec3(o.Eye()), Target: presentation.Vec3(o.Target), FOV: projection.DefaultFOV, Orthographic: o.Orthographic,
	}
}

// Turned swings the eye around the target.
func (o Orbit) Turned(yaw, pitch float64) Orbit {
	o.Yaw, o.Pitch = math.Remainder(o.Yaw+yaw, 360), mgl64.Clamp(o.Pitch+pitch, -steepest, steepest)
	return o
}

// Looked swings the target around the eye.
func (o Orbit) Looked(yaw, pitch float64) Orbit {
	turned := o.Turned(yaw, pitch)
	return turned.Moved(o.Eye().Sub(turned.Eye()))
}

// Moved carries both the eye and the target.
func (o Orbit) Moved(offset mgl64.Vec3) Orbit {
	o.Target = o.Target.Add(offset)
	return o
}

// Zoomed multiplies the distance to a point by a factor, leaving the point where it is on the screen.
func (o Orbit) Zoomed(point mgl64.Vec3, factor float64) Orbit {
	o = o.Refocused(point)
	factor = mgl64.Clamp(o.Distance*factor, minDistance, maxDistance) / o.Distance
	o.Target, o.Distance = point.Add(o.Target.Sub(point).Mul(factor)), o.Distance*factor
	return o
}

// Refocused slides the target along the view to a point's depth, which changes nothing in the picture.
func (o Orbit) Refocused(point mgl64.Vec3) Orbit {
	eye, forward := o.Eye(), o.Forward()
	if !o.Orthographic {
		o.Distance = mgl64.Clamp(point.Sub(eye).Dot(forward), minDistance, maxDistance)
		o.Target = eye.Add(forward.Mul(o.Distance))
	}
	return o
}

// Facing looks at the target from the positive or negative end of an axis.
func (o Orbit) Facing(axis int, negative bool) Orbit {
	o.Yaw, o.Pitch = [3]float64{90, 0, 0}[axis], [3]float64{0, 90, 0}[axis]
	switch {
	case negative && axis == 1:
		o.Pitch = -90
	case negative:
		o.Yaw -= 180
	}
	return o
}

// Toward returns the orbit a share of the way to another, turning the short way round.
func (o Orbit) Toward(goal Orbit, share float64) Orbit {
	if share >= 1 {
		return goal
	}
	return Orbit{
		Target: o.Target.Add(goal.Target.Sub(o.Target).Mul(share)), Distance: o.Distance + (goal.Distance-o.Distance)*share,
		Yaw: o.Yaw + math.Remainder(goal.Yaw-o.Yaw, 360)*share, Pitch: o.Pitch + (goal.Pitch-o.Pitch)*share,
		Orthographic: goal.Orthographic,
	}
}
