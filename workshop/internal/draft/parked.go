package draft

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// split returns the nodes that feed an output, and the others.
func (g *Graph) split() (used, parked []surface.Node) {
	nodes := surface.Check(g.Recipe).Nodes
	for _, node := range g.Recipe.Nodes {
		if nodes[node.ID].Used {
			used = append(used, node)
		} else {
			parked = append(parked, node)
		}
	}
	return used, parked
}

// Stored returns the recipe as it is stored: with only the nodes that feed an output. View keeps the others.
func (d *Draft) Stored() *surface.Recipe {
	stored := d.applied.root.copy()
	stored.writable().Nodes, _ = stored.split()
	stored.settleRecipe()
	return stored.Recipe
}

// View returns all that the draft holds besides the stored recipe, without a camera.
func (d *Draft) View() View {
	root, stored := d.applied.root, d.Stored()
	view := View{Layout: root.Layout, Groups: maps.Clone(root.reachable())}
	view.Sheets = root.sheetsOf(view.Groups)
	_, view.Parked = root.split()
	maps.DeleteFunc(view.Groups, func(id string, group *surface.Group) bool {
		return stored.Groups[id] != nil || group.Equal(d.known[id])
	})
	return view
}

func (g *Graph) sheetsOf(groups surface.Groups) map[string]Sheet {
	sheets := maps.Clone(g.sheets)
	maps.DeleteFunc(sheets, func(id string, _ Sheet) bool { return groups[id] == nil })
	return sheets
}

// restore brings back what View kept.
func (g *Graph) restore(view View) {
	g.sheets = maps.Clone(view.Sheets)
	maps.DeleteFunc(g.sheets, func(id string, _ Sheet) bool { return view.Groups[id] != nil && g.groups[id] != nil })
	if checkGroups(view.Groups).Err() != nil {
		view.Groups = nil
	}
	parked := g.receive(view.Parked, view.Groups, view.Sheets)
	g.setGroups(g.groups.Including(view.Groups))
	g.unpark(parked)
}

// unpark brings back the nodes that split left out. The graph may have changed since: a node whose ID it has taken
// is renamed, unless that is the same node, and wires from nodes that have gone are cleared.
func (g *Graph) unpark(parked []surface.Node) {
	if len(parked) == 0 || checkNodes(parked).Err() != nil {
		return
	}
	nodes := slices.DeleteFunc(fields.Clone(parked), func(n surface.Node) bool {
		present, taken := g.Node(n.ID)
		return taken && fields.Equal(present, n)
	})
	g.renameToFit(nodes)
	recipe := g.writable()
	recipe.Nodes = append(recipe.Nodes, nodes...)
	g.clearDanglingWires()
	g.settleRecipe()
}
