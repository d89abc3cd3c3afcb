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
	return start(t, load(t, source), Start{})
}

func start(t *testing.T, content *kernel.Content, from Start) game {
	t.Helper()
	return closing(t, must(New(content, from))(t))
}

func closing(t *testing.T, s *Simulation) game {
	t.Cleanup(s.Close)
	return game{s, t}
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

// at returns where an object's origin is now.
func (g game) at(id string) mgl64.Vec3 {
	matrix, _ := g.Pose(id)
	return matrix.Col(3).Vec3()
}

// axis returns where one of an object's own axes points now.
func (g game) axis(id string, axis int) mgl64.Vec3 {
	matrix, _ := g.Pose(id)
	return matrix.Col(axis).Vec3().Normalize()
}

func (g game) asleep(id string) bool {
	return !slices.ContainsFunc(g.bodies.AwakeProps(), func(b *bodies.Body) bool { return b.Entity.ID == id })
}

// until holds an input until something is so, for at most a minute of play.
func (g game) until(in state.Input, what string, done func() bool) {
	g.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if g.hold(in, 1); ticks > 60*state.TicksPerSecond {
			g.t.Fatalf("still waiting for %s, with the feet at %.3f", what, g.feet())
		}
	}
}

func (g game) wantAt(what string, got, want mgl64.Vec3, tolerance float64) {
	g.t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		g.t.Errorf("tick %s: %s is at %.4f, want %.4f ± %g", g.Tick(), what, got, want, tolerance)
	}
}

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

// replaced closes a simulation, and returns the one that a checkpoint gives in its place.
func replaced(t fataler, old *Simulation, data []byte) *Simulation {
	t.Helper()
	old.Close()
	return restored(t, old.Content(), data)
}

func restored(t fataler, content *kernel.Content, data []byte) *Simulation {
	t.Helper()
	s, _, err := Restore(content, data)
	return must(s, err)(t)
}
