package editor_test

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world/surface"
)

// sighting is what the QA panel says of the traveler.
type sighting struct {
	tick           int
	footing, place string
	x, y, z        float64
}

// watchTraveler reads the QA panel until the traveler is seen as wanted.
func watchTraveler(w *windowtest.Window, what string, wanted func(sighting) bool) (seen sighting) {
	w.Until("the traveler "+what, func() bool {
		return slices.ContainsFunc(w.Texts(), func(text string) bool {
			_, err := fmt.Sscanf(text, "Tick %d  ·  %s  ·  %f, %f, %f in %s", &seen.tick, &seen.footing, &seen.x, &seen.y, &seen.z, &seen.place)
			return err == nil && wanted(seen)
		})
	})
	return seen
}

// redness is the share of an area's pixels that are clearly red.
func redness(screen *image.RGBA, area image.Rectangle) float64 {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := screen.RGBAAt(x, y); int(c.R) > int(max(c.G, c.B))+50 {
				count++
			}
		}
	}
	return float64(count) / float64(area.Dx()*area.Dy())
}

// repaints does something, and waits until a fifth of an area looks different: more than sharpening can account for.
func repaints(w *windowtest.Window, what string, area image.Rectangle, do func()) {
	before := w.Screenshot()
	do()
	w.Until(what+" to change the picture", func() bool { return windowtest.Changed(area, before, w.Screenshot()) > 0.2 })
}

func TestJourneyFromTheSampleToARecoveredStall(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, "my garden.world.json")
	w := windowtest.Start(t, windowtest.Options{Home: home})
	w.Menu("View", "Reduce motion")
	viewport := w.Find("Viewport")
	centre := windowtest.Centre(viewport)
	middle := image.Rectangle{centre, centre}.Inset(-25)
	waitRedness := func(what string, low, high float64) {
		w.Until(what, func() bool {
			share := redness(w.Screenshot(), middle)
			return low <= share && share <= high
		})
	}

	// Paint the orb red, find it in the picture, and pick it there.
	w.Key("ctrl+f")
	w.Enter("Porcelain orb")
	w.Choose("Recipe", "None")
	w.ClickAt(windowtest.Centre(w.Beside("Colour")))
	w.Click(w.WaitPrefix("#"))
	w.Enter("#f00")
	w.Key("f", "ctrl+shift+a")
	waitRedness("a red orb in the middle of the picture", 0.8, 1)
	repaints(w, "orbiting", viewport, func() { w.RightDrag(centre, centre.Add(image.Pt(90, 20))) })
	repaints(w, "zooming", viewport, func() { w.Scroll(centre, 3) })
	w.ClickAt(centre)
	w.Wait("Group  ·  monument")
	w.ClickAt(centre)
	w.Wait("Sphere  ·  orb")
	w.Key("ctrl+z")
	waitRedness("the undo to show", 0, 0.2)
	w.Key("ctrl+shift+z", "ctrl+s")
	w.GivePath(path)
	expect(t, "the saved colour", w.WaitSaved(path).StartPlace().Objects.Get("orb").Material.Color.String(), "#ff0000")
	waitRedness("the redo to show", 0.8, 1)
	plain := fileText(t, path)

	// A recipe is a preview until the dialog's Save.
	w.ClickIn("Inspector", "Material…")
	w.Click("Procedural surface")
	w.Click("Moss & limestone")
	waitRedness("moss in place of the red", 0, 0.2)
	w.Click("Open visual workshop")
	rewireMetalness(w)
	w.Click("Use recipe")
	w.Wait("A preview, until you save.")
	expect(t, "the dirty mark during a preview", w.Dirty(), false)
	w.ClickIn("Material dialog", "Save")
	checkMossyOrb(t, w, path)
	mossy := fileText(t, path)
	w.Key("ctrl+z")
	w.SaveWorld(path)
	expect(t, "whether one undo took back the recipe and its assignment", fileText(t, path) == plain, true)
	w.Key("ctrl+shift+z")
	w.SaveWorld(path)

	playAndStall(t, w)
	expect(t, "the dirty mark after playing", w.Dirty(), false)
	w.Key("ctrl+s")
	w.Quit()
	expect(t, "whether the file is as it was before playing", fileText(t, path) == mossy, true)

	w = windowtest.Start(t, windowtest.Options{Home: home, World: path, NoRenderer: true})
	w.Key("ctrl+f")
	w.Enter("Porcelain orb")
	waitField(w, "Recipe", 0, "moss-limestone")
}

// rewireMetalness feeds the surface's metalness from a new constant of 0.25.
func rewireMetalness(w *windowtest.Window) {
	w.Wait("Surface input metalness")
	w.Key("space")
	w.Type("constant")
	w.Key("Return")
	w.Fill("Value", "0,25")
	w.Key("ctrl+a")
	w.Click("Zoom to fit")
	w.Drag(windowtest.Centre(w.Find("number result")), windowtest.Centre(w.Find("Surface input metalness")))
	w.Click("Remove 1 unused")
	w.WaitGone("metalness card")
	w.Key("ctrl+z")
	w.Wait("metalness card")
	w.Key("ctrl+shift+z")
	w.WaitGone("metalness card")
}

func checkMossyOrb(t *testing.T, w *windowtest.Window, path string) {
	t.Helper()
	w.Until("the material to be committed", w.Dirty)
	place := w.SaveWorld(path).StartPlace()
	graph := place.Objects.Get("orb").Material.Graph
	expect(t, "the orb's recipe", graph, "moss-limestone")
	inputs := surface.DefaultInputs()
	expect(t, "the recipe's metalness", surface.Compile(place.SurfaceGraphs[graph]).Evaluator(nil, nil).Evaluate(&inputs).Metalness, 0.25)
}

func playAndStall(t *testing.T, w *windowtest.Window) {
	t.Helper()
	w.Menu("View", "Panels", "QA")
	w.Key("F5")
	watchTraveler(w, "on the path", func(s sighting) bool { return s.tick > 0 && s.footing == "grounded" })
	// A crate stands in the way at z = 5.2.
	w.Hold("w")
	watchTraveler(w, "to push the crate", func(s sighting) bool { return s.z < 4.8 })
	w.Release("w")
	before := watchTraveler(w, "to jump", func(s sighting) bool {
		w.Key("space")
		return s.footing == "airborne"
	})

	w.Menu("QA", "Stall simulation")
	w.Wait("Finding your place")
	w.Key("F1")
	w.Click("Close")
	w.Wait("You are back where you were. No play was lost.")
	recovered := watchTraveler(w, "recovered", func(s sighting) bool { return s.tick >= before.tick && s.z < 4.8 })
	w.Click("Continue")
	watchTraveler(w, "to play on", func(s sighting) bool { return s.tick > recovered.tick+10 })
	w.Key("F5")
	w.Wait("Simulation stopped")
}
