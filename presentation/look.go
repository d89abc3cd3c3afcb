package presentation

import (
	"maps"

	"github.com/atelier/atelier/presentation/internal/wire"
	"github.com/atelier/atelier/world/surface"
)

// Look is a graph that redraws the finished picture. The zero Look leaves the picture alone.
type Look struct {
	// Recipe is an ID in the environment's catalog.
	Recipe     string                   `json:"recipe,omitzero"`
	Parameters map[string]surface.Value `json:"parameters,omitzero"`
}

// Equal reports whether two looks are the same.
func (l Look) Equal(other Look) bool {
	return l.Recipe == other.Recipe && maps.Equal(l.Parameters, other.Parameters)
}

func codeLook(c *wire.Coder, l *Look) {
	codeName(c, &l.Recipe)
	codeParameters(c, &l.Parameters)
}

func (c *checker) look(e *Environment) {
	recipe := e.Recipes[e.Look.Recipe]
	c.require(e.Look.Recipe == "" || recipe != nil && recipe.Kind == surface.LookKind, "the look is not one of the catalog's")
	c.parameters(e.Look.Parameters)
}
