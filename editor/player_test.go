package editor_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

func walkUntil(w *windowtest.Window, prompt string) {
	w.Hold("w")
	w.Wait(prompt)
	w.Release("w")
}

func TestThePlayerTellsTheStoryAndResumesTheJourney(t *testing.T) {
	path := copyOfLane(t)
	options := windowtest.Options{Args: []string{"play"}, World: path, Home: t.TempDir(), Size: image.Pt(640, 400)}
	w := windowtest.Start(t, options)
	w.WaitGone("Starting…")
	walkUntil(w, "Open Gate")
	w.Wait("Brass key")
	w.Key("e")
	walkUntil(w, "Talk to Keeper")
	w.Key("e")
	w.Wait("Halt.")
	w.Key("e")
	w.Wait("Very well.")
	w.Key("Escape")
	w.ClickToExit("Quit")

	w = windowtest.Start(t, options)
	w.Wait("Brass key")
	w.Wait("Talk to Keeper")
	w.Key("Escape")
	w.Click("New journey…")
	w.Click("Begin")
	w.WaitGone("Paused")
	w.WaitGone("Starting…")
	walkUntil(w, "Open Gate")
	w.Quit()
	expect(t, "the world's file", fileText(t, path), fileText(t, "testdata/lane.world.json"))
}

func TestThePlayerWaitsUntilTheWorldIsDrawn(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60], "script": {"file": "begin.ts"}}]}]}`)
	mustDo(t, os.WriteFile(filepath.Join(filepath.Dir(path), "begin.ts"), []byte(`export function update(api) { api.status("Under way") }`), 0o600))
	w := windowtest.Start(t, windowtest.Options{Args: []string{"play"}, World: path, Size: image.Pt(640, 400), Env: []string{"MESA_SHADER_CACHE_DISABLE=true"}})
	w.Until("the first tick", func() bool {
		texts := w.Texts()
		begun := slices.Contains(texts, "Under way")
		expect(t, "playing while loading", begun && slices.Contains(texts, "Loading the world…"), false)
		return begun
	})
}
