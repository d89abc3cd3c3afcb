package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const rowGap = 3

// Part is a piece of a form. It is built once and updated after each change, so that a selection or a drag makes no widgets.
type Part struct {
	View   fyne.CanvasObject
	Update func()
}

// Fixed returns a part that never changes.
func Fixed(view fyne.CanvasObject) Part { return Part{view, func() {}} }

// Then returns the part with more to do at each update.
func (p Part) Then(update func()) Part {
	return Part{p.View, func() {
		p.Update()
		update()
	}}
}

// Wrap returns the part with its view inside another, such as a margin.
func (p Part) Wrap(around func(fyne.CanvasObject) fyne.CanvasObject) Part {
	return Part{around(p.View), p.Update}
}

// Stack sets parts one below another.
func Stack(parts ...Part) Part { return Spaced(rowGap, parts...) }

// Spaced is Stack with another gap.
func Spaced(gap float32, parts ...Part) Part {
	column := widgets.Column(gap)
	for _, part := range parts {
		column.Objects = append(column.Objects, part.View)
	}
	column.Hidden = len(parts) == 0 // Even an empty column would add a gap to its own column.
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

// Titled puts a label before a control.
func Titled(label string, control Part) Part {
	return Part{widgets.Row(label, control.View), control.Update}
}

// Labelled puts a slot's label, with its help as the tooltip, before a control.
func Labelled(s Slot, control Part) Part {
	name := widgets.NewLabel(s.label, theme.Muted)
	name.Tip = s.field.Help
	view := widgets.LabelRow(name, control.View)
	row := Part{view, control.Update}
	if s.subject.marked == nil {
		return row
	}
	return row.Then(func() {
		text, ink := s.label, theme.Muted
		if s.subject.marked(s.names) {
			text, ink = "• "+s.label, theme.Accent
		}
		if text != name.AccessibleName() {
			name.Set(text, ink)
			widgets.Arrange(view)
		}
	})
}

// Button returns a button with an icon of the theme's, or none for "".
func Button(icon, text string, tapped func()) Part {
	if icon == "" {
		return Fixed(widgets.NewButton(nil, text, tapped))
	}
	return Fixed(widgets.NewButton(theme.Icon(icon), text, tapped))
}

// Grid sets parts in rows of equal columns.
func Grid(columns int, parts ...Part) Part {
	return gather(container.NewGridWithColumns(columns), parts)
}

func gather(into *fyne.Container, parts []Part) Part {
	for _, part := range parts {
		into.Objects = append(into.Objects, part.View)
	}
	return Part{into, func() {
		for _, part := range parts {
			part.Update()
		}
	}}
}

// Across gives each part an equal share of the width.
func Across(parts ...Part) Part { return gather(container.New(acrossLayout{}), parts) }

type acrossLayout struct{}

func (acrossLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	pitch := (size.Width + rowGap) / float32(len(objects))
	for i, o := range objects {
		widgets.Put(o, float32(int(float32(i)*pitch)), 0, float32(int(pitch-rowGap)), size.Height)
	}
}

func (acrossLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[0].MinSize().Height)
}
