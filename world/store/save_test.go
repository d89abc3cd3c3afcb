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
	"testing/fstest"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

func TestSavingAnUnchangedWorldChangesNoByte(t *testing.T) {
	byHand := append([]byte("// Written by hand.\r\n"), crateAt("0.0")...)
	d := newFixture(t, byHand)
	d.nudge()
	undone, err := d.history.Undo()
	d.check(err)
	if d.check(d.document.Save(undone)); d.read(d.path) != string(byHand) || d.document.Dirty(undone.World()) {
		t.Fatal(d.read(d.path))
	}
}

func TestUndoAndViewsSurviveARestart(t *testing.T) {
	d := newFixture(t, crateAt("0"))
	d.nudge()
	d.nudge()
	d.document.SetView("camera", []byte(`{"yaw":3}`))
	d.check(d.document.Save(d.history))
	d.reopen()
	first, err := d.history.GoTo(0)
	if d.check(err); crateX(d.history.World()) != 2 || crateX(first.World()) != 0 {
		t.Fatal(d.history.Labels())
	}
	if string(d.document.View("camera")) != `{"yaw":3}` || strings.Contains(d.read(d.path), "yaw") {
		t.Fatal("the view belongs beside the world")
	}
	if !slices.Equal(d.store.Recent(), []string{d.path}) {
		t.Fatal(d.store.Recent())
	}
}

func TestWhatFormat1StoredStillOpens(t *testing.T) {
	const pinned = "../../testdata/formats/saved-1/"
	d := newFixture(t, crateAt("0"))
	d.check(d.document.Close())
	d.write(d.path, []byte(d.read(pinned+"yard.world.json")))
	d.write(d.sidecar(".history"), []byte(d.read(pinned+"history")))
	d.write(d.sidecar(".view"), []byte(d.read(pinned+"view")))
	d.reopen()
	first, err := d.history.GoTo(0)
	d.check(err)
	if worldtest.Bytes(t, first.World()) != d.read(pinned+"../every-field-1.world.json") || d.document.View("camera") == nil {
		t.Fatal(d.document.Warnings(), d.history.Labels())
	}

	d.check(os.CopyFS(filepath.Join(d.state, "unsaved", "left"), os.DirFS(pinned+"unsaved")))
	left := d.store.Recoveries()
	if len(left) != 1 || left[0].Name != "Unsaved" {
		t.Fatal(left)
	}
	if d.adopt(d.store.Recover(left[0])); crateX(d.history.World()) != 1 || d.history.Done() != 1 || string(d.document.Draft()) != "half wired" {
		t.Fatal(d.document.Warnings())
	}
}

func TestWhatFormat1KeptOfASavedWorldStillOpens(t *testing.T) {
	const pinned, pinnedPath = "../../testdata/formats/crashed-1/", "/tmp/worlds-1/yard.world.json"
	d := newFixture(t, crateAt("0"))
	d.check(d.document.Close())
	d.write(d.path, []byte(d.read(pinned+"yard.world.json")))
	d.check(errors.Join(os.RemoveAll(d.state), os.CopyFS(d.state, os.DirFS(pinned+"state"))))
	for _, name := range []string{"recent.json", "unsaved/left/session.json"} {
		d.write(filepath.Join(d.state, name), []byte(strings.Replace(d.read(pinned+"state/"+name), pinnedPath, d.path, 1)))
	}
	left := d.store.Recoveries()
	if len(left) != 1 || left[0].Path != d.path || !slices.Equal(d.store.Recent(), []string{d.path}) {
		t.Fatal(left, d.store.Recent())
	}
	d.adopt(d.store.Recover(left[0]))
	for done := range 4 {
		h, err := d.history.GoTo(done)
		if d.check(err); crateX(h.World()) != float64(done) || d.document.Dirty(h.World()) != (done > 0) {
			t.Fatalf("after %d of %v the crate is at %v", done, h.Labels(), crateX(h.World()))
		}
	}
	d.check(d.document.Save(d.history))
}

