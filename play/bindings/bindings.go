// Package bindings says which keys and gamepad buttons do what in play, and keeps the user's choices.
// It knows no toolkit: a key is named as Fyne names the key that lies in its place on a US keyboard.
package bindings

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/play/state"
)

// The names of the controls that move the traveler. Every other control has the name of its action.
const (
	Forward = "forward"
	Back    = "back"
	Left    = "left"
	Right   = "right"
)

// Binding is what triggers a control. An empty key or button is unbound.
type Binding struct {
	Keys   [2]string `json:"keys"`
	Button Button    `json:"button"`
}

// Control is something that a player can bind.
type Control struct {
	Name, Title string
	Default     Binding
}

// Controls lists the four directions, and then each action that declares a key or a button.
var Controls = append([]Control{
	{Forward, "Forward", Binding{Keys: [2]string{"W", "Up"}}},
	{Back, "Back", Binding{Keys: [2]string{"S", "Down"}}},
	{Left, "Left", Binding{Keys: [2]string{"A", "Left"}}},
	{Right, "Right", Binding{Keys: [2]string{"D", "Right"}}},
}, actionControls()...)

func actionControls() (controls []Control) {
	for _, action := range state.Actions {
		binding := Binding{Button: Button(action.Button)}
		if copy(binding.Keys[:], action.Keys); binding != (Binding{}) {
			controls = append(controls, Control{action.Name, action.Title, binding})
		}
	}
	return controls
}

// The range of Settings.Sensitivity.
const (
	MinSensitivity = 0.125
	MaxSensitivity = 8.0
)

// Settings is a user's choices. Its copies share nothing that is ever changed.
type Settings struct {
	// Changed holds the bindings that differ from the defaults, by the name of their control.
	Changed map[string]Binding `json:"bindings"`
	// Sensitivity multiplies how far the mouse and the right stick turn the camera.
	Sensitivity float64 `json:"sensitivity"`
	InvertY     bool    `json:"invertY"`
}

// Default returns the settings of a user who has changed nothing.
func Default() Settings { return Settings{Sensitivity: 1} }

func defaultBinding(control string) Binding {
	if at := slices.IndexFunc(Controls, func(c Control) bool { return c.Name == control }); at >= 0 {
		return Controls[at].Default
	}
	return Binding{}
}

// Of returns a control's binding.
func (s Settings) Of(control string) Binding {
	if binding, changed := s.Changed[control]; changed {
		return binding
	}
	return defaultBinding(control)
}

// With returns the settings with one control bound anew.
func (s Settings) With(control string, binding Binding) Settings {
	changed := map[string]Binding{}
	maps.Copy(changed, s.Changed)
	if changed[control] = binding; binding == defaultBinding(control) {
		delete(changed, control)
	}
	s.Changed = changed
	return s
}

// OnKey returns the controls that a key triggers. More than one is a conflict.
func (s Settings) OnKey(key string) []Control {
	return s.matching(func(b Binding) bool { return key != "" && slices.Contains(b.Keys[:], key) })
}

// OnButton is OnKey for a gamepad's button.
func (s Settings) OnButton(button Button) []Control {
	return s.matching(func(b Binding) bool { return button != "" && b.Button == button })
}

func (s Settings) matching(test func(Binding) bool) (found []Control) {
	for _, control := range Controls {
		if test(s.Of(control.Name)) {
			found = append(found, control)
		}
	}
	return found
}

// Reserved reports whether the window needs a key for its own commands, so that it cannot be bound.
func Reserved(key string) bool {
	functionKey := len(key) > 1 && key[0] == 'F'
	return functionKey || slices.Contains([]string{
		"Escape", "Tab", "Return", "KP_Enter", "BackSpace", "LeftControl", "RightControl", "LeftAlt", "RightAlt", "LeftSuper", "RightSuper",
	}, key)
}

// Resolve returns the actions that the held keys and a gamepad trigger, and how far they ask to move to the right
// and ahead, each from −1 to 1. The input's Move is left to the caller, who knows the camera.
func (s Settings) Resolve(keyDown func(key string) bool, pad Pad) (input state.Input, right, ahead float64) {
	held := func(control string) bool {
		b := s.Of(control)
		return slices.Contains(pad.Down, b.Button) || slices.ContainsFunc(b.Keys[:], func(key string) bool { return key != "" && keyDown(key) })
	}
	axis := func(stick float64, positive, negative string) float64 {
		if held(positive) {
			stick++
		}
		if held(negative) {
			stick--
		}
		return min(max(stick, -1), 1)
	}
	for _, action := range state.Actions {
		action.Set(&input, held(action.Name))
	}
	stick := pad.Left.Tilt()
	return input, axis(stick[0], Right, Left), axis(-stick[1], Forward, Back)
}

// Look applies the sensitivity and the inversion to a turn to the right and downwards.
func (s Settings) Look(right, down float64) (float64, float64) {
	if s.InvertY {
		down = -down
	}
	return right * s.Sensitivity, down * s.Sensitivity
}
