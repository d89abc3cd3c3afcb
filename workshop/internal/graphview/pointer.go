package graphview

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
)

const (
	// slack is how far a press may wander and still be a click.
	slack       = 3
	doubleClick = 400 * time.Millisecond
	// wheelNotch is what Fyne reports for one notch of a wheel.
	wheelNotch = 25
)

// pointer is what the view knows of the mouse.
type pointer struct {
	at     fyne.Position
	inside bool
	press  *press
	wheel  float32
	// lastClick is remembered because Fyne's own double tap would delay every single one.
	lastClick   time.Time
	lastClickAt fyne.Position
}

// press lasts while a button is down.
type press struct {
	at       fyne.Position
	on       target
	button   desktop.MouseButton
	modifier fyne.KeyModifier
	dragging bool
}

func (p *press) extends() bool {
	return p.modifier&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0
}

// MouseDown begins a click or a drag. A second button cancels the first one's drag.
func (v *View) MouseDown(event *desktop.MouseEvent) {
	if v.Cancel() {
		return
	}
	if on := widgets.CanvasOf(v); on != nil {
		on.Focus(v)
	}
	v.closeEditor()
	v.fitPending, v.pointer.at = false, event.Position
	v.pointer.press = &press{at: event.Position, on: v.targetAt(v.camera.toGraph(event.Position)), button: event.Button, modifier: event.Modifier}
}

// MouseUp ends a click or a drag.
func (v *View) MouseUp(*desktop.MouseEvent) { v.release() }

// Dragged moves with the left or middle button down.
func (v *View) Dragged(event *fyne.DragEvent) { v.moveTo(event.Position) }

// DragEnd also arrives when the button is released outside, which MouseUp does not.
func (v *View) DragEnd() { v.release() }

// MouseIn implements desktop.Hoverable.
func (v *View) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved hovers, or drags with the right button, for which Fyne never calls Dragged.
func (v *View) MouseMoved(event *desktop.MouseEvent) {
	v.pointer.inside = true
	if event.Button == 0 && v.pointer.press != nil {
		v.Cancel() // The button was released somewhere else.
		v.pointer.press = nil
	}
	v.moveTo(event.Position)
}

// MouseOut implements desktop.Hoverable.
func (v *View) MouseOut() {
	v.pointer.inside = false
	if v.gesture == nil {
		v.hover(target{})
	}
}

func (v *View) moveTo(at fyne.Position) {
	from := v.pointer.at
	v.pointer.at = at
	p := v.pointer.press
	if p == nil {
		v.hover(v.targetAt(v.camera.toGraph(at)))
		return
	}
	if !p.dragging && pointOf(at).Distance(pointOf(p.at)) > slack {
		p.dragging, from = true, p.at
		v.gesture = v.gestureFor(p)
	}
	if v.gesture != nil {
		v.gesture.move(v.camera.toGraph(at), fyne.NewDelta(at.X-from.X, at.Y-from.Y))
	}
}

func (v *View) hover(t target) {
	before := v.marks.hover
	if t == before {
		return
	}
	v.marks.hover = t
	v.hooks.Hint(v.hint(t))
	if lights := func(t target) bool {
		return t.kind == onInput || t.kind == onResult || t.kind == onWire || t.kind == onBranch || t.kind == onCard && labelled(v.camera.zoom)
	}; lights(t) || lights(before) {
		v.Sync()
	}
}

func (v *View) release() {
	p, ended := v.pointer.press, v.gesture
	v.pointer.press, v.gesture = nil, nil
	switch {
	case ended != nil:
		ended.end()
		v.clearMarks()
	case p == nil || p.dragging:
	case p.button == desktop.MouseButtonSecondary:
		v.rightClick(p)
	case p.button == desktop.MouseButtonPrimary:
		v.click(p)
	}
}

// Cancel abandons the drag in progress, and reports whether there was one.
func (v *View) Cancel() bool {
	cancelled := v.gesture
	if cancelled == nil {
		return false
	}
	v.gesture = nil
	cancelled.cancel()
	v.clearMarks()
	return true
}

// Busy reports whether a drag is in progress.
func (v *View) Busy() bool { return v.gesture != nil }

func (v *View) clearMarks() {
	v.marks, v.marquee.Hidden = marks{}, true
	v.hooks.Hint("")
	v.Sync()
}

