package state

import (
	"reflect"
	"strings"
)

// Action is a named button. The fields of Input declare them, and everything else reads this list.
type Action struct {
	Name string
	// Press marks an action that acts when it goes down, so that a tap between two ticks must not be lost.
	Press bool
	// Title is what a player reads. Keys, at most two, and Button are the default bindings, in package bindings' names.
	// An action with neither cannot be bound.
	Title  string
	Keys   []string
	Button string
	// Hint marks an action that the HUD teaches when play begins.
	Hint  bool
	field int
}

// Actions lists the buttons of Input, in order.
var Actions = declaredActions()

func declaredActions() (actions []Action) {
	for field := range reflect.TypeFor[Input]().Fields() {
		if field.Type.Kind() == reflect.Bool {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			actions = append(actions, Action{
				Name: name, Press: field.Tag.Get("press") == "true", field: field.Index[0],
				Title: field.Tag.Get("title"), Keys: strings.Fields(field.Tag.Get("keys")), Button: field.Tag.Get("button"), Hint: field.Tag.Get("hint") == "true",
			})
		}
	}
	return actions
}

// Held reports whether the action's button is down in an input.
func (a Action) Held(in *Input) bool { return reflect.ValueOf(in).Elem().Field(a.field).Bool() }

// Set presses or releases the action's button in an input.
func (a Action) Set(in *Input, down bool) { reflect.ValueOf(in).Elem().Field(a.field).SetBool(down) }

// Since returns the buttons that are down now and were not before.
func (in Input) Since(before Input) (pressed Input) {
	for _, action := range Actions {
		action.Set(&pressed, action.Held(&in) && !action.Held(&before))
	}
	return pressed
}
