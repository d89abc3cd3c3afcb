package store_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

func TestAnOutsideChangeIsNoticedWhateverItsSizeAndTime(t *testing.T) {
	t.Parallel()
	d := newFixture(t, crateAt("0"))
	before, err := os.Stat(d.path)
	d.check(err)
	for x, target := range map[string]string{"1": d.path, "2": d.beside("staged")} {
		d.write(target, crateAt(x))
		d.check(errors.Join(os.Chtimes(target, before.ModTime(), before.ModTime()), os.Rename(target, d.path)))
		outside := d.awaitOutside()
		if worldtest.Bytes(t, outside.World) != worldtest.Bytes(t, worldtest.Parse(t, crateAt(x))) {
			t.Fatal(worldtest.Bytes(t, outside.World))
		}
		if d.document.Acknowledge(outside); d.document.Dirty(outside.World) {
			t.Fatal("a reloaded world is dirty")
		}
	}
}

func TestSaveNeverOverwritesAnOutsideChangeUnasked(t *testing.T) {
	t.Parallel()
	d := newFixture(t, crateAt("0"))
	d.nudge()
	d.write(d.path, crateAt("5"))
	if err := d.document.Save(d.history); !errors.Is(err, store.ErrChangedOnDisk) || d.read(d.path) != string(crateAt("5")) {
		t.Fatal(err)
	}
	d.check(d.document.SaveCopy(d.beside("mine.world.json"), d.history.World()))
	d.document.Acknowledge(d.awaitOutside())
	if d.check(d.document.Save(d.history)); d.read(d.path) != d.read(d.beside("mine.world.json")) {
		t.Fatal(d.read(d.path))
	}
}

func TestAHalfWrittenFileChangesNothingAndIsKept(t *testing.T) {
	t.Parallel()
	d := newFixture(t, crateAt("0"))
	half := crateAt("5")[:40]
	d.write(d.path, half)
	if event := d.await(func(store.Event) bool { return true }); event.Refused == nil || d.document.Dirty(d.history.World()) {
		t.Fatal(event)
	}
	d.check(d.document.Save(d.history))
	if saved, _ := world.Load(d.path); saved == nil || d.read(d.sidecar(".replaced")) != string(half) {
		t.Fatal(d.read(d.path))
	}
}

func TestAnAssetThatGoesAndComesBackIsReported(t *testing.T) {
	t.Parallel()
	d := newFixture(t, worldtest.Text(`"objects": [{"id": "statue", "model": "models/old/statue.glb"}]`))
	changed := func(e store.Event) bool { return slices.Contains(e.Assets, "models/old/statue.glb") }
	for range 2 {
		d.write(d.beside("models/old/statue.glb"), []byte("glTF"))
		d.await(changed)
		d.check(os.RemoveAll(d.beside("models")))
		d.await(changed)
	}
}

func TestAFileThatArrivesUnderANearNameIsReported(t *testing.T) {
	t.Parallel()
	d := newFixture(t, worldtest.Text(`"objects": [{"id": "statue", "model": "Statue.gltf"}]`))
	reported := func(name world.AssetPath) {
		d.await(func(e store.Event) bool { return slices.Contains(e.Assets, name) })
	}
	d.write(d.beside("Statue.gltf"), []byte(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "Statue.BIN", "byteLength": 36}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}]}`))
	reported("Statue.gltf")
	d.write(d.beside("statue.bin"), make([]byte, 36))
	reported("Statue.BIN")
}
