package store_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

func lost(e store.Event) bool { return e.Lost != nil }

func TestAWorldDeletedOnDiskIsUnsaved(t *testing.T) {
	t.Parallel()
	d := newFixture(t, crateAt("3"))
	folder := filepath.Dir(d.path)
	for _, gone := range []string{d.path, folder} {
		d.check(os.Rename(gone, gone+"-aside"))
		if d.await(lost); !d.document.Dirty(d.history.World()) {
			t.Fatalf("without %s the world counts as saved", gone)
		}
		d.check(os.Rename(gone+"-aside", gone))
		if d.await(func(e store.Event) bool { return e.Found }); d.document.Dirty(d.history.World()) {
			t.Fatalf("with %s back the world counts as unsaved", gone)
		}
	}
	d.check(errors.Join(os.Remove(d.path), d.document.Abandon()))
	left := d.store.Recoveries()
	if len(left) != 1 {
		t.Fatal("quitting kept", left)
	}
	d.adopt(d.store.Recover(left[0]))
	if d.wantSaved("[3, 0, 0]"); d.document.Dirty(d.history.World()) {
		t.Fatal("saving left it unsaved")
	}
}

func TestAPrivateWorldThatWasDeletedIsSavedPrivately(t *testing.T) {
	t.Parallel()
	d := newFixture(t, crateAt("0"))
	d.check(os.Chmod(d.path, 0o600))
	d.reopen()
	d.nudge()
	d.check(os.Remove(d.path))
	d.check(d.document.SaveCopy(d.beside("copy.world.json"), d.history.World()))
	d.check(d.document.Save(d.history))
	for _, path := range []string{d.beside("copy.world.json"), d.path, d.sidecar(".history")} {
		info, err := os.Stat(path)
		if d.check(err); info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
}

func TestAFileThatCannotBeReadIsNotReplaced(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(path string) error{
		"too large": func(path string) error { return os.Truncate(path, jsonfile.MaxBytes+1) },
		"a pipe":    func(path string) error { return errors.Join(os.Remove(path), syscall.Mkfifo(path, 0o600)) },
		"a loop":    func(path string) error { return errors.Join(os.Remove(path), os.Symlink(path, path)) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newFixture(t, crateAt("0"))
			d.nudge()
			d.check(spoil(d.path))
			before, _ := os.Lstat(d.path)
			err := d.document.Save(d.history)
			if after, _ := os.Lstat(d.path); !errors.Is(err, store.ErrUnreadable) || !errors.Is(err, store.ErrChangedOnDisk) || !os.SameFile(before, after) {
				t.Fatal(err)
			}
			d.await(lost)
			d.check(d.document.SaveAs(d.beside("rescued.world.json"), d.history))
		})
	}
}

func TestAReadOnlyWorldIsNotReplaced(t *testing.T) {
	t.Parallel()
	d := newFixture(t, crateAt("0"))
	d.nudge()
	d.check(os.Chmod(d.path, 0o444))
	err := d.document.Save(d.history)
	if err == nil || !strings.Contains(err.Error(), "read-only") || d.read(d.path) != string(crateAt("0")) || !d.document.Dirty(d.history.World()) {
		t.Fatal(err)
	}
}

func TestNothingKeptIsMoreReadableThanTheWorld(t *testing.T) {
	t.Parallel()
	d := newFixture(t, []byte(commentedYard))
	wantPrivate := func(least int) {
		t.Helper()
		for _, root := range []string{filepath.Dir(d.path), filepath.Join(d.state, "unsaved")} {
			d.check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
				if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && entry.Name() != ".gitignore" {
					if least--; info.Mode().Perm() != 0o600 {
						t.Errorf("%s is %v", path, info.Mode())
					}
				}
				return nil
			}))
		}
		if least > 0 {
			t.Errorf("%d files are missing", least)
		}
	}
	keepAll := func() {
		d.nudge()
		d.document.SetView("camera", []byte("1"))
		d.check(d.document.Save(d.history))
	}
	keepAll()
	d.check(errors.Join(d.document.Close(), os.Chmod(d.path, 0o600)))
	d.reopen()
	wantPrivate(4)

	d.check(os.RemoveAll(d.beside(".atelier")))
	keepAll()
	d.check(d.document.SaveCopy(d.beside("copy.world.json"), d.history.World()))
	d.nudge()
	d.document.SetDraft([]byte("draft"))
	d.check(d.document.Abandon())
	wantPrivate(11)
}

