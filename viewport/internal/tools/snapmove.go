package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world/edit"
)

// selectedCorners returns the points by which the selection snaps: the corners of each shape's box, and of the box
// around the rest.
func (c *Controller) selectedCorners() (corners []mgl64.Vec3) {
	const mostShapes = 8
	var rest []string
	for _, root := range c.content.Place.Objects.Roots(c.content.Selection...) {
		if !root.Shape.Convex() || len(corners) >= 8*mostShapes {
			rest = append(rest, c.subtree(root.ID)...)
			continue
		}
		matrix := c.matrix(root.ID)
		for _, corner := range pick.BoxFeatures(mesh.Bounds{Min: [3]float64{-0.5, -0.5, -0.5}, Max: [3]float64{0.5, 0.5, 0.5}}).Corners {
			corners = append(corners, mgl64.TransformCoordinate(corner, matrix))
		}
	}
	if len(rest) > 0 {
		box, _ := c.bounds(rest)
		corners = append(corners, pick.BoxFeatures(box).Corners...)
	}
	return corners
}

// snappingMoveHandles returns the arrows and planes of a gizmo, with drags of the caller's own.
func (c *Controller) snappingMoveHandles(g gizmo.Gizmo, begin func(key handleKey, from mgl64.Vec2) drag) []handle {
	handles := c.gizmoHandles(g, slices.DeleteFunc(g.MoveHandles(), func(h gizmo.Handle) bool { return h.Kind == gizmo.Slider }), nil)
	for i, h := range handles {
		handles[i].drag = func(from mgl64.Vec2) drag { return begin(h.key, from) }
	}
	return handles
}

// snappedMove drags an arrow or a plane of a gizmo, and snaps some points that go with it.
func (c *Controller) snappedMove(
	g gizmo.Gizmo, key handleKey, from mgl64.Vec2, snap *snapper, points []mgl64.Vec3, move func(offset mgl64.Vec3) edit.Transaction,
) *editDrag {
	var free []mgl64.Vec3
	for axis := range 3 {
		if (axis == key.part.Axis) == (key.part.Kind == gizmo.Arrow) {
			free = append(free, g.Axes.Col(axis))
		}
	}
	moving := g.BeginDrag(key.part, from)
	to := func(steps gizmo.Steps) mgl64.Vec3 {
		offset, _ := moving.To(c.pointer.At, steps).(gizmo.Move)
		return mgl64.Vec3(offset)
	}
	return &editDrag{
		Controller: c, held: key, trace: func() overlay.Figure { return snap.marked(moving.Trace()) },
		propose: func() (edit.Transaction, string) {
			offset := snap.move(points, to(gizmo.Fine), to(c.steps()), free...)
			if len(snap.marks) > 0 {
				return move(offset), offsetCaption(offset)
			}
			return move(offset), moving.String()
		},
	}
}
