package surface

import (
	"maps"
	"slices"
	"strconv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

// Group is a graph that other graphs use as one node. Its GroupInput and GroupOutput nodes are its ports, in their order.
// Recipes share groups, so a changed group is a new one.
type Group struct {
	Title string `json:"title" limit:"128" help:"What people call the group."`
	Help  string `json:"help" limit:"1024" help:"What the group is for."`
	Nodes []Node `json:"nodes" required:"true" limit:"8192" help:"Its inputs, its outputs and what lies between."`
}

// Groups is some groups, by ID. No method changes it.
type Groups map[string]*Group

func (n *Node) isPort() bool { return n.Op == GroupInput || n.Op == GroupOutput }

// portsAmong lists the IDs of a group's inputs, or of its outputs.
func portsAmong(nodes []Node, op Op) (ids []string) {
	for i := range nodes {
		if nodes[i].Op == op {
			ids = append(ids, nodes[i].ID)
		}
	}
	return ids
}

func (gs Groups) ids() []string {
	if len(gs) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(gs)), func(id string) bool { return gs[id] == nil })
}

func (gs Groups) inside(id string) *Recipe {
	return &Recipe{Format: NewestFormat, Kind: GroupKind, Nodes: gs[id].Nodes, Groups: gs}
}

// Inside returns a group's nodes as a graph of its own, which can be checked and computed with its inputs at their
// defaults. It is nil if there is no such group.
func (r *Recipe) Inside(id string) *Recipe {
	if r.Groups[id] == nil {
		return nil
	}
	inside := r.Groups.inside(id)
	inside.Nodes, inside.Groups = slices.Clone(inside.Nodes), r.Groups.UsedBy(inside.Nodes)
	return inside
}

// UsedBy returns those of the groups that some nodes use, however deeply, or nil for none.
func (gs Groups) UsedBy(nodes []Node) (used Groups) {
	for pending := [][]Node{nodes}; len(pending) > 0; pending = pending[1:] {
		for i := range pending[0] {
			if id := pending[0][i].Group; gs[id] != nil && used[id] == nil {
				if used == nil {
					used = Groups{}
				}
				used[id], pending = gs[id], append(pending, gs[id].Nodes)
			}
		}
	}
	return used
}

// Including returns the groups together with those of the others whose IDs are free.
func (gs Groups) Including(others Groups) Groups {
	if len(others) == 0 {
		return gs
	}
	all := maps.Clone(others)
	maps.Copy(all, gs)
	return all
}

// Validate returns every reason to refuse any of the groups, with paths that begin with its ID.
func (gs Groups) Validate() diag.Problems { return newLibrary(gs).problems() }

// Canonical returns the groups with their nodes in canonical order.
func (gs Groups) Canonical() Groups { return newLibrary(gs).ordered() }

// Equal reports whether two groups are the same, whatever the order of the nodes between their ports.
func (g *Group) Equal(other *Group) bool {
	if g == nil || other == nil || g == other {
		return g == other
	}
	const id = "."
	return len(g.Nodes) == len(other.Nodes) && fields.Equal(Groups{id: g}.Canonical()[id], Groups{id: other}.Canonical()[id])
}

// FreeID returns the wanted ID, which must be valid, or one like it that no group has.
func (gs Groups) FreeID(wanted string) string {
	return numbered(wanted, func(id string) bool { return gs[id] != nil })
}

func numbered(wanted string, taken func(id string) bool) string {
	const longestStem = 42
	id := wanted
	for n := 2; taken(id); n++ {
		id = wanted[:min(len(wanted), longestStem)] + "-" + strconv.Itoa(n)
	}
	return id
}