func TestABadHistoryNeverStopsAWorldFromOpening(t *testing.T) {
	for name, spoil := range map[string]func(d *fixture, history string){
		"cut short": func(d *fixture, history string) { d.check(os.Truncate(history, 120)) },
		"empty":     func(d *fixture, history string) { d.write(history, nil) },
		"newer":     func(d *fixture, history string) { d.write(history, []byte(`{"format": 9}`)) },
		"stale":     func(d *fixture, _ string) { d.write(d.path, crateAt("7")) },
		"a pipe": func(d *fixture, history string) {
			d.check(errors.Join(os.Remove(history), syscall.Mkfifo(history, 0o600)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newFixture(t, crateAt("0"))
			d.nudge()
			d.check(errors.Join(d.document.Save(d.history), d.document.Close()))
			spoil(d, d.sidecar(".history"))
			if d.reopen(); d.history.Done() != 0 || !strings.Contains(d.document.Warnings().Error(), "starts afresh") {
				t.Fatal(d.history.Labels(), d.document.Warnings())
			}
		})
	}
}

func TestASecondEditorIsWarned(t *testing.T) {
	d := newFixture(t, crateAt("0"))
	first := d.document
	d.adopt(store.New(d.state).Open(d.path))
	if first.OpenElsewhere() || !d.document.OpenElsewhere() {
		t.Fatal("only the second editor should be warned")
	}
	if d.check(first.Close()); d.document.OpenElsewhere() {
		t.Fatal("the warning outlived the first editor")
	}
}

func TestSaveAsCarriesAssetsAndOverwritesNone(t *testing.T) {
	d := newFixture(t, crateAt("0"))
	w := worldtest.With(t, `{"id": "statue", "model": "models/statue.glb"}, {"id": "thief", "model": ".env"}`)
	const mine = `{"asset": {"version": "2.0"}}`
	d.adopt(d.store.Create(w, fstest.MapFS{"models/statue.glb": {Data: []byte(mine)}, ".env": {Data: []byte("TOKEN=1")}}))
	if err := d.document.Save(d.history); !errors.Is(err, store.ErrNeverSaved) {
		t.Fatal(err)
	}
	d.write(d.beside("taken/models/statue.glb"), []byte("theirs"))
	err := d.document.SaveAs(d.beside("taken/a.world.json"), d.history)
	if _, written := os.Stat(d.beside("taken/a.world.json")); err == nil || written == nil || d.read(d.beside("taken/models/statue.glb")) != "theirs" {
		t.Fatal(err)
	}
	d.check(d.document.SaveAs(d.beside("free/a.world.json"), d.history))
	if saved, _ := world.Load(d.document.Path()); saved == nil || d.read(d.beside("free/models/statue.glb")) != mine {
		t.Fatal("the world or its model is missing")
	}
	if _, err := os.Stat(d.beside("free/.env")); err == nil {
		t.Error("a file that is no asset was copied")
	}
}

func TestAnArrangementTakesNoFileThatItsModelOnlyNames(t *testing.T) {
	const thief = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "../.env"}],
 "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}]}`
	d := newFixture(t, crateAt("0"))
	d.write(d.beside("gift/.env"), []byte("TOKEN=1"))
	d.write(d.beside("gift/models/thief.gltf"), []byte(thief))
	d.write(d.beside("gift/a.arrangement.json"), []byte(`{"format": 1, "objects": [{"id": "a", "model": "models/thief.gltf"}]}`))
	imported, exported := t.TempDir(), t.TempDir()
	_, err := d.store.ImportArrangement(d.beside("gift/a.arrangement.json"), imported)
	d.check(err)
	gift, problems := arrangement.Load(d.beside("gift/a.arrangement.json"))
	d.check(problems.Err())
	d.check(d.store.ExportArrangement(gift, d.beside("gift"), filepath.Join(exported, "a.arrangement.json")))
	for folder, want := range map[string][]string{imported: {"thief.gltf"}, exported: {"a.arrangement.json", "thief.gltf"}} {
		var copied []string
		d.check(filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				copied = append(copied, entry.Name())
			}
			return err
		}))
		if !slices.Equal(copied, want) {
			t.Errorf("copied %q, want %q", copied, want)
		}
	}
}

func TestAnArrangementReachesNothingOutsideItsFolder(t *testing.T) {
	d := newFixture(t, crateAt("0"))
	d.write(d.beside("private.glb"), []byte("private"))
	d.write(d.beside("gift/a.arrangement.json"), []byte(`{"format": 1, "objects": [{"id": "a", "model": "link.glb"}]}`))
	d.check(os.Symlink("../private.glb", d.beside("gift/link.glb")))
	into := t.TempDir()
	_, err := d.store.ImportArrangement(d.beside("gift/a.arrangement.json"), into)
	if copied, _ := os.ReadDir(into); err == nil || !strings.Contains(err.Error(), "folder") || len(copied) > 0 {
		t.Fatal(err, copied)
	}
}

func TestAnArrangementTakesItsPrefabsFilesAlong(t *testing.T) {
	d := newFixture(t, crateAt("0"))
	d.write(d.beside("gift/scripts/glow.ts"), []byte("export function update() {}"))
	d.write(d.beside("gift/a.arrangement.json"), []byte(`{"format": 1, "objects": [{"id": "a", "prefab": "lamp"}],
		"prefabs": {"lamp": {"objects": [{"id": "bulb", "script": {"file": "scripts/glow.ts"}}]}}}`))
	d.write(d.beside("scripts/glow.ts"), []byte("export function onSpawn() {}"))
	a, err := d.store.ImportArrangement(d.beside("gift/a.arrangement.json"), d.beside(""))
	d.check(err)
	if file := string(a.Prefabs["lamp"].Objects.Get("bulb").Script.File); !strings.Contains(d.read(d.beside(file)), "update") || file == "scripts/glow.ts" {
		t.Errorf("the part's script is %s", file)
	}
}
