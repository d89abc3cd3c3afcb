package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func (t *splineTool) press(c *Controller, p press) drag {
	if !t.modal(c) || p.button != Primary {
		return nil
	}
	return c.clickOrDrag(func() { t.addPoint(c) }, nil)
}

// aim returns where a click would put a point: on the surface under the pointer, looking through what
// splines and scatters have made, or else level with its last point.
func (s *editedSpline) aim(c *Controller) (mgl64.Vec3, bool) {
	ray := c.view().Ray(c.pointer.At)
	hit, found := c.surface(ray, func(record *presentation.Object) bool {
		source := c.content.Place.Objects.Get(expand.Source(record.Owner))
		return source != nil && source.Scatter == nil && source.Spline == nil && !c.isSelected(source.ID)
	})
	if !found {
		level := s.frame.ToPlace(mgl64.Vec3{})
		if n := len(s.Spline.Points); n > 0 {
			level = s.point(n - 1)
		}
		hit.Point, found = ray.Plane(level, camera.Up)
	}
	return hit.Point, found
}

// addPoint adds a point at the end. The first one also brings the object to it.
func (t *splineTool) addPoint(c *Controller) {
	s := selectedSpline(c)
	if s == nil {
		return
	}
	at, found := s.aim(c)
	if !found {
		return
	}
	step, place, n := c.steps().Move, c.content.Place, len(s.Spline.Points)
	snap := mgl64.Vec3{gizmo.Snap(at[0], step) - at[0], 0, gizmo.Snap(at[2], step) - at[2]}
	var first []edit.Op
	if n == 0 {
		moved := *s.Object
		moved.Position = world.Vec3(rounded(mgl64.TransformCoordinate(at.Add(snap), place.WorldMatrix(s.Parent).Inv()), gizmo.Fine.Move))
		s.frame = layout.NewFrame(place.WithObject(&moved).WorldMatrix(s.ID), c.effective().Terrain, s.Spline.FollowGround)
		first = append(first, edit.Update(place.ID, s.ID, func(o *world.Object) { o.Position = moved.Position }))
	}
	add := s.spliced("Add", n, n, s.moved(s.stored(at), snap))
	add.Ops = append(first, add.Ops...)
	t.activate(c, 0, true)
	c.host.Apply(add)
}

func (t *splineTool) handleDrawingEvent(c *Controller, s *editedSpline, e event) bool {
	switch n := len(s.Spline.Points); e.(type) {
	case deleted:
		if n == 0 {
			return false
		}
		c.host.Apply(s.spliced("Delete", n-1, n))
	case escaped, confirmed:
		if t.activate(c, 0, false); n < 2 {
			c.host.Apply(edit.New("Discard "+s.Label(), edit.Delete(s.place, s.ID)))
		}
	default:
		return false
	}
	return true
}

// drawingHandles shows the points so far. A click on the last one finishes, and on the first closes the curve.
func (t *splineTool) drawingHandles(c *Controller, view camera.Projection, s *editedSpline) (handles []handle) {
	last := len(s.Spline.Points) - 1
	for i := range s.Spline.Points {
		at, visible := view.Visible(s.point(i), 0)
		if !visible {
			continue
		}
		h := handle{key: handleKey{kind: pointHandle, index: i}, Figure: overlay.Figure{At: at, Shapes: guides.Waypoint(i == last)}}
		switch {
		case i == last && i > 0:
			h.tip, h.click = "Finish", func() { t.activate(c, 0, false) }
		case i == 0 && last >= 2:
			h.tip, h.click = "Close the loop", func() {
				t.activate(c, 0, false)
				c.host.Apply(edit.New("Close "+s.Label(), edit.Update(s.place, s.ID, func(o *world.Object) {
					if o.Spline != nil {
						o.Spline.Closed = true
					}
				})))
			}
		}
		handles = append(handles, h)
	}
	return handles
}

// overlay shows where the next point would go, and what to do.
func (t *splineTool) overlay(c *Controller, o *Overlay) {
	if !t.modal(c) || !c.hovering || o.highlighted != (handleKey{}) || c.Held() > Primary {
		return
	}
	s := selectedSpline(c)
	n := len(s.Spline.Points)
	hints := [...]string{"Click where it begins", "Click the next point", "Click the next point, or press Enter to finish"}
	o.Caption = Caption{Text: hints[min(n, 2)], At: c.pointer.At}
	next := overlay.Figure{At: c.pointer.At, Shapes: []overlay.Shape{overlay.Disc(overlay.Amber, mgl64.Vec2{}, 3)}}
	if n > 0 {
		if from, visible := c.view().Visible(s.point(n-1), c.size.Len()); visible {
			next.Shapes = slices.Insert(next.Shapes, 0, overlay.Line(overlay.Amber, 1.6, from.Sub(c.pointer.At), mgl64.Vec2{}))
		}
	}
	next.Shapes = overlay.Outlined(next.Shapes...)
	o.Figures = slices.Insert(o.Figures, 0, next)
}
