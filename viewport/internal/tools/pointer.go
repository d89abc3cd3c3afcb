package tools

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world/edit"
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

// slop is how far the pointer may stray in a click.
const slop = 3

// gesture is all that happens between a press and its release. It reads the pointer from the controller.
type gesture interface {
	update()
	end()
	cancel()
	// busy reports whether the picture is changing under it.
	busy() bool
}

// press is a gesture that does not yet know whether it is a click or a drag. Either function may be nil.
type press struct {
	*Controller
	from  mgl64.Vec2
	click func()
	drag  func(from mgl64.Vec2) gesture
}

func (p *press) update() {
	if p.drag != nil && p.pointer.At.Sub(p.from).Len() > slop {
		p.begin()
	}
}

func (p *press) begin() {
	if p.gesture = p.drag(p.from); p.gesture != nil {
		p.gesture.update()
	}
}

func (p *press) end() {
	if p.click != nil {
		p.click()
	}
}

func (*press) cancel()    {}
func (*press) busy() bool { return false }

// editing is a gesture that previews a transaction while it lasts, and commits it as one step.
type editing struct {
	*Controller
	// propose returns the whole edit so far, and what to say of it beside the pointer.
	propose  func() (edit.Transaction, string)
	accepted *edit.Transaction
	says     string
	refused  bool
	// held is the handle in the hand, and trace an optional picture of the drag.
	held  handleKey
	trace func() figure
	// again, if set, is done at each Tick while the pointer rests.
	again func()
}

func (e *editing) update() {
	transaction, says := e.propose()
	err := e.host.Preview(transaction)
	if e.says, e.refused = says, err != nil; e.refused {
		e.says = fmt.Sprint("Cannot go there: ", reason(err))
	} else {
		e.accepted = &transaction
	}
}

func (e *editing) end() {
	if e.accepted == nil {
		e.cancel()
	} else {
		e.host.Apply(*e.accepted)
	}
}

func (e *editing) cancel()  { e.host.EndPreview() }
func (*editing) busy() bool { return true }

func (c *Controller) editing() bool {
	_, is := c.gesture.(*editing)
	return is
}

// Press begins a gesture. A second button cancels an edit that is under way, and is otherwise ignored.
// menu is called if the press turns out to be a click of the secondary button.
func (c *Controller) Press(button Button, p Pointer, menu func()) {
	if c.gesture != nil && button != c.button {
		if c.editing() {
			c.Cancel()
		}
		return
	}
	c.Cancel()
	c.pointer, c.button, c.hovering = p, button, true
	c.unframed = c.unframed && c.content.Playing
	switch {
	case c.content.Playing:
		c.gesture = &press{Controller: c, from: p.At, drag: c.lookAround}
	case c.content.Place == nil:
	case button == Primary:
		c.pressPrimary()
	case button == Secondary:
		c.gesture = &press{Controller: c, from: p.At, drag: c.navigate, click: func() { c.selectForMenu(); menu() }}
	default:
		c.gesture = &press{Controller: c, from: p.At, drag: c.navigate}
	}
}

func (c *Controller) pressPrimary() {
	switch h := c.handleAt(c.pointer.At); {
	case h != nil:
		c.gesture = &press{Controller: c, from: c.pointer.At, click: h.click, drag: h.drag}
	case c.settings.Tool == Paint:
		if stroke := c.beginStroke(); stroke != nil {
			c.gesture = stroke
			stroke.update()
		}
	default:
		c.gesture = &press{Controller: c, from: c.pointer.At, click: c.clickScene, drag: c.beginMarquee}
	}
}

// MoveTo follows the pointer, with or without a button held.
func (c *Controller) MoveTo(p Pointer) {
	moved := p != c.pointer
	c.pointer, c.hovering = p, true
	if moved && c.gesture != nil {
		c.gesture.update()
	}
}

// Modify follows the modifier keys.
func (c *Controller) Modify(shift, ctrl bool) {
	if c.hovering {
		c.MoveTo(Pointer{At: c.pointer.At, Shift: shift, Ctrl: ctrl})
	}
}

// Leave says that the pointer has left the viewport.
func (c *Controller) Leave() { c.hovering = c.gesture != nil }

// Held returns the button whose gesture is under way, or 0.
func (c *Controller) Held() Button {
	if c.gesture == nil {
		return 0
	}
	return c.button
}

// Release ends the gesture that a button began.
func (c *Controller) Release(button Button) {
	if g := c.gesture; g != nil && button == c.button {
		c.gesture = nil
		g.end()
	}
}

// Cancel abandons the gesture, and reports whether there was one.
func (c *Controller) Cancel() bool {
	g := c.gesture
	if c.gesture = nil; g != nil {
		g.cancel()
	}
	return g != nil
}

// Ticking reports whether the gesture goes on working while the pointer rests, at each Tick.
func (c *Controller) Ticking() bool {
	e, is := c.gesture.(*editing)
	return is && e.again != nil
}

// Tick lets a brush that is held still dab again.
func (c *Controller) Tick() {
	if e, is := c.gesture.(*editing); is && e.again != nil {
		e.again()
		e.update()
	}
}

// Marquee returns the rectangle being dragged out, if there is one.
func (c *Controller) Marquee() (pick.Rectangle, bool) {
	if m, is := c.gesture.(*marquee); is {
		return pick.Between(m.from, c.pointer.At), true
	}
	return pick.Rectangle{}, false
}
