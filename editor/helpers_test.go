package editor_test

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
)

const pillarYard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "spawn": {"position": [0, 0, 4]}, "objects": [
 {"id": "floor", "name": "Floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
 {"id": "west", "name": "West", "shape": "cylinder", "position": [0, 1, 0]},
 {"id": "middle", "name": "Middle", "shape": "cylinder", "position": [2, 1, 0]},
 {"id": "east", "name": "East", "shape": "cylinder", "position": [4, 1, 0]}]}]}`

func mustDo(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	mustDo(t, err)
	return string(data)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// objectNamed returns the first object of a place with a name.
func objectNamed(t *testing.T, place *world.Place, name string) *world.Object {
	t.Helper()
	for o := range place.Objects.All() {
		if o.Name == name {
			return o
		}
	}
	t.Fatalf("the place %q has no %q", place.ID, name)
	return nil
}

// waitField waits until one of the fields beside a label shows a text.
func waitField(w *windowtest.Window, label string, index int, text string) {
	w.Until(label+" to show "+text, func() bool { return slices.Contains(w.TextsIn(w.Controls(label)[index]), text) })
}

// scrubField begins to drag one of the fields beside a label.
func scrubField(w *windowtest.Window, label string, index, pixels int) {
	from := windowtest.Centre(w.Controls(label)[index])
	w.BeginDrag(from, from.Add(image.Pt(pixels, 0)))
}

// waitFile waits for a file that the editor writes, which appears whole.
func waitFile(w *windowtest.Window, path string) {
	w.Until(path, func() bool {
		_, err := os.Stat(path)
		return err == nil
	})
}
