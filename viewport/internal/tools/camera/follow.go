package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// rig is one kind of play camera, for a traveler of the usual size. A range of pitch starts at its middle value.
type rig struct {
	height, fov     float64
	pitch, distance [3]float64
	avoidsWalls     bool
}

var rigs = map[world.Camera]rig{
	world.Follow:      {height: 1.45, fov: 55, pitch: [3]float64{-30, 14, 80}, distance: [3]float64{1.5, 5, 14}, avoidsWalls: true},
	world.FirstPerson: {height: 1.58, fov: 68, pitch: [3]float64{-85, 0, 85}},
	world.Overhead:    {height: 0.9, fov: 42, pitch: [3]float64{40, 58, 88}, distance: [3]float64{6, 17, 45}},
}

const (
	// easeSeconds is the time in which an eased value covers 63% of its way.
	easeSeconds = 0.12
	// A rise or fall of more than teleport metres at once is not eased.
	teleport      = 6
	wallClearance = 0.2
	// The boom lengthens more slowly than it shortens, so that it does not pump past a row of doorways.
	extendSeconds, retractSeconds = 0.35, 0.08

	// A driver's head is lower by seatedDrop, and the boom longer by the factor drivingDistance.
	seatedDrop, drivingDistance = 0.58, 1.4
	// The camera swings 63% of its way round behind a vehicle in each driftLength metres that the vehicle
	// covers, from lookSeconds after the player last looked around.
	driftLength, lookSeconds = 3, 1.5
)

// Follow watches a traveler.
type Follow struct {
	Kind       world.Camera
	Yaw, Pitch float64

	// wanted is the player's distance, which a script's zoom, magnified, divides.
	wanted, distance, magnified float64
	head                        mgl64.Vec3
	placed, seated              bool
	// looking is the seconds for which the player's last turn still holds.
	looking float64
	// slide is the yaw and pitch by which a wall deflects the boom; the view does not turn with it.
	slide mgl64.Vec2
	// turned is the degrees that the player has turned since the last frame.
	turned float64
}

// Cut returns a camera of some kind, at its default pitch and distance.
func Cut(kind world.Camera, yaw float64) Follow {
	r := rigs[kind]
	return Follow{Kind: kind, Yaw: yaw, Pitch: r.pitch[1], wanted: r.distance[1], magnified: 1}
}

// Turn looks around.
func (f *Follow) Turn(yaw, pitch float64) {
	limits := rigs[f.Kind].pitch
	f.Yaw, f.Pitch = math.Remainder(f.Yaw+yaw, 360), mgl64.Clamp(f.Pitch+pitch, limits[0], limits[2])
	if yaw != 0 || pitch != 0 {
		f.looking, f.turned = lookSeconds, f.turned+math.Hypot(yaw, pitch)
	}
}

// Zoom multiplies the distance that the camera tries to keep.
func (f *Follow) Zoom(factor float64) {
	limits := rigs[f.Kind].distance
	f.wanted = mgl64.Clamp(f.wanted*factor, limits[0], limits[2])
}

// Track moves the camera on by some seconds, and reports whether it has further to go. Across the ground the
// camera is rigid: lag there would show each tick as a shudder.
func (f *Follow) Track(traveler presentation.Actor, seconds float64, walls Walls) (easing bool) {
	r := rigs[f.Kind]
	tall, wide := traveler.Scale()
	height, goal := r.height, f.wanted*max(tall, wide)/f.magnified
	if traveler.Seated {
		height, goal = height-seatedDrop, goal*drivingDistance
	}
	head := mgl64.Vec3(traveler.Position).Add(Up.Mul(height * tall))
	f.drift(traveler, head, seconds)
	cut := !f.placed || math.Abs(head[1]-f.head[1]) > teleport || f.Kind == world.FirstPerson
	share := func(easeSeconds float64) float64 {
		if cut {
			return 1
		}
		return 1 - math.Exp(-seconds/easeSeconds)
	}
	lag := approach(f.head[1]-head[1], 0, share(easeSeconds))
	ease, sliding := easeSeconds, false
	if r.avoidsWalls {
		b := boom{yaw: f.Yaw, pitch: f.Pitch, radius: wallClearance * min(tall, wide), walls: walls}
		if lag > 0 {
			// Going down stairs must not leave the camera in the floor above.
			headroom, _ := walls(Ray{head, Up}, lag+b.radius)
			lag = max(headroom-b.radius, 0)
		}
		b.head = head.Add(Up.Mul(lag))
		sliding = f.slideTo(b.deflection(goal), share(retractSeconds))
		b.yaw, b.pitch = b.yaw+f.slide[0], b.pitch+f.slide[1]
		free := b.free(max(goal, f.distance))
		// Easing towards a wall would show its inside.
		goal, f.distance = min(b.preferred(goal), free), min(f.distance, free)
		if ease = retractSeconds; goal > f.distance {
			ease = extendSeconds
		}
	}
	f.head, f.distance = head.Add(Up.Mul(lag)), approach(f.distance, goal, share(ease))
	f.placed, f.seated, f.turned = true, traveler.Seated, 0
	return f.distance != goal || lag != 0 || sliding
}

// slideTo eases the deflection, but keeps pace with the player's turning. It reports whether there is further to go.
func (f *Follow) slideTo(goal mgl64.Vec2, share float64) bool {
	if way := goal.Sub(f.slide).Len(); way > 0 {
		share = min(share+f.turned/way, 1)
	}
	f.slide = mgl64.Vec2{approach(f.slide[0], goal[0], share), approach(f.slide[1], goal[1], share)}
	return f.slide != goal
}

// drift goes by distance, so that the camera stays where it is put while the vehicle stands or play is paused.
func (f *Follow) drift(traveler presentation.Actor, head mgl64.Vec3, seconds float64) {
	if f.looking = max(f.looking-seconds, 0); f.looking == 0 && f.seated && traveler.Seated && f.Kind != world.Overhead {
		covered := math.Hypot(head[0]-f.head[0], head[2]-f.head[2])
		f.Yaw = math.Remainder(f.Yaw+math.Remainder(traveler.Yaw-f.Yaw, 360)*(1-math.Exp(-covered/driftLength)), 360)
	}
}

func approach(from, to, share float64) float64 {
	if next := from + (to-from)*share; math.Abs(to-next) > 1e-3 {
		return next
	}
	return to
}

// Eye returns where the camera is.
func (f *Follow) Eye() mgl64.Vec3 {
	return f.head.Sub(projection.Heading(f.Yaw+f.slide[0], f.Pitch+f.slide[1]).Mul(f.distance))
}
