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

// WithGroup returns the recipe with a group added or replaced. Instances follow each port that has a new name in its old position.
func (r *Recipe) WithGroup(id string, group *Group) *Recipe {
	next := *r
	next.Groups = Groups{id: group}.Including(r.Groups)
	old := r.Groups[id]
	if old == nil {
		return &next
	}
	inputs, outputs := renamedPorts(old, group, GroupInput), renamedPorts(old, group, GroupOutput)
	if len(inputs)+len(outputs) == 0 {
		return &next
	}
	next.Nodes = followPorts(r.Nodes, id, inputs, outputs)
	for _, other := range r.Groups.ids() {
		if holder := *r.Groups[other]; other != id && slices.ContainsFunc(holder.Nodes, func(n Node) bool { return n.Group == id }) {
			holder.Nodes = followPorts(holder.Nodes, id, inputs, outputs)
			next.Groups[other] = &holder
		}
	}
	for _, wire := range next.Outputs.slots() {
		link := ParseLink(*wire)
		if outputs[link.Output] != "" && slices.ContainsFunc(r.Nodes, func(n Node) bool { return n.ID == link.Node && n.Group == id }) {
			*wire = Link{Node: link.Node, Output: outputs[link.Output]}.Wire()
		}
	}
	return &next
}

// renamedPorts pairs the ports that only the old group has with those that only the new has, where both lie as
// far behind the same port that stayed.
func renamedPorts(old, next *Group, op Op) map[string]string {
	type position struct {
		after string
		steps int
	}
	before, after := portsAmong(old.Nodes, op), portsAmong(next.Nodes, op)
	missing := func(ids, from []string) map[position]string {
		found, at := map[position]string{}, position{}
		for _, id := range ids {
			if at.steps++; slices.Contains(from, id) {
				at = position{after: id}
			} else {
				found[at] = id
			}
		}
		return found
	}
	renamed, added := map[string]string{}, missing(after, before)
	for at, id := range missing(before, after) {
		if added[at] != "" {
			renamed[id] = added[at]
		}
	}
	return renamed
}

func followPorts(nodes []Node, group string, inputs, outputs map[string]string) []Node {
	instances := map[string]bool{}
	for i := range nodes {
		instances[nodes[i].ID] = nodes[i].Group == group
	}
	followed := slices.Clone(nodes)
	for i := range nodes {
		for port, link := range nodes[i].Links() {
			if instances[link.Node] && outputs[link.Output] != "" {
				link.Output = outputs[link.Output]
			}
			if nodes[i].Group == group && inputs[port] != "" {
				followed[i].SetInput(port, Link{})
				port = inputs[port]
			}
			followed[i].SetInput(port, link)
		}
	}
	return followed
}
