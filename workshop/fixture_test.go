package workshop

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

const banded = `{"format": 1,
 "nodes": [
  {"id": "uv", "op": "input", "source": "uv"},
  {"id": "u", "op": "channel", "a": "uv", "axis": "x"},
  {"id": "stone", "op": "constant", "value": [0.6, 0.6, 0.5]},
  {"id": "moss", "op": "constant", "value": [0.1, 0.3, 0.1]},
  {"id": "blend", "op": "mix", "a": "stone", "b": "moss", "factor": "u"},
  {"id": "rough", "op": "constant", "value": 0.5},
  {"id": "zero", "op": "constant", "value": 0},
  {"id": "glow", "op": "input", "source": "emission"}],
 "outputs": {"color": "blend", "roughness": "rough", "metalness": "zero", "emission": "glow"}}`

// rig is a workshop in a window of the test driver, worked by pointer and keyboard.
type rig struct {
	*Workshop
	t      *testing.T
	canvas fyne.Canvas
	// posted holds what the thumbnails' goroutine asks for: the test driver would run it on that goroutine.
	posted  chan func()
	escapes int
}

func newRig(t *testing.T, view []byte) *rig { return newRigOn(t, banded, view) }

func newRigOn(t *testing.T, source string, view []byte) *rig {
	t.Helper()
	test.NewTempApp(t)
	recipe, problems := surface.Parse("", []byte(source))
	if recipe == nil {
		t.Fatal(problems)
	}
	r := &rig{t: t, posted: make(chan func(), 1)}
	r.Workshop = New(recipe, Options{View: view, OnEscape: func() { r.escapes++ }})
	r.thumbnails.Post = func(f func()) { r.posted <- f }
	window := test.NewTempWindow(t, r.Workshop)
	window.Resize(fyne.NewSize(1400, 900))
	r.canvas = window.Canvas()
	r.Focus()
	return r
}

var emptySpot = fyne.NewPos(120, 760)

func (r *rig) at(part string) fyne.Position {
	r.t.Helper()
	at, ok := r.view.AccessibleParts()[part]
	if !ok {
		r.t.Fatalf("the canvas has no %q", part)
	}
	return at
}

func (r *rig) shows(part string) bool {
	_, ok := r.view.AccessibleParts()[part]
	return ok
}

func mouse(at fyne.Position, button desktop.MouseButton, modifier fyne.KeyModifier) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: button, Modifier: modifier}
}

func (r *rig) click(at fyne.Position, button desktop.MouseButton, modifier fyne.KeyModifier) {
	r.view.MouseMoved(mouse(at, 0, 0))
	r.view.MouseDown(mouse(at, button, modifier))
	r.view.MouseUp(mouse(at, button, modifier))
}

func (r *rig) tap(part string) { r.click(r.at(part), desktop.MouseButtonPrimary, 0) }

func (r *rig) beginDrag(from, to fyne.Position) {
	const steps = 4
	r.view.MouseDown(mouse(from, desktop.MouseButtonPrimary, 0))
	for step := float32(1); step <= steps; step++ {
		r.view.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: from.AddXY((to.X-from.X)*step/steps, (to.Y-from.Y)*step/steps)}})
	}
}

func (r *rig) drag(from, to fyne.Position) {
	r.beginDrag(from, to)
	r.view.DragEnd()
}

func (r *rig) key(name fyne.KeyName) { r.canvas.Focused().TypedKey(&fyne.KeyEvent{Name: name}) }

func (r *rig) enter(text string) { widgettest.Enter(r.canvas, text) }

func (r *rig) add(title string) {
	r.view.MouseMoved(mouse(emptySpot, 0, 0))
	r.key(fyne.KeySpace)
	r.enter(title)
}

func (r *rig) expectWire(from, card, port string) {
	r.t.Helper()
	if got := r.state.Graph().Link(draft.Socket{Card: card, Port: port}).Node; got != from {
		r.t.Fatalf("%s.%s is fed by %q, want %q; the status is %q", card, port, got, from, r.status.message)
	}
}

func (r *rig) value(node string) float64 { return r.state.Graph().Value(draft.OwnValue(node)).XYZ[0] }
