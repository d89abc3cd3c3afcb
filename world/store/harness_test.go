package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/store"
)

// patience only ends a test that would otherwise hang.
const patience = time.Minute

// desk is a store with one world open.
type desk struct {
	*testing.T
	state, path string
	store       *store.Store
	document    *store.Document
	history     *edit.History
}

func crateAt(x string) []byte {
	return worldtest.Text(`"objects": [{"id": "crate", "shape": "box", "position": [` + x + `, 0, 0]}]`)
}

func newDesk(t *testing.T, text []byte) *desk {
	d := &desk{T: t, state: t.TempDir(), path: filepath.Join(t.TempDir(), "Côte d'Azur 庭.world.json")}
	d.store = store.New(d.state)
	d.write(d.path, text)
	d.reopen()
	return d
}

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) adopt(document *store.Document, history *edit.History, err error) {
	d.Helper()
	d.check(err)
	d.document, d.history = document, history
	d.Cleanup(func() { _ = document.Close() })
}

func (d *desk) reopen() {
	d.Helper()
	if d.document != nil {
		d.check(d.document.Close())
	}
	d.adopt(d.store.Open(d.path))
}

func (d *desk) write(path string, data []byte) {
	d.Helper()
	d.check(os.MkdirAll(filepath.Dir(path), 0o777))
	d.check(os.WriteFile(path, data, 0o666))
}

func (d *desk) read(path string) string {
	d.Helper()
	data, err := os.ReadFile(path)
	d.check(err)
	return string(data)
}

func (d *desk) beside(name string) string { return filepath.Join(filepath.Dir(d.path), name) }

func (d *desk) companion(suffix string) string {
	return d.beside(filepath.Join(".atelier", filepath.Base(d.path)+suffix))
}

func (d *desk) nudge() {
	d.Helper()
	next, err := d.history.Apply(edit.New("Move crate", edit.MoveBy(worldtest.Place, world.Vec3{1, 0, 0}, "crate")))
	d.check(err)
	d.history = next
	d.document.Autosave(next)
}

func crateX(w *world.World) float64 { return w.StartPlace().Objects.Get("crate").Position[0] }

// await returns the first event that is wanted.
func (d *desk) await(wanted func(store.Event) bool) store.Event {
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

func (d *desk) awaitOutside() *store.Outside {
	d.Helper()
	return d.await(func(e store.Event) bool { return e.Outside != nil }).Outside
}
