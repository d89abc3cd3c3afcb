package draft

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/atelier/atelier/world/surface"
)

// The most characters in the texts of a group.
const (
	LongestTitle = 128
	LongestHelp  = 1024
)

// library is every group that a draft can use, in the draft's version. Graphs share its maps, so each is replaced and
// never changed.
type library struct {
	groups surface.Groups
	sheets map[string]Sheet
	// ports holds the origins of the ports of each group that has been edited.
	ports map[string]origins
	// operations caches how the instances of each group look.
	operations map[string]surface.Operation
}

// Sheet is the view state of a group's inside.
type Sheet struct {
	Layout Layout `json:"layout"`
	// Parked holds the nodes that feed no output, and so are not in the group.
	Parked []surface.Node `json:"parked" limit:"4096"`
}

// with returns a copy of a map with one entry set.
func with[M ~map[string]V, V any](m M, key string, value V) M {
	next := make(M, len(m)+1)
	maps.Copy(next, m)
	next[key] = value
	return next
}

// Groups returns every group that the draft can use.
func (g *Graph) Groups() surface.Groups { return g.groups }

// Group returns the ID of the group that this graph is the inside of, or "".
func (g *Graph) Group() string {
	if len(g.trail) == 0 {
		return ""
	}
	return g.trail[len(g.trail)-1]
}

// OutputTitle is what the output card is called.
func (g *Graph) OutputTitle() string {
	if g.Recipe.Kind == surface.LookKind {
		return "Picture"
	}
	return "Surface"
}

// GroupTitle names a group for people. One that was renamed on its way in has the number of its ID.
func GroupTitle(id string, group *surface.Group) string {
	stem := strings.TrimRight(id, "0123456789")
	if group.Title != "" && stem != id && strings.HasSuffix(stem, "-") {
		return group.Title + " " + id[len(stem):]
	}
	return cmp.Or(group.Title, Words(id))
}

func (g *Graph) setGroups(groups surface.Groups) {
	g.groups, g.operations = groups, nil
	g.writable().Groups = groups.UsedBy(g.Recipe.Nodes)
}

// Describe returns a node's operation. That of an instance has its group's title and ports.
func (g *Graph) Describe(node surface.Node) surface.Operation {
	if node.Op != surface.GroupOp {
		operation, _ := surface.Describe(node.Op)
		return operation
	}
	operation, cached := g.operations[node.Group]
	if cached {
		return operation
	}
	groups := g.groups.Including(g.Recipe.Groups)
	operation, found := (&surface.Recipe{Groups: groups}).Describe(node)
	if !found {
		operation, _ = surface.Describe(surface.GroupOp)
		return operation
	}
	operation.Title = GroupTitle(node.Group, groups[node.Group])
	for _, ports := range [][]surface.Port{operation.Ports, operation.Results} {
		for i := range ports {
			ports[i].Label = Words(ports[i].Name)
		}
	}
	g.operations = with(g.operations, node.Group, operation)
	return operation
}

// reachable returns the groups that the graph's nodes use, and those that nodes parked in them use.
func (g *Graph) reachable() surface.Groups {
	for used := g.groups.UsedBy(g.Recipe.Nodes); ; {
		more := used
		for id := range used {
			more = more.Including(g.groups.UsedBy(g.sheets[id].Parked))
		}
		if len(more) == len(used) {
			return used
		}
		used = more
	}
}

// receive takes in the groups that some nodes from elsewhere use, and returns those nodes. A group whose ID a different
// one has gets another, so that nothing that exists changes.
func (g *Graph) receive(nodes []surface.Node, groups surface.Groups, sheets map[string]Sheet) []surface.Node {
	from := &surface.Recipe{Nodes: nodes, Groups: groups}
	adopted, seen := g.groups.Adopt(from), map[string]bool{}
	var follow func(before, after []surface.Node)
	follow = func(before, after []surface.Node) {
		for i := range before {
			old, id := before[i].Group, after[i].Group
			if from.Groups[old] == nil || seen[old] {
				continue
			}
			seen[old] = true
			if sheet, given := sheets[old]; given && len(g.sheets[id].Layout.Cards) == 0 {
				g.sheets = with(g.sheets, id, sheet)
			}
			follow(from.Groups[old].Nodes, adopted.Groups[id].Nodes)
		}
	}
	follow(from.Nodes, adopted.Nodes)
	if len(groups) > 0 {
		g.setGroups(g.groups.Including(adopted.Groups))
	}
	return adopted.Nodes
}

