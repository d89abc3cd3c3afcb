package viewport

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/keyboard"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/viewport/internal/tools"
)

var buttons = map[desktop.MouseButton]tools.Button{
	desktop.MouseButtonPrimary: tools.Primary, desktop.MouseButtonSecondary: tools.Secondary, desktop.MouseButtonTertiary: tools.Middle,
}

// flyingKeys names the letters as on a US keyboard.
var flyingKeys = map[fyne.KeyName]tools.Keys{
	fyne.KeyW: tools.Ahead, fyne.KeyS: tools.Back, fyne.KeyA: tools.Left, fyne.KeyD: tools.Right,
	fyne.KeyUp: tools.Ahead, fyne.KeyDown: tools.Back, fyne.KeyLeft: tools.Left, fyne.KeyRight: tools.Right,
	fyne.KeyE: tools.Rise, fyne.KeyQ: tools.Sink,
	desktop.KeyShiftLeft: tools.Fast, desktop.KeyShiftRight: tools.Fast,
}

// KeyCaps respells the keys Q W E A S D, where they stand as words of a text, as the user's layout does. They fly
// by where they lie, so on AZERTY "W A S D" becomes "Z Q S D". Call it once a window exists.
func KeyCaps(text string) string { return keyboard.Caps(text) }

// nudges are steps to the right, up and ahead.
var nudges = map[fyne.KeyName][3]int{
	fyne.KeyRight: {1, 0, 0}, fyne.KeyLeft: {-1, 0, 0}, fyne.KeyPageUp: {0, 1, 0}, fyne.KeyPageDown: {0, -1, 0},
	fyne.KeyUp: {0, 0, 1}, fyne.KeyDown: {0, 0, -1},
}

func vector(p fyne.Position) mgl64.Vec2 { return mgl64.Vec2{float64(p.X), float64(p.Y)} }

func position(v mgl64.Vec2) fyne.Position { return fyne.NewPos(float32(v[0]), float32(v[1])) }

func pointer(at fyne.Position, modifiers fyne.KeyModifier) tools.Pointer {
	return tools.Pointer{At: vector(at), Shift: modifiers&fyne.KeyModifierShift != 0, Ctrl: modifiers&fyne.KeyModifierShortcutDefault != 0}
}

// MouseDown implements desktop.Mouseable.
func (v *Viewport) MouseDown(event *desktop.MouseEvent) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(v); c != nil && c.Focused() != v {
		c.Focus(v)
	}
	if v.play.pressedAt = nil; v.running && event.Button == desktop.MouseButtonPrimary {
		v.play.pressedAt = new(event.Position)
	}
	if button, known := buttons[event.Button]; known {
		v.tools.Press(button, pointer(event.Position, event.Modifier), func() { v.host.ShowMenu(event.Position) })
		v.refresh()
	}
}

// MouseUp implements desktop.Mouseable.
func (v *Viewport) MouseUp(event *desktop.MouseEvent) {
	v.tools.Release(buttons[event.Button])
	if v.play.pressedAt != nil {
		v.play.pressedAt = nil
		v.CapturePointer()
	}
	v.refresh()
}

// Dragged implements fyne.Draggable.
func (v *Viewport) Dragged(event *fyne.DragEvent) {
	v.play.followClick(event.Position)
	v.tools.MoveTo(pointer(event.Position, widgets.HeldModifiers()))
	v.refresh()
}

// DragEnd implements fyne.Draggable. It is all that Fyne reports of a button let go outside the widget.
func (v *Viewport) DragEnd() {
	v.tools.Release(v.tools.Held())
	v.refresh()
}

// MouseIn implements desktop.Hoverable.
func (v *Viewport) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable. Fyne reports a drag of the secondary button here, and not to Dragged.
func (v *Viewport) MouseMoved(event *desktop.MouseEvent) {
	if event.Button == 0 {
		v.tools.NoneHeld()
	}
	v.tools.MoveTo(pointer(event.Position, widgets.HeldModifiers()))
	v.refresh()
}

// MouseOut implements desktop.Hoverable.
func (v *Viewport) MouseOut() {
	v.tools.Leave()
	v.refresh()
}

// Scrolled implements fyne.Scrollable.
func (v *Viewport) Scrolled(event *fyne.ScrollEvent) {
	// With Shift held, Fyne turns the wheel sideways.
	distance, modifiers := event.Scrolled.DY, widgets.HeldModifiers()
	if distance == 0 && modifiers&fyne.KeyModifierShift != 0 {
		distance = event.Scrolled.DX
	}
	v.tools.Scroll(float64(distance)/notch(), pointer(event.Position, modifiers))
	v.refresh()
}

// FocusGained implements fyne.Focusable.
func (v *Viewport) FocusGained() {
	if v.play.wanted {
		v.CapturePointer()
	}
}

// FocusLost implements fyne.Focusable. No more releases will arrive, so it releases every key and the pointer,
// and cancels the drag.
func (v *Viewport) FocusLost() {
	clear(v.held)
	clear(v.consumed)
	v.tools.HoldKeys(0)
	v.tools.Cancel()
	v.releasePointer()
	v.refresh()
}

// KeyDown implements desktop.Keyable.
func (v *Viewport) KeyDown(event *fyne.KeyEvent) {
	v.hold(keyboard.Position(event), true)
	if v.playing && v.OnPlayKey != nil {
		v.OnPlayKey()
	}
}

// KeyUp implements desktop.Keyable.
func (v *Viewport) KeyUp(event *fyne.KeyEvent) { v.hold(keyboard.Position(event), false) }

func (v *Viewport) hold(key fyne.KeyName, down bool) {
	modifiers := widgets.HeldModifiers()
	// Ctrl+S saves, and does not step back.
	v.held[key] = down && modifiers&^fyne.KeyModifierShift == 0
	delete(v.consumed, key)
	var keys tools.Keys
	for name, meaning := range flyingKeys {
		if v.held[name] {
			keys |= meaning
		}
	}
	v.tools.HoldKeys(keys)
	p := pointer(fyne.Position{}, modifiers)
	v.tools.Modify(p.Shift, p.Ctrl)
	v.refresh()
}

// TypedRune implements fyne.Focusable.
func (*Viewport) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (v *Viewport) TypedKey(event *fyne.KeyEvent) {
	defer v.refresh()
	if event.Name == fyne.KeyEscape {
		v.releasePointer()
	}
	steps, nudging := nudges[event.Name]
	switch key := keyboard.Position(event); {
	case v.consumed[key], v.playing && len(v.play.bindings.OnKey(string(key))) > 0, flyingKeys[key] != 0 && v.tools.Held() != 0:
		v.consumed[key] = true
	case event.Name == fyne.KeyEscape && v.tools.Escape():
	case v.playing:
		v.host.TypedKey(event)
	case v.tools.Held() != 0:
		// Shortcuts are ignored during a drag, since they could change its tool or selection.
	case (event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter) && v.tools.Confirm():
	case nudging:
		v.tools.Nudge(steps[0], steps[1], steps[2])
	case (event.Name == fyne.KeyDelete || event.Name == fyne.KeyBackspace) && v.tools.Delete():
	default:
		v.host.TypedKey(event)
	}
}

// notch returns the distance that Fyne reports for one notch of a wheel.
func notch() float64 {
	if runtime.GOOS == "darwin" {
		return 10
	}
	return 25
}
