package vehicles

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
)

const (
	// reverseAngle is how far behind the vehicle, in radians from straight ahead, a wish means backing up.
	reverseAngle = 0.65 * math.Pi
	// reverseShare is the top speed backwards, as a share of that forwards.
	reverseShare = 0.4
	// grip is the sideways acceleration that the steering allows, as a share of gravity.
	grip = 0.55
	// coastBrake slows a vehicle whose driver does nothing, and crawl is the speed below which it is held.
	coastBrake = 0.15
	crawl      = 0.5
)

// control heads a vehicle the way that its driver would walk, so the same stick or keys serve both. Jump is the brake.
func (s *System) control(v *vehicle, driven bool) {
	if v.Native == nil {
		return
	}
	w, in := s.bodies.World(), s.kernel.Input
	now := w.Read(v.body.ID)[0]
	ahead := now.Pose.Rotation.Rotate(mgl64.Vec3{0, 0, -1})
	speed, wish := now.Velocity.Dot(ahead), mgl64.Vec2(in.Move)
	if !driven || in.Jump || wish.Len() == 0 {
		brake := 1.0
		if driven && !in.Jump && math.Abs(speed) > crawl {
			brake = coastBrake
		}
		w.Control(v.Native, 0, 0, brake)
		return
	}
	w.Wake(v.body.ID)
	authored, forward := v.Owner.Object.Vehicle, collider.Ground(ahead)
	// The angle is positive for a wish to the right.
	angle := math.Atan2(forward[0]*wish[1]-forward[1]*wish[0], forward.Dot(wish))
	direction, top := 1.0, authored.Speed*min(wish.Len(), 1)
	if math.Abs(angle) > reverseAngle {
		direction, top, angle = -1, top*reverseShare, math.Copysign(math.Pi-math.Abs(angle), angle)
	}
	steer := 0.0
	if full := mgl64.DegToRad(authored.Steering); full > 0 {
		most := math.Atan(grip * s.kernel.World().Measures().Gravity * s.wheelbase(v) / max(speed*speed, 1))
		steer = mgl64.Clamp(angle/2, -min(most, full), min(most, full)) / full
	}
	if speed*direction < -crawl {
		w.Control(v.Native, 0, steer, 1)
		return
	}
	share := min(math.Abs(speed)/top, 1.1)
	w.Control(v.Native, direction*authored.Acceleration*(1-share*share*share*share), steer, 0)
}

// wheelbase is the distance between the foremost wheel and the hindmost.
func (s *System) wheelbase(v *vehicle) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	back := v.body.Frame.Rotation.Rotate(mgl64.Vec3{0, 0, 1})
	for _, wheel := range v.wheels {
		along := wheel.Matrix.Col(3).Vec3().Dot(back)
		low, high = min(low, along), max(high, along)
	}
	return max(high-low, 0.5)
}