func TestAWorldOpenedThroughALinkLivesBesideTheRealFile(t *testing.T) {
	t.Parallel()
	text := worldtest.Text(`"objects": [{"id": "crate", "model": "models/crate.glb"}]`)
	for name, link := range map[string]func(d *fixture, elsewhere string) (target, link, opened string){
		"to the file": func(d *fixture, elsewhere string) (string, string, string) {
			return d.path, elsewhere, elsewhere
		},
		"to its folder": func(d *fixture, elsewhere string) (string, string, string) {
			return filepath.Dir(d.path), elsewhere, filepath.Join(elsewhere, filepath.Base(d.path))
		},
		"to the models": func(d *fixture, _ string) (string, string, string) {
			d.check(os.Mkdir(d.beside("library"), 0o777))
			return "library", d.beside("models"), d.path
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newFixture(t, text)
			target, link, opened := link(d, filepath.Join(t.TempDir(), "link"))
			d.check(errors.Join(d.document.Close(), os.Symlink(target, link)))
			d.adopt(d.store.Open(opened))
			if realpath.Of(d.document.Folder()) != realpath.Of(filepath.Dir(d.path)) {
				t.Fatal("the assets are sought in", d.document.Folder())
			}
			for _, content := range []string{"first", "second"} {
				d.write(d.beside("models/crate.glb"), []byte(content))
				d.await(func(e store.Event) bool { return slices.Contains(e.Assets, "models/crate.glb") })
			}
			d.check(os.Remove(d.path))
			d.await(lost)
			d.nudge()
			if d.wantSaved() != d.read(d.path) {
				t.Fatal("the real file was not written")
			}
		})
	}
}

func TestWithoutALoaderNoWorldIsSavedWithoutItsAssets(t *testing.T) {
	t.Parallel()
	d := newFixture(t, worldtest.Text(`"objects": [{"id": "crate", "model": "crate.glb"}]`))
	d.adopt(store.New(d.state).Open(d.path))
	d.check(d.document.SaveCopy(d.beside("nothing to copy/a.world.json"), d.history.World()))
	d.write(d.beside("crate.glb"), []byte("model"))
	d.check(d.document.SaveCopy(d.beside("copy.world.json"), d.history.World()))
	if err := d.document.SaveAs(d.beside("other/a.world.json"), d.history); err == nil || !strings.Contains(err.Error(), "WithLoader") {
		t.Fatal(err)
	}
}

func TestAnArrangementThatCouldNotBeOpenedIsNotWritten(t *testing.T) {
	t.Parallel()
	d := newFixture(t, worldtest.Text(`"objects": [
		{"id": "frame", "scale": [5, 1, 1]}, {"id": "far", "parent": "frame", "position": [1e6, 0, 0]}, {"id": "near"}]`))
	far, err := arrangement.Capture(d.history.World(), worldtest.Place, "Far", "far", "near")
	d.check(err)
	err = d.store.ExportArrangement(far, d.document.Folder(), d.beside("far.arrangement.json"))
	if _, absent := os.Stat(d.beside("far.arrangement.json")); err == nil || absent == nil {
		t.Fatal(err)
	}
}

func TestSaveAsReplacesNoOtherKindOfFile(t *testing.T) {
	t.Parallel()
	d := newFixture(t, worldtest.Text(`"objects": [{"id": "crate", "model": "crate.glb"}]`))
	for name, content := range map[string]string{"crate.glb": "model", "moss": `{"format": 1, "nodes": []}`} {
		d.write(d.beside(name), []byte(content))
		d.check(os.Symlink(name, d.beside(name+".world.json")))
		if err := d.document.SaveAs(d.beside(name+".world.json"), d.history); err == nil || d.read(d.beside(name)) != content {
			t.Error(name, err)
		}
	}
}
