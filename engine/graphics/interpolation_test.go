package graphics

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
)

func posed(t *testing.T, place string, crate mgl64.Mat4, actors ...presentation.Actor) *presentation.Scene {
	t.Helper()
	scene, err := presentation.NewScene(
		presentation.Environment{Place: place, Limits: presentation.Limits{Instances: 1000, SkinMatrices: 1000}},
		[]*presentation.Object{{ID: "crate", Matrix: presentation.Matrix(crate), Mesh: presentation.Mesh{Shape: "box"}}}, actors)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestOnlyWhatTravelledIsInterpolatedBetweenTicks(t *testing.T) {
	began, stamp := time.Unix(1e9, 0), &presentation.Stamp{Stream: "relay", Sequence: 1}
	from := posed(t, "yard", mgl64.Ident4(), presentation.Actor{ID: "you", Yaw: 170}, presentation.Actor{ID: "remote", Stamp: stamp})
	for name, c := range map[string]struct {
		place             string
		crate, wantCrate  mgl64.Mat4
		x, wantX, wantYaw float64
	}{
		"a step":        {"yard", mgl64.Translate3D(0, 0.4, 0), mgl64.Translate3D(0, 0.1, 0), 0.8, 0.2, 175},
		"a respawn":     {"yard", mgl64.Translate3D(0, 9, 0), mgl64.Translate3D(0, 9, 0), 20, 20, -170},
		"a half turn":   {"yard", mgl64.HomogRotate3DY(math.Pi), mgl64.HomogRotate3DY(math.Pi), 0, 0, 175},
		"another place": {"cellar", mgl64.Translate3D(0, 0.4, 0), mgl64.Translate3D(0, 0.4, 0), 0.8, 0.8, -170},
	} {
		t.Run(name, func(t *testing.T) {
			at := presentation.Vec3{c.x, 0, 0}
			to := posed(t, c.place, c.crate, presentation.Actor{ID: "you", Position: at, Yaw: -170}, presentation.Actor{ID: "remote", Position: at, Stamp: stamp})
			way := newInterpolation(from, to, began)
			shown := way.at(began.Add(tickInterval / 4))
			if shown == nil {
				shown = to
			}
			you, remote, crate := shown.Actors()[0], shown.Actors()[1], mgl64.Mat4(shown.Object("crate").Matrix)
			if math.Abs(you.Position[0]-c.wantX) > 1e-6 || math.Abs(math.Remainder(you.Yaw-c.wantYaw, 360)) > 1e-4 || remote.Position != at {
				t.Errorf("a quarter of a tick later the travelers are %+v and %+v", you, remote)
			}
			if !crate.ApproxEqualThreshold(c.wantCrate, 1e-6) {
				t.Errorf("a quarter of a tick later the crate is at\n%v", crate)
			}
			if way.at(began.Add(tickInterval)) != nil {
				t.Error("a tick later it has not arrived")
			}
		})
	}
}

func TestAQuickAdapterDrawsTheTravelerBetweenTicks(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClock()
	s := &shared.Shared{Loop: loop.New(clock), Policy: recovery.DefaultPolicy()}
	c, g := New(s, Options{Unpaced: true}, func() { t.Error("the renderer was lost") })
	scene := posed(t, "yard", mgl64.Ident4(), presentation.Actor{ID: "you"})
	s.Start(func() {
		g.Show(scene, nil, true)
		g.Advance()
	})
	defer s.Stop()
	s.Do(g.Start)
	defer s.Do(g.Close)

	c.SetReducedMotion(true)
	c.OnFrame((*Frame).Release)
	asked := make(chan float64, 1024)
	c.SetDirector(func(scene *presentation.Scene) (presentation.View, bool) {
		asked <- scene.Actors()[0].Position[0]
		return headlessView(scene), false
	})
	if err := c.AwaitFrame(t.Context()); err != nil {
		t.Fatal(err)
	}
	next := posed(t, "yard", mgl64.Ident4(), presentation.Actor{ID: "you", Position: presentation.Vec3{1, 0, 0}})
	s.Do(func() { scene = next })
	for _, share := range []float64{0.5, 1} {
		clock.Advance(time.Second/(2*state.TicksPerSecond) + 1)
		for at := <-asked; math.Abs(at-share) > 1e-6; at = <-asked {
			if at > share {
				t.Fatalf("the traveler was drawn at %v before %v", at, share)
			}
		}
	}
}
