package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// pose is where the hips are, and how each bone is turned within its parent.
type pose struct {
	hips  vec
	turns [boneCount]mgl64.Quat
}

func makeClips() []mesh.Clip {
	walk := gait{stride: 1.26, duty: 0.56, lift: 0.07, heel: 16, toe: 38, height: 0.795, bob: 0.018, lean: 3, swing: 24, elbow: 16, twist: 6}
	run := gait{stride: 3.1, duty: 0.22, lift: 0.34, heel: 4, toe: 52, height: 0.79, bob: -0.035, lean: 13, swing: 48, elbow: 78, twist: 10, trail: 0.09}
	return []mesh.Clip{
		sampled("Idle", 4, 24, idle), sampled("Walk", 0.88, 32, walk.pose), sampled("Run", 0.66, 40, run.pose),
		sampled("Jump", 0.36, 8, jump), sampled("Fall", 0.8, 12, fall), sampled("Sit", 4, 12, sit), sampled("Wave", 2, 40, wave),
	}
}

// sampled makes a clip of a function that poses the figure at each share of it.
func sampled(name string, duration float64, steps int, at func(p *pose, share float64)) mesh.Clip {
	times := make([]float64, steps+1)
	tracks := []mesh.Track{{Node: hips, Property: mesh.Translation, Times: times}}
	for bone := range boneCount {
		tracks = append(tracks, mesh.Track{Node: bone, Property: mesh.Rotation, Times: times})
	}
	for i := range times {
		p := pose{hips: skeleton[hips].at}
		for bone := range p.turns {
			p.turns[bone] = mgl64.QuatIdent()
		}
		share := float64(i) / float64(steps)
		at(&p, share)
		times[i], tracks[0].Values = share*duration, append(tracks[0].Values, p.hips.Vec4(0))
		for bone, turn := range p.turns {
			tracks[1+bone].Values = append(tracks[1+bone].Values, turn.V.Vec4(turn.W))
		}
	}
	return mesh.Clip{Name: name, Duration: duration, Tracks: tracks}
}

// euler takes degrees. A positive pitch leans what points up forwards, and swings what hangs backwards.
func euler(pitch, yaw, roll float64) mgl64.Quat {
	return mgl64.AnglesToQuat(mgl64.DegToRad(yaw), mgl64.DegToRad(pitch), mgl64.DegToRad(roll), mgl64.YXZ)
}

func sine(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }

func cosine(cycles float64) float64 { return math.Cos(2 * math.Pi * cycles) }

// arm swings an arm forwards and outwards, and bends its elbow, by degrees.
func (p *pose) arm(side int, forward, outward, elbow float64) {
	p.turns[upperArm+side], p.turns[forearm+side] = euler(-forward, 0, outward*sign(side)), euler(-elbow, 0, 0)
}

// bendLeg swings a thigh forwards, bends its knee and points its toe, by degrees.
func (p *pose) bendLeg(side int, forward, knee, toe float64) {
	p.turns[thigh+side], p.turns[shin+side], p.turns[foot+side] = euler(-forward, 0, 4*sign(side)), euler(knee, 0, 0), euler(toe, 0, 0)
}

// plant solves a leg so that its sole is at a point, rolled onto its toe by some degrees, or onto its heel by fewer than 0.
// The hips must be posed first.
func (p *pose) plant(side int, sole vec, pitch, splay float64) {
	pivot := vec{0, 0, 0.13}
	if pitch < 0 {
		pivot[2] = -0.06
	}
	target := sole.Add(pivot).Add(euler(pitch, 0, 0).Rotate(vec{0, ankle, 0}.Sub(pivot)))
	way := p.turns[hips].Inverse().Rotate(target.Sub(p.hips)).Sub(skeleton[thigh+side].at.Sub(skeleton[hips].at))
	knee := 2 * math.Acos(min(way.Len()/(2*legBone), 1))
	swing := -math.Atan2(way[2], math.Hypot(way[0], way[1])) - knee/2
	p.turns[thigh+side] = mgl64.QuatRotate(math.Atan2(way[0], -way[1]), vec{0, 0, 1}).Mul(mgl64.QuatRotate(swing, vec{1, 0, 0}))
	p.turns[shin+side] = mgl64.QuatRotate(knee, vec{1, 0, 0})
	p.turns[foot+side] = p.turns[hips].Mul(p.turns[thigh+side]).Mul(p.turns[shin+side]).Inverse().Mul(euler(pitch, splay*sign(side), 0))
}

func idle(p *pose, share float64) {
	breath, sway := sine(2*share), sine(share)
	p.hips = vec{0.012 * sway, 0.821 + 0.002*breath, 0}
	p.turns[hips], p.turns[spine] = euler(0, 0, 1.2*sway), euler(0.6*breath, 0, -1.2*sway)
	p.turns[chest], p.turns[head] = euler(-1.2*breath, 2*sway, -0.6*sway), euler(1.5*breath, 9*sway*math.Abs(sway), 0)
	for side := range 2 {
		p.arm(side, -3+1.5*breath, 1+breath, 14+2*breath)
		p.plant(side, vec{0.11 * sign(side), 0, 0}, 0, 8)
	}
}

