package expand_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/world"
)

func cutWorld(t testing.TB, parent string, cutters ...string) *world.World {
	objects := `{"id": "wall", ` + parent + `}`
	for i, cutter := range cutters {
		objects += fmt.Sprintf(`, {"id": "cut%d", "parent": "wall", "cut": true, %s}`, i, cutter)
	}
	return parse(t, "", `"objects": [`+objects+`]`)
}

func wide(p [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

// volumeOf is measured from outside, so that a hole in the surface changes it.
func volumeOf(indices []uint32, point func(uint32) mgl64.Vec3) (total float64) {
	from := mgl64.Vec3{1, 2, 3}
	for c := range slices.Chunk(indices, 3) {
		total += point(c[0]).Sub(from).Dot(point(c[1]).Sub(from).Cross(point(c[2]).Sub(from))) / 6
	}
	return total
}

// volumes returns those of what is drawn and of what collides.
func volumes(o *world.Object) (drawn, solid float64) {
	m := built.Of(o).Surfaces[0].Mesh.Mesh()
	for _, p := range collider.Pieces(o, collider.Solid, mgl64.Ident4(), nil) {
		solid += volumeOf(p.Form.Triangles, func(i uint32) mgl64.Vec3 { return collider.Apply(p.Matrix, wide(p.Form.Points[i])) })
	}
	return volumeOf(m.Indices, func(i uint32) mgl64.Vec3 { return wide(m.Vertices[i].Position) }), solid
}

func checkWatertight(t *testing.T, name string, m *mesh.Mesh) {
	edges := map[[2][3]float32]int{}
	for c := range slices.Chunk(m.Indices, 3) {
		a, b, d := m.Vertices[c[0]], m.Vertices[c[1]], m.Vertices[c[2]]
		if wide(b.Position).Sub(wide(a.Position)).Cross(wide(d.Position).Sub(wide(a.Position))).Dot(wide(a.Normal)) < -1e-9 {
			t.Fatalf("%s: a triangle faces away from its normal", name)
		}
		for _, edge := range [][2][3]float32{{a.Position, b.Position}, {b.Position, d.Position}, {d.Position, a.Position}} {
			edges[edge]++
			edges[[2][3]float32{edge[1], edge[0]}]--
		}
	}
	for edge, open := range edges {
		if open != 0 {
			t.Fatalf("%s: the edge %v is open", name, edge)
		}
	}
}

func TestCutsLeaveTheRightSolid(t *testing.T) {
	const box, door = `"shape": "box"`, `"shape": "box", "position": [0, -0.15, 0], "scale": [0.2, 0.7, 1]`
	const disc = 16 * 0.19509032201612825 / 4 // The area of a cylinder's end.
	for name, each := range map[string]struct {
		want    float64
		parent  string
		cutters []string
	}{
		"flush door":     {0.86, box, []string{door}},
		"the same twice": {0.86, box, []string{door, door}},
		"side by side":   {0.72, box, []string{door, `"shape": "box", "position": [0.2, -0.15, 0], "scale": [0.2, 0.7, 1]`}},
		"overlapping":    {0.79, box, []string{door, `"shape": "box", "position": [0.1, -0.15, 0], "scale": [-0.2, 0.7, 3]`}},
		"hollow":         {0.875, box, []string{`"shape": "box", "scale": [0.5, 0.5, 0.5]`}},
		"porthole":       {1 - disc/4, box, []string{`"shape": "cylinder", "rotation": [90, 0, 0], "scale": [0.5, 2, 0.5]`}},
		"gable":          {0.875, box, []string{`"shape": "gable", "scale": [0.5, 0.5, 2]`}},
		"pipe":           {disc * 0.75, `"shape": "cylinder"`, []string{`"shape": "cylinder", "scale": [0.5, 1, 0.5]`}},
		"half of stairs": {0.375, `"shape": "stairs", "steps": 4`, []string{`"shape": "box", "position": [0, -0.5, 0], "scale": [2, 0.5, 2]`}},
		"steps removed":  {0.4375, `"shape": "stairs", "steps": 4`, []string{`"shape": "box", "position": [0, 0, 0.5], "scale": [2, 2, 1]`}},
	} {
		expanded := expand.New().World(cutWorld(t, each.parent, each.cutters...))
		wall := expanded.World.StartPlace().Objects.Get("wall")
		if expanded.Problems != nil || wall.Built == nil {
			t.Fatalf("%s: %v", name, expanded.Problems)
		}
		if drawn, solid := volumes(wall); math.Abs(drawn-each.want) > 1e-5 || math.Abs(solid-each.want) > 1e-3 {
			t.Errorf("%s: %g is drawn and %g is solid, want %g", name, drawn, solid, each.want)
		}
		checkWatertight(t, name, built.Of(wall).Surfaces[0].Mesh.Mesh())
		if again := expand.New().World(expanded.World); again.World != expanded.World {
			t.Errorf("%s: expanding again changes it", name)
		}
	}
}

func TestRandomCutsAreDrawnAsTheyCollide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := []string{`"box"`, `"box", "bevel": 0.05`, `"cylinder"`, `"cone"`, `"ramp"`, `"gable"`, `"sphere"`, `"stairs"`, `"arch"`}
	for range 20 {
		cutters := make([]string, 1+random.IntN(3))
		for i := range cutters {
			at := func() float64 { return float64(random.IntN(9)-4) / 10 }
			cutters[i] = fmt.Sprintf(`"shape": %s, "position": [%g, %g, %g], "rotation": [%d, %d, 0], "scale": [0.4, 0.6, 0.8]`,
				shapes[random.IntN(6)], at(), at(), at(), 45*random.IntN(3), 30*random.IntN(4))
		}
		parent := `"shape": ` + shapes[random.IntN(len(shapes))]
		expanded := expand.New().World(cutWorld(t, parent, cutters...))
		if wall := expanded.World.StartPlace().Objects.Get("wall"); expanded.Problems != nil {
			t.Errorf("%s less %v: %v", parent, cutters, expanded.Problems)
		} else if wall.Built != nil {
			if drawn, solid := volumes(wall); math.Abs(drawn-solid) > 0.02 {
				t.Errorf("%s less %v: %g is drawn and %g is solid", parent, cutters, drawn, solid)
			}
		}
	}
}

func TestABadCutIsAnErrorOnTheCutterAndTheRestIsCut(t *testing.T) {
	expanded := expand.New().World(cutWorld(t, `"shape": "box"`,
		`"shape": "box"`, `"shape": "arch"`, `"shape": "sphere", "scale": [0.5, 0.5, 0.5]`, `"model": "a.glb"`))
	for _, want := range []string{"cut0.cut: cut0 does not cut wall: nothing would be left", "cut1.cut: cut1 does not cut wall: only a box", "cut3.cut"} {
		if len(expanded.Problems) != 3 || !strings.Contains(expanded.Problems.Error(), want) {
			t.Errorf("no %q in %v", want, expanded.Problems)
		}
	}
	if drawn, _ := volumes(expanded.World.StartPlace().Objects.Get("wall")); math.Abs(drawn-(1-math.Pi/48)) > 2e-3 {
		t.Errorf("the volume is %g", drawn)
	}
	for _, w := range []*world.World{
		cutWorld(t, `"name": "A group"`, `"shape": "box"`), cutWorld(t, `"shape": "box", "cut": true`),
		cutWorld(t, `"shape": "box"`, slices.Repeat([]string{`"shape": "box", "position": [5, 0, 0]`}, 257)...),
	} {
		if problems := expand.New().World(w).Problems; len(problems) != 1 {
			t.Error("want one problem, got", problems)
		}
	}
}

func TestMovingACutterChangesItsParent(t *testing.T) {
	cache, w := expand.New(), cutWorld(t, `"shape": "box"`, `"shape": "box", "scale": [0.2, 0.2, 2]`)
	before, moved := cache.World(w).World.StartPlace(), *w.StartPlace().Objects.Get("cut0")
	moved.Position[0] = 0.1
	after := cache.World(w.WithPlace(w.StartPlace().WithObject(&moved))).World.StartPlace()
	if changes := world.Diff(before, after).Objects; len(changes) != 2 {
		t.Errorf("%d objects changed", len(changes))
	}
}

func BenchmarkDragAWindow(b *testing.B) {
	var windows []string
	for i := range 8 {
		windows = append(windows, fmt.Sprintf(`"shape": "box", "position": [%g, 0, 0], "scale": [0.05, 0.4, 2]`, float64(i)/10-0.35))
	}
	cache, w := expand.New(), cutWorld(b, `"shape": "box"`, windows...)
	for moved := *w.StartPlace().Objects.Get("cut0"); b.Loop(); {
		moved.Position[1] += 1e-6
		cache.World(w.WithPlace(w.StartPlace().WithObject(new(moved))))
	}
}
