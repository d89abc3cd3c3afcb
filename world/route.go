package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Legs returns how many trips between stops make one period.
func (r *Route) Legs() int {
	if r.Mode == Loop && len(r.Waypoints) > 0 {
		return len(r.Waypoints) + 1
	}
	return 2 * len(r.Waypoints)
}

// leg returns one trip between stops, and the seconds that it takes.
func (r *Route) leg(i int) (from, to mgl64.Vec3, seconds float64) {
	from, to = r.stop(i), r.stop(i+1)
	return from, to, to.Sub(from).Len() / r.Speed
}

func (r *Route) waitBefore(leg int) float64 {
	if r.Nonstop && leg != 0 && (r.Mode == Loop || leg != len(r.Waypoints)) {
		return 0
	}
	return r.Wait
}

func (r *Route) stop(i int) mgl64.Vec3 {
	if i > len(r.Waypoints) {
		i = r.Legs() - i
	}
	if i == 0 {
		return mgl64.Vec3{}
	}
	return mgl64.Vec3(r.Waypoints[i-1])
}

// Stop returns the offset at which a leg begins, and the seconds that are spent there first.
func (r *Route) Stop(leg int) (offset Vec3, wait float64) {
	leg %= r.Legs()
	return Vec3(r.stop(leg)), r.waitBefore(leg)
}

// Period returns the seconds after which the route repeats.
func (r *Route) Period() (period float64) {
	for i := range r.Legs() {
		_, _, seconds := r.leg(i)
		period += r.waitBefore(i) + seconds
	}
	return period
}

// OffsetAt returns how far the platform is from its own position at a time, along the world's axes.
// It waits at each stop, its own position first, then travels to the next at a steady speed.
func (r *Route) OffsetAt(seconds float64) Vec3 {
	period := r.Period()
	if !(period > 0) {
		return Vec3{}
	}
	left := seconds - period*math.Floor(seconds/period)
	for i := range r.Legs() {
		from, to, travel := r.leg(i)
		if left -= r.waitBefore(i); left <= 0 {
			return Vec3(from)
		}
		if left < travel {
			return Vec3(from.Add(to.Sub(from).Mul(left / travel)))
		}
		left -= travel
	}
	return Vec3{}
}
