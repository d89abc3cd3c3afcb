package editor_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

func TestAPackedGameHasATitleSettingsAndSlotsThatFollowItsFolder(t *testing.T) {
	const game = `{"format": 1, "name": "Coin Yard", "about": "Find the coin.", "places": [{"id": "yard", "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60], "material": {"color": "#59663f"}},
	 {"id": "wall", "shape": "box", "position": [0, 1, -3], "scale": [9, 2, 1], "material": {"color": "#8a7f6b"}},
	 {"id": "coin", "name": "Coin", "shape": "sphere", "position": [0, 0.5, -2], "pickup": {}}]}]}`
	options := windowtest.Options{Args: []string{"packed"}, World: writeWorld(t, game), Home: t.TempDir()}
	w := windowtest.Start(t, options)
	w.Wait("Find the coin.")
	w.Click("Settings…")
	w.Choose("Music", "30%")
	w.Click("Done")
	w.Click("Play")
	w.WaitGone("Find the coin.")
	w.WaitGone("Starting…")
	walkUntil(w, "Coin")
	w.Key("F6")
	w.Click("Save and go to the title screen")
	w.Wait("Find the coin.")
	w.KeyToExit("ctrl+q")

	options.World = filepath.Join(t.TempDir(), "ailleurs é.world.json")
	mustDo(t, os.WriteFile(options.World, []byte(game), 0o600))
	w = windowtest.Start(t, options)
	w.Wait("Start over")
	w.Click("Settings…")
	w.Wait("30%")
	w.Click("Done")
	w.Key("Return")
	w.Wait("Coin")
}
