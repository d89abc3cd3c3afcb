package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/world"
)

// WriteWorld puts a world's text in a new folder, and returns its path.
func WriteWorld(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.world.json")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// ReadWorld loads a world, which must be valid.
func ReadWorld(t *testing.T, path string) *world.World {
	t.Helper()
	w, problems := world.Load(path)
	must(t, problems.Err())
	return w
}

// Dirty reports whether the title has the mark of unsaved changes.
func (w *Window) Dirty() bool { return strings.HasPrefix(w.Title(), "●") }

// SaveWorld presses Ctrl+S for a world that has a file, and returns what the file then holds.
func (w *Window) SaveWorld(path string) *world.World {
	w.t.Helper()
	w.Key("ctrl+s")
	return w.WaitSaved(path)
}

// WaitSaved waits until the title shows a file with no unsaved changes, and returns what the file holds.
func (w *Window) WaitSaved(path string) *world.World {
	w.t.Helper()
	w.Until("the world to be saved", func() bool { return strings.HasPrefix(w.Title(), filepath.Base(path)) })
	return ReadWorld(w.t, path)
}

// GivePath answers the file chooser, once it is open.
func (w *Window) GivePath(path string) {
	w.t.Helper()
	w.Wait("Parent folder")
	w.Enter(path)
}
