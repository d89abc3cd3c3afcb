package editor_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

const guardedYard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "spawn": {"position": [0, 0, 6]}, "objects": [
 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [24, 1, 24], "material": {"color": "#59663f"}},
 {"id": "house", "shape": "box", "position": [-4, 1.25, -2], "scale": [5, 2.5, 5], "material": {"color": "#8a7f6b"}},
 {"id": "stairs", "shape": "stairs", "steps": 12, "position": [-5, 1.25, 2.5], "scale": [2, 2.5, 4], "material": {"color": "#6f6555"}},
 {"id": "lift", "shape": "box", "position": [5, 0.1, 2], "scale": [2, 0.2, 2], "material": {"color": "#6b4a2f"}},
 {"id": "guard", "position": [2, 0, -3], "rotation": [0, 180, 0], "npc": {"reaction": "chase", "speed": 0.1},
  "route": {"waypoints": [[-6, 2.5, 0], [6, 3, -4]], "wait": 600}}]}]}`

// showsPixels reports whether the middle of the viewport has more than a few pixels of some kind.
func showsPixels(w *windowtest.Window, is func(color.RGBA) bool) func() bool {
	return func() bool {
		picture, count, view := w.Screenshot(), 0, w.Find("Viewport").Inset(100)
		for y := view.Min.Y; y < view.Max.Y; y++ {
			for x := view.Min.X; x < view.Max.X; x++ {
				if is(picture.RGBAAt(x, y)) {
					count++
				}
			}
		}
		return count > 60
	}
}

func TestALiftIsKeyedAndTheOverlayShowsTheMeshAndAGuardWhoHasNoticed(t *testing.T) {
	path := writeWorld(t, guardedYard)
	w := windowtest.Start(t, windowtest.Options{World: path, Size: image.Pt(1280, 800)})
	w.Click("lift")
	w.Click("Add a behaviour")
	w.Click("Timeline")
	w.Click("Animate a field")
	w.Enter("position.y")
	w.Fill("Offset", "3")
	w.Click("Keys of position.y")
	w.Fill("Offset", "1")
	w.Key("ctrl+s")
	if keys := w.WaitSaved(path).Places[0].Objects.Get("lift").Timeline.Tracks[0].Keys; len(keys) != 2 || keys[0].Value != 3 || keys[1].Value != 1 || keys[1].Time != 1.5 {
		t.Errorf("the keys are %+v", keys)
	}
	w.Wait("Renderer ready")

	w.Command("Navigation")
	w.Click("guard")
	w.Until("the mesh", showsPixels(w, func(c color.RGBA) bool { return c.R < 110 && c.G > 190 && c.B > 220 }))
	w.Key("F5")
	w.Wait("Look with the mouse")
	w.Until("the guard's cone to turn red", showsPixels(w, func(c color.RGBA) bool { return c.R > 220 && c.G < 100 && c.B < 100 }))
}
