package probes

import (
	"reflect"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/sky"
	worlds "github.com/atelier/atelier/world"
)

func box(id string, at, size mgl64.Vec3) *presentation.Object {
	return &presentation.Object{
		ID: id, Matrix: presentation.Matrix(mgl64.Translate3D(at.Elem()).Mul4(mgl64.Scale3D(size.Elem()))), Mesh: presentation.Mesh{Shape: "box"},
		Material: presentation.Material{Color: presentation.RGB{0.6, 0.6, 0.6}, Opacity: 1}, CastShadow: true,
	}
}

func door(x float64) *presentation.Object {
	return box("door", mgl64.Vec3{x, 1, 0}, mgl64.Vec3{1, 2, 0.1})
}

func with(tb testing.TB, scene *presentation.Scene, objects ...*presentation.Object) *presentation.Scene {
	tb.Helper()
	patch := presentation.Patch{Objects: objects}
	if scene == nil {
		patch.Environment = &presentation.Environment{
			Limits: presentation.ExtendedLimits, Sky: presentation.Sky{SunElevation: 40, SunColor: presentation.RGB{1, 1, 1}, SunIntensity: 3, Ambient: 1},
		}
	}
	next, err := scene.Apply(patch)
	if err != nil {
		tb.Fatal(err)
	}
	return next
}

func TestAMovingThingIsLeftOutUntilItStops(t *testing.T) {
	var track tracker
	scene, now := with(t, nil, door(0)), time.Unix(0, 0)
	track.follow(scene, now)
	var calls []bool
	for step := range 5 {
		scene, now = with(t, scene, door(float64(step+1))), now.Add(33*time.Millisecond)
		changed, _ := track.follow(scene, now)
		calls = append(calls, changed)
	}
	if held, restless := track.held()["door"]; !reflect.DeepEqual(calls, []bool{true, true, false, false, false}) || !restless || held != nil {
		t.Fatalf("its steps call for new light as %v, and it is held as %v", calls, held)
	}
	_, rest := track.follow(scene, now)
	if changed, more := track.follow(scene, now.Add(rest)); rest != minRest || !changed || more != 0 || len(track.held()) > 0 {
		t.Errorf("after %v of rest it is still left out", rest)
	}
}

func TestAFlashingThingIsHeldAsItWas(t *testing.T) {
	var track tracker
	scene, now, calls := with(t, nil, door(0)), time.Unix(0, 0), 0
	for step := range 6 {
		flashing := door(0)
		flashing.Material.Emission[0] = float32(step)
		scene, now = with(t, scene, flashing), now.Add(33*time.Millisecond)
		if changed, _ := track.follow(scene, now); changed {
			calls++
		}
	}
	if held := track.held()["door"]; calls != 2 || held == nil || held.Material.Emission[0] != 1 {
		t.Errorf("it called for new light %d times, and is held as %+v", calls, held)
	}
}

// rig is a solver whose clock jumps between goals, so that nothing counts as moving.
type rig struct {
	*Solver
	changed chan struct{}
	now     time.Time
	quality Quality
}

func newRig(tb testing.TB, files Assets, quality Quality) *rig {
	r := &rig{changed: make(chan struct{}, 8), quality: quality}
	r.Solver = NewSolver(files, func() { r.changed <- struct{}{} })
	tb.Cleanup(r.Close)
	return r
}

// solutions returns those that a goal leads to, of which the last is settled. It calls first when the first arrives.
func (r *rig) solutions(scene *presentation.Scene, focus mgl64.Vec3, first func()) (all []*Volume) {
	goal := Goal{Scene: scene, Focus: focus, Daylight: sky.Of(scene.Environment()), Quality: r.quality}
	r.now = r.now.Add(time.Minute)
	volume, settled := r.Follow(goal, r.now)
	for !settled {
		if <-r.changed; len(all) == 0 {
			first()
		}
		volume, settled = r.Follow(goal, r.now)
		all = append(all, volume)
	}
	for len(r.changed) > 0 {
		<-r.changed
	}
	return append(all, volume)
}

func (r *rig) settle(scene *presentation.Scene, focus mgl64.Vec3) *Volume {
	all := r.solutions(scene, focus, func() {})
	return all[len(all)-1]
}

func TestTheSettledLightDoesNotDependOnTheWayThere(t *testing.T) {
	quality := Quality{Spacing: 0.6, Rays: 128}
	floor, roof := box("floor", mgl64.Vec3{0, -0.1, 0}, mgl64.Vec3{40, 0.2, 12}), box("roof", mgl64.Vec3{0, 2.2, 0}, mgl64.Vec3{40, 0.2, 12})
	edited, start := newRig(t, nil, quality), with(t, nil, roof, door(-8), floor)
	before := edited.settle(start, mgl64.Vec3{9, 1, 0})
	edited.settle(start, mgl64.Vec3{-3, 1, 0})
	end := with(t, start, door(-9))
	after := edited.settle(end, mgl64.Vec3{-3, 1, 0})
	if fresh := newRig(t, nil, quality).settle(with(t, nil, floor, roof, door(-9)), mgl64.Vec3{-3, 1, 0}); !reflect.DeepEqual(after, fresh) || reflect.DeepEqual(before, after) {
		t.Error("it differs from that of a new solver, or never changed")
	}
	outlined := door(-9)
	outlined.Outline = &presentation.Outline{}
	if all := edited.solutions(with(t, end, outlined), mgl64.Vec3{-3.1, 1, 0}, func() {}); len(all) != 1 || all[0] != after {
		t.Error("an outline and a small step of the eye called for new light")
	}
}

// BenchmarkSolve times the shipped worlds from nothing, and from an edit to the first light that shows it.
func BenchmarkSolve(b *testing.B) {
	for _, name := range []string{"garden", "keep"} {
		content, _ := assets.Template(name)
		w, problems := worlds.Parse(name, content)
		if w == nil {
			b.Fatal(problems)
		}
		files, quality := loader.New(b.TempDir()), Quality{Spacing: 0.6, Rays: 512}
		scene, err := projection.New(files).Project(projection.Input{World: w, Place: w.Places[0].ID})
		if err != nil {
			b.Fatal(err)
		}
		eye := mgl64.Vec3{0, 1.7, 0}
		b.Run(name+"/whole", func(b *testing.B) {
			for b.Loop() {
				newRig(b, files, quality).settle(scene, eye)
			}
		})
		b.Run(name+"/edit", func(b *testing.B) {
			r := newRig(b, files, quality)
			r.settle(scene, eye)
			for x := 0.0; b.Loop(); x += 0.01 {
				r.solutions(with(b, scene, door(x)), eye, b.StopTimer)
				b.StartTimer()
			}
		})
	}
}
