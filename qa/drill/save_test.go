package drill

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/drillfile"
)

func TestSavingADrillAgainReplacesNoEditedWorld(t *testing.T) {
	plan, folder := planOf(t, `"ticks": 1`), t.TempDir()
	plan.worldFile = ""
	path, first := filepath.Join(folder, "walk"+drillfile.Extension), filepath.Join(folder, "walk-world", "walk.world.json")
	for range 2 {
		if must(t, plan.Save(path)); load(t, path).worldFile != first {
			t.Fatal("the world is", load(t, path).worldFile)
		}
	}
	must(t, os.WriteFile(first, []byte("edited"), 0o600))
	must(t, plan.Save(path))
	if kept, _ := os.ReadFile(first); string(kept) != "edited" || !strings.Contains(load(t, path).worldFile, "walk-world-2") {
		t.Fatalf("the first world holds %.40q, and the drill names %s", kept, load(t, path).worldFile)
	}
}

func TestWhatCouldNotBeOpenedAgainIsNotWritten(t *testing.T) {
	plan := planOf(t, `"ticks": 1`)
	plan.Drill.Ticks = 1 << 30
	_, packErr := pack(make([]atomicfile.File, maxCapsuleFiles+1))
	for _, err := range []error{plan.Save(filepath.Join(t.TempDir(), "long"+drillfile.Extension)), packErr} {
		if err == nil || !strings.Contains(err.Error(), "could not be opened again") {
			t.Error(err)
		}
	}
}
