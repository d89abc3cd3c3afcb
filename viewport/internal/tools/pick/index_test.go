package pick

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/world"
)

func within(r *rand.Rand, low, high float64) (v mgl64.Vec3) {
	for axis := range v {
		v[axis] = low + (high-low)*r.Float64()
	}
	return v
}

func TestTheTreeFindsWhatTryingEveryRecordFinds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	record := func(i int) *presentation.Object {
		id := fmt.Sprint("o", i)
		return &presentation.Object{
			ID: id, Owner: id, Mesh: presentation.Mesh{Shape: []string{"box", "ramp", "stairs", "plane"}[r.IntN(4)], Mirrored: r.IntN(2) == 0},
			Matrix: presentation.Matrix(world.Compose(world.Vec3(within(r, -10, 10)), world.Vec3(within(r, 0, 360)), world.Vec3(within(r, 0.5, 5)))),
		}
	}
	scene, err := presentation.NewScene(presentation.Environment{Limits: presentation.StandardLimits}, nil, nil)
	var index Index
	hits := 0
	for step := range 600 {
		patch := presentation.Patch{Objects: []*presentation.Object{record(r.IntN(80))}}
		if id := patch.Objects[0].ID; scene.Object(id) != nil && r.IntN(3) == 0 {
			patch = presentation.Patch{Removed: []string{id}}
		}
		if err == nil {
			scene, err = scene.Apply(patch)
		}
		if err != nil {
			t.Fatal(err)
		}
		index.Follow(scene, nil)
		from := within(r, -20, 20)
		ray := camera.Ray{From: from, Along: within(r, -8, 8).Sub(from).Normalize()}
		want := Hit{Distance: math.Inf(1)}
		for _, each := range scene.Objects() {
			if hit, ok := index.intersect(each, ray); ok && hit.Distance < want.Distance {
				want = hit
			}
		}
		got, found := index.Cast(ray, math.Inf(1), func(*presentation.Object) bool { return true })
		if found != (want.Owner != "") || found && got != want {
			t.Fatalf("at step %d the tree finds %+v, want %+v", step, got, want)
		}
		if found {
			hits++
		}
		if count := len(index.Nearest(from, 1000)); count != scene.Len() {
			t.Fatalf("at step %d the tree holds %d of %d records", step, count, scene.Len())
		}
	}
	if hits < 200 {
		t.Fatalf("only %d rays met anything", hits)
	}
}

func TestAShapeFindsWhatTryingEveryTriangleFinds(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"sphere", "arch", "plane"} {
		geometry, _ := mesh.Shape(name)
		s := newShape(geometry, mgl64.Ident4())
		for range 300 {
			from := within(r, -2, 2)
			along := within(r, -0.5, 0.5).Sub(from)
			want, hits := geometry.Raycast(from, along)
			if got, found := s.raycast(camera.Ray{From: from, Along: along}); found != hits || found && math.Abs(got.Distance-want.Distance) > 1e-9 {
				t.Fatalf("in the %s, the tree finds %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestGround(t *testing.T) {
	hill := &world.Terrain{Size: 16, Cells: 16, Heights: make(world.Grid, 17)}
	hill.Heights[8] = make([]int16, 17)
	hill.Heights[8][8] = 400
	for name, c := range map[string]struct {
		from, along mgl64.Vec3
		want        *mgl64.Vec3
	}{
		"straight down":     {mgl64.Vec3{0, 9, 0}, mgl64.Vec3{0, -1, 0}, &mgl64.Vec3{0, 4, 0}},
		"level, from afar":  {mgl64.Vec3{-100, 2, 0}, mgl64.Vec3{1, 0, 0}, &mgl64.Vec3{-0.5, 2, 0}},
		"over the top":      {mgl64.Vec3{-100, 5, 0}, mgl64.Vec3{1, 0, 0}, nil},
		"beside the square": {mgl64.Vec3{9, 9, 0}, mgl64.Vec3{0, -1, 0}, nil},
		"from underneath":   {mgl64.Vec3{3, -9, 3}, mgl64.Vec3{0, 1, 0}, nil},
	} {
		hit, found := Ground(hill, camera.Ray{From: c.from, Along: c.along}, math.Inf(1))
		if found != (c.want != nil) || found && hit.Point.Sub(*c.want).Len() > 1e-6 {
			t.Errorf("%s: found %v at %v, want %v", name, found, hit.Point, c.want)
		}
	}
}
