package tools

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/world"
)

const yard = `
	{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
	{"id": "left", "shape": "box", "position": [-3, 0.5, 0]},
	{"id": "right", "shape": "sphere", "position": [3, 0.5, 0]},
	{"id": "lamp", "position": [0, 3, 0], "light": {}}`

func TestClicksSelect(t *testing.T) {
	d := newHarness(t, yard)
	d.click(d.screen(d.origin("left")))
	d.wantSelection("left")
	d.click(d.screen(d.origin("lamp")))
	d.wantSelection("lamp")

	d.modifiers.Shift = true
	d.click(d.screen(d.origin("right")))
	d.click(mgl64.Vec2{5, 5})
	d.wantSelection("lamp", "right")
	d.click(d.screen(d.origin("lamp")))
	d.wantSelection("right")

	d.modifiers.Shift = false
	d.click(mgl64.Vec2{5, 5})
	d.wantSelection()
	d.wantSteps()
}

func TestClicksGoByTrianglesAndThroughLockedObjects(t *testing.T) {
	d := newHarness(t, `
		{"id": "arch", "shape": "arch", "scale": [4, 4, 1]},
		{"id": "glass", "locked": true}, {"id": "pane", "parent": "glass", "shape": "box", "position": [0, 0, 3], "scale": [9, 9, 0.1]},
		{"id": "beyond", "shape": "box", "position": [0, 0, -4]}`)
	d.look([3]float64{0, 0, 12}, [3]float64{})
	d.click(d.screen(mgl64.Vec3{}))
	d.wantSelection("beyond")
	d.click(d.screen(mgl64.Vec3{-1.8, -1, 0.5}))
	d.wantSelection("arch")
}

func TestAClickPicksTheAssemblyAndAFurtherClickThePart(t *testing.T) {
	d := newHarness(t, `{"id": "street"}, {"id": "lantern", "parent": "street"}, {"id": "post", "parent": "lantern", "shape": "box"},
		{"id": "sign", "parent": "post", "shape": "box", "position": [2, 0, 0]}, {"id": "rock", "shape": "box", "position": [-2, 0, 0]}`)
	at := d.screen(mgl64.Vec3{})
	d.click(at)
	d.wantSelection("street")
	if view, _ := d.Planner.Plan(d.content.Scene, d.clock); !slices.Contains(view.Selection, "post") {
		t.Fatalf("the outline is around %q, which leaves out what the group draws", view.Selection)
	}
	for _, want := range []string{"lantern", "post", "post"} {
		d.click(at)
		d.wantSelection(want)
	}
	for _, step := range [][2]string{{"sign", "sign"}, {"rock", "rock"}, {"sign", "street"}} {
		d.click(d.screen(d.origin(step[0])))
		d.wantSelection(step[1])
	}
}

func TestABoxSelectsWhatItHoldsButNotTheFloorBehind(t *testing.T) {
	d := newHarness(t, yard)
	d.drag(mgl64.Vec2{150, 100}, mgl64.Vec2{650, 420})
	d.wantSelection("left", "right", "lamp")

	around := func(id string) (from, to mgl64.Vec2) {
		at := d.screen(d.origin(id))
		return at.Add(mgl64.Vec2{-45, 45}), at.Add(mgl64.Vec2{45, -45})
	}
	d.modifiers.Ctrl = true
	d.drag(around("left"))
	d.wantSelection("right", "lamp")
	d.modifiers = Pointer{Shift: true}
	d.drag(around("left"))
	d.wantSelection("right", "lamp", "left")
}

func TestTheMenuOpensOnAClickAndNotAfterAnOrbit(t *testing.T) {
	d, menus := newHarness(t, yard), 0
	at := d.screen(d.origin("right"))
	d.Press(Secondary, Pointer{At: at}, func() { menus++ })
	d.Release(Secondary)
	d.wantSelection("right")
	d.Press(Secondary, Pointer{At: at}, func() { menus++ })
	d.MoveTo(Pointer{At: at.Add(mgl64.Vec2{40, 0})})
	d.Release(Secondary)
	if menus != 1 {
		t.Fatalf("%d menus opened, want 1", menus)
	}
}

