package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
)

// Caption is a few words to show at a point of the screen.
type Caption struct {
	Text    string
	At      mgl64.Vec2
	Warning bool
}

// Overlay is what to draw over the picture.
type Overlay struct {
	// Figures is in order from back to front.
	Figures []overlay.Figure
	// Marquee is the rectangle being dragged out, or nil.
	Marquee *pick.Rectangle
	Caption Caption
	// highlighted is the handle that is hovered or dragged, if any.
	highlighted handleKey
}

// Overlay returns the handles, and whatever else the tools draw.
func (c *Controller) Overlay() (o Overlay) {
	if !c.pickable() {
		return o
	}
	e, editing := c.drag.(*editDrag)
	_, pressed := c.drag.(*pendingPress)
	if editing {
		o.highlighted, o.Caption = e.held, Caption{Text: e.caption, At: c.pointer.At, Warning: e.refused}
	} else if c.hovering && (c.drag == nil || pressed) {
		if h := c.handleAt(c.pointer.At); h != nil {
			o.highlighted, o.Caption = h.key, Caption{Text: h.tip, At: h.At}
		}
	}
	for _, h := range c.handles() {
		if h.key == o.highlighted {
			o.Figures = append(o.Figures, h.Highlighted())
		} else if !editing || h.key.kind != gizmoHandle {
			o.Figures = append(o.Figures, h.Figure)
		}
	}
	if editing && e.trace != nil {
		o.Figures = append(o.Figures, e.trace())
	}
	for _, t := range slices.Backward(c.reachable()) {
		t.overlay(c, &o)
	}
	o.Figures = slices.DeleteFunc(o.Figures, func(f overlay.Figure) bool { return len(f.Shapes) == 0 })
	return o
}

// lines returns the guides that the renderer draws, within the scene.
func (c *Controller) lines() []presentation.Line {
	if !c.derived.hasLines {
		var lines guides.Lines
		for _, t := range c.tools {
			t.lines(c, &lines)
		}
		c.derived.lines, c.derived.hasLines = lines, true
	}
	return c.derived.lines
}
