// Package gamepad reads the gamepads that GLFW has a mapping for.
package gamepad

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atelier/atelier/play/bindings"
)

// Device is a source of gamepad input. It belongs to Fyne's goroutine.
type Device interface {
	// Read returns the state of the gamepad in use, which is at rest if there is none.
	Read() bindings.Pad
}

// System is the machine's gamepads. It looks at every port each time, so they can be plugged in and out at will.
type System struct{}

// Read returns the first gamepad that is being worked. It needs a window to exist.
func (System) Read() bindings.Pad {
	if _, hasGLFW := fyne.CurrentApp().Driver().(desktop.Driver); !hasGLFW {
		return bindings.Pad{}
	}
	for port := glfw.Joystick1; port <= glfw.JoystickLast; port++ {
		if raw := port.GetGamepadState(); raw != nil {
			if pad := convert(raw); !pad.Idle() {
				return pad
			}
		}
	}
	return bindings.Pad{}
}

// convert relies on bindings.Buttons being in GLFW's order. A trigger runs from −1 to 1.
func convert(raw *glfw.GamepadState) bindings.Pad {
	const pulled = 0.1
	stick := func(x, y glfw.GamepadAxis) bindings.Stick {
		return bindings.Stick{float64(raw.Axes[x]), float64(raw.Axes[y])}
	}
	pad := bindings.Pad{Left: stick(glfw.AxisLeftX, glfw.AxisLeftY), Right: stick(glfw.AxisRightX, glfw.AxisRightY)}
	for i, action := range raw.Buttons {
		if action == glfw.Press {
			pad.Down = append(pad.Down, bindings.Buttons[i])
		}
	}
	for i, trigger := range []glfw.GamepadAxis{glfw.AxisLeftTrigger, glfw.AxisRightTrigger} {
		if raw.Axes[trigger] > pulled {
			pad.Down = append(pad.Down, bindings.Buttons[len(raw.Buttons)+i])
		}
	}
	return pad
}

// Poller finds the presses among a device's states.
type Poller struct {
	Device Device

	down, consumed []bindings.Button
}

// Poll reads the device and offers each new press to take. A button that is taken is left out of the result until
// it is released, so that the press which closes a menu does not also jump.
func (p *Poller) Poll(take func(bindings.Button) bool) bindings.Pad {
	pad, before := p.Device.Read(), p.down
	p.down = pad.Down
	p.consumed = slices.DeleteFunc(p.consumed, func(b bindings.Button) bool { return !slices.Contains(pad.Down, b) })
	for _, button := range pad.Down {
		if !slices.Contains(before, button) && take(button) {
			p.consumed = append(p.consumed, button)
		}
	}
	pad.Down = slices.DeleteFunc(slices.Clone(pad.Down), func(b bindings.Button) bool { return slices.Contains(p.consumed, b) })
	return pad
}
