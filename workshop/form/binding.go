package form

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world/surface"
)

// Binding joins a control to the value that it edits.
type Binding[V any] struct {
	// Get returns the value. Of several that differ, it returns one of them and mixed.
	Get func() (value V, mixed bool)
	// Preview gets each value during a gesture, which ends in one Commit or one Cancel.
	Preview, Commit func(V)
	// Amend, which may be nil, is Commit for a value that completes the last one. It joins the two into one edit if
	// no other has come between them.
	Amend  func(V)
	Cancel func()
	// Refuse tells the user why typed text was not taken.
	Refuse func(error)
}

// mixable is a control that can show that several values differ.
type mixable[V any] interface {
	fyne.CanvasObject
	SetValue(V)
	SetMixed(V)
}

func showing[V any](control mixable[V], b Binding[V]) Part {
	return Part{control, func() {
		if value, mixed := b.Get(); mixed {
			control.SetMixed(value)
		} else {
			control.SetValue(value)
		}
	}}
}

// Number binds a number field, whose range and unit the caller has set.
func Number(field *controls.Number, b Binding[float64]) Part {
	field.OnLive, field.OnCommit, field.OnCancel, field.OnRefuse = b.Preview, b.Commit, b.Cancel, b.Refuse
	return showing(field, b)
}

// Color returns a swatch for an sRGB colour.
func Color(b Binding[[3]uint8]) Part {
	swatch := controls.NewColor([3]uint8{})
	swatch.OnLive, swatch.OnCommit, swatch.OnCancel = b.Preview, b.Commit, b.Cancel
	return showing(swatch, b)
}

// Value binds a field for a recipe's number or triple.
func Value(field *controls.Value, b Binding[surface.Value]) Part {
	field.OnAmend = b.Amend
	field.OnLive, field.OnCommit, field.OnCancel, field.OnRefuse = b.Preview, b.Commit, b.Cancel, b.Refuse
	return Part{field, func() {
		value, _ := b.Get()
		field.SetValue(value)
	}}
}

// Resettable puts a button beside a part that brings back a default. It is enabled while overridden holds.
func Resettable(part Part, tip string, overridden func() bool, reset func()) Part {
	button := widgets.NewToolButton(theme.Icon("undo"), tip, reset).With(widgets.Quiet)
	return Beside(part, button).Then(func() { button.SetEnabled(overridden()) })
}
