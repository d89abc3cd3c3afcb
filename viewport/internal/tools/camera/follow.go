package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// rig is one kind of play camera. A range of pitch starts at its middle value.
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
	wallClearance = 0.25
)

// Follow watches a traveler. A change of kind cuts at once, and changes within a kind ease.
type Follow struct {
	Kind       world.Camera
	Yaw, Pitch float64

	wanted, distance float64
	feet             mgl64.Vec3
	placed           bool
}

// Cut returns a camera of some kind, at its default pitch and distance.
func Cut(kind world.Camera, yaw float64) Follow {
	r := rigs[kind]
	return Follow{Kind: kind, Yaw: yaw, Pitch: r.pitch[1], wanted: r.distance[1]}
}

// Turn looks around.
func (f *Follow) Turn(yaw, pitch float64) {
	limits := rigs[f.Kind].pitch
	f.Yaw, f.Pitch = math.Remainder(f.Yaw+yaw, 360), mgl64.Clamp(f.Pitch+pitch, limits[0], limits[2])
}

// Zoom multiplies the distance that the camera tries to keep.
func (f *Follow) Zoom(factor float64) {
	limits := rigs[f.Kind].distance
	f.wanted = mgl64.Clamp(f.wanted*factor, limits[0], limits[2])
}

// Track moves the camera on by some seconds, and reports whether it has further to go. room says how far
// a ray gets, up to a limit. Across the ground the camera is rigid: lag there would show each tick as a shudder.
func (f *Follow) Track(feet mgl64.Vec3, seconds float64, room func(Ray, float64) float64) (easing bool) {
	share := 1 - math.Exp(-seconds/easeSeconds)
	if !f.placed || math.Abs(feet[1]-f.feet[1]) > teleport || f.Kind == world.FirstPerson {
		share = 1
	}
	f.feet, f.placed = mgl64.Vec3{feet[0], approach(f.feet[1], feet[1], share), feet[2]}, true

	goal := f.wanted
	if rigs[f.Kind].avoidsWalls {
		behind := Ray{f.head(), projection.Heading(f.Yaw, f.Pitch).Mul(-1)}
		free := max(room(behind, max(goal, f.distance)+wallClearance)-wallClearance, 0)
		// Easing towards a wall would show its inside.
		goal, f.distance = min(goal, free), min(f.distance, free)
	}
	f.distance = approach(f.distance, goal, share)
	return f.distance != goal || f.feet != feet
}

func approach(from, to, share float64) float64 {
	if next := from + (to-from)*share; math.Abs(to-next) > 1e-3 {
		return next
	}
	return to
}

func (f *Follow) head() mgl64.Vec3 { return f.feet.Add(Up.Mul(rigs[f.Kind].height)) }

// Camera returns the viewpoint.
func (f *Follow) Camera() presentation.Camera {
	ahead := projection.Heading(f.Yaw, f.Pitch)
	return presentation.Camera{
		Eye: presentation.Vec3(f.head().Sub(ahead.Mul(f.distance))), Target: presentation.Vec3(f.head().Add(ahead)), FOV: rigs[f.Kind].fov,
	}
}
