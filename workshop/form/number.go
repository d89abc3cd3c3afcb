package form

import (
	"math"
	"reflect"
	"slices"

	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
)

func isNumber(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return zero.CanFloat() || zero.CanInt() || zero.CanUint()
}

func numberOf(value reflect.Value) float64 {
	switch {
	case value.CanInt():
		return float64(value.Int())
	case value.CanUint():
		return float64(value.Uint())
	}
	return value.Float()
}

func setNumber(value reflect.Value, to float64) {
	value.Set(reflect.ValueOf(to).Convert(value.Type()))
}

// integerRange returns the values that an integer type holds and a float64 represents exactly.
func integerRange(t reflect.Type) (low, high float64) {
	const exactBits = 53
	if reflect.Zero(t).CanUint() {
		return 0, math.Ldexp(1, min(t.Bits(), exactBits)) - 1
	}
	limit := math.Ldexp(1, min(t.Bits()-1, exactBits))
	return -limit, limit - 1
}

type numberField struct {
	Part
	control   *controls.Number
	scrubbing bool
	// first and mixed are what was shown before the gesture.
	first float64
	mixed bool
	// vector holds the fields of all the components, if this is one.
	vector []*numberField
}

// number returns a slot's number field. With relative set, a scrub moves values that differ by the same amount,
// where it would otherwise make them equal.
func number(s Slot, relative bool) *numberField {
	field, control := s.field, controls.NewNumber("", 0)
	control.Unit, control.Step, control.Slider = field.Unit, field.Step, field.Ranged && field.Step == 0
	control.Min, control.Max, control.Integer = field.Min, field.Max, !reflect.Zero(field.Type).CanFloat()
	if control.Integer && !field.Ranged {
		control.Min, control.Max = integerRange(field.Type)
	}
	n := &numberField{control: control}
	setting := func(to float64) func(reflect.Value) {
		if shift := to - n.first; relative && n.mixed && n.scrubbing {
			const grain = 1e9 // Keeps the sum's rounding error out of the file.
			return func(value reflect.Value) { setNumber(value, math.Round((numberOf(value)+shift)*grain)/grain) }
		}
		return func(value reflect.Value) { setNumber(value, to) }
	}
	n.Part = Number(control, Binding[float64]{
		Get: func() (float64, bool) {
			if !n.scrubbing {
				n.read(s)
			}
			return n.first, n.mixed
		},
		Preview: func(to float64) {
			n.scrubbing = true
			s.subject.preview(s.within(setting(to)))
		},
		Commit: func(to float64) {
			change, scrubbed := setting(to), n.scrubbing
			if n.scrubbing = false; scrubbed {
				s.set(change)
			} else {
				n.commitTyped(s, change)
			}
		},
		Cancel: func() {
			n.scrubbing = false
			s.subject.cancel()
		},
		Refuse: s.refuse,
	})
	return n
}

// commitTyped joins the components of a vector that are typed one after another, each once, into one edit.
func (n *numberField) commitTyped(s Slot, change func(reflect.Value)) {
	earlier := s.subject.typed
	if len(earlier) > 0 && slices.Contains(n.vector, earlier[0]) && !slices.Contains(earlier, n) {
		s.subject.amend(s.setVerb(), s.within(change))
		s.subject.typed = append(earlier, n)
		return
	}
	s.set(change)
	s.subject.typed = []*numberField{n}
}

func (n *numberField) read(s Slot) {
	n.first, n.mixed = common(s, numberOf)
	if s.field.Name == "scale" {
		// A model made in centimetres needs finer steps than a wall.
		n.control.Step = min(math.Abs(n.first), 1) * s.field.Step
	}
}

var axisNames = [...]string{"X", "Y", "Z", "W"}

func vector(s Slot) Part {
	axes, components := make([]Part, s.field.Type.Len()), make([]*numberField, s.field.Type.Len())
	for axis := range axes {
		n := number(s.Item(axis), true)
		if n.control.Label = axisNames[axis]; axis < len(theme.Axes) {
			n.control.Accent = theme.Axes[axis]
		}
		axes[axis], components[axis], n.vector = n.Part, n, components
	}
	return Across(axes...)
}
