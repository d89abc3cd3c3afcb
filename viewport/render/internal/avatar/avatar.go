// Package avatar builds a traveler from the built-in shapes, and makes it walk.
package avatar

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
)

const (
	walkingSpeed = 3.0
	// cycleLength is the ground covered by two steps, in metres.
	cycleLength = 2.2
	// A move longer than leap between two frames is a teleport, and resets the gait.
	leap       = 8.0
	easeTime   = 0.12
	atRestFrom = 0.01
	// seatedDrop is how much lower a driver's hips are, in metres.
	seatedDrop = 0.58
)

// Gait is the state of a walk cycle. It follows the distance that the traveler is drawn to cover, so
// the feet keep pace with the ground at any speed and frame rate.
type Gait struct {
	seen             bool
	position         mgl64.Vec3
	time, phase      float64
	stride, airborne float64
}

// Follow advances the gait to where the traveler is drawn at a time, in seconds.
func (g *Gait) Follow(actor presentation.Actor, time float64) {
	position := mgl64.Vec3(actor.Position)
	covered := math.Hypot(position.X()-g.position.X(), position.Z()-g.position.Z())
	tall, _ := actor.Scale()
	elapsed, aloft := time-g.time, 1.0
	if actor.Grounded || actor.Seated {
		aloft = 0
	}
	switch {
	case !g.seen || covered > leap || actor.Seated:
		*g = Gait{seen: true, airborne: aloft}
	case elapsed > 0:
		ease := 1 - math.Exp(-elapsed/easeTime)
		g.phase = math.Mod(g.phase+2*math.Pi*covered/(cycleLength*tall), 2*math.Pi)
		g.stride += (min(covered/elapsed/walkingSpeed, 1.3) - g.stride) * ease
		g.airborne += (aloft - g.airborne) * ease
		if g.stride < atRestFrom {
			g.stride = 0
		}
		if math.Abs(aloft-g.airborne) < atRestFrom {
			g.airborne = aloft
		}
	}
	g.position, g.time = position, time
}

// Settled reports whether the pose stays the same while the traveler stands still.
func (g *Gait) Settled() bool { return g.stride == 0 && (g.airborne == 0 || g.airborne == 1) }

// Part is one shape of a figure.
type Part struct {
	Shape  string
	Matrix mgl64.Mat4
	Color  presentation.RGB
}

var (
	skin     = presentation.RGB{0.78, 0.5, 0.34}
	straw    = presentation.RGB{0.72, 0.55, 0.26}
	leather  = presentation.RGB{0.16, 0.075, 0.035}
	trousers = presentation.RGB{0.06, 0.065, 0.09}
	linen    = presentation.RGB{0.82, 0.78, 0.66}
	eyes     = presentation.RGB{0.01, 0.01, 0.012}
)

type parts []Part

// add places a shape of some size at an offset from a joint.
func (p *parts) add(shape string, joint mgl64.Mat4, at, size mgl64.Vec3, color presentation.RGB) {
	*p = append(*p, Part{shape, joint.Mul4(mgl64.Translate3D(at.Elem())).Mul4(mgl64.Scale3D(size.Elem())), color})
}

// hinge returns a joint at an offset from another, swung forwards by an angle.
func hinge(parent mgl64.Mat4, at mgl64.Vec3, angle float64) mgl64.Mat4 {
	return parent.Mul4(mgl64.Translate3D(at.Elem())).Mul4(mgl64.HomogRotate3DX(angle))
}

// Pose appends the traveler's parts. They are always the same shapes in the same order.
func (g *Gait) Pose(into []Part, actor presentation.Actor) []Part {
	type v = mgl64.Vec3
	p, stride := parts(into), g.stride*(1-g.airborne)
	feet := mgl64.Translate3D(mgl64.Vec3(actor.Position).Elem()).Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(actor.Yaw)))
	tall, wide := actor.Scale()
	feet = feet.Mul4(mgl64.Scale3D(wide, tall, wide))
	var seated float64
	if actor.Seated {
		seated = 1
	}
	hips := hinge(feet, v{0, 0.78 - seatedDrop*seated - 0.05*stride*math.Abs(math.Sin(g.phase)), 0}, -0.1*stride)

	p.add("cone", hips, v{0, 0.33, 0}, v{0.58, 0.96, 0.48}, actor.Color)
	p.add("sphere", hips, v{0, 0.33, 0}, v{0.4, 0.46, 0.3}, actor.Color)
	p.add("sphere", hips, v{0, 0.53, 0}, v{0.29, 0.12, 0.27}, linen)
	p.add("sphere", hips, v{0, 0.69, -0.01}, v{0.27, 0.28, 0.27}, skin)
	p.add("cone", hinge(hips, v{0, 0.845, 0}, 0.12), v{}, v{0.6, 0.16, 0.6}, straw)
	p.add("box", hips, v{0, 0.27, 0.2}, v{0.27, 0.3, 0.15}, leather)
	p.add("cylinder", hinge(hips, v{0, 0.47, 0.21}, 0).Mul4(mgl64.HomogRotate3DZ(math.Pi/2)), v{}, v{0.12, 0.36, 0.12}, linen)
	for _, side := range [2]float64{-1, 1} {
		swing := side * math.Sin(g.phase) * stride
		lift := max(side*math.Cos(g.phase), 0) * stride
		thigh := hinge(hips, v{side * 0.095, 0, 0}, 0.62*swing+0.25*lift+g.airborne*(0.35+0.3*side)+1.85*seated)
		shin := hinge(thigh, v{0, -0.38, 0}, -0.95*lift-0.8*g.airborne-0.8*seated)
		arm := hinge(hips, v{side * 0.19, 0.46, 0}, -0.7*swing+1.1*seated).Mul4(mgl64.HomogRotate3DZ(side * (0.22 + 0.7*g.airborne)))
		p.add("cylinder", thigh, v{0, -0.2, 0}, v{0.125, 0.42, 0.125}, trousers)
		p.add("cylinder", shin, v{0, -0.18, 0}, v{0.115, 0.38, 0.115}, leather)
		p.add("sphere", shin, v{0, -0.35, -0.04}, v{0.135, 0.1, 0.25}, leather)
		p.add("sphere", arm, v{0, -0.2, 0}, v{0.13, 0.5, 0.13}, actor.Color)
		p.add("sphere", arm, v{0, -0.45, 0}, v{0.09, 0.1, 0.09}, skin)
		p.add("sphere", hips, v{side * 0.052, 0.7, -0.13}, v{0.03, 0.04, 0.02}, eyes)
	}
	return p
}

// Top returns how high a traveler's hat is above its position.
func Top(actor presentation.Actor) float64 {
	tall, _ := actor.Scale()
	if actor.Seated {
		return (1.7 - seatedDrop) * tall
	}
	return 1.7 * tall
}

// Opacity fades a traveler from 1 to 0 as a camera comes so close that the figure would only block the view.
func Opacity(actor presentation.Actor, camera presentation.Camera) float32 {
	const gone, solid = 0.8, 1.9
	if camera.Orthographic {
		return 1
	}
	offset := mgl64.Vec3(camera.Eye).Sub(mgl64.Vec3(actor.Position))
	offset[1] -= mgl64.Clamp(offset[1], 0, Top(actor))
	return float32(mgl64.Clamp((offset.Len()/max(actor.Scale())-gone)/(solid-gone), 0, 1))
}
