package hud

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/keyboard"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/play/bindings"
	"github.com/atelier/atelier/play/state"
)

// boundTo names what triggers a control, on the device that was used last if it is bound there.
func boundTo(in session.PlayInput, control string) string {
	binding := in.Bindings.Of(control)
	key := cmp.Or(binding.Keys[:]...)
	switch {
	case binding.Button != "" && (in.Gamepad || key == ""):
		return string(binding.Button)
	case binding.Keys == [2]string{"LeftShift", "RightShift"}:
		return "Shift"
	}
	return cmp.Or(keyboard.Cap(fyne.KeyName(key)), "Unbound")
}

// basicControls lists what a new player needs to know.
func basicControls(in session.PlayInput) []session.Gesture {
	walk := "Left stick"
	if !in.Gamepad {
		var keys []string
		for _, direction := range []string{bindings.Forward, bindings.Left, bindings.Back, bindings.Right} {
			keys = append(keys, boundTo(in, direction))
		}
		walk = strings.Join(keys, " ")
	}
	list := []session.Gesture{{Input: walk, Does: "Walk"}}
	for _, action := range state.Actions {
		if action.Hint {
			list = append(list, session.Gesture{Input: boundTo(in, action.Name), Does: action.Title})
		}
	}
	return list
}

// pointerHint says how to give the pointer to the camera, or how to get it back.
func pointerHint(in session.PlayInput, audience Audience) session.Gesture {
	switch {
	case in.Captured && audience == Creator:
		return session.Gesture{Input: "Esc", Does: "Free the pointer"}
	case in.Gamepad:
		return session.Gesture{Input: string(bindings.Start), Does: "Pause"}
	case in.Captured:
		return session.Gesture{Input: "Esc", Does: "Menu"}
	}
	return session.Gesture{Input: "Click", Does: "Look with the mouse"}
}

func hints(controls ...session.Gesture) fyne.CanvasObject {
	line := widgets.Line(12)
	for _, control := range controls {
		line.Add(keyed(control.Input, control.Does))
	}
	return line
}
