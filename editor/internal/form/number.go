package form

import (
	"math"
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
)

// feel is what tags do not say about a number. With no step, a bounded number is a slider.
type feel struct {
	unit string
	// step is the change for each pixel dragged.
	step float64
}

var feels = map[string]feel{
	"position": {"", 0.02}, "waypoints": {"", 0.02}, "scale": {"", 0.01}, "rotation": {"°", 0.5}, "yaw": {"°", 0.5},
	"sunElevation": {"°", 0}, "sunAzimuth": {"°", 1}, "windHeading": {"°", 1}, "angle": {"°", 0},
	"fog": {"", 0.0001}, "intensity": {"cd", 0.5}, "range": {"m", 0.1}, "clarity": {"m", 0.02}, "mass": {"kg", 0.5},
	"wait": {"s", 0.02}, "speed": {"", 0.02}, "size": {"m", 0.5}, "height": {"m", 0}, "priority": {"", 0.5},
}

type numberField struct {
	*controls.Number
	slot Slot
	// together makes a scrub move values that differ by the same amount, where it would otherwise make them equal.
	together  bool
	scrubbing bool
	// first and mixed are what was shown before the gesture.
	first float64
	mixed bool
}

func number(s Slot, together bool) *numberField {
	n := &numberField{Number: controls.NewNumber("", 0), slot: s, together: together}
	feel := feels[s.field.Name]
	n.Unit, n.Step, n.Slider, n.Integer = feel.unit, feel.step, feel.step == 0, s.field.Type.Kind() == reflect.Int
	n.Min, n.Max = s.field.Min, s.field.Max
	n.OnLive = func(value float64) {
		n.scrubbing = true
		s.preview(n.setting(value))
	}
	n.OnCommit = func(value float64) {
		change := n.setting(value)
		n.scrubbing = false
		s.commit(s.changing(), change)
	}
	n.OnCancel = func() {
		n.scrubbing = false
		s.cancel()
	}
	n.OnRefuse = s.Refuse
	return n
}

func (n *numberField) setting(value float64) func(reflect.Value) {
	shift, relative := value-n.first, n.together && n.mixed && n.scrubbing
	return func(field reflect.Value) {
		switch {
		case field.CanInt():
			field.SetInt(int64(value))
		case relative:
			const grain = 1e9 // Keeps the sum's rounding error out of the file.
			field.SetFloat(math.Round((field.Float()+shift)*grain) / grain)
		default:
			field.SetFloat(value)
		}
	}
}

func (n *numberField) update() {
	if n.scrubbing {
		return
	}
	n.first, n.mixed = common(n.slot, func(field reflect.Value) float64 {
		if field.CanInt() {
			return float64(field.Int())
		}
		return field.Float()
	})
	if n.slot.field.Name == "scale" {
		// A model made in centimetres needs finer steps than a wall.
		n.Step = min(math.Abs(n.first), 1) * feels["scale"].step
	}
	if n.mixed {
		n.SetMixed(n.first)
	} else {
		n.SetValue(n.first)
	}
}

func (n *numberField) part() Part { return Part{n.Number, n.update} }

func vector(s Slot) Part {
	var axes [3]Part
	for axis, name := range []string{"X", "Y", "Z"} {
		n := number(s.Item(axis), true)
		n.Label, n.Accent = name, theme.Axes[axis]
		axes[axis] = n.part()
	}
	return Across(axes[:]...)
}

// Across gives each part an equal share of the width.
func Across(parts ...Part) Part {
	row := container.New(acrossLayout{})
	for _, part := range parts {
		row.Objects = append(row.Objects, part.View)
	}
	return Part{row, func() {
		for _, part := range parts {
			part.Update()
		}
	}}
}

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