func (v *View) click(p *press) {
	double := time.Since(v.pointer.lastClick) < doubleClick && pointOf(p.at).Distance(pointOf(v.pointer.lastClickAt)) <= slack
	v.pointer.lastClick, v.pointer.lastClickAt = time.Now(), p.at
	switch {
	case p.on.kind == onMinimap:
		v.steer()
	case p.on.kind == onWire && double:
		v.state.Create(func(g *draft.Graph) ([]string, error) {
			return []string{g.AddReroute(p.on.wire.To, p.on.next, v.camera.toGraph(p.at))}, nil
		})
	case p.on.kind == onWire && p.modifier&fyne.KeyModifierAlt != 0:
		v.state.Disconnect(p.on.wire.To)
	case p.on.item == "" && double:
		v.hooks.Search(v.camera.toGraph(p.at), draft.Loose{})
	case p.on.item == "" && !p.extends():
		v.state.Select()
	case p.on.item == "":
	case p.extends():
		v.state.Toggle(p.on.item)
	default:
		v.state.Select(p.on.item)
		if p.on.kind == onField {
			v.openField(p.on)
		} else if double {
			v.hooks.Open()
		}
	}
}

func (v *View) rightClick(p *press) {
	at := v.camera.toGraph(p.at)
	if p.on.item == "" {
		v.hooks.Search(at, draft.Loose{})
		return
	}
	if !v.state.Selected(p.on.item) {
		v.state.Select(p.on.item)
	}
	v.hooks.Menu(at)
}

// openField lays a real control over a card's drawing of a value.
func (v *View) openField(t target) {
	c := v.cards[t.item]
	area := c.field(t.row).Moved(c.at)
	if kind := c.wanted.rows[t.row].kind; kind == choiceRow || kind == stopsRow || kind == curveRow || kind == pathRow {
		v.hooks.Setting(c.id, c.shape.Settings[t.row-len(c.shape.Ports)], geom.Point{area.Min[0], area.Max[1]})
		return
	}
	field := v.hooks.Field(v.socket(t))
	size := field.Control.MinSize().Max(fyne.NewSize(float32(area.Size()[0]*v.camera.zoom), 0))
	corner := v.camera.toWidget(area.Centre()).SubtractXY(size.Width/2, size.Height/2)
	v.editor.Objects, v.editor.Hidden = []fyne.CanvasObject{field.Control}, false
	widgets.Put(v.editor, max(min(corner.X, v.Size().Width-size.Width), 0), corner.Y, size.Width, size.Height)
	v.editor.Refresh()
	widgets.Adopt()
	field.Open()
}

// closeEditor takes away the control that lies over a card, if there is one.
func (v *View) closeEditor() {
	if v.editor.Hidden {
		return
	}
	v.editor.Hidden = true
	if on := widgets.CanvasOf(v); on != nil {
		on.Focus(v) // commits what was typed
		on.Refresh(v.marquee)
	}
	v.editor.Objects = nil
}

// Scrolled zooms about the pointer, or pans with a sideways scroll.
func (v *View) Scrolled(event *fyne.ScrollEvent) {
	if event.Scrolled.DX != 0 {
		v.Pan(event.Scrolled)
		return
	}
	v.pointer.wheel += event.Scrolled.DY / wheelNotch
	if steps := int(v.pointer.wheel); steps != 0 {
		v.pointer.wheel = 0
		v.zoomAbout(event.Position, min(max(steps, -1), 1))
	}
}

// Cursor shows what a drag would do.
func (v *View) Cursor() desktop.Cursor {
	switch t := v.marks.hover; {
	case t.kind == onInput || t.kind == onResult || t.kind == onBranch || t.kind == onGrip:
		return desktop.CrosshairCursor
	case t.kind == onField && v.cards[t.item] != nil && v.cards[t.item].wanted.rows[t.row].kind == numberRow:
		return desktop.HResizeCursor
	case t.kind == onField:
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// FocusGained takes away a control that has handed the focus back.
func (v *View) FocusGained() { v.closeEditor() }

// FocusLost abandons a drag, since its end may never arrive.
func (v *View) FocusLost() { v.Cancel() }

// AcceptsTab keeps Tab for going into and out of groups.
func (v *View) AcceptsTab() bool { return true }

// TypedRune implements fyne.Focusable.
func (v *View) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (v *View) TypedKey(event *fyne.KeyEvent) { v.hooks.Key(event) }

// TypedShortcut implements fyne.Shortcutable.
func (v *View) TypedShortcut(shortcut fyne.Shortcut) { v.hooks.Shortcut(shortcut) }
