package controls

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

const strengthWidth = 56

// ValueStyle says how a recipe's value is edited.
type ValueStyle struct {
	Min, Max float64
	// Slider draws a number's range as a fill.
	Slider bool
	// Usual is a number's Number.Usual.
	Usual [2]float64
	// Color edits a triple as an sRGB colour, with a strength where the range goes past 1.
	Color bool
}

// Value edits a recipe's number or triple. Its type is that of the value it was made with.
type Value struct {
	widget.BaseWidget
	OnLive, OnCommit func(surface.Value)
	// OnAmend, unless it is nil, stands in for OnCommit when a triple's components are typed one after another, each once.
	OnAmend  func(surface.Value)
	OnCancel func()
	// OnRefuse hears why typed text was refused.
	OnRefuse func(error)

	style   ValueStyle
	value   surface.Value
	numbers []*Number
	// typed lists the components that the latest commits were typed into.
	typed []*Number
	// color and strength are nil unless the value is edited as a colour.
	color    *Color
	strength *Number
}

// NewValue returns a field that shows a value.
func NewValue(value surface.Value, style ValueStyle) *Value {
	v := &Value{style: style}
	v.ExtendBaseWidget(v)
	switch {
	case value.Type != surface.Vec3:
		v.numbers = []*Number{v.newNumber("", style.Min, style.Max, surface.Number)}
		v.numbers[0].Slider, v.numbers[0].Usual = style.Slider, style.Usual
	case style.Color:
		v.addColor()
	default:
		for axis := range 3 {
			v.numbers = append(v.numbers, v.newNumber("", style.Min, style.Max, func(x float64) surface.Value {
				changed := v.value
				changed.XYZ[axis] = x
				return changed
			}))
		}
	}
	v.SetValue(value)
	return v
}

func (v *Value) newNumber(label string, low, high float64, valueOf func(float64) surface.Value) *Number {
	n := NewNumber(label, 0)
	n.Min, n.Max, n.Proportional = low, high, true
	scrubbed := false
	n.OnLive = func(x float64) {
		scrubbed = true
		report(v.OnLive, valueOf(x))
	}
	n.OnCommit = func(x float64) {
		if scrubbed {
			v.commit(valueOf(x))
		} else {
			v.commitTyped(n, valueOf(x))
		}
		scrubbed = false
	}
	n.OnCancel = func() {
		scrubbed = false
		notify(v.OnCancel)
	}
	n.OnRefuse = func(err error) { report(v.OnRefuse, err) }
	return n
}

func (v *Value) addColor() {
	linear := func(srgb [3]uint8, strength float64) surface.Value {
		value := surface.Value{Type: surface.Vec3, XYZ: shades.Linear(srgb, strength)}
		for i, x := range value.XYZ {
			value.XYZ[i] = min(max(x, v.style.Min), v.style.Max)
		}
		return value
	}
	v.color = NewColor([3]uint8{})
	v.strength = v.newNumber("×", 1, max(v.style.Max, 1), func(x float64) surface.Value { return linear(v.color.Value(), x) })
	v.color.OnLive = func(srgb [3]uint8) { report(v.OnLive, linear(srgb, v.strength.Value())) }
	v.color.OnCommit = func(srgb [3]uint8) { v.commit(linear(srgb, v.strength.Value())) }
	v.color.OnCancel = func() { notify(v.OnCancel) }
}

func (v *Value) commit(value surface.Value) {
	v.value, v.typed = value, nil
	report(v.OnCommit, value)
}

func (v *Value) commitTyped(n *Number, value surface.Value) {
	if v.OnAmend != nil && len(v.typed) > 0 && !slices.Contains(v.typed, n) {
		v.value, v.typed = value, append(v.typed, n)
		v.OnAmend(value)
		return
	}
	v.commit(value)
	v.typed = []*Number{n}
}

// SetValue shows a value.
func (v *Value) SetValue(value surface.Value) {
	v.value = value
	for axis, n := range v.numbers {
		n.SetValue(value.XYZ[axis])
	}
	// A colour and its strength are one value, so neither may drift while the other is being changed.
	if v.color != nil && v.color.picker == nil && v.strength.scrub == nil {
		v.color.SetValue(shades.Hue(value.XYZ))
		v.strength.SetValue(shades.Strength(value.XYZ))
	}
}

// Open starts typing the first number, or picking the colour.
func (v *Value) Open() {
	if v.color != nil {
		v.color.Tapped(nil)
	} else {
		v.numbers[0].Tapped(nil)
	}
}

// CreateRenderer implements fyne.Widget.
func (v *Value) CreateRenderer() fyne.WidgetRenderer {
	row := container.New(sideBySide{})
	for _, n := range v.numbers {
		row.Add(n)
	}
	if v.color != nil {
		row.Add(v.color)
		if v.style.Max > 1 {
			row.Layout = sideBySide{last: strengthWidth}
			row.Add(v.strength)
		}
	}
	return widget.NewSimpleRenderer(row)
}

// sideBySide shares the width evenly, apart from the last object's when that is given.
type sideBySide struct{ last float32 }

const fieldGap = 3

func (l sideBySide) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(len(objects))*strengthWidth, objects[0].MinSize().Height)
}

func (l sideBySide) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if last := len(objects) - 1; l.last > 0 && last > 0 {
		widgets.Put(objects[last], size.Width-l.last, 0, l.last, size.Height)
		objects, size.Width = objects[:last], size.Width-l.last-fieldGap
	}
	pitch := (size.Width + fieldGap) / float32(len(objects))
	for i, object := range objects {
		widgets.Put(object, float32(i)*pitch, 0, pitch-fieldGap, size.Height)
	}
}
