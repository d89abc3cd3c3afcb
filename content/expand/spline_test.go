package expand_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/world"
)

func TestASplineLaysCopiesAtItsSpacing(t *testing.T) {
	p := effective(t, parse(t, tree, `"objects": [{"id": "row", "spline": {"points": [[0, 0, 0], [20, 0, 0]], "prefab": "tree", "spacing": 2}},
		{"id": "stack", "spline": {"points": [[1, 1, 1], [1, 1, 1], [1, 1, 1]], "closed": true, "prefab": "tree", "offset": 1}}]`))
	if got := len(standing(p, "row")); got != 11 {
		t.Fatalf("there are %d copies", got)
	}
	for i := range 11 {
		if o := p.Objects.Get(fmt.Sprint("row/", i)); o.Position != (world.Vec3{2 * float64(i)}) || o.Rotation != (world.Vec3{}) || p.Objects.Get(o.ID+"/crown") == nil {
			t.Errorf("%s is at %v, turned %v", o.ID, o.Position, o.Rotation)
		}
	}
}

func TestAFencesBaysMeetOnTheGround(t *testing.T) {
	for _, form := range []string{`"smooth": true`, `"smooth": false`, `"closed": true`} {
		p := effective(t, parse(t, tree, hillside+`"objects": [{"id": "f", "position": [1, 9, 2], "rotation": [0, 20, 0], "spline": {`+form+`,
			"points": [[-12, 0, -9], [0, 0, -12], [9, 0, 8], [-7, 0, 11]], "prefab": "tree", "fit": true, "offset": 1.5, "bothSides": true}}]`))
		for prefix, way := range map[string]float64{"f/": 1, "f/left-": -1} {
			end := func(i int, x float64) mgl64.Vec3 {
				return mgl64.TransformCoordinate(mgl64.Vec3{x * way}, p.WorldMatrix(fmt.Sprint(prefix, i)))
			}
			bays := 1
			for ; p.Objects.Get(fmt.Sprint(prefix, bays)) != nil; bays++ {
				at := end(bays, -1)
				if ground, _ := p.Terrain.HeightAt(at[0], at[2]); at.Sub(end(bays-1, 1)).Len() > 1e-4 || math.Abs(at[1]-ground) > 0.15 {
					t.Fatalf("%s: %s%d begins at %v, after %v", form, prefix, bays, at, end(bays-1, 1))
				}
			}
			if closes := end(0, -1).Sub(end(bays-1, 1)).Len() < 1e-4; bays < 20 || closes != (form == `"closed": true`) {
				t.Errorf("%s: %d bays, closing %v", form, bays, closes)
			}
		}
	}
}

func TestAPathIsLevelPaintedAndKeptClear(t *testing.T) {
	w := parse(t, tree, `"terrain": {"foliage": {}, "heights": [`+slopeRows(65)+`]}, "objects": [
		{"id": "g", "scatter": {"prefab": "tree", "count": 400, "size": [40, 20], "grassOnly": true}},
		{"id": "lane", "spline": {"points": [[-25, 0, 0], [25, 0, 0]], "path": {"width": 4, "paint": 3}}}]`)
	stored, p := w.Places[0].Terrain, effective(t, w)
	middle := stored.Heights.At(32, 32)
	for row := range 65 {
		height, sand, cleared := p.Terrain.Heights.At(32, row), p.Terrain.Paint[2].At(32, row), p.Terrain.Foliage.Cleared.At(32, row)
		if off := max(row-32, 32-row); off <= 2 && height != middle || off <= 1 && sand+cleared != 510 || off >= 4 && (height != stored.Heights.At(32, row) || sand+cleared != 0) {
			t.Errorf("row %d is %d high, with %d of sand and %d cleared", row, height, sand, cleared)
		}
	}
	if stored.Heights.At(32, 33) == middle || stored.Paint[2] != nil {
		t.Error("the stored terrain has changed")
	}
	for id, at := range standing(p, "g") {
		if ground, _ := p.Terrain.HeightAt(at[0], at[2]); math.Abs(at[2]) < 2 || math.Abs(at[1]-ground) > 1e-5 {
			t.Errorf("%s stands at %v", id, at)
		}
	}

	cache := expand.New()
	for i, next := range []*world.World{
		w, changed(w, "g", func(o *world.Object) { o.Scatter.Seed++ }), changed(w, "lane", func(o *world.Object) { o.Position[2] = 5 }),
		changed(w, "lane", func(o *world.Object) { o.Spline.Path = nil }), w,
	} {
		if got, want := cache.World(next).World.Places[0], effective(t, next); !world.Diff(got, want).Empty() || !slices.Equal(ids(got), ids(want)) {
			t.Errorf("edit %d differs from a fresh expansion", i)
		}
	}
}

