package simulation

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

const floor = `{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [80, 1, 80]}`

var (
	still    = state.Input{}
	north    = state.Input{Move: [2]float64{0, -1}}
	south    = state.Input{Move: [2]float64{0, 1}}
	east     = state.Input{Move: [2]float64{1, 0}}
	runNorth = state.Input{Move: [2]float64{0, -1}, Run: true}
	jump     = state.Input{Jump: true}
	use      = state.Input{Interact: true}
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) func(fataler) T {
	return func(t fataler) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}

// placeOf returns a place whose traveler starts at the origin, facing north.
func placeOf(id string, objects ...string) string {
	return `{"id": "` + id + `", "objects": [` + strings.Join(objects, ",") + `]}`
}

func worldOf(places ...string) string {
	return `{"format": 1, "places": [` + strings.Join(places, ",") + `]}`
}

func yard(objects ...string) string {
	return worldOf(placeOf("yard", append([]string{floor}, objects...)...))
}

func load(t fataler, source string) *kernel.Content {
	t.Helper()
	return must(kernel.Load([]byte(source), nil))(t)
}

// game is a simulation under test.
type game struct {
	*Simulation
	t *testing.T
}

func begin(t *testing.T, source string) game {
	t.Helper()
	return game{must(New(load(t, source), Start{}))(t), t}
}

func (g game) hold(in state.Input, ticks int) {
	g.t.Helper()
	for range ticks {
		if err := g.Step(in); err != nil {
			g.t.Fatal(err)
		}
	}
}

func (g game) press() {
	g.t.Helper()
	g.hold(use, 1)
	g.hold(still, 1)
}

func (g game) feet() mgl64.Vec3 { return g.Traveler().Position }

func (g game) prop(id string) bodies.Prop { return *g.bodies.Prop(id) }

// props lists the IDs of the current place's props.
func (s *Simulation) props() (ids []string) {
	for o := range s.kernel.Place().Objects.All() {
		if o.Body == world.Dynamic {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

func (g game) count(kind state.EventKind) int {
	return len(slices.DeleteFunc(g.kernel.Events.After(0), func(e state.Event) bool { return e.Kind != kind }))
}

func (g game) wantNear(what string, got, want, tolerance float64) {
	g.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		g.t.Errorf("tick %s: %s is %g, want %g ± %g (feet at %.3f)", g.Tick(), what, got, want, tolerance, g.feet())
	}
}

func (g game) want(what string, holds bool) {
	g.t.Helper()
	if !holds {
		g.t.Errorf("tick %s: want %s (feet at %.3f)", g.Tick(), what, g.feet())
	}
}

func sealed(t fataler, s *Simulation) []byte {
	t.Helper()
	return must(must(must(s.Capture())(t).Checkpoint())(t).Seal())(t)
}

func restored(t fataler, content *kernel.Content, data []byte) *Simulation {
	t.Helper()
	s, _, err := Restore(content, data)
	return must(s, err)(t)
}
