package draft

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

const longestClipping = 8 << 20

// clipping is what the clipboard holds. The text of a recipe file is one too.
type clipping struct {
	Format  int              `json:"format" required:"true" range:"1,3"`
	Kind    surface.Kind     `json:"kind"`
	Nodes   []surface.Node   `json:"nodes" required:"true"`
	Outputs *surface.Outputs `json:"outputs"`
	Groups  surface.Groups   `json:"groups" limit:"1024"`
	// TwoSided and Parallax go with Outputs.
	TwoSided bool       `json:"twoSided"`
	Parallax bool       `json:"parallax"`
	Layout   FileLayout `json:"layout"`
}

// FileLayout is what travels of a view, on the clipboard and in a recipe file.
type FileLayout struct {
	Layout
	Groups map[string]Layout `json:"groups" limit:"1024"`
}

// FileLayout returns the part of the view that concerns a recipe's nodes and groups.
func (v View) FileLayout(recipe *surface.Recipe) FileLayout {
	own := func(recipe *surface.Recipe, l Layout) Layout {
		return l.of((&Graph{Recipe: recipe, Layout: l}).Items())
	}
	file := FileLayout{Layout: own(recipe, v.Layout), Groups: map[string]Layout{}}
	for id, sheet := range v.Sheets {
		if inside := recipe.Inside(id); inside != nil {
			file.Groups[id] = own(inside, sheet.Layout)
		}
	}
	return file
}

// View returns the layout as a view.
func (f FileLayout) View() View {
	view := View{Layout: f.Layout, Sheets: map[string]Sheet{}}
	for id, layout := range f.Groups {
		view.Sheets[id] = Sheet{Layout: layout}
	}
	return view
}

func (g *Graph) clip(ids []string) clipping {
	part := &surface.Recipe{Nodes: slices.DeleteFunc(fields.Clone(g.Recipe.Nodes), func(n surface.Node) bool { return !slices.Contains(ids, n.ID) })}
	part.Groups = g.groups.UsedBy(part.Nodes)
	clip := clipping{Format: g.Recipe.Format, Nodes: part.Nodes, Groups: part.Groups, Layout: View{Layout: g.Layout.of(ids), Sheets: g.sheets}.FileLayout(part)}
	if slices.Contains(ids, Output) {
		clip.Outputs, clip.TwoSided, clip.Parallax = new(g.Recipe.Outputs), g.Recipe.TwoSided, g.Recipe.Parallax
	}
	return clip
}

// of returns the layout of some items alone.
func (l Layout) of(ids []string) Layout {
	part := l.clone()
	maps.DeleteFunc(part.Cards, func(id string, _ geom.Point) bool { return !slices.Contains(ids, id) })
	part.Notes = slices.DeleteFunc(part.Notes, func(n Note) bool { return !slices.Contains(ids, n.ID) })
	part.Reroutes = slices.DeleteFunc(part.Reroutes, func(r Reroute) bool { return !slices.Contains(ids, r.ID) })
	part.mapSockets(func(s Socket) (Socket, bool) { return s, slices.Contains(ids, s.Card) })
	return part
}

// Copy returns items as JSON. With the output card among them, the text says what feeds the outputs.
func (g *Graph) Copy(ids ...string) ([]byte, error) { return jsonfile.Encode(g.clip(ids)) }

// Paste adds copied items as near a point as they cover nothing, and returns their IDs. Nodes whose IDs are taken
// get new ones; wires among them are kept, and wires from anything else are cleared. Outputs that the text names are
// wired as it says, and a whole recipe takes over all of them.
func (g *Graph) Paste(data []byte, centre geom.Point) ([]string, error) {
	clip, err := readClipping(data)
	if err != nil {
		return nil, err
	}
	if err := g.checkRoom(len(clip.Nodes)); err != nil {
		return nil, err
	}
	view := clip.Layout.View()
	part := &Graph{Recipe: &surface.Recipe{Kind: g.Recipe.Kind}, Layout: view.Layout.clone(), ownsRecipe: true}
	part.Recipe.Nodes = g.naturalised(g.receive(clip.Nodes, clip.Groups, view.Sheets))
	if part.library = g.library; clip.Outputs != nil && g.hasOutputCard() {
		part.Recipe.Outputs = *clip.Outputs
	}
	outputs := part.Recipe.Outputs
	part.clearDanglingWires()
	whole := outputs != surface.Outputs{} && part.Recipe.Outputs == outputs
	if _, placed := part.Layout.Cards[Output]; !placed && !whole && len(part.Layout.Cards) > 0 {
		part.Layout.Cards[Output] = part.Bounds(slices.Collect(maps.Keys(part.Layout.Cards))).Max
	}
	part.settleCards()
	items := part.Items()
	if whole {
		recipe := g.writable()
		recipe.Outputs, recipe.TwoSided, recipe.Parallax = surface.Outputs{}, clip.TwoSided, clip.Parallax
		g.settleReroutes()
		delete(g.Layout.Cards, Output)
	} else {
		items = slices.DeleteFunc(items, func(id string) bool { return id == Output })
		delete(part.Layout.Cards, Output)
	}
	bounds := part.Bounds(items)
	return g.adopt(part, g.Vacancy(centre.Sub(bounds.Size().Times(0.5)), bounds.Size()).Sub(bounds.Min))
}

