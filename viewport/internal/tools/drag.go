package tools

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world/edit"
)

// slop is how far the pointer may stray in a click.
const slop = 3

// drag is all that happens between a press and its release. It reads the pointer from the controller, and
// gets exactly one of end and cancel.
type drag interface {
	update()
	end()
	cancel()
	// busy reports whether the picture is changing under it.
	busy() bool
}

// pendingPress does not yet know whether it is a click or a drag. Either function may be nil.
type pendingPress struct {
	*Controller
	from      mgl64.Vec2
	click     func()
	beginDrag func(from mgl64.Vec2) drag
}

// clickOrDrag waits to see whether the pointer is released where it is, or moves away.
func (c *Controller) clickOrDrag(click func(), beginDrag func(from mgl64.Vec2) drag) drag {
	return &pendingPress{Controller: c, from: c.pointer.At, click: click, beginDrag: beginDrag}
}

func (p *pendingPress) update() {
	if p.beginDrag != nil && p.pointer.At.Sub(p.from).Len() > slop {
		p.begin()
	}
}

func (p *pendingPress) begin() {
	if p.drag = p.beginDrag(p.from); p.drag != nil {
		p.drag.update()
	}
}

func (p *pendingPress) end() {
	if p.click != nil {
		p.click()
	}
}

func (*pendingPress) cancel()    {}
func (*pendingPress) busy() bool { return false }

// editDrag previews a transaction while it lasts, and commits it as one step.
type editDrag struct {
	*Controller
	// propose returns the whole edit so far, and what to say of it beside the pointer.
	propose  func() (edit.Transaction, string)
	accepted *edit.Transaction
	caption  string
	refused  bool
	// held is the handle being dragged, and trace an optional picture of the drag.
	held  handleKey
	trace func() overlay.Figure
	// tick, if set, is called at each Tick while the pointer rests.
	tick func()
	// then, if set, gives the drag that takes over at the release, or nil to cancel. An unheld one follows the pointer
	// with no button down, and ends at the next press.
	then   func() drag
	unheld bool
	// worthKeeping, if set, is asked before the edit is committed, and applied is told after.
	worthKeeping func() bool
	applied      func()
}

func (e *editDrag) update() {
	transaction, caption := e.propose()
	err := e.host.Preview(transaction)
	if e.caption, e.refused = caption, err != nil; e.refused {
		e.caption = fmt.Sprint("Cannot go there: ", reason(err))
	} else {
		e.accepted = &transaction
	}
}

func (e *editDrag) end() {
	switch {
	case e.accepted == nil || e.worthKeeping != nil && !e.worthKeeping():
		e.cancel()
	case e.then != nil:
		if e.drag = e.then(); e.drag == nil {
			e.cancel()
		} else {
			e.drag.update()
		}
	case e.host.Apply(*e.accepted) && e.applied != nil:
		e.applied()
	}
}

func (e *editDrag) cancel()  { e.host.EndPreview() }
func (*editDrag) busy() bool { return true }

func (c *Controller) editing() bool {
	_, is := c.drag.(*editDrag)
	return is
}

func (c *Controller) unheld() bool {
	e, is := c.drag.(*editDrag)
	return is && e.unheld
}

// reason returns the first cause of a refusal, without the path that leads to it.
func reason(err error) string { return diag.From(err)[0].Message }
