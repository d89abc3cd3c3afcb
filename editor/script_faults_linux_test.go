package editor_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/qa/workertest"
)

func TestAHungScriptIsParkedAndItsCapsuleAsksBeforeRunningUnconfined(t *testing.T) {
	path := windowtest.WriteWorld(t, `{"format": 1, "places": [{"id": "lab", "objects": [{"id": "guard", "script": {"file": "guard.ts"}}]}]}`)
	script := "export function update(api) {\n  if (api.tick == 5) Array.prototype.includes.call({length: 2 ** 50}, 1)\n}\n"
	mustDo(t, os.WriteFile(filepath.Join(filepath.Dir(path), "guard.ts"), []byte(script), 0o600))
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true, Env: []string{workertest.NoSeccomp}})
	w.Key("F9", "F5")
	w.Wait("guard.ts stopped the simulation, and is parked.")
	w.Click("Continue")
	w.WaitPrefix("Fell out of the world at ")
	w.Wait("You fell out of the world")
	w.Key("F6")

	capsule := filepath.Join(filepath.Dir(path), "guard.capsule")
	w.Menu("QA", "Save the play as a capsule…")
	w.GivePath(capsule)
	waitFile(w, capsule)
	w.Menu("QA", "Open a capsule…")
	w.GivePath(capsule)
	w.Wait("Run another person's scripts?")
	w.Click("Run scripts")
	w.Wait("The capsule is paused at its tick")
}
