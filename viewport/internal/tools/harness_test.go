package tools

import (
	"flag"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

// harness is a controller with a real history and projector behind it, and a clock that stands still.
type harness struct {
	*Controller
	t         failer
	history   *edit.History
	projector *projection.Projector
	assets    projection.Library
	selection []string
	inside    string
	clock     time.Time
	modifiers Pointer
	// paused, if set, is the scene of a paused play.
	paused *presentation.Scene
}

func parse(t failer, place string) *world.World {
	t.Helper()
	w, problems := world.Parse("test.world.json", []byte(`{"format": 1, "places": [{"id": "yard", "spawn": {"position": [0, 0, 500]}, `+place+`}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	return w
}

func newHarness(t failer, objects string) *harness {
	return harnessOn(t, parse(t, `"objects": [`+objects+`]`), nil)
}

func harnessOn(t failer, w *world.World, assets projection.Library) *harness {
	d := &harness{t: t, history: edit.NewHistory(w), projector: projection.New(assets), assets: assets, clock: time.Unix(1e9, 0)}
	d.Controller = New(d, func() time.Time { return d.clock })
	d.Resize(mgl64.Vec2{800, 600}, image.Pt(800, 600))
	d.SetSettings(Settings{Mode: Move, Guides: true, ReducedMotion: true, Steps: gizmo.Steps{Move: 0.1, Turn: 15, Scale: 0.1}})
	d.look(presentation.Vec3{5, 6, 10}, presentation.Vec3{})
	d.EndPreview()
	return d
}

func (d *harness) show(w *world.World) error {
	scene, err := d.projector.Project(projection.Input{World: w})
	if err == nil {
		id := w.StartPlace().ID
		place := edit.View{Place: id, Inside: d.inside}.Showing(d.selection...).Of(w).Place(id)
		content := Content{World: w, Place: place, Scene: scene, Assets: d.assets, Selection: d.selection, Inside: d.inside}
		if d.paused != nil {
			content.Scene, content.Playing, content.Paused = d.paused, true, true
		}
		d.SetContent(content)
		d.UpdatePlan()
	}
	return err
}

func (d *harness) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *harness) Select(ids ...string) {
	d.selection = ids
	d.must(d.show(d.content.World))
}

func (d *harness) Preview(t edit.Transaction) error {
	w, err := edit.Apply(d.history.World(), t)
	if err != nil {
		return err
	}
	return d.show(w)
}

func (d *harness) EndPreview() { d.must(d.show(d.history.World())) }

func (d *harness) Apply(t edit.Transaction) bool {
	d.step(d.history.Apply(t))
	return true
}

func (d *harness) step(next *edit.History, err error) {
	d.must(err)
	d.history = next
	d.EndPreview()
}

func (d *harness) look(eye, target presentation.Vec3) {
	d.SetCamera(presentation.Camera{Eye: eye, Target: target, FOV: projection.DefaultFOV})
}

func (d *harness) set(change func(*Settings)) {
	settings := d.settings
	change(&settings)
	d.SetSettings(settings)
}

func (d *harness) place() *world.Place            { return d.history.World().StartPlace() }
func (d *harness) object(id string) *world.Object { return d.place().Objects.Get(id) }
func (d *harness) origin(id string) mgl64.Vec3    { return guides.Origin(d.place(), id) }

// screen returns where a point of the world appears.
func (d *harness) screen(point mgl64.Vec3) mgl64.Vec2 {
	at, _ := d.view().Project(point)
	return at
}

func (d *harness) pointAt(at mgl64.Vec2) Pointer {
	return Pointer{At: at, Shift: d.modifiers.Shift, Ctrl: d.modifiers.Ctrl}
}

// hold presses a button at the first point, and moves through the rest.
func (d *harness) hold(button Button, path ...mgl64.Vec2) {
	d.Press(button, d.pointAt(path[0]), func() {})
	for _, at := range path[1:] {
		d.MoveTo(d.pointAt(at))
	}
}

func (d *harness) drag(path ...mgl64.Vec2) {
	d.hold(Primary, path...)
	d.Release(Primary)
}

func (d *harness) click(at mgl64.Vec2) {
	d.clock = d.clock.Add(time.Second)
	d.drag(at)
}

func (d *harness) find(key handleKey) *handle {
	if i := slices.IndexFunc(d.handles(), func(h handle) bool { return h.key == key }); i >= 0 {
		return &d.handles()[i]
	}
	return nil
}

func (d *harness) handle(key handleKey) *handle {
	d.t.Helper()
	h := d.find(key)
	if h == nil {
		d.t.Fatalf("no handle %+v is shown", key)
	}
	return h
}

// onGizmo returns the point of the world that lies at some shares of the gizmo's reach from an origin.
func (d *harness) onGizmo(origin, shares mgl64.Vec3) mgl64.Vec3 {
	return origin.Add(shares.Mul(gizmo.Reach * d.view().UnitAt(origin)))
}

// pull drags whatever is seen at a point of the world by an offset.
func (d *harness) pull(grip, offset mgl64.Vec3) { d.drag(d.screen(grip), d.screen(grip.Add(offset))) }

func (d *harness) wantSelection(ids ...string) {
	d.t.Helper()
	if !slices.Equal(d.selection, ids) {
		d.t.Fatalf("the selection is %q, want %q", d.selection, ids)
	}
}

func (d *harness) wantSteps(labels ...string) {
	d.t.Helper()
	if got := d.history.Labels(); !slices.Equal(got, labels) {
		d.t.Fatalf("the history is %q, want %q", got, labels)
	}
	if d.content.World != d.history.World() {
		d.t.Fatal("a preview is still on show")
	}
}

func wantNear[V ~[3]float64](t failer, what string, got V, want mgl64.Vec3, tolerance float64) {
	t.Helper()
	if !(mgl64.Vec3(got).Sub(want).Len() <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestAnEmptyControllerIgnoresInput(t *testing.T) {
	c := New(nil, time.Now)
	c.Press(Primary, Pointer{}, nil)
	c.MoveTo(Pointer{At: mgl64.Vec2{50, 50}})
	c.Release(Primary)
	c.Scroll(1, Pointer{})
	c.Focus()
	c.Nudge(1, 0, 0)
	c.UpdatePlan()
	if figures := c.Overlay().Figures; len(figures) > 0 || c.Delete() || c.DropToFloor() != nil {
		t.Fatal("it found something to work on")
	}
	if view, _ := c.Planner.Plan(nil, time.Now()); view.Width != 0 {
		t.Fatalf("it asks for a frame %d wide", view.Width)
	}
}

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "8", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
