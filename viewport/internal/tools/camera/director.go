package camera

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// standingFOV is the field of view of a camera that does not follow, and usualEase the seconds of a return to the place's own.
const standingFOV, usualEase = 50, 0.5

// Director is the play camera: the place's own, or the one that a script has set. A change of kind cuts at once, and
// changes within a kind ease. Its zero value has yet to find a traveler.
type Director struct {
	// Follow has the view's yaw and pitch even for a camera that stands, since the player walks by them.
	Follow
	kind      world.ShotKind
	fov, zoom float64
	eye       mgl64.Vec3
	// turn is the script's last, which goes on while turning holds.
	turn    int
	turning bool
	// shake is in degrees, and clock is the seconds that it has lasted.
	shake, clock float64
}

func (d *Director) stands() bool { return d.kind == world.FixedShot || d.kind == world.SplineShot }

// Restart makes the next frame cut to behind a traveler.
func (d *Director) Restart(yaw float64) { *d = Director{Follow: Follow{Yaw: yaw}, turn: d.turn} }

// Look turns and zooms a camera that follows. It ends a script's turn.
func (d *Director) Look(yaw, pitch, zoom float64) {
	if !d.stands() {
		d.turning = d.turning && yaw == 0 && pitch == 0
		d.Turn(yaw, pitch)
		d.Zoom(zoom)
	}
}

// Direct moves the camera on by some seconds, and reports whether it has further to go.
func (d *Director) Direct(own world.Camera, shot state.Camera, traveler presentation.Actor, seconds float64, walls Walls) (easing bool) {
	if shot.Kind == "" {
		shot.Kind, shot.Zoom, shot.Ease, shot.Turn = string(own), 1, usualEase, d.turn
	}
	// An ease covers 95% of its way in three of its time constants.
	share := 1 - math.Exp(-3*seconds/max(shot.Ease, 1e-6))
	if kind := world.ShotKind(shot.Kind); kind != d.kind {
		d.Follow, d.kind, share = Cut(world.Camera(kind), d.Yaw), kind, 1
	}
	ease := func(value *float64, goal float64) bool {
		*value = approach(*value, goal, share)
		easing = easing || *value != goal
		return *value != goal
	}
	face := func(yaw, pitch float64) bool {
		turning := ease(&d.Yaw, d.Yaw+math.Remainder(yaw-d.Yaw, 360))
		d.Yaw = math.Remainder(d.Yaw, 360)
		return ease(&d.Pitch, pitch) || turning
	}
	ease(&d.fov, cmp.Or(shot.FOV, rigs[d.Kind].fov, standingFOV))
	ease(&d.zoom, shot.Zoom)
	d.turning, d.turn = d.turning || shot.Turn != d.turn, shot.Turn
	if d.shake, d.clock = shot.Shake, d.clock+seconds; d.stands() {
		for axis, metres := range shot.Eye {
			ease(&d.eye[axis], metres)
		}
		face(d.aim(shot, traveler))
		return easing
	}
	if d.turning {
		d.turning = face(d.asked(shot))
	}
	d.magnified = d.zoom
	return d.Track(traveler, seconds, walls) || easing
}

func (d *Director) aim(shot state.Camera, traveler presentation.Actor) (yaw, pitch float64) {
	if !shot.WatchesTraveler {
		return shot.Yaw, mgl64.Clamp(shot.Pitch, -89, 89)
	}
	tall, _ := traveler.Scale()
	ahead := mgl64.Vec3(traveler.Position).Add(Up.Mul(tall * rigs[world.Overhead].height)).Sub(d.eye)
	return mgl64.RadToDeg(math.Atan2(-ahead[0], -ahead[2])), mgl64.Clamp(mgl64.RadToDeg(math.Atan2(-ahead[1], math.Hypot(ahead[0], ahead[2]))), -89, 89)
}

func (d *Director) asked(shot state.Camera) (yaw, pitch float64) {
	if yaw, pitch = d.Yaw, d.Pitch; shot.HasYaw {
		yaw = shot.Yaw
	}
	if limits := rigs[d.Kind].pitch; shot.HasPitch {
		pitch = mgl64.Clamp(shot.Pitch, limits[0], limits[2])
	}
	return yaw, pitch
}

// Camera returns the viewpoint.
func (d *Director) Camera() presentation.Camera {
	// The frequencies share no period, so a shake does not look like a swing.
	yaw := d.Yaw + d.shake*(0.6*math.Sin(71*d.clock)+0.4*math.Sin(43*d.clock+1))
	pitch := d.Pitch + d.shake*(0.6*math.Sin(83*d.clock+2)+0.4*math.Sin(37*d.clock))
	eye, fov := d.eye, d.fov
	if !d.stands() {
		eye = d.Eye()
	}
	if d.wanted == 0 {
		fov = 2 * mgl64.RadToDeg(math.Atan(math.Tan(mgl64.DegToRad(fov/2))/d.zoom))
	}
	target := eye.Add(projection.Heading(yaw, mgl64.Clamp(pitch, -89.9, 89.9)).Mul(d.distance + 1))
	return presentation.Camera{Eye: presentation.Vec3(eye), Target: presentation.Vec3(target), FOV: fov}
}
