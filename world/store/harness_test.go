package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

// patience only ends a test that would otherwise hang.
const patience = time.Minute

// fixture is a store with one world open.
type fixture struct {
	*testing.T
	state, path string
	store       *store.Store
	document    *store.Document
	history     *edit.History
}

func crateAt(x string) []byte {
	return worldtest.Text(`"objects": [{"id": "crate", "shape": "box", "position": [` + x + `, 0, 0]}]`)
}

func newFixture(t *testing.T, text []byte) *fixture {
	d := &fixture{T: t, state: t.TempDir(), path: filepath.Join(t.TempDir(), "Côte d'Azur 庭.world.json")}
	d.store = store.New(d.state).WithLoader(loader.Folders{})
	d.write(d.path, text)
	d.reopen()
	return d
}

func (d *fixture) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *fixture) adopt(document *store.Document, history *edit.History, err error) {
	d.Helper()
	d.check(err)
	d.document, d.history = document, history
	d.Cleanup(func() { _ = document.Close() })
}

func (d *fixture) reopen() {
	d.Helper()
	if d.document != nil {
		d.check(d.document.Close())
	}
	d.adopt(d.store.Open(d.path))
}

func (d *fixture) write(path string, data []byte) {
	d.Helper()
	d.check(os.MkdirAll(filepath.Dir(path), 0o777))
	d.check(os.WriteFile(path, data, 0o666))
}

func (d *fixture) read(path string) string {
	d.Helper()
	data, err := os.ReadFile(path)
	d.check(err)
	return string(data)
}

func (d *fixture) beside(name string) string { return filepath.Join(filepath.Dir(d.path), name) }

func (d *fixture) sidecar(suffix string) string {
	return d.beside(filepath.Join(".atelier", filepath.Base(d.path)+suffix))
}

func (d *fixture) nudge() {
	d.Helper()
	next, err := d.history.Apply(edit.New("Move crate", edit.MoveBy(worldtest.Place, world.Vec3{1, 0, 0}, "crate")))
	d.check(err)
	d.history = next
	d.document.Autosave(next)
}

func crateX(w *world.World) float64 { return w.StartPlace().Objects.Get("crate").Position[0] }

// await returns the first event that is wanted.
func (d *fixture) await(wanted func(store.Event) bool) store.Event {
	d.Helper()
	for deadline := time.After(patience); ; {
		select {
		case event := <-d.document.Events():
			if wanted(event) {
				return event
			}
		case <-deadline:
			d.Fatal("the event never came")
		}
	}
}

func (d *fixture) awaitOutside() *store.Outside {
	d.Helper()
	return d.await(func(e store.Event) bool { return e.Outside != nil }).Outside
}
