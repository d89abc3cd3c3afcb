package workshop

import (
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/inspector"
	"github.com/atelier/atelier/world/surface"
)

// Constant is a node that holds a value, described for a form outside the workshop.
type Constant struct {
	Node, Title string
	Value       surface.Value
	// Parameter is set when each object may override the value.
	Parameter bool
	Style     controls.ValueStyle
}

// Constants lists a recipe's constants and parameters, in the order of its nodes.
func Constants(recipe *surface.Recipe) []Constant {
	graph := &draft.Graph{Recipe: recipe}
	var constants []Constant
	for _, node := range recipe.Nodes {
		if node.Value.Type != surface.Any {
			span := graph.Span(draft.OwnValue(node.ID))
			constants = append(constants, Constant{node.ID, draft.Words(node.ID), node.Value, span.Declared, inspector.Style(span)})
		}
	}
	return constants
}
