package viewport

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atelier/atelier/play/bindings"
	"github.com/atelier/atelier/viewport/internal/tools"
)

// How fast the play camera turns at a sensitivity of 1.
const (
	degreesPerPixel       = 0.15
	stickDegreesPerSecond = 180
)

// playInput is the state of the player's devices, besides the held keys.
type playInput struct {
	bindings bindings.Settings
	pad      bindings.Pad
	steered  Input
	// release ends the capture of the pointer, and is nil while there is none. wanted asks for one when the focus comes.
	release func()
	wanted  bool
	// pressedAt is where the primary button went down, until it turns out to be a drag.
	pressedAt *fyne.Position
}

// SetBindings changes the keys and buttons of play, and how its camera turns.
func (v *Viewport) SetBindings(settings bindings.Settings) {
	v.play.bindings, v.tools.Turn = settings, settings.Look
	v.refresh()
}

// SetGamepad says what a gamepad has held for the time since the last call. Call it at the screen's rate during play.
func (v *Viewport) SetGamepad(pad bindings.Pad, elapsed time.Duration) {
	wasIdle := v.play.pad.Idle()
	if v.play.pad = pad; !v.playing || wasIdle && pad.Idle() {
		return
	}
	if tilt := pad.Right.Tilt(); tilt != (bindings.Stick{}) {
		// The square of the tilt leaves room for fine aim.
		degrees := stickDegreesPerSecond * math.Hypot(tilt[0], tilt[1]) * elapsed.Seconds()
		v.tools.Look(tilt[0]*degrees, tilt[1]*degrees)
	}
	v.refresh()
}

// steer tells the host of any change in what the player holds.
func (v *Viewport) steer() {
	var input Input
	if v.playing {
		var right, ahead float64
		input, right, ahead = v.play.bindings.Resolve(func(key string) bool { return v.held[fyne.KeyName(key)] }, v.play.pad)
		input.Move = v.tools.Walk(right, ahead)
	}
	if input = input.Clean(); input != v.play.steered {
		v.play.steered = input
		v.host.Steer(input)
	}
}

// CapturePointer hides the pointer and lets the mouse turn the camera, as a click on the picture does. It works while
// the simulation runs, and waits for the focus. Escape, a pause or a loss of focus gives the pointer back.
func (v *Viewport) CapturePointer() {
	if v.play.wanted = v.running && v.play.release == nil; !v.play.wanted || !v.hasKeyboard() {
		return
	}
	window := nativeWindow(v)
	if window == nil || window.GetAttrib(glfw.Focused) == glfw.False {
		return
	}
	v.play.wanted, v.play.release = false, capturePointer(window, captureListener{
		moved: func(right, down float64) {
			// A menu takes the keyboard without saying so.
			if !v.hasKeyboard() {
				v.FocusLost()
				return
			}
			v.tools.Look(right*degreesPerPixel, down*degreesPerPixel)
			v.refresh()
		},
		scrolled: func(notches float64) {
			v.tools.Scroll(notches, tools.Pointer{})
			v.refresh()
		},
	})
	v.captureChanged()
}

func (v *Viewport) hasKeyboard() bool {
	c := fyne.CurrentApp().Driver().CanvasForObject(v)
	return c != nil && c.Focused() == v
}

func (v *Viewport) releasePointer() {
	release := v.play.release
	if v.play.release, v.play.wanted = nil, false; release != nil {
		// A window that is closing has taken the capture with it.
		if nativeWindow(v) != nil {
			release()
		}
		v.captureChanged()
	}
}

func (v *Viewport) captureChanged() {
	if v.OnCapture != nil {
		v.OnCapture(v.play.release != nil)
	}
}

// followClick forgets a press that has moved too far to be a click.
func (p *playInput) followClick(at fyne.Position) {
	const slop = 4
	if p.pressedAt != nil && vector(at).Sub(vector(*p.pressedAt)).Len() > slop {
		p.pressedAt = nil
	}
}
