package editor_test

import (
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

func TestSixLampsAreChangedTogether(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "spawn": {"position": [0, 0, 9]}, "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [16, 1, 16], "locked": true, "material": {"color": "#68786a"}},
	 {"id": "lamp"}, {"id": "pole", "parent": "lamp", "shape": "cylinder", "position": [0, 1, 0], "scale": [0.2, 2, 0.2]},
	 {"id": "bulb", "parent": "lamp", "shape": "sphere", "position": [0, 2.3, 0], "scale": [0.7, 0.7, 0.7], "light": {}}]}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path})
	w.ClickIn("Outliner", "lamp")
	w.Key("ctrl+m")
	w.Click("Make")
	w.Click("Assets")
	for range 5 {
		w.Click("Place")
	}
	w.Wait("2 parts  ·  6 instances")

	w.ClickIn("Outliner", "lamp 2")
	w.Click("Edit the prefab")
	w.Wait("Editing the prefab lamp")
	w.ClickIn("Outliner", "bulb")
	w.Fill("Scale", "1.2")
	w.Click("Done")

	w.ClickIn("Outliner", "bulb")
	w.Fill("Position", "0.5")
	w.Wait("• Position")
	saved := w.SaveWorld(path)
	expect(t, "the prefab's bulb", saved.Prefabs["lamp"].Objects.Get("bulb").Scale, world.Vec3{1.2, 0.7, 0.7})
	var offsets []float64
	for o := range saved.StartPlace().Objects.Naming(world.PrefabRef, "lamp") {
		offsets = append(offsets, saved.Find(saved.StartPlace(), o.ID+"/bulb").Position[0])
	}
	expect(t, "where the bulbs are", [6]float64(offsets), [6]float64{1: 0.5})
}
