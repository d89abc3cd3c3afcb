package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// Groupable returns those of some items that a group can hold. Parameters and ports belong to the graph that has them.
func (g *Graph) Groupable(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		node, isNode := g.Node(id)
		return !isNode || node.Op == "parameter" || IsPort(node)
	})
}

// CanCollapse says why some items cannot become a group.
func (g *Graph) CanCollapse(ids []string) error {
	members := g.Groupable(ids)
	if len(members) == 0 {
		return errors.New("select the nodes to group")
	}
	upstream := g.Upstream(members)
	for _, wire := range g.Wires() {
		if between := wire.To.Card; slices.Contains(members, wire.Source()) && !slices.Contains(members, between) && slices.Contains(upstream, between) {
			return fmt.Errorf("%q lies between the selected nodes, so it must be in the group too", between)
		}
	}
	return nil
}

// Collapse moves nodes, with the frames, notes and reroute points among the items, into a new group, and returns the ID
// of the instance that takes their place. Each wire that crossed their edge passes through a port.
func (g *Graph) Collapse(title string, ids ...string) (string, error) {
	if err := cmp.Or(g.CanCollapse(ids), checkTitle(title)); err != nil {
		return "", err
	}
	members := g.Groupable(ids)
	items := slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return !slices.Contains(members, id) && g.Layout.Note(id) == nil && g.Layout.Reroute(id) == nil
	})
	c := collapse{
		outer: g, analysis: surface.Check(g.Recipe), bounds: g.Bounds(items), members: members, ports: map[string]string{},
		instance: surface.Node{ID: idFor(title), Op: surface.GroupOp, Group: g.groups.FreeID(idFor(title))},
		inner:    &Graph{Recipe: &surface.Recipe{Kind: surface.GroupKind, Nodes: g.clip(members).Nodes}, Layout: g.Layout.of(items), library: g.library, ownsRecipe: true},
	}
	leaving := c.addPorts()
	c.inner.settleRecipe()
	c.inner.settleReroutes()
	nodes, parked := c.inner.split()
	g.setGroups(with(g.groups, c.instance.Group, &surface.Group{Title: title, Nodes: nodes}))
	g.sheets = with(g.sheets, c.instance.Group, Sheet{c.inner.Layout, parked})

	// Reroute points that also lead elsewhere stay.
	g.Remove(slices.DeleteFunc(items, func(id string) bool { return g.Layout.Reroute(id) != nil })...)
	size := g.shapeOf(c.instance).Size()
	id, err := g.Add(c.instance, g.Vacancy(c.bounds.Centre().Sub(size.Times(0.5)), size))
	for _, wire := range leaving {
		g.setLink(wire.To, surface.Link{Node: id, Output: c.ports[wire.From]})
	}
	return id, err
}

// collapse is a group in the making.
type collapse struct {
	outer, inner *Graph
	analysis     *surface.Analysis
	members      []string
	bounds       geom.Rect
	instance     surface.Node
	// ports gives the port that each source of the outer graph passes through.
	ports map[string]string
}

// addPorts makes the group's inputs and outputs, from the top down, and returns the wires that leave it.
func (c *collapse) addPorts() (leaving []Wire) {
	wires, feeds := c.outer.Wires(), map[string]bool{}
	slices.SortStableFunc(wires, func(a, b Wire) int {
		return cmp.Compare(c.outer.Layout.Cards[a.Source()][1], c.outer.Layout.Cards[b.Source()][1])
	})
	for _, wire := range wires {
		feeds[wire.Source()] = true
		switch from, to := slices.Contains(c.members, wire.Source()), slices.Contains(c.members, wire.To.Card); {
		case to && !from:
			c.inner.storeLink(wire.To, surface.Link{Node: c.input(wire.From)})
		case from && !to:
			leaving = append(leaving, wire)
		}
	}
	results := slices.Clone(leaving)
	for _, id := range c.members {
		if sources := c.outer.Results(id); len(leaving) == 0 && !feeds[id] && len(sources) > 0 {
			results = append(results, Wire{From: sources[0]})
		}
	}
	several := slices.ContainsFunc(results, func(w Wire) bool { return w.From != results[0].From })
	for _, wire := range results {
		c.output(wire, several)
	}
	return leaving
}

func (c *collapse) input(from string) string {
	if c.ports[from] != "" {
		return c.ports[from]
	}
	link := surface.ParseLink(from)
	source, _ := c.outer.Node(link.Node)
	port := surface.Node{ID: link.Node, Op: surface.GroupInput, Value: cmp.Or(source.Value, Retyped(surface.Number(0.5), TypeOf(c.analysis, from)))}
	if link.Output != "" && link.Output != soleOutput {
		port.ID = link.Output
	}
	x := c.bounds.Min[0] - columnPitch
	id := c.add(port, x, link.Node)
	if source.Op == "input" { // A position goes on being one wherever the group is used unwired.
		source.ID += "_default"
		c.inner.storeLink(Socket{id, "a"}, surface.Link{Node: c.add(source, x-columnPitch, link.Node)})
	}
	c.instance.SetInput(id, link)
	c.ports[from] = id
	return id
}

// soleOutput is what a group's only output is called at first.
const soleOutput = "result"

func (c *collapse) output(wire Wire, several bool) {
	if c.ports[wire.From] != "" {
		return
	}
	link, name := surface.ParseLink(wire.From), soleOutput
	switch {
	case wire.To.Card == Output && c.inner.index(wire.To.Port) < 0:
		name = wire.To.Port
	case several:
		name = link.Node + "_" + cmp.Or(link.Output, "out")
	}
	c.ports[wire.From] = c.add(surface.Node{ID: name, Op: surface.GroupOutput, A: link}, c.bounds.Max[0]+columnGap, link.Node)
}

// add puts a node inside, in a column and level with a card of the outer graph.
func (c *collapse) add(node surface.Node, x float64, level string) string {
	node.ID = c.inner.freeID(node.ID[:min(len(node.ID), longestID)], nil)
	y := min(max(c.outer.Layout.Cards[level][1], c.bounds.Min[1]), c.bounds.Max[1])
	c.inner.Layout.Cards[node.ID] = c.inner.Vacancy(geom.Point{x, y}, c.inner.shapeOf(node).Size())
	c.inner.Recipe.Nodes = append(c.inner.Recipe.Nodes, node)
	return node.ID
}

// idFor turns "Moss mask" into "moss_mask".
func idFor(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	id := strings.Join(words, "_")
	if id = id[:min(len(id), longestID-6)]; !surface.ValidID(id) {
		return "group"
	}
	return id
}

// MakeUnique gives an instance a copy of its group, which can be changed without changing the others.
func (g *Graph) MakeUnique(instance string) error {
	node, _ := g.Node(instance)
	if g.groups[node.Group] == nil {
		return errNoGroup(instance)
	}
	id, group := g.groups.FreeID(node.Group), *g.groups[node.Group]
	g.sheets = with(g.sheets, id, g.sheets[node.Group])
	g.setGroups(with(g.groups, id, &group))
	return g.Update(instance, func(n *surface.Node) { n.Group = id })
}

func errNoGroup(instance string) error { return fmt.Errorf("%q is not a group", instance) }
