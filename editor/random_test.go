package editor_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world/store"
)

var (
	randomSeed     = flag.Uint64("random.seed", 1, "the seed of the random user")
	randomSteps    = flag.Int("random.steps", 50, "how many things the random user does")
	randomRenderer = flag.Bool("random.renderer", false, "whether the random user's editor has a renderer")
)

// outOfBounds keeps the random user in the editor, off the network and out of the file chooser.
var outOfBounds = []string{"quit", "room", "host", "join", "invit", "parent folder"}

func TestARandomUserBreaksNothing(t *testing.T) {
	keep, _ := assets.Template("keep")
	path, home := windowtest.WriteWorld(t, string(keep)), t.TempDir()
	w := windowtest.Start(t, windowtest.Options{World: path, Home: home, NoRenderer: !*randomRenderer})
	random := rand.New(rand.NewPCG(*randomSeed, 0))
	var done []string
	defer func() {
		if t.Failed() {
			t.Logf("the last of %d steps: %q", len(done), done[max(len(done)-25, 0):])
		}
	}()
	for range *randomSteps {
		done = append(done, w.ActAtRandom(random, outOfBounds))
	}
	w.Kill()
	expect(t, "what the editor printed", w.Output(), "")

	windowtest.ReadWorld(t, path)
	kept := store.New(filepath.Join(home, ".state", "atelier"))
	for _, work := range kept.Recoveries() {
		document, _, err := kept.Recover(work)
		mustDo(t, err)
		mustDo(t, document.Close())
	}
}
