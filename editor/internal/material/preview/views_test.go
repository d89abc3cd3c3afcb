package preview

import (
	"image"
	"testing"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// slope is the original surface with a relief that rises by 2 cm from left to right.
func slope() *surface.Recipe {
	recipe := surface.Original()
	recipe.Format, recipe.Outputs.Height = 2, "rise"
	recipe.Nodes = append(recipe.Nodes, surface.Node{ID: "uv", Op: "input", Source: "uv"},
		surface.Node{ID: "u", Op: "channel", A: surface.Link{Node: "uv"}, Axis: "x"},
		surface.Node{ID: "rise", Op: "multiply", A: surface.Link{Node: "u"}, B: surface.Link{Value: surface.Number(0.02)}})
	return recipe
}

func TestTheHeightViewSpansBlackToWhite(t *testing.T) {
	s := sampler{incoming: Incoming(nil)}
	shown, caption := s.height(slope())
	evaluator := surface.Compile(surface.Complete(shown)).Evaluator(nil, nil)
	left, right := evaluator.Evaluate(new(s.onTile(0, 0))).Color[1], evaluator.Evaluate(new(s.onTile(1, 0))).Color[1]
	if left > 0.01 || right < 0.99 || caption != "Height, from 0 to 20 mm" {
		t.Errorf("it runs from %v to %v, under the caption %q", left, right, caption)
	}
}

func TestTheTiledViewRepeatsTheLatestBake(t *testing.T) {
	posted := make(chan func(), 1)
	view := &tileView{across: tilesAcross, post: func(f func()) { posted <- f }, done: func(string) {}}
	s := sampler{incoming: Incoming(nil)}
	shown, _ := s.value(slope(), "u")
	for _, recipe := range []*surface.Recipe{surface.Original(), surface.Original(), surface.Complete(shown)} {
		view.bake(tileJob{recipe, presentation.ColorChannel, s})
	}
	(<-posted)()
	(<-posted)()
	picture := view.draw(96, 96)
	at := func(p image.Point) uint8 { return picture.RGBAAt(p.X, p.Y).G }
	if first := image.Pt(10, 10); view.busy || at(first) >= at(image.Pt(20, 10)) || at(first) != at(image.Pt(42, 74)) {
		t.Errorf("busy: %v; a tile begins with %d and %d, and another with %d", view.busy, at(first), at(image.Pt(20, 10)), at(image.Pt(42, 74)))
	}
}

func TestOnlyTheObjectWearsTheDraftInItsPlace(t *testing.T) {
	yard, problems := world.Parse("", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [
	 {"id": "wall", "shape": "box", "position": [30, 1, 0]}, {"id": "urn", "shape": "sphere"}]}]}`))
	if yard == nil {
		t.Fatal(problems)
	}
	scene, err := projection.New(nil).Project(projection.Input{World: yard})
	studio, studioErr := projection.Preview{Recipe: slope()}.Scene(nil)
	if err != nil || studioErr != nil {
		t.Fatal(err, studioErr)
	}
	place := newSetting(scene, "wall", nil, world.Vec3{30, 1, 9})
	worn, id, err := place.with(studio.Environment(), "preview")
	if err != nil {
		t.Fatal(err)
	}
	if !worn.Environment().Recipes[id].Equal(slope()) || worn.Object("urn").Material.Recipe != "" || scene.Object("wall").Material.Recipe != "" {
		t.Errorf("the recipes are %v", worn.Environment().Recipes)
	}
	in := inputsAt(worn, id, presentation.View{Width: 9, Height: 9, Camera: place.camera(0, 0, 1, 1)}, nil, 0, 0)
	if in == nil || in.WorldPosition != [3]float32{30, 1, 0.5} {
		t.Errorf("the middle of the picture shows %+v", in)
	}
}
