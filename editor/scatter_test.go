package editor_test

import (
	"image"
	"testing"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

func TestAFencedPathAndAForestNeedNoTyping(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "terrain": {}}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	view := w.Find("Viewport")
	at := func(x, y int) image.Point { return view.Min.Add(image.Pt(view.Dx()*x/100, view.Dy()*y/100)) }

	w.Menu("Add", "Spline", "Fenced path")
	w.Wait("Copies of")
	w.ClickAt(at(30, 80))
	w.ClickAt(at(60, 65))
	w.ClickAt(at(80, 30))
	w.Wait("Finish")
	w.Key("Return")
	w.Command("Forest")
	w.Wait("Count")
	w.Key("n")
	w.Click("Erase")
	w.Drag(at(40, 70), at(70, 70))
	w.Menu("Add", "Scatter", "Scatter with a brush…")
	w.Click("Oak")
	w.Wait("Oak scatter")
	w.Drag(at(10, 45), at(90, 40))

	expanded := expand.New().World(w.SaveWorld(path))
	expect(t, "the problems", len(expanded.Problems), 0)
	made := map[string]int{}
	for o := range expanded.World.StartPlace().Objects.Children("") {
		made[o.Name] = len(expand.From(expanded.World.StartPlace(), o.ID))
	}
	if len(made) != 3 || made["Oak scatter"] < 10 || made["Forest"] < 100 || made["Fenced path"] < 20 || expanded.World.StartPlace().Terrain.Paint[0] == nil {
		t.Errorf("it made %v", made)
	}
	for o := range windowtest.ReadWorld(t, path).StartPlace().Objects.Naming(world.PrefabRef, "pine") {
		expect(t, "whether a stroke erased", len(o.Scatter.Strokes) == 1 && o.Scatter.Strokes[0].Erase, true)
	}
}
