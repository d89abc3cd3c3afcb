package bindings

import "math"

// Button is a gamepad's button or trigger, named as on an Xbox controller.
type Button string

// The buttons that work the cards of a pause or a recovery. Start cannot be bound.
const (
	Start   Button = "Start"
	Confirm Button = "A"
)

// Buttons lists every button, and the two triggers last.
var Buttons = []Button{
	Confirm, "B", "X", "Y", "LB", "RB", "Back", Start, "Guide", "L3", "R3", "D-pad up", "D-pad right", "D-pad down", "D-pad left", "LT", "RT",
}

// Pad is the state of a gamepad. The zero Pad is one at rest, or none.
type Pad struct {
	Left, Right Stick
	Down        []Button
}

// Idle reports whether nobody is working the pad.
func (p Pad) Idle() bool {
	return len(p.Down) == 0 && p.Left.Tilt() == Stick{} && p.Right.Tilt() == Stick{}
}

// Stick is a stick's position to the right and downwards, each from −1 to 1.
type Stick [2]float64

// Tilt removes the dead zone, in which a worn stick rests. The result grows from 0 at its edge to a length of 1.
func (s Stick) Tilt() Stick {
	const deadZone, full = 0.2, 0.95
	length := math.Hypot(s[0], s[1])
	if !(length > deadZone) {
		return Stick{}
	}
	scale := min((length-deadZone)/(full-deadZone), 1) / length
	return Stick{s[0] * scale, s[1] * scale}
}
