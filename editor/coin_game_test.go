package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

// addAhead adds a shape in the traveler's way.
func addAhead(w *windowtest.Window, shape, z string) {
	w.Menu("Add", shape)
	w.Fill("Position", "0", "0.5", z)
}

func addBehaviour(w *windowtest.Window, name string) {
	w.Click("Add a behaviour")
	w.Click(name)
}

func TestACoinGameIsMadeWithoutLeavingTheWindow(t *testing.T) {
	options := windowtest.Options{Home: t.TempDir(), NoRenderer: true}
	w := windowtest.Start(t, options)
	w.Key("ctrl+n")
	w.Click("Empty")
	w.Click("Create")
	w.FindIn("Outliner", "Floor")

	addAhead(w, "Sphere", "2")
	addBehaviour(w, "New script…")
	w.Click("Touch")
	w.Click("Create")
	w.Wait("sphere.ts")
	w.Key("ctrl+End", "Up", "Up", "End", "Return")
	w.Type("api.")
	w.Type("lo")
	w.Wait("Writes a line to the console. console.log is the same.")
	w.Key("Down", "Up", "Return")
	w.Type("api.shared.best.score +")
	w.WaitPrefix("Line 11: ")
	w.Key("BackSpace", "BackSpace")

	// The text of a script, in a world that was never saved, survives a crash.
	awaitKept(w, options.Home, "best.score)")
	w.Kill()
	w = windowtest.Start(t, options)
	w.Click("Recover")
	w.Wait("● sphere.ts")
	w.Key("ctrl+f")
	w.Type("score")
	w.Key("Escape", "ctrl+s", "ctrl+e")
	w.ClickIn("Outliner", "Sphere")
	w.Fill("Worth", "5")
	addAhead(w, "Box", "-1")
	addBehaviour(w, "Hazard")
	w.ClickAt(windowtest.Centre(w.Beside("Respawn")))
	w.Menu("Add", "Empty group")
	addBehaviour(w, "Health")
	addAhead(w, "Arch", "-4")
	addBehaviour(w, "Goal")

	w.Key("F5")
	w.Wait("Health 3 / 3")
	walkUntil(w, "You win")
	w.Click("Console")
	fault := w.WaitPrefix("cannot read property")
	w.Click(fault)
	w.Wait("Paused")
	w.WaitPrefix("Line 11: cannot read property")
	w.Wait("Worth")

	// The mended script takes the same input.
	w.Key("Home", "shift+End")
	w.Type(`api.log("swept", api.props.worth)`)
	w.Key("F8")
	w.Wait("You win")
	w.Click("Console")
	w.Wait("swept 5")
	w.ClickIn("Outliner", "Group")
	w.Wait("statusParts.health")
	w.Click("Play again")
	w.Wait("Health 3 / 3")
	w.Key("F5")

	path := filepath.Join(t.TempDir(), "coins.world.json")
	w.Key("ctrl+s")
	w.GivePath(path)
	expect(t, "the coin's worth", objectNamed(t, w.WaitSaved(path).StartPlace(), "Sphere").Script.Props["worth"].String(), "5")
	waitFile(w, filepath.Join(filepath.Dir(path), "scripts", "tsconfig.json"))
	checkFits(t, w, "console")
	w.Quit()
}

// awaitKept waits until some text of a script is with the unsaved work.
func awaitKept(w *windowtest.Window, home, piece string) {
	w.Until("the unsaved script to be kept", func() bool {
		kept, _ := filepath.Glob(filepath.Join(home, ".state", "*", "unsaved", "*", "scripts"))
		for _, path := range kept {
			if text, _ := os.ReadFile(path); strings.Contains(string(text), piece) {
				return true
			}
		}
		return false
	})
}