// checkNesting refuses nodes that would put a group inside itself.
func (g *Graph) checkNesting(nodes []surface.Node) error {
	used := g.groups.UsedBy(nodes)
	for _, id := range g.trail {
		if used[id] != nil {
			return fmt.Errorf("the group %q cannot hold itself", GroupTitle(id, used[id]))
		}
	}
	return nil
}

// inside opens one of the graph's groups.
func (g *Graph) inside(id string) *Graph {
	recipe, sheet := (&surface.Recipe{Groups: g.groups}).Inside(id), g.sheets[id]
	inner := &Graph{Recipe: recipe, Layout: sheet.Layout.clone(), library: g.library, trail: append(slices.Clip(g.trail), id)}
	if inner.origins = g.ports[id]; inner.origins == nil {
		inner.origins = originsOf(portNames(g.groups[id]), nil)
	}
	inner.unpark(sheet.Parked)
	inner.settleCards()
	return inner
}

// along returns the graph, and the inside of each instance on a path for as far as they exist.
func (g *Graph) along(path []string) []*Graph {
	graphs := []*Graph{g}
	for _, instance := range path {
		node, _ := g.Node(instance)
		if g.groups[node.Group] == nil || slices.Contains(g.trail, node.Group) {
			break
		}
		g = g.inside(node.Group)
		graphs = append(graphs, g)
	}
	return graphs
}

// storing returns the root with an edit of a group's inside made part of it. Every instance follows.
func (g *Graph) storing(edited, before *Graph) *Graph {
	id, root := edited.Group(), g.copy()
	sheet := Sheet{edited.Layout, g.sheets[id].Parked}
	root.library = edited.library
	if edited.Recipe != before.Recipe || !maps.Equal(edited.groups, before.groups) {
		group, whole := *edited.groups[id], *g.Recipe
		group.Nodes, sheet.Parked = edited.split()
		whole.Groups = edited.groups
		followed := whole.WithGroup(id, &group, edited.renamed)
		root.Recipe, root.ownsRecipe = followed, true
		root.setGroups(followed.Groups)
		root.settleReroutes()
		root.settleRecipe()
		if root.Recipe.Equal(g.Recipe) {
			root.Recipe = g.Recipe
		}
		root.ports = with(root.ports, id, edited.origins)
	}
	root.sheets = with(root.sheets, id, sheet)
	edited.library = root.library
	return root
}

// SetGroupText changes the title and the description of the group that this graph is the inside of.
func (g *Graph) SetGroupText(title, help string) error {
	if err := errors.Join(checkTitle(title), checkHelp(help)); err != nil {
		return err
	}
	if group := *g.groups[g.Group()]; group.Title != title || group.Help != help {
		group.Title, group.Help = title, help
		g.setGroups(with(g.groups, g.Group(), &group))
	}
	return nil
}

// SetPortHelp changes the description of an input or an output of a group.
func (g *Graph) SetPortHelp(id, help string) error {
	return cmp.Or(checkHelp(help), g.Update(id, func(n *surface.Node) { n.Help = help }))
}

func checkTitle(title string) error {
	if length := utf8.RuneCountInString(title); length == 0 || length > LongestTitle {
		return fmt.Errorf("a group's title has 1 to %d characters", LongestTitle)
	}
	return nil
}

func checkHelp(help string) error {
	if length := utf8.RuneCountInString(help); length > LongestHelp {
		return fmt.Errorf("that is %d characters, and a description holds up to %d", length, LongestHelp)
	}
	return nil
}

// IsPort reports whether a node is an input or an output of a group.
func IsPort(node surface.Node) bool {
	return node.Op == surface.GroupInput || node.Op == surface.GroupOutput
}

func portNames(group *surface.Group) (names []string) {
	for _, node := range group.Nodes {
		if IsPort(node) {
			names = append(names, node.ID)
		}
	}
	return names
}

// MovePort swaps an input or an output of a group with the one before it on its instances, or after it for a step of 1.
func (g *Graph) MovePort(id string, step int) {
	at := g.index(id)
	for other := at + step; at >= 0 && other >= 0 && other < len(g.Recipe.Nodes); other += step {
		if g.Recipe.Nodes[other].Op == g.Recipe.Nodes[at].Op {
			nodes := g.writable().Nodes
			nodes[at], nodes[other] = nodes[other], nodes[at]
			return
		}
	}
}
