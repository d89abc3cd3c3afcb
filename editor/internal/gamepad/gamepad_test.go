package gamepad

import (
	"fmt"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestButtonsAndAxesKeepTheirMeaning(t *testing.T) {
	for button, name := range map[glfw.GamepadButton]string{
		glfw.ButtonA: "A", glfw.ButtonX: "X", glfw.ButtonRightBumper: "RB", glfw.ButtonStart: "Start", glfw.ButtonLeftThumb: "L3",
		glfw.ButtonDpadUp: "D-pad up", glfw.ButtonDpadLeft: "D-pad left",
	} {
		raw := glfw.GamepadState{Axes: [6]float32{
			glfw.AxisLeftX: 0.5, glfw.AxisLeftY: -1, glfw.AxisRightX: 0.25, glfw.AxisRightY: 1, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 1,
		}}
		raw.Buttons[button] = glfw.Press
		if got, want := fmt.Sprint(convert(&raw)), "{[0.5 -1] [0.25 1] ["+name+" RT]}"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
