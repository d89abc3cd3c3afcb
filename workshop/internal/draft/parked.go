package draft

import (
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// Split returns the recipe as it is stored, with only the nodes that feed an output, and the others, which the view
// state keeps for the next time.
func (g *Graph) Split() (stored *surface.Recipe, parked []surface.Node) {
	stored = g.Recipe.Clone()
	unused := surface.Check(stored).Unused
	stored.Nodes = slices.DeleteFunc(stored.Nodes, func(n surface.Node) bool {
		if !slices.Contains(unused, n.ID) {
			return false
		}
		parked = append(parked, n)
		return true
	})
	stored.Format, _ = stored.NeededFormat()
	return stored, parked
}

// unpark brings back the nodes that Split left out. The recipe may have changed since: a node whose ID it has taken
// is renamed, unless that is the same node, and wires from nodes that have gone are cleared.
func (g *Graph) unpark(parked []surface.Node) {
	if len(parked) == 0 || checkNodes(parked).Err() != nil {
		return
	}
	part := (&surface.Recipe{Nodes: parked}).Clone()
	part.Nodes = slices.DeleteFunc(part.Nodes, func(n surface.Node) bool {
		present, taken := g.Node(n.ID)
		return taken && fields.Equal(present, n)
	})
	recipe := g.writable()
	g.renameToFit(part.Nodes)
	recipe.Nodes = append(recipe.Nodes, part.Nodes...)
	g.clearDanglingWires()
	recipe.Format, _ = recipe.NeededFormat()
}
