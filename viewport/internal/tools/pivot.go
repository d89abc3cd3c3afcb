package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// pivotTool moves the point that the selected group turns about: with a gizmo, or to a vertex that is clicked.
type pivotTool struct{ baseTool }

func (*pivotTool) subject(c *Controller) *world.Object {
	if o := c.soleEditable(); c.settings.Mode == Pivot && c.editable() && o != nil && edit.HasPivot(c.content.Place, o) {
		return o
	}
	return nil
}

func (c *Controller) pivotTo(group *world.Object, point mgl64.Vec3) edit.Transaction {
	return edit.New("Move the pivot of "+group.Label(), edit.SetPivot(c.content.Place.ID, group.ID, world.Vec3(point)))
}

func (t *pivotTool) handles(c *Controller, view camera.Projection, behind []handle) []handle {
	group := t.subject(c)
	if group == nil {
		return behind
	}
	origin := c.originOf(group.ID)
	g := gizmo.Gizmo{Frame: gizmo.Frame{Origin: origin, Axes: mgl64.Ident3()}, View: view}
	return append(behind, c.snappingMoveHandles(g, func(key handleKey, from mgl64.Vec2) drag {
		snap := c.snapperAt(origin, func(string) bool { return false })
		return c.snappedMove(g, key, from, snap, []mgl64.Vec3{origin}, func(offset mgl64.Vec3) edit.Transaction {
			return c.pivotTo(group, origin.Add(offset))
		})
	})...)
}

func (t *pivotTool) press(c *Controller, p press) drag {
	group := t.subject(c)
	if group == nil || p.button != Primary {
		return nil
	}
	snap := c.snapperAt(c.originOf(group.ID), func(string) bool { return false })
	if vertex, ok := snap.vertex(c.pointer.At, anyVertex); ok {
		return c.clickOrDrag(func() { c.host.Apply(c.pivotTo(group, rounded(vertex, snapGrain))) }, nil)
	}
	return nil
}
