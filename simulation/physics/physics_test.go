package physics

import (
	"bytes"
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

var everything = Tags{Kinds: 1, Layer: 1, Mask: math.MaxUint16}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// yard has a floor under an origin, and crates in a leaning pile, added in rising or falling order.
func yard(t *testing.T, origin mgl64.Vec3, crates int, reversed bool) *World {
	t.Helper()
	w := must(NewWorld(origin))
	t.Cleanup(w.Close)
	bodies := []Body{{Shape: must(Box(mgl64.Vec3{50, 0.5, 50}, 0)), Pose: At(origin.Sub(mgl64.Vec3{0, 0.5, 0}))}}
	for i := range crates {
		at := mgl64.Vec3{float64(i%5)*1.1 + float64(i/5)*0.2, 0.6 + float64(i/5)*1.1, 0}
		bodies = append(bodies, Body{Shape: must(Box(mgl64.Vec3{0.5, 0.5, 0.5}, 0.02)), Motion: Dynamic, Mass: 10, Pose: At(origin.Add(at))})
	}
	for i := range bodies {
		if reversed {
			i = len(bodies) - 1 - i
		}
		bodies[i].ID, bodies[i].Tags, bodies[i].Friction = NewBodyID(i, 0), everything, 0.5
		if err := w.Add(bodies[i]); err != nil {
			t.Fatal(err)
		}
		w.Wake(bodies[i].ID)
	}
	return w
}

func step(t *testing.T, w *World, ticks int) {
	t.Helper()
	for range ticks {
		if err := w.Step(1.0/30, 20); err != nil {
			t.Fatal(err)
		}
	}
}

// There are enough crates for the step to use other threads.
func TestAStateRestoresBitForBitWhateverTheOrderOfCreation(t *testing.T) {
	straight, restored := yard(t, mgl64.Vec3{}, 100, false), yard(t, mgl64.Vec3{}, 100, true)
	step(t, straight, 20)
	saved := straight.Save()
	if err := restored.Restore(saved); err != nil {
		t.Fatal(err)
	}
	step(t, straight, 60)
	step(t, restored, 60)
	if end := straight.Save(); !bytes.Equal(end, restored.Save()) || bytes.Equal(end, saved) {
		t.Error("the two worlds differ, or nothing has moved")
	}
	for name, data := range map[string][]byte{"nothing": nil, "half": saved[:len(saved)/2], "too much": append(saved, 0)} {
		if yard(t, mgl64.Vec3{}, 100, false).Restore(data) == nil {
			t.Errorf("%s was restored", name)
		}
	}
}

func TestQueriesAnswerNearestFirstFarFromZero(t *testing.T) {
	origin := mgl64.Vec3{900_000, 0, -900_000}
	w, above, down := yard(t, origin, 1, false), origin.Add(mgl64.Vec3{0, 5, 0}), mgl64.Vec3{0, -9, 0}
	sphere := must(Sphere(0.25))
	for name, c := range map[string]struct {
		hits []Hit
		want []float64
	}{
		"ray":           {w.Ray(above, down, everything), []float64{3.9, 5}},
		"sweep":         {w.Sweep(sphere, At(above), down, everything), []float64{3.65, 4.75}},
		"overlap":       {w.Overlap(sphere, At(origin.Add(mgl64.Vec3{0, 1.3, 0})), 2, everything), []float64{-0.05, 1.05}},
		"touching":      {w.Touching(NewBodyID(1, 0), 0.2, everything), []float64{0.1}},
		"another kind":  {w.Ray(above, down, Tags{Kinds: 2, Layer: 1, Mask: 1}), nil},
		"another layer": {w.Ray(above, down, Tags{Kinds: 1, Layer: 1, Mask: 2}), nil},
	} {
		if len(c.hits) != len(c.want) {
			t.Fatalf("%s: got %+v, want distances of %v", name, c.hits, c.want)
		}
		for i, hit := range c.hits {
			if math.Abs(hit.Distance-c.want[i]) > 1e-3 || hit.Normal[1] < 0.999 || hit.Point.Sub(origin).Len() > 2 {
				t.Errorf("%s: hit %d is %+v, want a distance of %g from a top face", name, i, hit, c.want[i])
			}
		}
	}
}

func TestABadNumberIsRefusedBeforeItReachesJolt(t *testing.T) {
	w, nan := yard(t, mgl64.Vec3{}, 1, false), math.NaN()
	crate, bad, box := NewBodyID(1, 0), mgl64.Vec3{0, nan, 0}, must(Box(mgl64.Vec3{1, 1, 1}, 0))
	failure := func(_ any, err error) error { return err }
	end := JointEnd{Body: crate, Axis: mgl64.Vec3{1, 0, 0}, Normal: mgl64.Vec3{0, 1, 0}}
	for name, err := range map[string]error{
		"a flat box":             failure(Box(mgl64.Vec3{1, 0, 1}, 0)),
		"an endless sphere":      failure(Sphere(math.Inf(1))),
		"a hull with a NaN":      failure(Hull([][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, float32(nan)}})),
		"a mesh with no area":    failure(Mesh([][3]float32{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, []uint32{0, 1, 2})),
		"a corner out of range":  failure(Mesh([][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, []uint32{0, 1, 3})),
		"a scale of zero":        failure(box.Scaled(mgl64.Vec3{1, 0, 1})),
		"a body nowhere":         w.Add(Body{ID: 7, Shape: box, Pose: At(bad)}),
		"a body with no turn":    w.Add(Body{ID: 7, Shape: box}),
		"a prop with no mass":    w.Add(Body{ID: 7, Shape: box, Motion: Dynamic, Pose: At(mgl64.Vec3{})}),
		"a joint to itself":      failure(w.NewJoint(Joint{Base: end, Held: end})),
		"a joint with no axis":   failure(w.NewJoint(Joint{Base: JointEnd{Body: NoBody}, Held: end})),
		"a wheel with no radius": failure(w.NewVehicle(Vehicle{Body: crate, Wheels: []Wheel{{}}, Suspension: 1, Gravity: 1})),
	} {
		if !errors.Is(err, ErrDegenerate) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	step(t, w, 1)
	before := w.Read(crate)[0]
	w.Push(crate, bad, mgl64.Vec3{})
	if err := w.Step(1.0/30, 20); !errors.Is(err, ErrDegenerate) || w.Read(crate)[0] != before {
		t.Errorf("the step after a NaN impulse gave %v", err)
	}
}

// Each world is made in memory that the last one has used, with its wheels somewhere else.
func TestAVehicleThatHasNotMovedSavesTheSameBytesEveryTime(t *testing.T) {
	var first []byte
	for round := range 8 {
		w := must(NewWorld(mgl64.Vec3{}))
		box := must(Box(mgl64.Vec3{9, 0.2, 9}, 0))
		if err := w.Add(Body{Shape: box, Tags: everything, Pose: At(mgl64.Vec3{0, -0.5, 0})}, Body{ID: 1, Shape: box, Motion: Dynamic, Mass: 99, Tags: everything, Pose: At(mgl64.Vec3{0, 0.5, 0})}); err != nil {
			t.Fatal(err)
		}
		wheels := []Wheel{{Center: mgl64.Vec3{0, -0.3, -1}, Radius: 0.5, Drives: true}, {Center: mgl64.Vec3{1, -0.3, 1}, Radius: 0.5}, {Center: mgl64.Vec3{-1, -0.3, 1}, Radius: 0.5}}
		vehicle := must(w.NewVehicle(Vehicle{Body: 1, Wheels: wheels, Suspension: 0.3, Gravity: 20, Ground: everything}))
		w.SetConstraints([]*Constraint{vehicle})
		if saved := w.Save(); round == 0 {
			first = saved
		} else if !bytes.Equal(saved, first) {
			t.Errorf("world %d saves other bytes than the first", round)
		}
		w.Wake(1)
		w.Control(vehicle, 5, 0, 0)
		step(t, w, round+1)
		w.Close()
	}
}
