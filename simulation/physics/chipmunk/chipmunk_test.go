package chipmunk

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func square(x float64) []mgl64.Vec2 {
	return []mgl64.Vec2{{x - 0.5, -0.5}, {x + 0.5, -0.5}, {x + 0.5, 0.5}, {x - 0.5, 0.5}}
}

func TestACollisionSharesMomentumAndKeepsNothingBetweenCalls(t *testing.T) {
	solve := func() ([]Body, []Pair) {
		bodies := []Body{{Velocity: mgl64.Vec2{3, 0}, Mass: 2, Moment: 1}, {Center: mgl64.Vec2{1, 0}, Mass: 1, Moment: 1}}
		pairs := []Pair{{A: 0, B: 1, OutlineA: square(0), OutlineB: square(1), Margin: 0.02}}
		if err := Solve(bodies, pairs, 1.0/30); err != nil {
			t.Fatal(err)
		}
		return bodies, pairs
	}
	first, pairs := solve()
	for _, b := range first {
		if math.Abs(b.Velocity[0]-2) > 0.01 || len(pairs[0].Impulses) == 0 {
			t.Errorf("got %+v and %+v, want both at 2 m/s", first, pairs[0].Impulses)
		}
	}
	if again, _ := solve(); again[0] != first[0] || again[1] != first[1] {
		t.Errorf("a second call gave %+v, and the first %+v", again, first)
	}
}

func TestWhatWouldAbortChipmunkIsRefused(t *testing.T) {
	good, wall := Body{Mass: 1, Moment: 1}, Pair{B: Immovable, OutlineA: square(0), OutlineB: square(1)}
	for name, err := range map[string]error{
		"no mass":        Solve([]Body{{}}, []Pair{wall}, 1),
		"a NaN":          Solve([]Body{{Mass: 1, Moment: 1, Spin: math.NaN()}}, []Pair{wall}, 1),
		"a missing body": Solve([]Body{good}, []Pair{{B: 1, OutlineA: square(0), OutlineB: square(1)}}, 1),
		"a line":         Solve([]Body{good}, []Pair{{B: Immovable, OutlineA: square(0), OutlineB: square(1)[:2]}}, 1),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
