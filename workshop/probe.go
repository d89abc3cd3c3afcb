package workshop

import (
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/thumbs"
	"github.com/atelier/atelier/world/surface"
)

// probe is the point of the surface whose values the cards show.
type probe struct {
	at *surface.Inputs
	// evaluated is the recipe that the values on show come from.
	evaluated *draft.Flat
}

// Probe shows every node's value at one point of the surface, through later edits too. Nil ends it.
func (w *Workshop) Probe(at *surface.Inputs) {
	w.probe = probe{at: at}
	w.state.SetProbed(nil)
	w.changed()
}

func (w *Workshop) evaluateProbe() {
	flat := w.state.Draft().Flat()
	if w.probe.at == nil || w.probe.evaluated == flat {
		return
	}
	recipe := flat.Recipe
	w.probe.evaluated = flat
	evaluator := surface.Compile(recipe).Evaluator(nil, thumbs.Images(recipe, w.options.Image))
	evaluator.Evaluate(w.probe.at)
	values := make(map[string]surface.Value, len(flat.Cards))
	for _, card := range flat.Cards {
		values[card] = evaluator.Value(flat.Wire(card))
	}
	w.state.SetProbed(values)
}
