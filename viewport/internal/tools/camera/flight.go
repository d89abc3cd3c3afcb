package camera

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

const glideTime = 220 * time.Millisecond

// Flight is the editing camera as a function of time, so that each frame can sample it however late it is drawn.
type Flight struct {
	// Goal is where the camera rests, or where it was when it began to drift.
	Goal     Orbit
	from     Orbit
	began    time.Time
	gliding  bool
	velocity mgl64.Vec3
}

// Glide returns a flight that eases from where this one is now to a goal.
func (f Flight) Glide(goal Orbit, now time.Time) Flight {
	from, _ := f.At(now)
	return Flight{Goal: goal, from: from, began: now, gliding: true}
}

// Drift returns a flight that leaves an orbit at a steady velocity, which may be zero.
func Drift(from Orbit, velocity mgl64.Vec3, now time.Time) Flight {
	return Flight{Goal: from, began: now, velocity: velocity}
}

// At returns the camera at a time, and whether it is still moving then.
func (f Flight) At(now time.Time) (Orbit, bool) {
	elapsed := max(now.Sub(f.began), 0)
	switch {
	case f.gliding && elapsed < glideTime:
		left := 1 - elapsed.Seconds()/glideTime.Seconds()
		return f.from.Toward(f.Goal, 1-left*left*left), true
	case f.velocity != mgl64.Vec3{}:
		return f.Goal.Moved(f.velocity.Mul(elapsed.Seconds())), true
	}
	return f.Goal, false
}
