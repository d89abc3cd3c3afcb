package editor_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

func TestAScriptShowsAStatusOffersChoicesAndEndsTheGame(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "yard", "objects": [
		{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
		{"id": "sphinx", "name": "Sphinx", "shape": "cone", "position": [0, 0.5, -1.3], "script": {"file": "sphinx.ts"}}]}]}`)
	if err := os.WriteFile(filepath.Join(filepath.Dir(path), "sphinx.ts"), []byte(`
		export const props = { prompt: "Hear the riddle" }
		export const onSpawn = (api) => api.status("Riddles left: 1")
		export const onInteract = (api) => api.say("What has keys but opens no door?", { choices: ["A jailer", "A piano"] })
		export const onChoice = (api, choice) => choice === "A piano" ? api.win("The way is open.") : api.lose()`), 0o600); err != nil {
		t.Fatal(err)
	}
	w := windowtest.Start(t, windowtest.Options{Args: []string{"play"}, World: path, Size: image.Pt(800, 560)})
	w.Wait("Riddles left: 1")
	w.Wait("Hear the riddle")
	w.Key("e")
	w.Wait("A piano")
	w.Key("2")
	w.Wait("You win")
	w.Wait("The way is open.")
	w.Quit()
}
