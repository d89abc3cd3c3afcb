package editor_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

// speakerYard has someone to talk to to the north of the spawn, and another to the east.
// The second is out of earshot of the first, and too long to be walked past however late a key is released.
const speakerYard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "objects": [
 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60]},
 {"id": "north", "name": "North", "shape": "box", "position": [0, 1, -4], "scale": [5, 2, 1], "dialogue": {"lines": ["Cold."]}},
 {"id": "east", "name": "East", "shape": "box", "position": [8, 1, 0], "scale": [1, 2, 30], "dialogue": {"lines": ["Early."]}}]}]}`

func writeWorld(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "test.world.json")
	mustDo(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// turnRight moves a captured mouse by what is a quarter turn at the usual sensitivity.
func turnRight(w *windowtest.Window) {
	for range 6 {
		w.MoveBy(image.Pt(100, 0))
	}
}

func TestAClickCapturesThePointerUntilEscapeOrALossOfFocus(t *testing.T) {
	const free, captured = "Look with the mouse", "Free the pointer"
	w := windowtest.Start(t, windowtest.Options{World: writeWorld(t, speakerYard)})
	w.Key("F5")
	corner := windowtest.Centre(w.Find(free)).Add(image.Pt(0, -120))
	w.Wait("Renderer ready")
	w.ClickAt(corner)
	w.Wait(captured)
	turnRight(w)
	// The unseen pointer is now over the inspector, which must not get the click.
	w.MouseClick()
	walkUntil(w, "Talk to East")
	w.Wait(captured)
	w.Key("Escape")
	w.Wait(free)

	w.ClickAt(corner)
	w.Wait(captured)
	w.Hold("w")
	w.Away(func() {
		w.Wait(free)
		w.Release("w")
	})
	// Were W still held, it would cancel S.
	w.Hold("s")
	w.WaitGone("Talk to East")
	w.Release("s")

	w.ClickAt(corner)
	w.Wait(captured)
	w.Key("F6")
	w.Wait("Paused")
	w.Click("Stop")
	w.WaitGone("Paused")
}

func TestThePlayerLooksAtOnceAndKeepsItsBindings(t *testing.T) {
	options := windowtest.Options{Args: []string{"play"}, World: writeWorld(t, speakerYard), Home: t.TempDir(), Size: image.Pt(800, 560)}
	w := windowtest.Start(t, options)
	w.WaitGone("Starting…")
	walkUntil(w, "Talk to North")
	w.Key("Escape")
	w.Click("Controls…")
	w.Click("E")
	w.Key("g")
	w.Click("Done")
	w.Click("Continue")
	w.Wait("G")
	w.Key("g")
	w.Wait("Cold.")
	turnRight(w)
	walkUntil(w, "Talk to East")
	w.KeyToExit("ctrl+q")

	w = windowtest.Start(t, options)
	w.Wait("Talk to East")
	w.Key("g")
	w.Wait("Early.")
	w.Quit()
}
