package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Button is a button of the pointer.
type Button uint8

// The buttons.
const (
	Primary Button = iota + 1
	Secondary
	Middle
)

// Pointer is where the pointer is, in units of the screen, and the modifiers held.
type Pointer struct {
	At          mgl64.Vec2
	Shift, Ctrl bool
}

// Press begins a drag, or what may become one. A second button cancels an edit that is under way, and is otherwise
// ignored. openMenu is called if the press turns out to be a click of the secondary button.
func (c *Controller) Press(button Button, p Pointer, openMenu func()) {
	if c.drag != nil && button != c.button {
		if c.editing() {
			c.Cancel()
		}
		return
	}
	if g := c.drag; c.unheld() {
		c.MoveTo(p)
		c.drag = nil
		g.end()
		return
	}
	c.Cancel()
	c.pointer, c.button, c.hovering = p, button, true
	c.unframed = c.unframed && c.content.Playing
	if c.drag = c.answer(press{button, openMenu}); c.drag != nil {
		c.drag.update()
	}
}

// answer gives a press to the handle under the pointer, if it is of the primary button, or else to the first tool that wants it.
func (c *Controller) answer(p press) drag {
	if c.content.Place == nil && !c.content.Playing {
		return nil
	}
	if p.button == Primary {
		if h := c.handleAt(c.pointer.At); h != nil {
			return c.clickOrDrag(h.click, h.drag)
		}
	}
	for _, t := range c.reachable() {
		if begun := t.press(c, p); begun != nil {
			return begun
		}
	}
	return nil
}

// MoveTo follows the pointer, with or without a button held.
func (c *Controller) MoveTo(p Pointer) {
	moved := p != c.pointer
	c.pointer, c.hovering = p, true
	if moved && c.drag != nil {
		c.drag.update()
	}
}

// Modify follows the modifier keys.
func (c *Controller) Modify(shift, ctrl bool) {
	if c.hovering {
		c.MoveTo(Pointer{At: c.pointer.At, Shift: shift, Ctrl: ctrl})
	}
}

// Leave says that the pointer has left the viewport.
func (c *Controller) Leave() { c.hovering = c.drag != nil }

// Held returns the button whose drag is under way, or 0.
func (c *Controller) Held() Button {
	if c.drag == nil {
		return 0
	}
	return c.button
}

// Release ends the drag that a button began.
func (c *Controller) Release(button Button) {
	if g := c.drag; g != nil && button == c.button && !c.unheld() {
		c.drag = nil
		g.end()
	}
}

// NoneHeld says that no button is down, which abandons a drag whose release never came.
func (c *Controller) NoneHeld() {
	if !c.unheld() {
		c.Cancel()
	}
}

// Cancel abandons the drag, and reports whether there was one.
func (c *Controller) Cancel() bool {
	g := c.drag
	if c.drag = nil; g != nil {
		g.cancel()
	}
	return g != nil
}

// Ticking reports whether Tick has work: a drag that goes on while the pointer rests, or a guide to wait for.
func (c *Controller) Ticking() bool {
	e, is := c.drag.(*editDrag)
	return is && e.tick != nil || c.derived.awaitsLines
}

// Tick lets a brush that is held still dab again, and looks for guides that have become ready.
func (c *Controller) Tick() {
	if c.derived.awaitsLines {
		c.derived.hasLines, c.derived.awaitsLines = false, false
	}
	if e, is := c.drag.(*editDrag); is && e.tick != nil {
		e.tick()
		e.update()
	}
}

// Scroll turns the wheel by some notches.
func (c *Controller) Scroll(notches float64, p Pointer) {
	c.send(scrolled{factor: math.Pow(0.85, mgl64.Clamp(notches, -6, 6)), at: p.At})
}
