package tools

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const (
	pointHandle    handleKind = "spline point"
	newPointHandle handleKind = "new spline point"
	extendHandle   handleKind = "extend spline"
)

// splineTool draws the selected spline, and edits its points.
type splineTool struct {
	// active counts from 1 along the spline; 0 is none.
	active int
	// extending is set while clicks add points at the end. They always do to a spline with fewer than two.
	extending bool
}

// editedSpline is a spline as it was when a handle or a press found it.
type editedSpline struct {
	*world.Object
	place string
	frame layout.Frame
}

// layoutFrame returns the frame of a scatter or a spline, on the ground as it is drawn.
func (c *Controller) layoutFrame(id string, followGround bool) layout.Frame {
	return layout.NewFrame(c.content.Place.WorldMatrix(id), c.effective().Terrain, followGround)
}

func selectedSpline(c *Controller) *editedSpline {
	if o := c.soleEditable(); o != nil && o.Spline != nil {
		return &editedSpline{o, c.content.Place.ID, c.layoutFrame(o.ID, o.Spline.FollowGround)}
	}
	return nil
}

func (s *editedSpline) point(i int) mgl64.Vec3 {
	return s.frame.ToPlace(mgl64.Vec3(s.Spline.Points[i]))
}

func (s *editedSpline) stored(at mgl64.Vec3) world.Vec3 {
	return world.Vec3(rounded(s.frame.ToStored(at), gizmo.Fine.Move))
}

// spliced returns the transaction that puts points in place of those from one index up to another.
func (s *editedSpline) spliced(verb string, from, to int, points ...world.Vec3) edit.Transaction {
	points = slices.Concat(s.Spline.Points[:from], points, s.Spline.Points[to:])
	return edit.New(verb+" a point of "+s.Label(), edit.Update(s.place, s.ID, func(o *world.Object) {
		if o.Spline != nil {
			o.Spline.Points = slices.Clone(points)
		}
	}))
}

// moved returns a stored point after a move in the place. On the terrain, a level move keeps its height above the ground.
func (s *editedSpline) moved(stored world.Vec3, offset mgl64.Vec3) world.Vec3 {
	moved := s.stored(s.frame.ToPlace(mgl64.Vec3(stored)).Add(offset))
	if s.frame.Terrain != nil {
		moved[1] = stored[1] + offset[1]
	}
	return moved
}

func (t *splineTool) activate(c *Controller, point int, extending bool) {
	t.active, t.extending = point, extending
	c.invalidateHandles()
}

func (t *splineTool) modal(c *Controller) bool {
	o := c.soleEditable()
	return c.editable() && o != nil && o.Spline != nil && (t.extending || len(o.Spline.Points) < 2)
}

func (t *splineTool) handleEvent(c *Controller, e event) bool {
	if e == (reselected{}) {
		t.activate(c, 0, false)
		return false
	}
	s := selectedSpline(c)
	if s != nil && t.modal(c) {
		return t.handleDrawingEvent(c, s, e)
	}
	if s == nil || t.active == 0 || t.active > len(s.Spline.Points) {
		return false
	}
	switch i := t.active - 1; e := e.(type) {
	case nudged:
		c.host.Apply(s.spliced("Move", i, i+1, s.moved(s.Spline.Points[i], e.offset)))
	case deleted:
		t.activate(c, 0, false)
		c.host.Apply(s.spliced("Delete", i, i+1))
	case escaped:
		t.activate(c, 0, false)
	default:
		return false
	}
	return true
}

func (t *splineTool) handles(c *Controller, view camera.Projection, handles []handle) []handle {
	s := selectedSpline(c)
	switch {
	case s == nil:
		return handles
	case t.modal(c):
		return append(handles, t.drawingHandles(c, view, s)...)
	}
	handles = append(handles, t.adders(c, view, s)...)
	for i, stored := range s.Spline.Points {
		if at, visible := view.Visible(s.point(i), 0); visible {
			handles = append(handles, handle{
				key: handleKey{kind: pointHandle, index: i}, Figure: overlay.Figure{At: at, Shapes: guides.Waypoint(i+1 == t.active)},
				tip: fmt.Sprint("Point ", i+1), click: func() { t.activate(c, i+1, false) },
				drag: t.dragger(c, view, s, i, stored, func(to world.Vec3) edit.Transaction { return s.spliced("Move", i, i+1, to) }),
			})
		}
	}
	if i := t.active - 1; i >= 0 && i < len(s.Spline.Points) {
		handles = c.withPointGizmo(handles, view, s.point(i), func(offset mgl64.Vec3) edit.Transaction {
			return s.spliced("Move", i, i+1, s.moved(s.Spline.Points[i], offset))
		})
	}
	return handles
}