func TestIconsHideBehindWalls(t *testing.T) {
	d := newHarness(t, `{"id": "wall", "shape": "box", "scale": [6, 6, 0.2]}, {"id": "lamp", "position": [0, 0, -3], "light": {}},
		{"id": "hidden", "hidden": true, "position": [0, 4, 0], "light": {}}`)
	icon := handleKey{kind: iconHandle, id: "lamp"}
	d.look([3]float64{0, 0, 12}, [3]float64{})
	if d.find(icon) != nil || d.find(handleKey{kind: iconHandle, id: "hidden"}) != nil {
		t.Fatal("an icon shows for a lamp that is out of sight")
	}
	d.Select("lamp")
	d.handle(icon)
	d.Select()
	d.look([3]float64{0, 0, -12}, [3]float64{})
	d.handle(icon)
}

// wedges is a library with one model: a ramp that rises towards −X, under two nodes of which one mirrors it.
type wedges struct{}

func (wedges) Image(string) (*mesh.Image, error) { return nil, errors.New("no images") }

func (wedges) Model(string) (*mesh.Model, string, error) {
	ramp, _ := mesh.Shape("ramp")
	ramp = ramp.Transformed(mgl64.HomogRotate3DY(mgl64.DegToRad(90)))
	node := func(x, scale float64) mesh.Node {
		return mesh.Node{Parent: -1, Translation: mgl64.Vec3{x, 0, 0}, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{scale, 1, 1}}
	}
	return &mesh.Model{
		Nodes: []mesh.Node{node(-1, 1), node(1, -1)},
		Parts: []mesh.Part{{Name: "plain", Mesh: ramp, Material: mesh.DefaultMaterial()}, {Name: "mirrored", Mesh: ramp, Material: mesh.DefaultMaterial(), Node: 1}},
	}, "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", nil
}

func TestMirroredPartsArePickedWhereTheyAreDrawnAndAreSolid(t *testing.T) {
	model, _, _ := wedges{}.Model("")
	for _, scale := range []string{"[1, 1, 1]", "[-1, 1, 1]"} {
		d := harnessOn(t, parse(t, `"objects": [{"id": "pair", "model": "pair.glb", "collider": "parts", "scale": `+scale+`}]`), wedges{})
		d.set(func(s *Settings) { s.Mode, s.Colliders = Select, true })
		d.look([3]float64{0, 0, 8}, [3]float64{})
		for _, side := range []float64{-1, 1} {
			d.click(d.screen(mgl64.Vec3{1.4 * side, 0.2, 0.5}))
			d.wantSelection("pair")
			d.click(d.screen(mgl64.Vec3{0.6 * side, 0.3, 0.5}))
			d.wantSelection()
			blocks := func(p collider.Piece) bool {
				_, top, met := p.Heights(mgl64.Vec2{side, 0})
				return met && mgl64.Abs(top-0.5) < 1e-6
			}
			if !slices.ContainsFunc(collider.Pieces(d.object("pair"), collider.Solid, d.place().WorldMatrix("pair"), model), blocks) {
				t.Fatalf("at scale %s, nothing can stand on the part at x = %v", scale, side)
			}
		}
		if edges := len(d.lines()); edges != 24 {
			t.Fatalf("the colliders have %d edges, want those of two boxes", edges)
		}
	}
}

func TestThePartsOfAnInstanceArePickedAndOutlined(t *testing.T) {
	w, problems := world.Parse("", []byte(`{"format": 1, "prefabs": {"pair": {"objects": [{"id": "a", "shape": "box"}, {"id": "b", "shape": "box", "position": [0, 2, 0]}]}},
		"places": [{"id": "yard", "spawn": {"position": [0, 0, 500]}, "objects": [{"id": "x", "prefab": "pair"}, {"id": "y", "prefab": "pair", "position": [3, 0, 0]}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	d := harnessOn(t, w, nil)
	d.SetSettings(Settings{Mode: Select})
	wantOutline := func(want ...string) {
		t.Helper()
		if view, _ := d.Planner.Plan(d.content.Scene, d.clock); !slices.Equal(view.Selection, want) {
			t.Errorf("the outline is around %q, want %q", view.Selection, want)
		}
	}
	d.click(d.screen(mgl64.Vec3{}))
	wantOutline("x", "x/a", "x/b")
	d.click(d.screen(mgl64.Vec3{}))
	wantOutline("x/a")
	d.drag(mgl64.Vec2{10, 10}, mgl64.Vec2{790, 590})
	d.wantSelection("x", "y")

	d.inside = "y"
	d.Select()
	d.click(d.screen(mgl64.Vec3{}))
	d.wantSelection()
	d.click(d.screen(mgl64.Vec3{3, 2, 0}))
	d.wantSelection("y/b")
	d.drag(mgl64.Vec2{10, 10}, mgl64.Vec2{790, 590})
	d.wantSelection("y/a", "y/b")
}
