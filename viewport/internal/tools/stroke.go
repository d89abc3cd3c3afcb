package tools

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

var strokeLabels = map[brush.Effect]string{
	brush.Raise: "Raise the terrain", brush.Lower: "Lower the terrain", brush.Smooth: "Smooth the terrain", brush.Flatten: "Flatten the terrain",
	brush.Paint: "Paint the terrain", brush.Grow: "Paint foliage", brush.Clear: "Erase foliage",
}

var opposites = map[brush.Effect]brush.Effect{brush.Raise: brush.Lower, brush.Lower: brush.Raise, brush.Grow: brush.Clear, brush.Clear: brush.Grow}

// brushTool sculpts and paints the terrain. While it is chosen, nothing can be selected or moved with the pointer.
type brushTool struct{ baseTool }

func (*brushTool) modal(c *Controller) bool { return c.settings.Mode == Paint }

func (t *brushTool) press(c *Controller, p press) drag {
	if !t.modal(c) || p.button != Primary {
		return nil
	}
	return c.beginStroke()
}

func (t *brushTool) overlay(c *Controller, o *Overlay) {
	if t.modal(c) && c.hovering && o.highlighted == (handleKey{}) && (c.drag == nil || c.editing()) {
		o.Figures = append(o.Figures, c.brushRing())
	}
}

func (t *brushTool) lines(c *Controller, lines *guides.Lines) {
	if terrain := c.content.Place.Terrain; terrain != nil && t.modal(c) {
		lines.Border(terrain)
	}
}

// brush returns the chosen brush. Ctrl reverses it, and Shift smooths instead of sculpting.
func (c *Controller) brush() brush.Brush {
	b := c.settings.Brush
	switch opposite, reversible := opposites[b.Effect]; {
	case c.pointer.Shift && b.Effect < brush.Paint:
		b.Effect = brush.Smooth
	case c.pointer.Ctrl && b.Effect == brush.Paint:
		b.Paint = 0
	case c.pointer.Ctrl && reversible:
		b.Effect = opposite
	}
	return b
}

func (c *Controller) groundUnderPointer(terrain *world.Terrain) (mgl64.Vec2, bool) {
	hit, ok := pick.Ground(terrain, c.view().Ray(c.pointer.At), math.Inf(1))
	return mgl64.Vec2{hit.Point[0], hit.Point[2]}, ok
}

// beginStroke aims at the terrain as it was, so that a rising hill does not creep towards the viewer.
func (c *Controller) beginStroke() drag {
	place, base, b := c.content.Place.ID, c.content.Place.Terrain, c.brush()
	at, ok := c.groundUnderPointer(base)
	if !ok {
		return nil
	}
	stroke, moved := brush.Begin(base, b, at), true
	unchanged := func(w *world.World) (*world.World, error) {
		if p := w.Place(place); p != nil && p.Terrain != base {
			return nil, errors.New("the terrain changed during the stroke")
		}
		return w, nil
	}
	return &editDrag{
		Controller: c,
		tick: func() {
			if !moved {
				stroke.Dab()
			}
			moved = false
		},
		propose: func() (edit.Transaction, string) {
			if at, ok := c.groundUnderPointer(base); ok && stroke.MoveTo(at) {
				moved = true
			}
			return edit.New(strokeLabels[b.Effect], unchanged, edit.SetTerrain(place, stroke.Terrain())), ""
		},
	}
}

// brushRing returns the outline of the brush, draped over the terrain under the pointer.
func (c *Controller) brushRing() overlay.Figure {
	terrain := c.content.Place.Terrain
	centre, ok := c.groundUnderPointer(terrain)
	if !ok {
		return overlay.Figure{}
	}
	return c.ring(centre, brush.Reach(c.settings.Brush.Radius, terrain), func(point mgl64.Vec2) mgl64.Vec3 {
		height, _ := terrain.HeightAt(point[0], point[1])
		return mgl64.Vec3{point[0], height, point[1]}
	})
}

// ring returns a circle on some ground, with a dot at the pointer.
func (c *Controller) ring(centre mgl64.Vec2, radius float64, onGround func(mgl64.Vec2) mgl64.Vec3) overlay.Figure {
	var outline []mgl64.Vec2
	view := c.view()
	for _, point := range overlay.Circle(mgl64.Vec2{}, 64) {
		if at, visible := view.Visible(onGround(centre.Add(point.Mul(radius/64))), c.size.Len()); visible {
			outline = append(outline, at.Sub(c.pointer.At))
		}
	}
	ring := overlay.Figure{At: c.pointer.At, Shapes: []overlay.Shape{overlay.Disc(overlay.Amber, mgl64.Vec2{}, 2)}}
	if len(outline) > 2 {
		ring.Shapes = overlay.Outlined(append(ring.Shapes, overlay.Loop(overlay.Amber, 1.6, outline...))...)
	}
	return ring
}
