package inspector

import (
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/world/surface"
)

// bind returns a binding to the draft, in which a whole gesture is one undo step.
func bind[T any](state *editstate.State, get func(*draft.Graph) T, set func(*draft.Graph, T) error) form.Binding[T] {
	setting := func(value T) draft.Edit { return func(g *draft.Graph) error { return set(g, value) } }
	// committed is the graph that the last commit gave, if that made an undo step.
	var committed *draft.Graph
	commit := func(value T) {
		before := state.Draft().Applied()
		if state.Apply(setting(value)); state.Draft().Applied() != before {
			committed = state.Draft().Applied()
		}
	}
	return form.Binding[T]{
		Get:     func() (T, bool) { return get(state.Graph()), false },
		Preview: func(value T) { state.Try(setting(value)) },
		Commit:  commit,
		Amend: func(value T) {
			if state.Draft().Applied() != committed {
				commit(value)
			} else if state.Amend(setting(value)) {
				committed = state.Draft().Applied()
			}
		},
		Cancel: state.Abandon, Refuse: state.Refuse,
	}
}

func bindValue(state *editstate.State, socket draft.Socket) form.Binding[surface.Value] {
	return bind(state, func(g *draft.Graph) surface.Value { return g.Value(socket) },
		func(g *draft.Graph, value surface.Value) error { return g.SetValue(socket, value) })
}

func newNumber(label string, low, high float64, slider bool) *controls.Number {
	field := controls.NewNumber(label, 0)
	field.Min, field.Max, field.Slider = low, high, slider
	return field
}

// Style says how a value of some span is edited.
func Style(span draft.Span) controls.ValueStyle {
	return controls.ValueStyle{Min: span.Min, Max: span.Max, Slider: span.Declared, Usual: span.Usual, Color: span.Color}
}

// TripleField returns a control for a triple, to lie over a card.
func TripleField(state *editstate.State, socket draft.Socket) *controls.Value {
	field := controls.NewValue(state.Graph().Value(socket), Style(state.Graph().Span(socket)))
	form.Value(field, bindValue(state, socket))
	return field
}

// NumberField returns a control for a number, to lie over a card.
func NumberField(state *editstate.State, socket draft.Socket) *controls.Number {
	span := state.Graph().Span(socket)
	field := newNumber("", span.Min, span.Max, span.Declared)
	field.Usual, field.Proportional = span.Usual, true
	form.Number(field, bind(state, func(g *draft.Graph) float64 { return g.Value(socket).XYZ[0] },
		func(g *draft.Graph, x float64) error { return g.SetValue(socket, surface.Number(x)) })).Update()
	return field
}

// valueField is built again when a parameter's range changes, since that bounds it.
func (in *Inspector) valueField(socket draft.Socket, allowColor bool) form.Part {
	return form.Keyed(func() draft.Span { return in.state.Draft().Applied().Span(socket) }, func(span draft.Span) form.Part {
		span.Color = span.Color && allowColor
		return form.Value(controls.NewValue(in.state.Graph().Value(socket), Style(span)), bindValue(in.state, socket))
	})
}

// rangeFields edits both ends of the range of a parameter or of a group's input.
func (in *Inspector) rangeFields(id string) form.Part {
	end := func(label string, of func(*draft.Span) *float64) form.Part {
		span := func(g *draft.Graph) *draft.Span {
			span := g.Span(draft.OwnValue(id))
			if !span.Declared {
				span.Min, span.Max = span.Usual[0], span.Usual[1]
			}
			return &span
		}
		return form.Number(newNumber(label, -surface.MaxValue, surface.MaxValue, false), bind(in.state,
			func(g *draft.Graph) float64 { return *of(span(g)) },
			func(g *draft.Graph, x float64) error {
				next := span(g)
				*of(next) = x
				return g.SetRange(id, next.Min, next.Max)
			}))
	}
	return form.Across(end("Min", func(s *draft.Span) *float64 { return &s.Min }), end("Max", func(s *draft.Span) *float64 { return &s.Max }))
}