// gait is a way of stepping. Lengths are in metres, and angles in degrees.
type gait struct {
	// stride is the ground covered by two steps, and duty the share of them for which a foot is down.
	stride, duty float64
	// lift is how high a foot swings, and trail how far behind the hips the middle of its step lies.
	lift, trail float64
	heel, toe   float64
	// bob is how much higher than height the hips are over a planted foot.
	height, bob               float64
	lean, swing, elbow, twist float64
}

func (g gait) pose(p *pose, share float64) {
	turn, stance := cosine(share), cosine(share-g.duty/2)
	bounce := cosine(2 * (share - g.duty/2))
	p.hips = vec{0.014 * stance, g.height + g.bob*bounce, 0}
	p.turns[hips], p.turns[spine] = euler(g.lean/2, -g.twist*turn, 2*stance), euler(g.lean/2, g.twist*turn, -2*stance)
	p.turns[chest], p.turns[head] = euler(bounce, g.twist*turn, 0), euler(-g.lean*0.7-bounce, -g.twist*turn*0.8, 0)
	for side := range 2 {
		phase := math.Mod(share+float64(side)/2, 1)
		forward := -cosine(phase + g.trail)
		p.arm(side, g.swing*forward-g.elbow/5, 3, g.elbow+g.swing*0.35*(forward+0.5))
		sole, pitch := g.step(phase)
		p.plant(side, sole.Add(vec{0.08 * sign(side), 0, -g.trail}), pitch, 3)
	}
}

// step returns where a foot is in its cycle. While it is down, it goes back at exactly the speed of the ground.
func (g gait) step(phase float64) (sole vec, pitch float64) {
	reach := g.stride * g.duty / 2
	if down := phase / g.duty; down < 1 {
		return vec{0, 0, reach - g.stride*phase - 0.03}, g.toe*smooth(0.55, 1.1, down) - g.heel*smooth(0.25, 0, down)
	}
	up := (phase - g.duty) / (1 - g.duty)
	// It follows through after leaving the ground, and draws back before meeting it.
	follow := min(g.stride*(1-g.duty), 1.7) * up * (1 - up) * (2*up - 1)
	rise := math.Sin(math.Pi * up * (1.45 - 0.45*up))
	return vec{0, g.lift * rise * (1 - 0.35*up), reach*(2*smooth(0, 1, up)-1) + follow - 0.03},
		(g.toe*smooth(0.55, 1.1, 1)+120*g.lift*rise)*smooth(0.85, 0.1, up) - g.heel*smooth(0.5, 1, up)
}

func jump(p *pose, share float64) {
	tuck := smooth(-0.3, 1, share)
	p.turns[spine], p.turns[head] = euler(8-10*tuck, 0, 0), euler(-8*tuck, 0, 0)
	p.bendLeg(0, 15+50*tuck, 20+65*tuck, 25)
	p.bendLeg(1, -18*tuck, 10+45*tuck, 40)
	p.arm(0, -40*tuck, 10+22*tuck, 35)
	p.arm(1, 30+55*tuck, 10+12*tuck, 60)
}

func fall(p *pose, share float64) {
	p.turns[spine], p.turns[head] = euler(7, 0, 0), euler(9, 0, 0)
	for side := range 2 {
		paddle := sine(share) * sign(side)
		p.bendLeg(side, 20+10*sign(side)+9*paddle, 36+12*cosine(share)*sign(side), 18)
		p.arm(side, 8-14*paddle, 66+9*sine(2*share), 28)
	}
}

// sit drives: the origin is the floor under the seat.
func sit(p *pose, share float64) {
	p.hips = vec{0, 0.23, 0}
	p.turns[hips], p.turns[chest], p.turns[head] = euler(-8, 0, 0), euler(5-sine(2*share), 0, 0), euler(3, 5*sine(share), 0)
	for side := range 2 {
		p.plant(side, vec{0.12 * sign(side), 0, 0.58}, -28, 6)
		p.arm(side, 42, -12, 44)
	}
}

func wave(p *pose, share float64) {
	idle(p, 0)
	raised, flap := smooth(0, 0.2, share)*smooth(1, 0.8, share), sine(4*share)
	for bone, turn := range map[int]mgl64.Quat{
		upperArm + 1: euler(-20, 0, -88+4*flap), forearm + 1: euler(-12, 0, -52+22*flap), hand + 1: euler(0, 0, 12*flap).Mul(euler(0, 80, 0)),
		chest: euler(0, 0, -5), head: euler(-3, 0, -6),
	} {
		p.turns[bone] = mgl64.QuatSlerp(p.turns[bone], turn, raised)
	}
}
