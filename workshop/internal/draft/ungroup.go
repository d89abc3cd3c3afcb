package draft

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// Ungroup puts a copy of a group's nodes, frames and notes in the place of one of its instances, and returns their IDs.
// The group itself stays as it is.
func (g *Graph) Ungroup(instance string) ([]string, error) {
	node, _ := g.Node(instance)
	if g.groups[node.Group] == nil {
		return nil, errNoGroup(instance)
	}
	part, centre, consumers := g.inside(node.Group).copy(), g.Rect(instance).Centre(), g.Wires()
	g.Remove(instance)
	nodes, names, links := g.inline(node, part.Recipe.Nodes)
	part.Recipe, part.Layout, part.ownsRecipe = &surface.Recipe{Kind: surface.GroupKind, Nodes: nodes}, part.Layout.renamed(names), true

	var results []string
	for _, result := range g.Describe(node).Results {
		results = append(results, links[result.Name].Node)
	}
	needed := part.Upstream(results)
	part.Recipe.Nodes = slices.DeleteFunc(nodes, func(n surface.Node) bool { return !slices.Contains(needed, n.ID) })
	part.Layout = part.Layout.of(part.Items())

	bounds := part.Bounds(part.Items())
	offset := centre.Sub(bounds.Centre()).Rounded()
	covers := func(card string) bool {
		return slices.ContainsFunc(g.Cards(), func(other string) bool { return g.Rect(other).Overlaps(part.Rect(card).Moved(offset)) })
	}
	if slices.ContainsFunc(part.Cards(), covers) {
		offset = g.Vacancy(bounds.Min.Add(offset), bounds.Size()).Sub(bounds.Min)
	}
	added, err := g.adopt(part, offset)
	g.redirect(consumers, node, links)
	return added, err
}

// renamed returns the layout with each card under a new ID.
func (l Layout) renamed(names map[string]string) Layout {
	next := l.clone()
	next.Cards = map[string]geom.Point{}
	for id, at := range l.Cards {
		next.Cards[names[id]] = at
	}
	next.mapSockets(func(s Socket) (Socket, bool) { return Socket{names[s.Card], s.Port}, true })
	return next
}

// redirect makes those of some wires that left an instance leave what its outputs stand for.
func (g *Graph) redirect(wires []Wire, instance surface.Node, links map[string]surface.Link) {
	results := g.Describe(instance).Results
	for _, wire := range wires {
		if link := surface.ParseLink(wire.From); link.Node == instance.ID && len(results) > 0 {
			g.setLink(wire.To, links[cmp.Or(link.Output, results[0].Name)])
		}
	}
}

// inline returns the nodes of a group as they are in one instance, under IDs that the graph does not have. A port that
// holds a value becomes a constant, and the others are left out. It also returns, by the old ID of each node, its new
// ID and the link that stands for it.
func (g *Graph) inline(instance surface.Node, inner []surface.Node) (nodes []surface.Node, names map[string]string, links map[string]surface.Link) {
	nodes = fields.Clone(inner)
	names = g.renameToFit(nodes)
	passes := map[string]surface.Link{}
	for i, port := range nodes {
		if !IsPort(port) {
			continue
		}
		if link := cmp.Or(instance.Inputs[inner[i].ID], port.A, surface.Link{Value: port.Value}); link.Node != "" {
			passes[port.ID] = link
		} else {
			nodes[i] = surface.Node{ID: port.ID, Op: "constant", Value: Retyped(link.Value, max(link.Value.Type, port.Value.Type))}
		}
	}
	resolve := func(link surface.Link) surface.Link {
		for range len(passes) {
			link = cmp.Or(passes[link.Node], link)
		}
		return link
	}
	nodes = slices.DeleteFunc(nodes, func(n surface.Node) bool { return passes[n.ID] != surface.Link{} })
	for i := range nodes {
		relink(&nodes[i], resolve)
	}
	links = map[string]surface.Link{}
	for old, id := range names {
		links[old] = resolve(surface.Link{Node: id})
	}
	return nodes, names, links
}

// relink changes each wire into a node.
func relink(node *surface.Node, change func(surface.Link) surface.Link) {
	before := *node
	for port, link := range before.Links() {
		if link.Node != "" {
			node.SetInput(port, change(link))
		}
	}
}

// Flat is the whole recipe with the open instance's nodes brought out, so that they compute what they do in it.
type Flat struct {
	Recipe *surface.Recipe
	// Cards lists the nodes of the open graph.
	Cards []string
	// links is nil when the open graph is the recipe's own.
	links map[string]surface.Link
}

// Wire returns what a source of the open graph is called in the flat recipe.
func (f *Flat) Wire(source string) string {
	if f.links == nil {
		return source
	}
	link := surface.ParseLink(source)
	flat := f.links[link.Node]
	flat.Output = cmp.Or(link.Output, flat.Output)
	return flat.Wire()
}

// Flat returns the same pointer for as long as only the layout changes.
func (d *Draft) Flat() *Flat {
	root, open := d.Root(), d.Graph()
	if from := [2]*surface.Recipe{root.Recipe, open.Recipe}; from != d.flattened {
		d.flattened, d.flat = from, &Flat{Recipe: root.Recipe, Cards: slices.DeleteFunc(open.Cards(), func(id string) bool { return id == Output })}
		if path := d.shown.path; len(path) > 0 {
			d.flat.bringOut(root.copy(), path, append(root.along(path[:len(path)-1])[1:], open))
		}
	}
	return d.flat
}

func (f *Flat) bringOut(work *Graph, path []string, insides []*Graph) {
	for i, inside := range insides {
		instance, _ := work.Node(f.Wire(path[i]))
		nodes, _, links := work.inline(instance, inside.Recipe.Nodes)
		work.redirect(work.Wires(), instance, links)
		recipe := work.writable()
		recipe.Nodes, f.links = append(slices.DeleteFunc(recipe.Nodes, func(n surface.Node) bool { return n.ID == instance.ID }), nodes...), links
	}
	work.Recipe.Format, work.Recipe.Groups = surface.NewestFormat, work.groups.UsedBy(work.Recipe.Nodes)
	f.Recipe = work.Recipe
}