// naturalised turns what only another kind of graph can hold into constants, or leaves it out.
func (g *Graph) naturalised(nodes []surface.Node) []surface.Node {
	inGroup := g.Recipe.Kind == surface.GroupKind
	for i, node := range nodes {
		if node.Op == "parameter" && inGroup || node.Op == surface.GroupInput && !inGroup {
			nodes[i] = surface.Node{ID: node.ID, Op: "constant", Value: node.Value}
		}
	}
	return slices.DeleteFunc(nodes, func(n surface.Node) bool { return n.Op == surface.GroupOutput && !inGroup })
}

func readClipping(data []byte) (clipping, error) {
	var clip clipping
	if len(data) > longestClipping {
		return clip, errors.New("the clipboard holds more than 8 MiB, which is too much for a recipe")
	}
	problems := jsonfile.Read("", data, &clip, func(c *clipping) diag.Problems { return checkRecipe(&surface.Recipe{Nodes: c.Nodes, Groups: c.Groups}) })
	if at := slices.IndexFunc(problems, func(p diag.Problem) bool { return !p.Warning }); at >= 0 {
		return clip, fmt.Errorf("the clipboard holds no recipe nodes: %w", problems[at])
	}
	return clip, nil
}

func checkRecipe(recipe *surface.Recipe) diag.Problems {
	return append(checkNodes(recipe.Nodes), checkGroups(recipe.Groups)...)
}

func checkGroups(groups surface.Groups) (problems diag.Problems) {
	for _, id := range slices.Sorted(maps.Keys(groups)) {
		if path := diag.Join("groups", id); groups[id] == nil || !surface.ValidID(id) {
			problems.Addf(path, "%q is not a valid group", id)
		} else {
			problems = append(problems, checkNodes(groups[id].Nodes).Under(path)...)
		}
	}
	return problems
}

// checkNodes finds what would keep nodes from having cards. Any other fault shows on its card.
func checkNodes(nodes []surface.Node) diag.Problems {
	var problems diag.Problems
	seen := map[string]bool{}
	for _, node := range nodes {
		path := diag.Join("nodes", node.ID)
		switch {
		case !surface.ValidID(node.ID):
			problems.Addf(path, "%q is not a valid ID", node.ID)
		case seen[node.ID]:
			problems.Addf(path, "two nodes are called %q", node.ID)
		}
		seen[node.ID] = true
	}
	return problems
}

// Duplicate copies items in place, a little down and to the right, and returns the copies' IDs. The copies
// keep the wires that come from outside them.
func (g *Graph) Duplicate(ids ...string) ([]string, error) {
	clip := g.clip(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == Output }))
	return g.adopt(&Graph{Recipe: &surface.Recipe{Nodes: clip.Nodes}, Layout: clip.Layout.Layout}, geom.Point{2 * RowHeight, 2 * RowHeight})
}

// renameToFit gives nodes IDs that the graph does not have, keeping the wires among them. It returns each one's new ID.
func (g *Graph) renameToFit(nodes []surface.Node) map[string]string {
	names, taken := map[string]string{}, map[string]bool{}
	for _, node := range nodes {
		if g.index(node.ID) < 0 {
			names[node.ID], taken[node.ID] = node.ID, true
		}
	}
	for _, node := range nodes {
		if names[node.ID] == "" {
			id := g.freeID(node.ID, taken)
			names[node.ID], taken[id] = id, true
		}
	}
	for i := range nodes {
		node := &nodes[i]
		node.ID = names[node.ID]
		relink(node, func(link surface.Link) surface.Link {
			link.Node = cmp.Or(names[link.Node], link.Node)
			return link
		})
	}
	return names
}

// adopt moves all that another graph holds into this one, and returns the IDs that its items get.
func (g *Graph) adopt(part *Graph, offset geom.Point) ([]string, error) {
	names, cards := g.renameToFit(part.Recipe.Nodes), map[string]geom.Point{}
	names[Output] = Output
	for id, at := range part.Layout.Cards {
		cards[names[id]] = at.Add(offset)
	}
	if err := g.addAll(part.Recipe.Nodes, cards); err != nil {
		return nil, err
	}
	added := slices.DeleteFunc(part.Cards(), func(id string) bool { _, placed := cards[id]; return !placed })
	for _, wire := range part.Wires() {
		if link := surface.ParseLink(wire.From); wire.To.Card == Output {
			g.setLink(wire.To, surface.Link{Node: names[link.Node], Output: link.Output})
		}
	}
	for _, note := range part.Layout.Notes {
		note.ID, note.At = "", onCanvas(note.At.Add(offset))
		added = append(added, g.addNote(note))
	}
	part.Layout.mapSockets(func(s Socket) (Socket, bool) { return Socket{names[s.Card], s.Port}, true })
	for _, r := range part.Layout.Reroutes {
		r.ID, r.At = "", onCanvas(r.At.Add(offset))
		added = append(added, g.insertReroute(len(g.Layout.Reroutes), r))
	}
	return added, nil
}
