package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// Output is the ID of the card whose ports are the surface's outputs. No node can have it.
const Output = "@output"

const longestID = 48

// Graph is a recipe, which may be half wired, and where its cards lie.
type Graph struct {
	Recipe *surface.Recipe
	Layout Layout
	library
	// trail is the groups that this graph lies inside, outermost first.
	trail []string
	// origins follows the parameters of a recipe, or the ports of a group.
	origins origins
	// renamed holds what the edit in hand has renamed.
	renamed map[string]string
	// ownsRecipe is set once an edit has taken its own copy of the recipe.
	ownsRecipe bool
}

// copy returns a graph for an edit to change.
func (g *Graph) copy() *Graph {
	return &Graph{Recipe: g.Recipe, Layout: g.Layout.clone(), library: g.library, trail: g.trail, origins: g.origins}
}

// settleRecipe gives a recipe that the graph owns the groups and the format that its nodes need.
func (g *Graph) settleRecipe() {
	g.Recipe.Groups, g.Recipe.Format = g.groups.UsedBy(g.Recipe.Nodes), surface.NewestFormat
	if g.Recipe.Kind != surface.GroupKind {
		g.Recipe.Format, _ = g.Recipe.NeededFormat()
	}
}

// Node returns the node with an ID.
func (g *Graph) Node(id string) (surface.Node, bool) {
	if at := g.index(id); at >= 0 {
		return g.Recipe.Nodes[at], true
	}
	return surface.Node{}, false
}

func (g *Graph) index(id string) int {
	for i := range g.Recipe.Nodes { // A node is too large to be copied for each comparison.
		if g.Recipe.Nodes[i].ID == id {
			return i
		}
	}
	return -1
}

func (g *Graph) writable() *surface.Recipe {
	if !g.ownsRecipe {
		own := *g.Recipe
		own.Nodes = fields.Clone(own.Nodes)
		g.Recipe, g.ownsRecipe = &own, true
	}
	return g.Recipe
}

// Update changes one node's settings.
func (g *Graph) Update(id string, change func(*surface.Node)) error {
	at := g.index(id)
	if at < 0 {
		return fmt.Errorf("there is no node %q", id)
	}
	change(&g.writable().Nodes[at])
	return nil
}

// Add puts a node on the canvas, under its own ID if that is free, and returns the ID that it got.
func (g *Graph) Add(node surface.Node, at geom.Point) (string, error) {
	node.ID = g.freeID(node.ID, nil)
	return node.ID, g.addAll([]surface.Node{node}, map[string]geom.Point{node.ID: at})
}

// addAll refuses nodes that the largest format has no room for, saying by how much.
func (g *Graph) addAll(nodes []surface.Node, cards map[string]geom.Point) error {
	if err := cmp.Or(g.checkRoom(len(nodes)), g.checkNesting(nodes)); err != nil {
		return err
	}
	before, limit := g.Recipe.Usage().Cost, surface.LimitsOf(surface.NewestFormat).Cost
	recipe := g.writable()
	recipe.Nodes = append(recipe.Nodes, nodes...)
	recipe.Groups = g.groups.UsedBy(recipe.Nodes)
	if cost := recipe.Usage().Cost; cost > limit && cost > before {
		return fmt.Errorf("that makes the cost %d, %d over the limit of %d", cost, cost-limit, limit)
	}
	for id, at := range cards {
		g.Layout.Cards[id] = onCanvas(at)
	}
	return nil
}

func (g *Graph) checkRoom(more int) error {
	if total, limit := len(g.Recipe.Nodes)+more, surface.LimitsOf(surface.NewestFormat).Nodes; total > limit {
		return fmt.Errorf("that makes %d nodes, %d over the limit of %d", total, total-limit, limit)
	}
	return nil
}

// freeID returns wanted, or the first numbered form of it that is neither in use nor reserved.
func (g *Graph) freeID(wanted string, reserved map[string]bool) string {
	stem := strings.TrimRight(wanted, "0123456789")
	stem = stem[:min(len(stem), longestID-3)]
	for id, n := wanted, 2; ; id, n = stem+strconv.Itoa(n), n+1 {
		if g.index(id) < 0 && !reserved[id] {
			return id
		}
	}
}

// Rename gives a node another ID. Its wires and its card follow.
func (g *Graph) Rename(from, to string) error {
	switch {
	case from == to:
		return nil
	case !surface.ValidID(to):
		return errors.New("a name is 1 to 48 ASCII letters, digits, _ and -, and starts with a letter or _")
	case g.index(to) >= 0:
		return fmt.Errorf("another node is called %q", to)
	}
	for _, wire := range g.Wires() {
		if link := surface.ParseLink(wire.From); link.Node == from {
			g.storeLink(wire.To, surface.Link{Node: to, Output: link.Output})
		}
	}
	g.Layout.mapSockets(func(s Socket) (Socket, bool) {
		if s.Card == from {
			s.Card = to
		}
		return s, true
	})
	g.Layout.Cards[to] = g.Layout.Cards[from]
	delete(g.Layout.Cards, from)
	g.origins, g.renamed = g.origins.renaming(from, to), map[string]string{from: to}
	return g.Update(from, func(n *surface.Node) { n.ID = to })
}

// Remove deletes nodes, frames, notes and reroute points. It clears the wires that left the nodes, and touches no other node.
func (g *Graph) Remove(ids ...string) {
	g.Layout.Notes = slices.DeleteFunc(g.Layout.Notes, func(n Note) bool { return slices.Contains(ids, n.ID) })
	g.Layout.Reroutes = slices.DeleteFunc(g.Layout.Reroutes, func(r Reroute) bool { return slices.Contains(ids, r.ID) })
	for _, wire := range g.Wires() {
		if slices.Contains(ids, wire.Source()) {
			g.Disconnect(wire.To)
		}
	}
	for _, id := range ids {
		if at := g.index(id); at >= 0 {
			recipe := g.writable()
			recipe.Nodes = slices.Delete(recipe.Nodes, at, at+1)
			delete(g.Layout.Cards, id)
		}
	}
	g.origins = g.origins.without(ids...)
}

// RemoveUnused deletes every node that feeds no output.
func (g *Graph) RemoveUnused() { g.Remove(surface.Check(g.Recipe).Unused...) }

// StartFrom replaces a recipe's own graph with a copy of another recipe. Cards that the view does not place are given places.
func (g *Graph) StartFrom(recipe *surface.Recipe, view View) {
	g.Recipe, g.Layout, g.origins, g.ownsRecipe = recipe, view.Layout.clone(), nil, false
	own := g.writable()
	own.Nodes = g.receive(own.Nodes, recipe.Groups, view.Sheets)
	g.settleCards()
}
