package documents

import (
	"os"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestTheTitleShowsUnsavedWorkUntilItIsSaved(t *testing.T) {
	u := newUser(t)
	if u.rename("Court"); u.Window.Title() != "● yard.world.json — Atelier" {
		t.Fatal(u.Window.Title())
	}
	u.Run("file.save")
	u.await("the title", func() bool { return u.Window.Title() == "yard.world.json — Atelier" })
	u.wantIn(u.path, "Court")
}

func TestQuittingAsksOnlyAboutUnsavedWork(t *testing.T) {
	for answer, saved := range map[string]string{"Save": "Court", "Don't save": "Yard"} {
		u := newUser(t)
		u.rename("Court")
		u.Run(session.QuitCommand)
		if u.press("Cancel"); u.quit {
			t.Fatal("Cancel quit")
		}
		u.Run(session.QuitCommand)
		u.press(answer)
		u.await("the end", func() bool { return u.quit })
		u.wantIn(u.path, saved)
	}
	u := newUser(t)
	if u.Run(session.QuitCommand); !u.quit {
		t.Fatal("a saved world was asked about")
	}
}

func TestADeletedWorldIsUnsaved(t *testing.T) {
	u := newUser(t)
	u.must(os.Remove(u.path))
	u.Run(session.QuitCommand)
	u.see("no longer on the disk")
	u.await("the title", func() bool { return strings.HasPrefix(u.Window.Title(), "●") })
	u.press("Save")
	u.await("the end", func() bool { return u.quit })
	u.wantIn(u.path, "statue")
}

func TestAnOutsideChangeIsOverwrittenOnlyWhenAsked(t *testing.T) {
	u := newUser(t)
	u.rename("Mine")
	u.write(u.path, "// Their note.\n"+strings.Replace(yard, "Yard", "Theirs", 1))
	u.Run("file.save")
	u.see("The file has changed")
	u.wantIn(u.path, "Theirs")
	u.await("the conflict", func() bool { return u.State().Document.Conflict })
	u.press("Overwrite")
	u.awaitSaved()
	u.wantIn(u.path, "Mine")
	u.wantIn(u.path, "// Their note.")
}

func TestAFileThatCannotBeReplacedLeadsToSaveAs(t *testing.T) {
	for reason, spoil := range map[string]func(string) error{
		"read-only":             func(path string) error { return os.Chmod(path, 0o444) },
		"can no longer be read": func(path string) error { return os.Truncate(path, jsonfile.MaxBytes+1) },
	} {
		u := newUser(t)
		u.rename("Mine")
		u.must(spoil(u.path))
		u.Run("file.save")
		u.see(reason)
		u.press("Save as…")
		u.choose("other", "Save")
		u.awaitSaved()
		u.wantIn(u.beside("other.world.json"), "Mine")
	}
}

func TestOpeningAnotherWorldAsksFirstAndABadOneChangesNothing(t *testing.T) {
	u := newUser(t)
	u.rename("Mine")
	u.write(u.beside("bad.world.json"), "{")
	u.write(u.beside("good.world.json"), strings.Replace(yard, "Yard", "Good", 1))
	Open(u.Session, u.beside("bad.world.json"))
	u.press("Don't save")
	u.await("the failure", func() bool { return strings.Contains(textIn(u.Window.Content()), "Cannot open bad.world.json") })
	if u.World().Name != "Mine" {
		t.Fatal(u.World().Name)
	}
	u.Run("file.open")
	u.choose("good.world.json", "Open")
	u.press("Save")
	u.await("the other world", func() bool { return u.World().Name == "Good" })
	u.wantIn(u.path, "Mine")
}

func TestWorkLeftByACrashIsRecoveredOrDiscarded(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"First", "Second"} {
		file, history, err := u.Document.Store().Create(world.New(name), nil)
		u.must(err)
		history, err = history.Apply(edit.New("Add", edit.Put("main", world.NewObject("marker"))))
		u.must(err)
		file.Autosave(history)
		u.must(file.Abandon())
	}
	OfferRecovery(u.Session)
	u.press("Discard")
	u.see("gone for good")
	u.press("Discard")
	u.press("Recover")
	u.await("the work", func() bool { return u.World().StartPlace().Objects.Get("marker") != nil })
	if left := u.Document.Store().Recoveries(); len(left) != 0 || !u.State().Document.Dirty {
		t.Fatal(left, u.State().Document.Dirty)
	}
}

func TestNoOutputOfTheWindowReplacesAnAuthoredFileOrAnAsset(t *testing.T) {
	u := newUser(t)
	u.write(u.beside("statue.glb"), "model")
	u.write(u.beside("bench.arrangement.json"), `{"format": 1, "objects": []}`)
	u.write(u.beside("moss.recipe.json"), `{"format": 1, "nodes": []}`)
	for _, suffix := range []string{".glb", ".playtest.json", ".capsule", ".drill.json", ".recipe.json", ".arrangement.json", ".world.json"} {
		for _, victim := range []string{"yard.world.json", "statue.glb", "bench.arrangement.json", "moss.recipe.json"} {
			link, chosen := u.beside("link"+suffix), false
			u.must(os.Link(u.beside(victim), link))
			u.ChooseSavePath("Export", "out"+suffix, func(string) { chosen = true })
			u.choose(link, "Save")
			// The user may agree to replace a file with another of its kind, but never an asset.
			allowed := strings.HasSuffix(victim, suffix) && suffix != ".glb"
			if allowed {
				u.press("Replace")
			} else {
				u.see("would replace")
				u.press("Close")
				u.press("Cancel")
			}
			if u.must(os.Remove(link)); chosen != allowed {
				t.Errorf("%s over %s: chosen is %t", suffix, victim, chosen)
			}
		}
	}
}
