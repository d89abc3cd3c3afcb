package tools

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world/edit"
)

// gizmoHandle is the kind of every gizmo's handles, whichever tool offers them. One gizmo shows at a time.
const gizmoHandle handleKind = "gizmo"

// gizmoHandles returns a gizmo's parts as handles whose drags become transactions.
func (c *Controller) gizmoHandles(g gizmo.Gizmo, parts []gizmo.Handle, transaction func(gizmo.Change) edit.Transaction) (handles []handle) {
	if _, visible := g.View.Visible(g.Origin, gizmo.Reach); !visible {
		return nil
	}
	for _, part := range parts {
		key := handleKey{kind: gizmoHandle, part: part.Part}
		handles = append(handles, handle{key: key, Figure: part.Figure, drag: func(from mgl64.Vec2) drag {
			moving := g.BeginDrag(part.Part, from)
			return &editDrag{Controller: c, held: key, trace: moving.Trace, propose: func() (edit.Transaction, string) {
				change := moving.To(c.pointer.At, c.steps())
				return transaction(change), moving.String()
			}}
		}})
	}
	return handles
}

// withPointGizmo puts a gizmo that moves a point along the world's axes in place of any gizmo behind it.
// move returns the edit for an offset.
func (c *Controller) withPointGizmo(behind []handle, view camera.Projection, point mgl64.Vec3, move func(mgl64.Vec3) edit.Transaction) []handle {
	g := gizmo.Gizmo{Frame: gizmo.Frame{Origin: point, Axes: mgl64.Ident3()}, View: view}
	parts := slices.DeleteFunc(g.MoveHandles(), func(h gizmo.Handle) bool { return h.Kind == gizmo.Slider })
	behind = slices.DeleteFunc(behind, func(h handle) bool { return h.key.kind == gizmoHandle })
	return append(behind, c.gizmoHandles(g, parts, func(change gizmo.Change) edit.Transaction {
		offset, _ := change.(gizmo.Move)
		return move(mgl64.Vec3(offset))
	})...)
}

// dragPoint drags the handle of a point on the level, or in a view from the side, in the plane that faces the viewer.
func (c *Controller) dragPoint(held handleKey, view camera.Projection, point mgl64.Vec3, from mgl64.Vec2, move func(mgl64.Vec3) edit.Transaction) drag {
	const sideOn = 0.12
	toward, across := view.Toward(point), 1
	if mgl64.Abs(toward[1]) < sideOn {
		if across = 0; mgl64.Abs(toward[2]) > mgl64.Abs(toward[0]) {
			across = 2
		}
	}
	g := gizmo.Gizmo{Frame: gizmo.Frame{Origin: point, Axes: mgl64.Ident3()}, View: view}
	moving := g.BeginDrag(gizmo.Part{Kind: gizmo.Plane, Axis: across}, from)
	return &editDrag{Controller: c, held: held, trace: moving.Trace, propose: func() (edit.Transaction, string) {
		offset, _ := moving.To(c.pointer.At, c.steps()).(gizmo.Move)
		return move(mgl64.Vec3(offset)), moving.String()
	}}
}

func offsetCaption(v mgl64.Vec3) string {
	return fmt.Sprintf("X %+.2f  Y %+.2f  Z %+.2f m", v[0], v[1], v[2])
}
