package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
)

const rowGap = 3

// Part is a piece of a form. It is built once and updated after each change, so that a selection or a drag makes no widgets.
type Part struct {
	View   fyne.CanvasObject
	Update func()
}

// Fixed returns a part that never changes.
func Fixed(view fyne.CanvasObject) Part { return Part{view, func() {}} }

// Stack sets parts one below another.
func Stack(parts ...Part) Part { return Spaced(rowGap, parts...) }

// Spaced is Stack with another gap.
func Spaced(gap float32, parts ...Part) Part {
	column := widgets.Column(gap)
	for _, part := range parts {
		column.Objects = append(column.Objects, part.View)
	}
	return Part{column, func() {
		moved := false
		for _, part := range parts {
			visible := part.View.Visible()
			part.Update()
			moved = moved || visible != part.View.Visible()
		}
		if moved {
			widgets.Arrange(column)
		}
	}}
}

// When shows a part while a condition holds. The part is built the first time that it does.
func When(holds func() bool, build func() Part) Part {
	holder := container.NewStack()
	holder.Hide()
	var part Part
	return Part{holder, func() {
		shown := holds()
		if shown && part.View == nil {
			part = build()
			holder.Add(part.View)
		}
		if shown {
			part.Update()
		}
		widgets.SetVisible(holder, shown)
	}}
}

// Keyed builds a part again whenever a key changes, and shows nothing for the zero key.
func Keyed[K comparable](key func() K, build func(K) Part) Part {
	holder := container.NewStack()
	var none, built K
	var part Part
	return Part{holder, func() {
		now := key()
		if now != none && now != built {
			built, part = now, build(now)
			holder.Objects = []fyne.CanvasObject{part.View}
			defer widgets.Arrange(holder)
		}
		if now != none {
			part.Update()
		}
		widgets.SetVisible(holder, now != none)
	}}
}

// Beside puts small objects, such as buttons, to the right of a part.
func Beside(part Part, extras ...fyne.CanvasObject) Part {
	return Part{container.NewBorder(nil, nil, nil, widgets.Line(0, extras...), part.View), part.Update}
}

// Labelled puts a slot's label, with its help as the tooltip, before a control.
func Labelled(s Slot, control Part) Part {
	return Part{widgets.HelpRow(s.label, s.field.Help, control.View), control.Update}
}
