package editor_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/simulation/physics"
)

func TestWithoutJoltAWorldIsEditedAndPlaysOnceItIsThere(t *testing.T) {
	variable, installed := physics.Library().Override()
	path, later := windowtest.WriteWorld(t, pillarYard), filepath.Join(t.TempDir(), "jolt")
	shim := filepath.Join(later, filepath.Base(installed))
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true, Env: []string{variable + "=" + shim}})
	w.Key("F5")
	w.Wait("This machine lacks something to play")
	w.WaitPrefix("Jolt 5.5.0 is not available")
	w.Key("F5")
	w.Wait("You can still edit and save.")
	w.ClickIn("Outliner", "West")
	w.Key("F2")
	w.Enter("Wet wall")
	expect(t, "the saved name", w.SaveWorld(path).StartPlace().Objects.Get("west").Name, "Wet wall")

	w.Key("F5")
	w.Wait("This machine lacks something to play")
	mustDo(t, os.Symlink(filepath.Dir(installed), later))
	w.Click("Try again")
	w.Wait("Simulation running")
}
