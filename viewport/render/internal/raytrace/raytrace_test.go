package raytrace

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

func TestRaysMeetWhatASearchOfEveryTriangleMeets(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	point := func(reach float64) mgl64.Vec3 {
		return mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(2 * reach)
	}
	var instances []*Instance
	var placed []*mesh.Mesh
	for i := range 40 {
		shape, _ := mesh.Shape([]string{"box", "box", "cone", "arch", "plane"}[i%5])
		matrix := mgl64.Translate3D(point(5).Elem()).Mul4(mgl64.HomogRotate3D(float64(i/10), point(1).Normalize())).
			Mul4(mgl64.Scale3D(point(1).Add(mgl64.Vec3{1.5, 1.5, 1.5}).Elem()))
		instances, placed = append(instances, new(NewMesh(shape).Place(matrix))), append(placed, shape.Transformed(matrix))
	}
	tracer, hits := Tracer{Scene: NewScene(instances)}, 0
	for i := range 600 {
		origin, direction := point(6), point(1).Normalize()
		if i%4 == 0 {
			direction = mgl64.Vec3{0, -1, 0}
		}
		want, which := mesh.Hit{Distance: 8}, -1
		for j, m := range placed {
			if hit, found := m.Raycast(origin, direction); found && hit.Distance < want.Distance {
				want, which = hit, j
			}
		}
		got, found := tracer.Cast(&Ray{Origin: VecOf(origin), Direction: VecOf(direction), Length: 8})
		if found != (which >= 0) || found && (got.Instance != which || math.Abs(float64(got.Distance)-want.Distance) > 1e-3 || got.Normal.Dot(VecOf(want.Normal)) < 0.9) {
			t.Fatalf("from %v along %v: got %+v, and want %+v of instance %d", origin, direction, got, want, which)
		}
		if found {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d rays met anything", hits)
	}
}

func TestALampShinesOutOfItsBulbButNotThroughIt(t *testing.T) {
	for _, name := range []string{"box", "sphere"} {
		shape, _ := mesh.Shape(name)
		tracer := Tracer{Scene: NewScene([]*Instance{new(NewMesh(shape).Place(mgl64.Ident4()))})}
		ray := Ray{Origin: Vec{X: -3, Y: 0.1, Z: 0.1}, Direction: Vec{X: 1}, Length: 3}
		inside := tracer.Shadowed(&ray)
		if ray.Length = 6; inside || !tracer.Shadowed(&ray) {
			t.Errorf("a %s hides a lamp inside it, or does not hide one behind it", name)
		}
	}
}

func TestARayMeetsASlope(t *testing.T) {
	ramp := NewHeightfield(&presentation.Terrain{Size: 20, Cells: 2, Heights: presentation.Grid{{0, 0, 500}, {0, 0, 500}, {0, 0, 500}}})
	distance, found := ramp.Cast(&Ray{Origin: Vec{X: -5, Y: 2}, Direction: Vec{X: 1}, Length: 100})
	if _, over := ramp.Cast(&Ray{Origin: Vec{X: -5, Y: 6}, Direction: Vec{X: 1}, Length: 100}); !found || math.Abs(float64(distance)-9) > 0.01 || over {
		t.Errorf("the low ray ends after %g m, and the high one ends: %v", distance, over)
	}
}
