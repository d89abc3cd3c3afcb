package tools

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// frame returns where the gizmo of some objects stands: amid their origins, and turned like the active one
// when it scales or is local.
func (c *Controller) frame(ids []string) gizmo.Frame {
	frame := gizmo.Frame{Axes: mgl64.Ident3()}
	for _, id := range ids {
		frame.Origin = frame.Origin.Add(guides.Origin(c.content.Place, id).Mul(1 / float64(len(ids))))
	}
	if c.settings.Local || c.settings.Tool == Scale {
		active := c.content.Selection[len(c.content.Selection)-1]
		if !slices.Contains(ids, active) {
			active = ids[len(ids)-1]
		}
		frame.Axes = gizmo.Orientation(c.content.Place, active)
	}
	return frame
}

func (c *Controller) gizmoHandles(lens camera.Projection) []handle {
	ids := c.movable()
	if len(ids) == 0 || c.settings.Tool == Select {
		return nil
	}
	g := gizmo.Gizmo{Frame: c.frame(ids), View: lens}
	parts := map[Tool]func() []gizmo.Handle{Move: g.MoveHandles, Rotate: g.RotateHandles, Scale: g.ScaleHandles}[c.settings.Tool]
	place, what := c.content.Place.ID, c.describe(ids)
	transaction := func(change gizmo.Change) edit.Transaction {
		return edit.New(change.Verb()+" "+what, change.Op(place, ids))
	}
	handles := c.grips(g, parts(), transaction)
	for i := range handles {
		// A click that drags nothing belongs to whatever lies behind the handle.
		handles[i].click = c.clickBehindGizmo
		if key := handles[i].key; key.grip.Kind == gizmo.Slider {
			handles[i].tip = "Drag to slide over surfaces"
			handles[i].drag = func(from mgl64.Vec2) gesture {
				box, _ := c.bounds(c.outlined())
				slide := c.slider(box, from, c.unselected)
				return &editing{Controller: c, held: key, propose: func() (edit.Transaction, string) {
					offset := slide()
					return transaction(gizmo.Move(offset)), sayOffset(offset)
				}}
			}
		}
	}
	return handles
}

func (c *Controller) clickBehindGizmo() {
	behind := slices.DeleteFunc(slices.Clone(c.handles()), func(h handle) bool { return h.key.kind != iconHandle })
	if icon := nearest(behind, c.pointer.At); icon != nil {
		icon.click()
	} else {
		c.clickScene()
	}
}

// grips returns a gizmo's parts as handles whose drags become transactions.
func (c *Controller) grips(g gizmo.Gizmo, parts []gizmo.Handle, transaction func(gizmo.Change) edit.Transaction) (handles []handle) {
	if _, visible := g.View.Visible(g.Origin, gizmo.Reach); !visible {
		return nil
	}
	for _, part := range parts {
		key := handleKey{kind: gizmoHandle, grip: part.Part}
		handles = append(handles, handle{key: key, Figure: part.Figure, drag: func(from mgl64.Vec2) gesture {
			drag := g.BeginDrag(part.Part, from)
			return &editing{Controller: c, held: key, trace: drag.Trace, propose: func() (edit.Transaction, string) {
				change := drag.To(c.pointer.At, c.steps())
				return transaction(change), drag.String()
			}}
		}})
	}
	return handles
}

func sayOffset(v mgl64.Vec3) string {
	return fmt.Sprintf("X %+.2f  Y %+.2f  Z %+.2f m", v[0], v[1], v[2])
}

// Nudge moves the selection, or the active waypoint, by whole snapping steps along the world's axes that lie
// nearest to the camera's right, up and ahead.
func (c *Controller) Nudge(right, up, ahead int) {
	if !c.editable() || c.gesture != nil {
		return
	}
	sin, cos := math.Sincos(mgl64.DegToRad(gizmo.Snap(c.flight.Goal.Yaw, 90)))
	sin, cos = math.Round(sin), math.Round(cos)
	offset := mgl64.Vec3{cos*float64(right) - sin*float64(ahead), float64(up), -sin*float64(right) - cos*float64(ahead)}.Mul(c.settings.Steps.Move)
	if route := c.route(); c.onWaypoint() {
		c.host.Apply(c.moveWaypoint(route, c.waypoint, offset))
	} else if ids := c.movable(); len(ids) > 0 {
		c.host.Apply(edit.New("Move "+c.describe(ids), edit.MoveBy(c.content.Place.ID, world.Vec3(offset), ids...)))
	}
}

// DropToFloor rests each selected object on whatever is below it.
func (c *Controller) DropToFloor() error {
	if !c.editable() || c.gesture != nil {
		return nil
	}
	ids := c.movable()
	if len(ids) == 0 {
		return errors.New("nothing that is selected is unlocked")
	}
	var ops []edit.Op
	for _, id := range ids {
		box, _ := c.bounds(c.family(id))
		if rise, found := c.fall(box); found {
			ops = append(ops, edit.MoveBy(c.content.Place.ID, world.Vec3{0, rise, 0}, id))
		}
	}
	if len(ops) == 0 {
		return fmt.Errorf("there is nothing below %s", c.describe(ids))
	}
	c.host.Apply(edit.New("Drop "+c.describe(ids), ops...))
	return nil
}