// Adopt returns a recipe from elsewhere whose groups can join these: each that clashes with a different one has a new ID.
func (gs Groups) Adopt(r *Recipe) *Recipe {
	if len(gs) == 0 || len(r.Groups) == 0 {
		return r
	}
	adopted, newIDs := *r, map[string]string{}
	adopted.Groups = Groups{}
	// Inner groups go first, since renaming one changes those that hold it.
	var rename func(nodes []Node) []Node
	rename = func(nodes []Node) []Node {
		nodes = slices.Clone(nodes)
		for i := range nodes {
			id := nodes[i].Group
			if r.Groups[id] == nil {
				continue
			}
			if newIDs[id] == "" {
				newIDs[id] = id
				group := *r.Groups[id]
				group.Nodes = rename(group.Nodes)
				newIDs[id] = numbered(id, func(candidate string) bool {
					return gs[candidate] != nil && !gs[candidate].Equal(&group) ||
						candidate != id && (r.Groups[candidate] != nil || adopted.Groups[candidate] != nil)
				})
				adopted.Groups[newIDs[id]] = &group
			}
			nodes[i].Group = newIDs[id]
		}
		return nodes
	}
	adopted.Nodes = rename(r.Nodes)
	return &adopted
}

// WithGroup returns the recipe with a group added or replaced. Renames gives the new ID of each renamed port, by its old
// one. Instances follow those, and lose their links to ports that have gone.
func (r *Recipe) WithGroup(id string, group *Group, renames map[string]string) *Recipe {
	follow := map[string]string{}
	if old := r.Groups[id]; old != nil {
		for _, op := range []Op{GroupInput, GroupOutput} {
			kept := portsAmong(group.Nodes, op)
			for _, port := range portsAmong(old.Nodes, op) {
				to, renamed := renames[port]
				if !renamed && !slices.Contains(slices.Collect(maps.Values(renames)), port) {
					to = port
				}
				if follow[port] = ""; slices.Contains(kept, to) {
					follow[port] = to
				}
			}
		}
	}
	next := r.FollowPorts(id, follow)
	next.Groups = Groups{id: group}.Including(next.Groups)
	return next
}

// FollowPorts returns the recipe with every instance of a group using the new names of its ports, and leaves that group
// as it is. An empty name means that the port has gone: an input's link is dropped, and a wire from an output becomes 0.
func (r *Recipe) FollowPorts(id string, renames map[string]string) *Recipe {
	next := *r
	next.Nodes, next.Groups = followPorts(r.Nodes, id, renames), maps.Clone(r.Groups)
	for _, other := range r.Groups.ids() {
		if holder := *r.Groups[other]; slices.ContainsFunc(holder.Nodes, func(n Node) bool { return n.Group == id }) {
			holder.Nodes = followPorts(holder.Nodes, id, renames)
			next.Groups[other] = &holder
		}
	}
	for _, wire := range next.Outputs.slots() {
		link := ParseLink(*wire)
		if slices.ContainsFunc(r.Nodes, func(n Node) bool { return n.ID == link.Node && n.Group == id }) {
			*wire = followOutput(link, renames).Wire()
		}
	}
	return &next
}

func followOutput(link Link, renames map[string]string) Link {
	if to, renamed := renames[link.Output]; renamed && to == "" {
		return Link{Value: Number(0)}
	} else if renamed {
		link.Output = to
	}
	return link
}

func followPorts(nodes []Node, group string, renames map[string]string) []Node {
	instances := map[string]bool{}
	for i := range nodes {
		instances[nodes[i].ID] = nodes[i].Group == group
	}
	followed := slices.Clone(nodes)
	for i := range nodes {
		isInstance := nodes[i].Group == group
		if isInstance {
			followed[i].Inputs = nil
		}
		for port, link := range nodes[i].Links() {
			if instances[link.Node] {
				link = followOutput(link, renames)
			}
			if to, renamed := renames[port]; renamed && isInstance {
				port = to
			}
			if port != "" {
				followed[i].SetInput(port, link)
			}
		}
	}
	return followed
}

// WithoutUnused returns the recipe without the nodes that reach no output, in it or in its groups.
func (r *Recipe) WithoutUnused() *Recipe {
	g, next := resolve(r), *r
	next.Nodes, next.Groups = g.usedNodes(), maps.Clone(r.Groups)
	for _, id := range r.Groups.ids() {
		group := *r.Groups[id]
		group.Nodes = g.library.resolve(id).usedNodes()
		next.Groups[id] = &group
	}
	return &next
}
