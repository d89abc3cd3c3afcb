package tools

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world"
)

type point = mgl64.Vec3

const blockingWall = `{"id": "wall", "shape": "box", "position": [0, 1.5, 0], "scale": [6, 3, 0.4]}`

func blocking(t *testing.T, mode Mode, objects string) *harness {
	d := newHarness(t, objects)
	d.set(func(s *Settings) {
		s.Mode, s.Snap, s.SnapVertices, s.SnapFaces, s.Shape, s.CutShape = mode, true, true, true, world.Box, world.Box
	})
	return d
}

// carryOn moves the pointer to a point with no button held, and clicks there.
func (d *harness) carryOn(to point) {
	d.NoneHeld()
	d.MoveTo(d.pointAt(d.screen(to)))
	d.click(d.screen(to))
}

func (d *harness) wantBox(id string, centre, size point) {
	d.t.Helper()
	wantNear(d.t, "the centre of "+id, d.origin(id), centre, 1e-6)
	wantNear(d.t, "the size of "+id, sizeOf(d.place().WorldMatrix(id)), size, 1e-6)
}

func TestABoxIsDrawnByItsBaseAndThenItsHeight(t *testing.T) {
	d := blocking(t, Draw, "")
	d.pull(point{-2.02, 0, 0.01}, point{4, 0, 3})
	if caption := d.Overlay().Caption.Text; !strings.HasPrefix(caption, "4.00 × 0.02 × 3.00 m") || !d.Escape() {
		t.Fatalf("the caption is %q", caption)
	}
	d.wantSteps()
	d.pull(point{-2.02, 0, 0.01}, point{4, 0, 3})
	d.carryOn(point{1.98, 2.53, 3.01})
	d.wantSteps("Draw box")
	d.wantBox(d.selection[0], point{0, 1.25, 1.5}, point{4, 2.5, 3})

	d.pull(point{-1, 1, 3}, point{1, 0.5, 0})
	d.carryOn(point{0, 1.5, 4})
	d.wantBox(d.selection[0], point{-0.5, 1.25, 3.5}, point{1, 0.5, 1})
}

func TestDrawingSnapsToVerticesAndStairsRiseAlongTheDrag(t *testing.T) {
	d := blocking(t, Draw, `{"id": "block", "shape": "box", "position": [0.013, 0.955, 0], "scale": [2, 1.91, 2]}`)
	d.set(func(s *Settings) { s.Shape = world.Stairs })
	d.drag(d.screen(point{4, 0, 0}), d.screen(point{1.013, 0, 1}).Add(mgl64.Vec2{3, 2}))
	d.carryOn(point{-0.987, 1.91, 1})
	stairs := d.object(d.selection[0])
	d.wantBox(stairs.ID, point{2.5065, 0.955, 0.5}, point{1, 1.91, 2.987})
	if stairs.Steps != 10 || stairs.Rotation != (world.Vec3{0, 90, 0}) {
		t.Fatalf("%d steps are turned by %v", stairs.Steps, stairs.Rotation)
	}
}

func TestAnOpeningGoesThroughOneWallAndKeepsUpWithIt(t *testing.T) {
	d := blocking(t, Draw, "")
	d.set(func(s *Settings) { s.Hollow = true })
	d.pull(point{-3, 0, -2}, point{6, 0, 4})
	d.carryOn(point{3, 3, 2})
	room := d.selection[0]
	interior := slices.Collect(d.place().Objects.Children(room))[0].ID
	d.set(func(s *Settings) { s.Mode = Cut })
	d.pull(point{-2, 2, 2}, point{1, -1, 0})
	window := d.selection[0]
	d.wantBox(window, point{-1.5, 1.5, 1.9}, point{1, 1, 0.2})

	d.set(func(s *Settings) { s.Mode = Move })
	d.Select()
	d.click(d.screen(d.origin(window)))
	d.wantSelection(window)
	if len(d.lines()) != 12 {
		t.Fatalf("the cut shows %d edges", len(d.lines()))
	}

	d.set(func(s *Settings) { s.Mode = Faces })
	d.Select(room)
	d.pull(point{0, 1.5, 2}, point{0, 0, 1.02})
	d.pull(point{3, 1.5, 0.5}, point{2, 0, 0})
	d.wantSteps("Draw room", "Cut Room", "Resize Room", "Resize Room")
	d.wantBox(room, point{1, 1.5, 0.5}, point{8, 3, 5})
	d.wantBox(interior, point{1, 1.55, 0.5}, point{7.6, 2.9, 4.6})
	d.wantBox(window, point{-1.5, 1.5, 2.9}, point{1, 1, 0.2})
}

func TestAMoveSnapsToAFaceUnlessShiftIsHeld(t *testing.T) {
	d := blocking(t, Move, `{"id": "post", "shape": "box", "position": [3.533, 0.5, -3]}, {"id": "crate", "shape": "box", "position": [0, 0.5, 0]}`)
	d.Select("crate")
	d.pull(d.onGizmo(d.origin("crate"), point{0.8, 0, 0}), point{2.49, 0, 0})
	d.wantBox("crate", point{2.533, 0.5, 0}, point{1, 1, 1})
	d.step(d.history.Undo())
	d.modifiers.Shift = true
	d.pull(d.onGizmo(d.origin("crate"), point{0.8, 0, 0}), point{2.49, 0, 0})
	d.wantBox("crate", point{2.5, 0.5, 0}, point{1, 1, 1})
}

func TestAnArrayIsOneStep(t *testing.T) {
	d := blocking(t, Array, `{"id": "post", "shape": "box", "position": [-3, 0.5, 0]}`)
	d.Select("post")
	d.handle(handleKey{kind: gizmoHandle, part: gizmo.Part{Kind: gizmo.Arrow}})
	grip := d.onGizmo(d.origin("post"), point{0.8, 0, 0})
	d.pull(grip, point{1.5, 0, 0})
	d.carryOn(grip.Add(point{6.2, 0, 0}))
	d.wantSteps("Array of post")
	if len(d.selection) != 5 {
		t.Fatalf("%d are selected", len(d.selection))
	}
	d.wantBox(d.selection[4], point{3, 0.5, 0}, point{1, 1, 1})
}

func TestAPivotMovesWhileItsGroupStays(t *testing.T) {
	d := blocking(t, Pivot, `{"id": "group"}, `+strings.Replace(blockingWall, `"shape"`, `"parent": "group", "shape"`, 1))
	d.Select("group")
	d.click(d.screen(point{-3, 3, 0.2}))
	wantNear(t, "the pivot", d.origin("group"), point{-3, 3, 0.2}, 1e-6)
	d.pull(d.onGizmo(d.origin("group"), point{0.8, 0, 0}), point{1, 0, 0})
	wantNear(t, "the pivot", d.origin("group"), point{-2, 3, 0.2}, 1e-6)
	d.wantBox("wall", point{0, 1.5, 0}, point{6, 3, 0.4})
}