func slopeRows(side int) (rows string) {
	for row := range side {
		rows += fmt.Sprintf(`, "%d*%d"`, 20*row, side)
	}
	return rows[1:]
}

func TestARouteFollowsASplineWithoutStopping(t *testing.T) {
	p := effective(t, parse(t, "", `"objects": [{"id": "dock", "position": [5, 5, 5], "scale": [2, 2, 2]},
		{"id": "ferry", "parent": "dock", "shape": "box", "route": {"spline": "track", "speed": 2, "wait": 1}},
		{"id": "track", "position": [0, 1, 0], "spline": {"points": [[2, 0, 0], [10, 0, 0], [10, 0, 6]], "smooth": false}}]`))
	route, start := p.Objects.Get("ferry").Route, p.WorldMatrix("ferry").Col(3).Vec3()
	for seconds, want := range map[float64]mgl64.Vec3{0.5: {2, 1, 0}, 3: {6, 1, 0}, 6: {10, 1, 2}, 8.5: {10, 1, 6}, 10: {10, 1, 4}, 16.5: {2, 1, 0}} {
		if got := start.Add(mgl64.Vec3(route.OffsetAt(seconds))); got.Sub(want).Len() > 1e-9 {
			t.Errorf("at %v s it is at %v, want %v", seconds, got, want)
		}
	}
}

func TestALoftIsAClosedSolid(t *testing.T) {
	const corner, pipeArea = `"points": [[0, 0, 0], [10, 0, 0], [10, 0, 5]], "smooth": false`, 0.7654
	for spline, volume := range map[string]float64{
		corner + `, "profile": {"width": 0.5, "height": 2}`:                                                                  15,
		corner + `, "profile": {"shape": "outline", "points": [[-1, 0], [-1, 2], [0, 1], [1, 2], [1, 0], [-1, 0]]}`:          45,
		`"points": [[0, 0, 0], [0, 4, 0], [3, 4, 0], [3, 4, 3]], "smooth": false, "profile": {"shape": "pipe", "width": 1}`:  10 * pipeArea,
		`"points": [[5, 0, 0], [0, 1, 5], [-5, 0, 0], [0, 2, -5]], "closed": true, "profile": {"shape": "pipe", "width": 1}`: 30.5 * pipeArea,
	} {
		m := built.Of(effective(t, parse(t, "", `"objects": [{"id": "it", "spline": {`+spline+`}}]`)).Objects.Get("it")).Surfaces[0].Mesh.Mesh()
		wide := func(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
		edges, got := map[[2]mgl64.Vec3]int{}, 0.0
		for triangle := range slices.Chunk(m.Indices, 3) {
			a, b, c := wide(m.Vertices[triangle[0]].Position), wide(m.Vertices[triangle[1]].Position), wide(m.Vertices[triangle[2]].Position)
			got += a.Dot(b.Cross(c)) / 6
			for i, edge := range [][2]mgl64.Vec3{{a, b}, {b, c}, {c, a}} {
				edges[edge]++
				if normal := wide(m.Vertices[triangle[i]].Normal); normal.Dot(b.Sub(a).Cross(c.Sub(a)).Normalize()) < 0.9 {
					t.Fatalf("%s: the normal at %v is %v", spline, edge[0], normal)
				}
			}
		}
		for edge, uses := range edges {
			if edges[[2]mgl64.Vec3{edge[1], edge[0]}] != uses {
				t.Fatalf("%s: the edge %v is open", spline, edge)
			}
		}
		if math.Abs(got/volume-1) > 0.03 {
			t.Errorf("%s: the volume is %v, want %v", spline, got, volume)
		}
	}
}
