package editor_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

// rewrite changes a word of a file as another program would, keeping its size and time.
func rewrite(t *testing.T, path, old, word string, byRename bool) {
	t.Helper()
	before, err := os.Stat(path)
	mustDo(t, err)
	text, target := strings.Replace(fileText(t, path), old, word, 1), path
	if byRename {
		target += ".new"
	}
	mustDo(t, os.WriteFile(target, []byte(text), 0o600))
	mustDo(t, os.Chtimes(target, before.ModTime(), before.ModTime()))
	mustDo(t, os.Rename(target, path))
}

func TestOutsideEditsAreNeverOverwritten(t *testing.T) {
	path := windowtest.WriteWorld(t, pillarYard)
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})

	// A clean document reloads, as one step.
	rewrite(t, path, "West", "Wist", false)
	w.FindIn("Outliner", "Wist")
	rewrite(t, path, "East", "Oast", true)
	w.FindIn("Outliner", "Oast")
	expect(t, "the dirty mark after a reload", w.Dirty(), false)
	w.Key("ctrl+z")
	w.FindIn("Outliner", "East")
	w.FindIn("Outliner", "Wist")

	// The undo made it dirty, so now the user is asked.
	rewrite(t, path, "Floor", "Flour", true)
	mine := filepath.Join(t.TempDir(), "mine.world.json")
	w.Click("Save a copy…")
	w.GivePath(mine)
	waitFile(w, mine)
	expect(t, "the copy's floor", windowtest.ReadWorld(t, mine).StartPlace().Objects.Get("floor").Name, "Floor")
	w.Key("ctrl+s")
	w.Wait("The file has changed")
	w.Click("Cancel")
	w.Click("Reload")
	w.FindIn("Outliner", "Flour")

	w.Command("Sphere")
	rewrite(t, path, "Middle", "Muddle", true)
	w.Click("Keep mine")
	w.WaitGone("Keep mine")
	kept := w.SaveWorld(path).StartPlace()
	objectNamed(t, kept, "Sphere")
	objectNamed(t, kept, "Middle")

	// A half-written file changes nothing, and the whole one is then taken.
	whole := fileText(t, path)
	mustDo(t, os.WriteFile(path, []byte(whole[:len(whole)/2]), 0o600))
	w.WaitPrefix("Another program changed the file, but")
	w.FindIn("Outliner", "Sphere")
	mustDo(t, os.WriteFile(path, []byte(strings.Replace(whole, "Sphere", "Globe", 1)), 0o600))
	w.FindIn("Outliner", "Globe")
}

func TestAFailedSaveKeepsTheWorkAndASecondEditorIsWarned(t *testing.T) {
	path, home := windowtest.WriteWorld(t, pillarYard), t.TempDir()
	w := windowtest.Start(t, windowtest.Options{World: path, Home: home, NoRenderer: true})
	second := windowtest.Start(t, windowtest.Options{World: path, Home: home, NoRenderer: true})
	second.WaitPrefix("This world is also open in another editor.")
	second.Quit()

	// A folder in the file's place fails the write even for root.
	w.Command("Ramp")
	mustDo(t, os.Remove(path))
	mustDo(t, os.MkdirAll(filepath.Join(path, "in the way"), 0o700))
	w.Key("ctrl+s")
	w.Wait("Cannot save test.world.json")
	expect(t, "the dirty mark", w.Dirty(), true)
	elsewhere := filepath.Join(t.TempDir(), "rescued.world.json")
	w.Click("Save as…")
	w.GivePath(elsewhere)
	objectNamed(t, w.WaitSaved(elsewhere).StartPlace(), "Ramp")
}

// waitAutosave waits until the unsaved work under a home holds a text.
func waitAutosave(w *windowtest.Window, home, text string) {
	w.Until("the autosave to hold "+text, func() (found bool) {
		_ = filepath.WalkDir(filepath.Join(home, ".state"), func(path string, entry fs.DirEntry, err error) error {
			// Files come and go while they are replaced, and a hidden one is not in place yet.
			if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
				data, _ := os.ReadFile(path)
				found = found || strings.Contains(string(data), text)
			}
			return nil
		})
		return found
	})
}

func TestACrashLosesNothingOfAWorldNeverSaved(t *testing.T) {
	home := t.TempDir()
	w := windowtest.Start(t, windowtest.Options{Home: home, NoRenderer: true})
	added := []string{"Box", "Cone", "Ramp", "Stairs", "Cylinder"}
	for _, shape := range added {
		w.Command(shape)
	}
	w.Key("F2")
	w.Enter("Last of five")
	waitAutosave(w, home, "Last of five")
	w.Kill()

	w = windowtest.Start(t, windowtest.Options{Home: home, NoRenderer: true})
	w.Click("Recover")
	w.Until("the work to be back", w.Dirty)
	path := filepath.Join(home, "recovered.world.json")
	w.Key("ctrl+s")
	w.GivePath(path)
	recovered := w.WaitSaved(path).StartPlace()
	for _, name := range append(added[:4], "Last of five") {
		objectNamed(t, recovered, name)
	}
}
