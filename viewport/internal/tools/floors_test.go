package tools

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/world"
)

func TestOnlyADropLandsOnATreetop(t *testing.T) {
	d := newHarness(t, `{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
		{"id": "trunk", "shape": "cylinder", "position": [0, 1, 0], "scale": [0.4, 2, 0.4]},
		{"id": "crown", "shape": "sphere", "position": [0, 2, 0], "scale": [3, 2, 3]},
		{"id": "dais", "shape": "cylinder", "position": [4, 0.25, 0], "scale": [2, 0.5, 2]}`)
	top := d.screen(mgl64.Vec3{0, 2.99, 0})
	if added, dropped := d.SpawnAt(top).Position, d.SurfaceAt(top); added[1] != 0 || dropped[1] < 2.9 {
		t.Errorf("an added object lands at %v, and a dropped one at %v", added, dropped)
	}
	wantNear(t, "on the dais", d.SpawnAt(d.screen(mgl64.Vec3{4, 0.5, 0})).Position, mgl64.Vec3{4, 0.5, 0}, 0)
}

func TestNothingLandsOnALeafCard(t *testing.T) {
	plane, _ := mesh.Shape("plane")
	card := mesh.Mesh{Vertices: slices.Clone(plane.Vertices), Indices: plane.Indices}
	card.Vertices[0].SetSway(0.1)
	leaves, err := mesh.Intern(&card)
	if err != nil {
		t.Fatal(err)
	}
	tree := world.NewObject("tree")
	tree.Position, tree.Scale = world.Vec3{0, 3, 0}, world.Vec3{2, 1, 2}
	tree.Built = built.New([]built.Surface{{Mesh: leaves, Passable: true}}, built.Solids{})
	w := parse(t, `"objects": [{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [40, 1, 40]}]`)
	w.Places[0].Objects = w.Places[0].Objects.With(tree)
	d := harnessOn(t, w, nil)
	top := d.screen(mgl64.Vec3{0, 3, 0})
	if added, dropped := d.SpawnAt(top).Position, d.SurfaceAt(top); added[1] != 0 || dropped[1] != 0 {
		t.Errorf("an added object lands at %v, and a dropped one at %v", added, dropped)
	}
	d.click(top)
	d.wantSelection("tree")
}

func TestADropSnapsToTheGridWhereThatIsOnTheSurface(t *testing.T) {
	d := newHarness(t, `{"id": "table", "shape": "box", "position": [0, 1, 0], "scale": [3.6, 2, 3.6]}`)
	d.set(func(s *Settings) { s.Snap, s.Steps.Move = true, 1 })
	wantNear(t, "in the middle", d.SurfaceAt(d.screen(mgl64.Vec3{0.8, 2, -0.3})), mgl64.Vec3{1, 2, 0}, 0)
	wantNear(t, "over nothing", d.SurfaceAt(d.screen(mgl64.Vec3{3.2, 0, 2.7})), mgl64.Vec3{3, 0, 3}, 0)
	wantNear(t, "at the edge", d.SurfaceAt(d.screen(mgl64.Vec3{1.7, 2, 0.3})), mgl64.Vec3{1.7, 2, 0.3}, 0.01)
}
