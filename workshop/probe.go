package workshop

import (
	"github.com/atelier/atelier/workshop/internal/thumbs"
	"github.com/atelier/atelier/world/surface"
)

// probe is the point of the surface whose values the cards show.
type probe struct {
	at *surface.Inputs
	// evaluated is the recipe that the values on show come from.
	evaluated *surface.Recipe
}

// Probe shows every node's value at one point of the surface, through later edits too. Nil ends it.
func (w *Workshop) Probe(at *surface.Inputs) {
	w.probe = probe{at: at}
	w.state.SetProbed(nil)
	w.changed()
}

func (w *Workshop) evaluateProbe() {
	recipe := w.Recipe()
	if w.probe.at == nil || w.probe.evaluated == recipe {
		return
	}
	w.probe.evaluated = recipe
	evaluator := surface.Compile(recipe).Evaluator(nil, thumbs.Images(recipe, w.options.Image))
	evaluator.Evaluate(w.probe.at)
	values := make(map[string]surface.Value, len(recipe.Nodes))
	for _, node := range recipe.Nodes {
		values[node.ID] = evaluator.Value(node.ID)
	}
	w.state.SetProbed(values)
}
