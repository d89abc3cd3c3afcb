package draft

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

const longestClipping = 1 << 20

// clipping is what the clipboard holds. The text of a recipe file is one too.
type clipping struct {
	Format  int              `json:"format" required:"true" range:"1,2"`
	Nodes   []surface.Node   `json:"nodes" required:"true"`
	Outputs *surface.Outputs `json:"outputs"`
	Layout  Layout           `json:"layout"`
}

func (g *Graph) clip(ids []string) clipping {
	part := &surface.Recipe{Nodes: slices.DeleteFunc(g.Recipe.Clone().Nodes, func(n surface.Node) bool { return !slices.Contains(ids, n.ID) })}
	clip := clipping{Nodes: part.Nodes, Layout: Layout{Cards: map[string]geom.Point{}}}
	clip.Format, _ = part.NeededFormat()
	for _, node := range clip.Nodes {
		clip.Layout.Cards[node.ID] = g.Layout.Cards[node.ID]
	}
	clip.Layout.Notes = slices.DeleteFunc(slices.Clone(g.Layout.Notes), func(n Note) bool { return !slices.Contains(ids, n.ID) })
	return clip
}

// Copy returns nodes, frames and notes as JSON.
func (g *Graph) Copy(ids ...string) ([]byte, error) { return jsonfile.Encode(g.clip(ids)) }

// Paste adds copied items around a point and returns their IDs. Nodes whose IDs are taken get new ones;
// wires among them are kept, and wires from anything else are cleared.
func (g *Graph) Paste(data []byte, centre geom.Point) ([]string, error) {
	clip, err := readClipping(data)
	if err != nil {
		return nil, err
	}
	if err := g.checkRoom(len(clip.Nodes)); err != nil {
		return nil, err
	}
	part := &Graph{Recipe: &surface.Recipe{Format: clip.Format, Nodes: clip.Nodes}, Layout: clip.Layout.clone(), ownsRecipe: true}
	for _, wire := range part.Wires() {
		if part.index(wire.From) < 0 {
			part.Disconnect(wire.To)
		}
	}
	if len(clip.Layout.Cards) < len(clip.Nodes) {
		part.Arrange()
	}
	clip.Layout = part.Layout
	items := slices.DeleteFunc(part.Items(), func(id string) bool { return id == Output })
	return g.adopt(clip, centre.Sub(part.Bounds(items).Centre()))
}

func readClipping(data []byte) (clipping, error) {
	var clip clipping
	if len(data) > longestClipping {
		return clip, errors.New("the clipboard holds more than 1 MiB, which is too much for a recipe")
	}
	problems := jsonfile.Read("", data, &clip, func(c *clipping) diag.Problems { return checkNodes(c.Nodes) })
	if at := slices.IndexFunc(problems, func(p diag.Problem) bool { return !p.Warning }); at >= 0 {
		return clip, fmt.Errorf("the clipboard holds no recipe nodes: %w", problems[at])
	}
	return clip, nil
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
	return g.adopt(g.clip(ids), geom.Point{2 * RowHeight, 2 * RowHeight})
}

func (g *Graph) adopt(clip clipping, offset geom.Point) ([]string, error) {
	var added []string
	names, taken, cards := map[string]string{}, map[string]bool{}, map[string]geom.Point{}
	for _, node := range clip.Nodes {
		id := g.freeID(node.ID, taken)
		names[node.ID], taken[id], cards[id] = id, true, onCanvas(clip.Layout.Cards[node.ID].Add(offset))
		added = append(added, id)
	}
	for i := range clip.Nodes {
		node := &clip.Nodes[i]
		node.ID = names[node.ID]
		for _, port := range portsOf(*node) {
			if inner, ok := names[node.Input(port.Name).Node]; ok {
				node.SetInput(port.Name, surface.Link{Node: inner})
			}
		}
	}
	for _, note := range clip.Layout.Notes {
		note.ID, note.At = "", onCanvas(note.At.Add(offset))
		added = append(added, g.addNote(note))
	}
	return added, g.addAll(clip.Nodes, cards)
}