// adders offers a handle that adds a point in the middle of each leg, and one past the end that goes on drawing.
func (t *splineTool) adders(c *Controller, view camera.Projection, s *editedSpline) (handles []handle) {
	const clearance = 28
	curve := layout.Sample(s.Spline)
	for i := 1; i < len(curve.Knots); i++ {
		middle := curve.Points[(curve.Knots[i-1]+curve.Knots[i])/2]
		start, _ := view.Project(s.point(i - 1))
		at, visible := view.Visible(s.frame.ToPlace(middle), 0)
		if !visible || at.Sub(start).Len() < clearance {
			continue
		}
		stored, add := world.Vec3(rounded(middle, gizmo.Fine.Move)), func(to world.Vec3) edit.Transaction { return s.spliced("Add", i, i, to) }
		handles = append(handles, handle{
			key: handleKey{kind: newPointHandle, index: i}, Figure: overlay.Figure{At: at, Shapes: guides.NewWaypoint()}, tip: "Add a point",
			drag: t.dragger(c, view, s, i, stored, add),
			click: func() {
				if c.host.Apply(add(stored)) {
					t.activate(c, i+1, false)
				}
			},
		})
	}
	if last := len(s.Spline.Points) - 1; last > 0 && !curve.Closed && c.editable() {
		before, _ := view.Project(s.point(last - 1))
		if end, visible := view.Visible(s.point(last), 0); visible && end != before {
			at := end.Add(end.Sub(before).Normalize().Mul(clearance))
			handles = append(handles, handle{
				key: handleKey{kind: extendHandle}, Figure: overlay.Figure{At: at, Shapes: guides.NewWaypoint()}, tip: "Draw further",
				click: func() { t.activate(c, 0, true) },
			})
		}
	}
	return handles
}

// dragger returns the function that begins to drag a point: over the terrain if the spline follows it, and else on the level.
func (t *splineTool) dragger(c *Controller, view camera.Projection, s *editedSpline, i int, stored world.Vec3, put func(world.Vec3) edit.Transaction) func(mgl64.Vec2) drag {
	key, point := handleKey{kind: pointHandle, index: i}, s.frame.ToPlace(mgl64.Vec3(stored))
	move := func(offset mgl64.Vec3) edit.Transaction { return put(s.moved(stored, offset)) }
	return func(from mgl64.Vec2) drag {
		t.activate(c, i+1, false)
		if s.frame.Terrain == nil {
			return c.dragPoint(key, view, point, from, move)
		}
		grip, _ := view.Project(point)
		var offset mgl64.Vec3
		return &editDrag{Controller: c, held: key, propose: func() (edit.Transaction, string) {
			ray := view.Ray(grip.Add(c.pointer.At.Sub(from)))
			ray.From[1] -= stored[1]
			if hit, ok := pick.Ground(s.frame.Terrain, ray, math.Inf(1)); ok {
				offset = rounded(mgl64.Vec3{hit.Point[0] - point[0], 0, hit.Point[2] - point[2]}, c.steps().Move)
			}
			return move(offset), offsetCaption(offset)
		}}
	}
}

func (*splineTool) lines(c *Controller, lines *guides.Lines) {
	const mostCurves = 16
	curves := 0
	for _, id := range c.content.Selection {
		if o := c.content.Place.Objects.Get(id); o != nil && o.Spline != nil && curves < mostCurves {
			lines.Curve(layout.Sample(o.Spline).Mapped(c.layoutFrame(id, o.Spline.FollowGround).ToPlace).Simplified())
			curves++
		}
	}
}
