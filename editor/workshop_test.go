package editor_test

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world/surface"
)

const urnYard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "objects": [
 {"id": "urn", "name": "urn", "shape": "sphere", "position": [0, 1, 0]}]}]}`

func openWorkshopOn(w *windowtest.Window, object string) {
	w.ClickIn("Outliner", object)
	w.Key("m")
	w.Click("Procedural surface")
	w.Click("Open visual workshop")
	w.Wait("Surface card")
}

func pointOf(w *windowtest.Window, name string) image.Point { return windowtest.Centre(w.Find(name)) }

// addCard adds a node some way down the left edge of the canvas.
func addCard(w *windowtest.Window, title string, down int) {
	w.MoveTo(w.Find("Node canvas").Min.Add(image.Pt(20, down)))
	w.Key("space")
	w.Wait("Add a node")
	w.Enter(title)
}

func dragWire(w *windowtest.Window, from, to string) { w.Drag(pointOf(w, from), pointOf(w, to)) }

// waitPreview waits until the middle of the preview has some colour.
func waitPreview(w *windowtest.Window, what string, is func(color.RGBA) bool) {
	at := pointOf(w, "Preview")
	w.Until("the preview to be "+what, func() bool { return is(w.Screenshot().RGBAAt(at.X, at.Y)) })
}

func reddish(c color.RGBA) bool { return int(c.R) > int(c.B)+40 }

func TestARecipeIsBuiltRepairedSavedAndReopened(t *testing.T) {
	path := windowtest.WriteWorld(t, urnYard)
	options := windowtest.Options{World: path, Home: t.TempDir()}
	w := windowtest.Start(t, options)
	openWorkshopOn(w, "urn")
	w.WaitPrefix("Press Space or right-click")
	pale := func(c color.RGBA) bool { return c.B > 130 && !reddish(c) }
	waitPreview(w, "pale", pale)

	addCard(w, "colour", 30)
	dragWire(w, "tint result", "Surface input color")
	waitPreview(w, "red", reddish)
	w.Key("ctrl+z")
	waitPreview(w, "pale again", pale)
	w.Key("ctrl+shift+z")
	waitPreview(w, "red again", reddish)

	w.Menu("QA", "Other faults", "Fail a shader build")
	w.Wait("The shader failed to build.")
	w.Until("the compiler's words on a card", func() bool {
		return slices.ContainsFunc(w.TextsIn(w.Find("Node canvas")), func(text string) bool { return strings.Contains(text, "injected_fault") })
	})
	waitPreview(w, "red still", reddish)

	addCard(w, "number", 150)
	w.WaitGone("The shader failed to build.")
	w.Click("Surface card")
	w.Choose("Roughness", "number")
	w.Click("number card")
	w.Choose("Type", "Triple (vec3)")
	w.Wait("Surface error")
	w.Click("Use recipe")
	w.WaitPrefix("Repair this first.")
	w.Click("number card")
	w.Choose("Type", "Number (float)")
	w.WaitGone("Surface error")
	w.Click("number field value")
	w.Enter("0,25")

	w.Click("tint card")
	w.Wait("Click the preview")
	w.Click("Preview")
	w.Wait("0.6, 0.25, 0.1")
	w.Click("Lit")
	w.Click("Metalness")
	waitPreview(w, "black", func(c color.RGBA) bool { return c.R < 8 })

	w.Wait("Remove 2 unused")
	placed := pointOf(w, "tint card").Sub(pointOf(w, "Surface card"))
	w.Key("ctrl+Return")
	w.Wait("A preview, until you save.")
	expect(t, "dirty before Save", w.Dirty(), false)

	w.Click("Open visual workshop")
	w.Click("tint card")
	w.Key("Delete")
	w.WaitGone("tint card")
	w.Key("Escape")
	w.Click("Discard")
	w.ClickIn("Material dialog", "Save")
	w.Until("the edit", w.Dirty)
	place := w.SaveWorld(path).Places[0]
	expect(t, "the urn's recipe", place.Objects.Get("urn").Material.Graph, "urn")
	inputs := surface.DefaultInputs()
	got := surface.Compile(place.SurfaceGraphs["urn"]).Evaluator(nil, nil).Evaluate(&inputs)
	expect(t, "the saved surface", fmt.Sprint(got.Color, got.Roughness, place.SurfaceGraphs["urn"].Format), "[0.6 0.25 0.1] 0.25 1")
	w.Quit()

	options.NoRenderer = true
	w = windowtest.Start(t, options)
	openWorkshopOn(w, "urn")
	expect(t, "the card's place", pointOf(w, "tint card").Sub(pointOf(w, "Surface card")), placed)
	w.WaitPrefix("No picture: ")
	w.Wait("Remove 2 unused")
	w.Click("Cancel")
	w.Menu("Edit", "Undo")
	w.Until("the undo", w.Dirty)
	place = w.SaveWorld(path).Places[0]
	expect(t, "what one undo leaves", fmt.Sprint(len(place.SurfaceGraphs), place.Objects.Get("urn").Material.Graph), "0")
}

// holds reports whether any file below a folder has a text in it.
func holds(folder, text string) (found bool) {
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { // Files come and go as they are saved.
		data, _ := os.ReadFile(path)
		found = found || !strings.HasPrefix(filepath.Base(path), ".") && strings.Contains(string(data), text)
		return nil
	})
	return found
}

func TestAHalfWiredDraftSurvivesACrashAndGuardsTheExit(t *testing.T) {
	options := windowtest.Options{World: windowtest.WriteWorld(t, urnYard), Home: t.TempDir(), NoRenderer: true}
	w := windowtest.Start(t, options)
	w.Click("Recipes")
	expect(t, "the empty catalog's meters being in view", w.Find("0 / 384").Max.X <= w.Find("Viewport").Max.X, true)
	openWorkshopOn(w, "urn")
	w.Click("roughness card")
	w.Key("ctrl+g")
	w.Wait("Group the nodes")
	w.Enter("Worn")
	w.Wait("worn card")
	w.Key("Tab")
	w.Wait("result card")
	addCard(w, "mix", 30)
	dragWire(w, "roughness result", "mix input a")
	dragWire(w, "mix result", "result input a")
	w.Key("F2")
	w.Enter("halfway")
	w.Until("the autosave", func() bool { return holds(options.Home, "halfway") && holds(options.Home, `"sphere"`) })
	w.Kill()

	w = windowtest.Start(t, options)
	w.Click("Recover")
	w.Wait("halfway error")
	w.Click("halfway card")
	waitField(w, "A", 0, "roughness")
	w.Wait("Worn")
	w.RequestClose()
	w.Click("Keep editing")
	w.Wait("halfway card")
	w.RequestClose()
	w.ClickToExit("Discard")
	expect(t, "a draft left behind", holds(options.Home, "halfway"), false)
}

func TestPortsAreHitWhereTheyAreDrawnOnDenseScreens(t *testing.T) {
	for _, scale := range []float64{1.5, 2} {
		t.Run(fmt.Sprint(scale), func(t *testing.T) {
			size := image.Pt(int(900*scale), int(520*scale))
			w := windowtest.Start(t, windowtest.Options{World: windowtest.WriteWorld(t, urnYard), Scale: scale, Size: size, NoRenderer: true})
			w.ClickIn("Outliner", "urn")
			w.Key("shift+m")
			w.Wait("Surface card")
			w.MoveTo(pointOf(w, "Node canvas"))
			w.Key("1", "minus", "minus", "minus", "minus", "minus")
			w.Wait("50%")
			expect(t, "the controls cut off", fmt.Sprint(w.OffScreen()), "[]")
			dragWire(w, "roughness result", "Surface input alpha")
			w.MoveTo(image.Pt(2, size.Y/2))

			numberPort := color.RGBA{R: 0x6c, G: 0xc9, B: 0xc0, A: 255}
			for port, wired := range map[string]bool{"roughness result": true, "Surface input alpha": true, "Surface input height": false} {
				at := pointOf(w, port)
				w.Until(fmt.Sprintf("%s to be drawn solid: %v", port, wired), func() bool { return (w.Screenshot().RGBAAt(at.X, at.Y) == numberPort) == wired })
			}
			w.Click("Surface card")
			waitField(w, "Alpha", 0, "roughness")
		})
	}
}
