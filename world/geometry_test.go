package world_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

func closeTo(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestDecomposeUndoesCompose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...float64) (v world.Vec3) {
		for i := range v {
			v[i] = values[random.IntN(len(values))]
		}
		return v
	}
	for range 2000 {
		scale := pick(1, -1, 0.01, 250, -3)
		matrix := world.Compose(pick(0, -7.5, 1e4), pick(0, 90, -90, 180, 33, -140), scale)
		position, rotation, scale, ok := world.Decompose(matrix, scale)
		if again := world.Compose(position, rotation, scale); !ok || !again.ApproxFuncEqual(matrix, closeTo) {
			t.Fatalf("%v became %v", matrix, again)
		}
	}
	sheared := mgl64.Scale3D(2, 1, 1).Mul4(mgl64.HomogRotate3DY(1))
	if _, _, _, ok := world.Decompose(sheared, world.Vec3{1, 1, 1}); ok {
		t.Fatal("a sheared matrix was decomposed")
	}
}

func TestARouteWaitsTravelsAndComesBack(t *testing.T) {
	route := world.Route{Waypoints: []world.Vec3{{4, 0, 0}, {4, 3, 0}}, Speed: 1, Wait: 1}
	for seconds, want := range map[float64]world.Vec3{0.5: {}, 3: {2, 0, 0}, 5.5: {4, 0, 0}, 9.5: {4, 3, 0}, 11: {4, 2, 0}, 16: {2, 0, 0}, 18 + 3: {2, 0, 0}} {
		if got := route.OffsetAt(seconds); got != want {
			t.Errorf("at %v s: %v, want %v", seconds, got, want)
		}
	}
	if route.Mode = world.Loop; route.Period() != 4+3+5+3 {
		t.Errorf("a loop takes %v s", route.Period())
	}
}

func TestTerrainHeightFollowsItsTriangles(t *testing.T) {
	terrain := world.Terrain{Size: 16, Cells: 16, Heights: make(world.Grid, 17)}
	terrain.Heights[8] = make([]int16, 17)
	terrain.Heights[8][8] = 200
	for _, c := range [][3]float64{{0, 0, 2}, {0.5, 0, 1}, {0.5, 0.5, 1}, {0.5, -0.5, 0}, {3, 3, 0}} {
		if got, inside := terrain.HeightAt(c[0], c[1]); !inside || !closeTo(got, c[2]) {
			t.Errorf("at %v, %v: %v, want %v", c[0], c[1], got, c[2])
		}
	}
	if _, inside := terrain.HeightAt(8.1, 0); inside {
		t.Error("a point past the edge is inside")
	}
}

func TestObjectsKeepTheOrderThatAListWould(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var objects world.Objects
	var list []string
	for range 3000 {
		id := strconv.Itoa(random.IntN(40))
		list = slices.DeleteFunc(list, func(other string) bool { return other == id })
		// Always inserting near the front uses up the gaps between ranks.
		if at := random.IntN(min(len(list), 2) + 1); random.IntN(4) == 0 {
			objects = objects.Without(id)
		} else {
			objects = objects.WithAfter(append([]string{""}, list...)[at], world.NewObject(id))
			list = slices.Insert(list, at, id)
		}
		var got []string
		for o := range objects.All() {
			got = append(got, o.ID)
		}
		if !slices.Equal(got, list) || objects.Len() != len(list) {
			t.Fatalf("got %v, want %v", got, list)
		}
	}
}
