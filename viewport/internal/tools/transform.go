package tools

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// transformTool is the gizmo that moves, turns or scales the selected objects.
type transformTool struct{ baseTool }

func (*transformTool) handleEvent(c *Controller, e event) bool {
	nudge, is := e.(nudged)
	if !is {
		return false
	}
	if ids := c.movable(); len(ids) > 0 {
		c.host.Apply(edit.New("Move "+c.describe(ids), edit.MoveBy(c.content.Place.ID, world.Vec3(nudge.offset), ids...)))
	}
	return true
}

// frame returns where the gizmo of some objects stands: amid their origins, and turned like the active one
// when it scales or is local.
func (c *Controller) frame(ids []string) gizmo.Frame {
	frame := gizmo.Frame{Axes: mgl64.Ident3()}
	for _, id := range ids {
		frame.Origin = frame.Origin.Add(c.originOf(id).Mul(1 / float64(len(ids))))
	}
	if c.settings.Local || c.settings.Mode == Scale {
		active := c.content.Selection[len(c.content.Selection)-1]
		if !slices.Contains(ids, active) {
			active = ids[len(ids)-1]
		}
		frame.Axes = gizmo.Orientation(c.content.Place, active)
		if c.content.Playing {
			frame.Axes = c.matrix(active).Mat3().Mul3(pick.Inverse(c.content.Place.WorldMatrix(active).Mat3())).Mul3(frame.Axes)
		}
	}
	return frame
}

func (*transformTool) handles(c *Controller, view camera.Projection, behind []handle) []handle {
	ids := c.movable()
	if len(ids) == 0 || c.settings.Mode == Select || c.settings.Mode > Scale {
		return behind
	}
	g := gizmo.Gizmo{Frame: c.frame(ids), View: view}
	parts := map[Mode]func() []gizmo.Handle{Move: g.MoveHandles, Rotate: g.RotateHandles, Scale: g.ScaleHandles}[c.settings.Mode]
	ops, what := c.fromLivePoses(ids), c.describe(ids)
	transaction := func(change gizmo.Change) edit.Transaction {
		return edit.New(change.Verb()+" "+what, ops(change)...)
	}
	move := func(offset mgl64.Vec3) edit.Transaction { return transaction(gizmo.Move(offset)) }
	handles := c.gizmoHandles(g, parts(), transaction)
	for i := range handles {
		// A click that drags nothing belongs to whatever lies behind the handle.
		handles[i].click = c.clickBehindGizmo
		switch key := handles[i].key; key.part.Kind {
		case gizmo.Slider:
			handles[i].tip = "Drag to slide over surfaces"
			handles[i].drag = func(from mgl64.Vec2) drag { return c.beginSlide(key, from, move) }
		case gizmo.Arrow, gizmo.Plane:
			handles[i].drag = func(from mgl64.Vec2) drag {
				return c.snappedMove(g, key, from, c.snapperAt(g.Origin, c.isSelected), c.selectedCorners(), move)
			}
		case gizmo.AxisScale, gizmo.UniformScale:
			if o := c.soleEditable(); o != nil && o.Shape != "" {
				handles[i].drag = func(from mgl64.Vec2) drag { return c.beginSizing(g, key, from, sizeOf(c.matrix(o.ID)), transaction) }
			}
		default:
		}
	}
	return append(behind, handles...)
}

func (c *Controller) beginSlide(key handleKey, from mgl64.Vec2, move func(mgl64.Vec3) edit.Transaction) drag {
	box, _ := c.bounds(c.selectedTrees())
	slide, snap, corners := c.slider(box, from, c.unselected), c.snapperAt(box.Center(), c.isSelected), c.selectedCorners()
	trace := func() overlay.Figure { return snap.marked(overlay.Figure{}) }
	return &editDrag{Controller: c, held: key, trace: trace, propose: func() (edit.Transaction, string) {
		offset := slide()
		offset = snap.move(corners, offset, offset, mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 0, 1})
		return move(offset), offsetCaption(offset)
	}}
}

// beginSizing scales a shape of some size, and says what size it comes to.
func (c *Controller) beginSizing(g gizmo.Gizmo, key handleKey, from mgl64.Vec2, size mgl64.Vec3, transaction func(gizmo.Change) edit.Transaction) drag {
	scaling := g.BeginDrag(key.part, from)
	return &editDrag{Controller: c, held: key, propose: func() (edit.Transaction, string) {
		stretch, _ := scaling.To(c.pointer.At, c.steps()).(gizmo.Stretch)
		return transaction(stretch), scaling.String() + "  ·  " + sizeCaption(mgl64.Diag3(stretch.Factors).Mul3x1(size))
	}}
}

func (c *Controller) clickBehindGizmo() {
	behind := slices.DeleteFunc(slices.Clone(c.handles()), func(h handle) bool { return h.object == "" })
	if icon := nearest(behind, c.pointer.At); icon != nil {
		icon.click()
	} else {
		c.clickScene()
	}
}

// DropToFloor rests each selected object on whatever is below it.
func (c *Controller) DropToFloor() error {
	if !c.editable() || c.drag != nil {
		return nil
	}
	ids := c.movable()
	if len(ids) == 0 {
		return errors.New("nothing that is selected is unlocked")
	}
	var ops []edit.Op
	for _, id := range ids {
		box, _ := c.bounds(c.subtree(id))
		if rise, found := c.dropDistance(box); found {
			ops = append(ops, edit.MoveBy(c.content.Place.ID, world.Vec3{0, rise, 0}, id))
		}
	}
	if len(ops) == 0 {
		return fmt.Errorf("there is nothing below %s", c.describe(ids))
	}
	c.host.Apply(edit.New("Drop "+c.describe(ids), ops...))
	return nil
}
