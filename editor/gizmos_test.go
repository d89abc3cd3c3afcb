package editor_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

var yHandle = color.RGBA{R: 0x8f, G: 0xd1, B: 0x4f, A: 0xff}

func TestACreatorArrangesAYardFromAbove(t *testing.T) {
	// With no renderer a notice covers the middle of the view, and the spawn's pin would be in the way too.
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "spawn": {"position": [0, 0, 900]}, "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [24, 1, 24], "locked": true},
	 {"id": "crate", "name": "Crate", "shape": "box", "position": [-5, 3, 9]},
	 {"id": "drum", "name": "Drum", "shape": "cylinder", "position": [3, 2, 8]},
	 {"id": "far", "shape": "box", "position": [0, 0.5, -9]}]}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Command("Reduce motion")
	view := w.Find("Viewport")
	saved := func(id string) *world.Object {
		w.Until("the edit", w.Dirty)
		return w.SaveWorld(path).StartPlace().Objects.Get(id)
	}
	w.Key("Home", "7", "x")

	w.Drag(view.Max.Sub(image.Pt(4, 4)), image.Pt(view.Min.X+4, windowtest.Centre(view).Y))
	w.Wait("2 objects: each edit changes them all")
	w.Key("End")
	expect(t, "the dropped drum", saved("drum").Position, world.Vec3{3, 0.5, 8})
	w.Command("Align near sides (+Z)")
	expect(t, "the aligned drum", saved("drum").Position, world.Vec3{3, 0.5, 9})

	w.ClickIn("Outliner", "Crate")
	w.Key("r")
	w.Click("10%")
	w.Click("50%")
	knob := painted(w, xArrow)
	w.Drag(knob, knob.Add(image.Pt(50, 0)))
	expect(t, "the scale", saved("crate").Scale, world.Vec3{1.5, 1, 1})

	w.Key("e")
	w.Click("15°")
	w.Click("45°")
	// The ring's rightmost point lies on the X ring, which is seen edge on.
	ring := painted(w, yHandle).Add(image.Pt(-8, 34))
	w.Drag(ring, ring.Add(image.Pt(0, -60)))
	expect(t, "the rotation", saved("crate").Rotation, world.Vec3{0, 45, 0})

	w.Key("w", "l")
	w.Wait("0.5 m")
	var tip image.Point
	w.Until("the X arrow to turn with the crate", func() bool { tip = painted(w, xArrow); return tip.Y < ring.Y-50 })
	w.Drag(tip, tip.Add(image.Pt(40, 0)))
	if at := saved("crate").Position; at[0] <= -5 || math.Abs((at[0]+5)+(at[2]-9)) > 1e-6 {
		t.Fatalf("along its own X axis, the crate went to %v", at)
	}
}

func TestABrushIsPutDownForANewObjectAndComesBackAsItWas(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "objects": []}]}`)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Key("h")
	w.Click("Add a terrain")
	w.Click("Lower")
	w.Menu("Add", "Box")
	w.WaitGone("Strength")
	w.Key("h")
	w.Wait("Strength")
	view := w.Find("Viewport")
	w.ClickAt(image.Pt(view.Min.X+60, view.Max.Y-40))
	w.Click("History")
	w.Wait("Lower the terrain")
}
