// Package chipmunk solves one tick's contacts in a plane, for 2D places. It keeps nothing between
// calls: the caller owns every body and warm-start impulse, which is what makes a restored run exact.
package chipmunk

/*
#cgo linux LDFLAGS: -l:libchipmunk.a -lm
#cgo darwin CFLAGS: -I/opt/homebrew/include
#cgo darwin LDFLAGS: -L/opt/homebrew/lib -lchipmunk
#include "solve.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Immovable is the B of a pair whose second shape does not give way.
const Immovable = -1

// Body is something that contacts can move. Spin runs from the plane's first axis towards its second.
type Body struct {
	Center, Velocity mgl64.Vec2
	Spin             float64
	// Moment is infinite for a body that never turns.
	Mass, Moment float64
	// Shift and Twist are results: extra speed for this tick alone, which works the body out of overlaps.
	Shift mgl64.Vec2
	Twist float64
}

// Pair is two shapes that may touch. Outlines are convex, counter-clockwise and in world space.
type Pair struct {
	A, B               int
	OutlineA, OutlineB []mgl64.Vec2
	// Radius makes A a circle, in place of OutlineA.
	Radius float64
	// Margin is how far apart the shapes may be and still be kept from crossing.
	Margin   float64
	Friction float64
	// VelocityB is the motion of an immovable B.
	VelocityB mgl64.Vec2
	// Impulses goes in as the last tick's and comes out as this one's: one for each point that pressed.
	Impulses []Impulse
}

// Impulse is the push at one contact point, which Feature identifies from tick to tick.
type Impulse struct {
	Feature         uint64
	Normal, Tangent float64
}

// Solve changes the bodies' velocities so that no pair closes further over dt seconds.
func Solve(bodies []Body, pairs []Pair, dt float64) error {
	if len(pairs) == 0 {
		return nil
	}
	if err := check(bodies, pairs); err != nil {
		return err
	}
	nativeBodies := make([]C.Body, len(bodies))
	for i, b := range bodies {
		nativeBodies[i] = C.Body{
			center: vec(b.Center), velocity: vec(b.Velocity), spin: C.double(b.Spin),
			mass: C.double(b.Mass), moment: C.double(b.Moment),
		}
	}
	nativePairs, corners := make([]C.Pair, len(pairs)), make([]C.Vec, 0, 8*len(pairs))
	for i := range pairs {
		nativePairs[i] = pairs[i].native(&corners)
	}
	if C.atelier_solve(&nativeBodies[0], C.int(len(bodies)), &nativePairs[0], C.int(len(pairs)), &corners[0], C.double(dt)) == 0 {
		return errors.New("the physics solver is out of memory")
	}
	for i, solved := range nativeBodies {
		b := &bodies[i]
		b.Velocity, b.Shift, b.Spin, b.Twist = goVec(solved.velocity), goVec(solved.shift), float64(solved.spin), float64(solved.twist)
	}
	for i := range nativePairs {
		pairs[i].Impulses = nil
		for _, impulse := range nativePairs[i].impulses[:nativePairs[i].touching] {
			pairs[i].Impulses = append(pairs[i].Impulses, Impulse{uint64(impulse.feature), float64(impulse.normal), float64(impulse.tangent)})
		}
	}
	return nil
}

func vec(v mgl64.Vec2) C.Vec   { return C.Vec{x: C.double(v[0]), y: C.double(v[1])} }
func goVec(v C.Vec) mgl64.Vec2 { return mgl64.Vec2{float64(v.x), float64(v.y)} }

func (p *Pair) native(corners *[]C.Vec) C.Pair {
	outline := func(points []mgl64.Vec2) C.Outline {
		first := len(*corners)
		for _, point := range points {
			*corners = append(*corners, vec(point))
		}
		return C.Outline{first: C.int32_t(first), count: C.int32_t(len(points))}
	}
	native := C.Pair{
		a: C.int32_t(p.A), b: C.int32_t(p.B), outlineA: outline(p.OutlineA), outlineB: outline(p.OutlineB),
		radius: C.double(p.Radius), margin: C.double(p.Margin), friction: C.double(p.Friction),
		velocityB: vec(p.VelocityB), touching: C.int32_t(len(p.Impulses)),
	}
	for i, impulse := range p.Impulses {
		native.impulses[i] = C.Impulse{feature: C.uint64_t(impulse.Feature), normal: C.double(impulse.Normal), tangent: C.double(impulse.Tangent)}
	}
	return native
}

// check refuses what would abort Chipmunk, or pass through it silently as NaN.
func check(bodies []Body, pairs []Pair) error {
	for i, b := range bodies {
		if !finite(b.Center[0]+b.Center[1]+b.Velocity[0]+b.Velocity[1]+b.Spin+b.Mass) || !(b.Mass > 0 && b.Moment > 0) {
			return fmt.Errorf("body %d has a position, speed or mass that is not a usable number", i)
		}
	}
	for i := range pairs {
		p := &pairs[i]
		switch {
		case p.A < 0 || p.A >= len(bodies) || p.B < Immovable || p.B >= len(bodies) || p.A == p.B || len(p.Impulses) > 2:
			return fmt.Errorf("pair %d does not join two bodies", i)
		case !convex(p.OutlineB) || !(convex(p.OutlineA) || (p.OutlineA == nil && p.Radius > 0)):
			return fmt.Errorf("pair %d has a degenerate outline", i)
		}
	}
	return nil
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func convex(outline []mgl64.Vec2) bool {
	for i, at := range outline {
		in, out := at.Sub(outline[(i+len(outline)-1)%len(outline)]), outline[(i+1)%len(outline)].Sub(at)
		if turn := in[0]*out[1] - in[1]*out[0]; !finite(turn) || turn <= 0 {
			return false
		}
	}
	return len(outline) >= 3
}
