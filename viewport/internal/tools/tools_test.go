package tools

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// probe is a tool that takes whatever it is told to, and notes what happens to it.
type probe struct {
	baseTool
	name           string
	log            *[]string
	takes, isModal bool
}

func (p *probe) note(what string)       { *p.log = append(*p.log, p.name+" "+what) }
func (p *probe) modal(*Controller) bool { return p.isModal }
func (p *probe) update()                { p.note("update") }
func (p *probe) end()                   { p.note("end") }
func (p *probe) cancel()                { p.note("cancel") }
func (*probe) busy() bool               { return false }

func (p *probe) press(*Controller, press) drag {
	if p.note("press"); p.takes {
		return p
	}
	return nil
}

func (p *probe) handleEvent(_ *Controller, e event) bool {
	p.note(fmt.Sprintf("%T", e))
	return p.takes
}

var probeHandleAt = mgl64.Vec2{700, 500}

func (p *probe) handles(_ *Controller, _ camera.Projection, behind []handle) []handle {
	return append(behind, handle{
		key: handleKey{kind: "probe", id: p.name}, click: func() { p.note("click") },
		Figure: overlay.Figure{At: probeHandleAt, Shapes: []overlay.Shape{overlay.Disc(overlay.White, mgl64.Vec2{}, 5)}},
	})
}

// probes replaces a harness's tools with three, and returns a function that checks and clears their log.
func probes(t *testing.T) (d *harness, all []*probe, want func(...string)) {
	var log []string
	d = newHarness(t, yard)
	d.tools = nil
	for _, name := range []string{"a", "b", "c"} {
		all = append(all, &probe{name: name, log: &log})
		d.tools = append(d.tools, all[len(all)-1])
	}
	return d, all, func(entries ...string) {
		t.Helper()
		if !slices.Equal(log, entries) {
			t.Fatalf("the tools saw %q, want %q", log, entries)
		}
		log = nil
	}
}

func TestTheFirstToolThatWantsAPressOrAnEventGetsIt(t *testing.T) {
	d, all, want := probes(t)
	all[1].takes, all[2].takes = true, true
	d.drag(mgl64.Vec2{10, 10}, mgl64.Vec2{50, 10})
	want("a press", "b press", "b update", "b update", "b end")
	if !d.Delete() {
		t.Error("Delete reports that no tool took it")
	}
	want("a tools.deleted", "b tools.deleted")
}

func TestAnInterruptedDragIsCancelledOnceAndNeverEnded(t *testing.T) {
	for name, interrupt := range map[string]func(*harness){
		"Escape":       func(d *harness) { d.Escape() },
		"another mode": func(d *harness) { d.set(func(s *Settings) { s.Mode = Rotate }) },
		"Play":         func(d *harness) { content := d.content; content.Playing = true; d.SetContent(content) },
		"a new camera": func(d *harness) { d.Reframe() },
	} {
		t.Run(name, func(t *testing.T) {
			d, all, want := probes(t)
			all[0].takes = true
			d.hold(Primary, mgl64.Vec2{10, 10})
			interrupt(d)
			d.MoveTo(Pointer{At: mgl64.Vec2{50, 10}})
			d.Release(Primary)
			want("a press", "a update", "a cancel")
		})
	}
}

func TestHandlesComeBeforePressesAndTheFrontOneWins(t *testing.T) {
	d, all, want := probes(t)
	all[0].takes = true
	d.click(probeHandleAt)
	want("a click")
	d.hold(Secondary, probeHandleAt)
	want("a press", "a update")
}

func TestAModalToolHidesThoseBehindIt(t *testing.T) {
	d, all, want := probes(t)
	all[1].isModal, all[2].takes = true, true
	d.click(mgl64.Vec2{10, 10})
	want("a press", "b press")
	if d.find(handleKey{kind: "probe", id: "b"}) == nil || d.find(handleKey{kind: "probe", id: "c"}) != nil {
		t.Fatal("the handles do not stop at the modal tool")
	}
}

func TestTheToolsHandlesHaveDistinctKeys(t *testing.T) {
	d := newHarness(t, yard+`, {"id": "lift", "shape": "box", "route": {"waypoints": [[3, 0, 0]]}}`)
	d.Apply(edit.New("", edit.UpdatePlace("yard", func(p *world.Place) { p.Spawn.Position = world.Vec3{-3, 0, 2} })))
	d.Select("lift")
	for range 2 {
		seen := map[handleKey]bool{}
		for _, h := range d.handles() {
			if seen[h.key] {
				t.Fatalf("two handles are %+v", h.key)
			}
			seen[h.key] = true
		}
		d.click(d.handle(handleKey{kind: waypointHandle, index: 1}).At)
	}
}

// reachTool is a whole tool that the controller knows nothing of: a handle beside a lamp that sets its range.
type reachTool struct{ baseTool }

func (*reachTool) handles(c *Controller, view camera.Projection, behind []handle) []handle {
	o := c.soleEditable()
	if o == nil || o.Light == nil {
		return behind
	}
	key, point := handleKey{kind: "reach"}, guides.Origin(c.content.Place, o.ID).Add(mgl64.Vec3{o.Light.Range, 0, 0})
	at, _ := view.Project(point)
	return append(behind, handle{key: key, Figure: overlay.Figure{At: at, Shapes: guides.Waypoint(false)}, drag: func(from mgl64.Vec2) drag {
		return c.dragPoint(key, view, point, from, func(offset mgl64.Vec3) edit.Transaction {
			return edit.New("Reach", edit.Update(c.content.Place.ID, o.ID, func(lamp *world.Object) { lamp.Light.Range += offset.X() }))
		})
	}})
}

func TestAToolNeedsOnlyItsPlaceInTheList(t *testing.T) {
	d := newHarness(t, `{"id": "lamp", "light": {"range": 3}}`)
	d.tools = slices.Insert(d.tools, 0, tool(&reachTool{}))
	d.Select("lamp")
	d.pull(mgl64.Vec3{3, 0, 0}, mgl64.Vec3{1, 0, 0})
	if reach := d.object("lamp").Light.Range; reach != 4 {
		t.Fatalf("the range is %v, want 4", reach)
	}
	d.wantSteps("Reach")
}

func TestTheMarqueeShowsOnlyWhileItIsDragged(t *testing.T) {
	d := newHarness(t, yard)
	d.hold(Primary, mgl64.Vec2{90, 80}, mgl64.Vec2{10, 20})
	if area := d.Overlay().Marquee; area == nil || *area != pick.Between(mgl64.Vec2{10, 20}, mgl64.Vec2{90, 80}) {
		t.Fatalf("the marquee is %v", area)
	}
	if d.Release(Primary); d.Overlay().Marquee != nil {
		t.Fatal("the marquee outlasts its drag")
	}
}
