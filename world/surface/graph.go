package surface

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// graph is a recipe or a group, sound or not, with its wires followed and its types inferred.
type graph struct {
	recipe *Recipe
	// format is the one whose rules apply.
	format  int
	library *library
	// order has each vertex after those that it reads.
	order   []*vertex
	byID    map[string]*vertex
	outputs [len(ops.Outputs)]wire
	// trail is the path being walked, for naming a cycle.
	trail []string
	// instance describes a node that uses this graph as a group.
	instance *ops.Entry
}

type vertex struct {
	node *Node
	// entry is nil for an unknown operation or group.
	entry *ops.Entry
	// inner is the group of an instance, unless cycle names the groups that lead back to this one.
	inner *graph
	cycle string
	// wires follows the entry's ports.
	wires       []wire
	mode        int
	result      Type
	depth, cost int
	used        bool
	duplicate   bool
	walking     bool
}

// wire is one port's link, followed. A wire with a fault is treated as if it were not there.
type wire struct {
	from *vertex
	// output is a position among the source's results.
	output int
	// widened marks a float that feeds a vec3.
	widened           bool
	fault, suggestion string
}

func resolve(r *Recipe) *graph { return resolveAs(r, knownFormat(r.Format)) }

func resolveAs(r *Recipe, format int) *graph { return newLibrary(r.Groups).graphOf(r, format) }

func (l *library) graphOf(r *Recipe, format int) *graph {
	g := &graph{recipe: r, format: format, library: l, byID: make(map[string]*vertex, len(r.Nodes))}
	vertices := make([]vertex, len(r.Nodes))
	all := make([]*vertex, len(r.Nodes))
	for i := range r.Nodes {
		v := &vertices[i]
		*v = vertex{node: &r.Nodes[i], entry: ops.Find(string(r.Nodes[i].Op))}
		if _, v.duplicate = g.byID[v.node.ID]; !v.duplicate {
			g.byID[v.node.ID] = v
		}
		all[i] = v
	}
	for i, id := range r.Outputs.slots() {
		g.outputs[i] = g.follow(ParseLink(*id))
		g.require(&g.outputs[i], ops.Outputs[i].Type, ParseLink(*id))
	}
	for _, v := range all {
		if r.Kind == GroupKind && v.node.isPort() {
			g.visit(v)
		}
	}
	for _, v := range g.order {
		v.used = true
	}
	if len(g.order) < len(all) {
		slices.SortStableFunc(all, func(a, b *vertex) int { return strings.Compare(a.node.ID, b.node.ID) })
		for _, v := range all {
			g.visit(v)
		}
	}
	return g
}

// inOrder lists the vertices in canonical order. A group's inputs come first and its outputs last, both as they were given.
func (g *graph) inOrder() []*vertex {
	if g.recipe.Kind != GroupKind {
		return g.order
	}
	rank := map[*Node]int{}
	for i := range g.recipe.Nodes {
		if node := &g.recipe.Nodes[i]; node.Op == GroupInput {
			rank[node] = i - len(g.recipe.Nodes)
		} else if node.Op == GroupOutput {
			rank[node] = i + 1
		}
	}
	return slices.SortedStableFunc(slices.Values(g.order), func(a, b *vertex) int { return cmp.Compare(rank[a.node], rank[b.node]) })
}

func (g *graph) nodes() []Node {
	nodes := make([]Node, len(g.order))
	for i, v := range g.inOrder() {
		nodes[i] = *v.node
	}
	return nodes
}

func (g *graph) usedNodes() []Node {
	return slices.DeleteFunc(g.nodes(), func(node Node) bool { return !g.byID[node.ID].used })
}

func (g *graph) follow(link Link) wire {
	id := link.Node
	from := g.byID[id]
	switch {
	case id == "":
		return wire{}
	case from == nil:
		return wire{fault: fmt.Sprintf("names %.60q, but no node has that ID", id), suggestion: g.suggest(id)}
	case from.walking:
		loop := append(slices.Clone(g.trail[slices.Index(g.trail, id):]), id)
		slices.Reverse(loop)
		return wire{fault: "closes a cycle: " + strings.Join(loop, " → ")}
	}
	if g.visit(from); link.Output == "" || from.entry == nil {
		return wire{from: from}
	}
	var names []string
	for i, result := range from.results() {
		if names = append(names, result.Name); result.Name == link.Output {
			return wire{from: from, output: i}
		}
	}
	return wire{from: from, fault: fmt.Sprintf("names the output %.60q, which %q lacks", link.Output, id), suggestion: diag.Suggest(link.Output, names)}
}

func (g *graph) suggest(id string) string {
	// Each suggestion reads every ID, and a large graph may need thousands.
	const mostSearched = 512
	if len(g.byID) > mostSearched {
		return ""
	}
	return diag.Suggest(id, slices.Sorted(maps.Keys(g.byID)))
}

func (g *graph) visit(v *vertex) {
	if v.depth > 0 {
		return
	}
	v.walking, g.trail = true, append(g.trail, v.node.ID)
	// Links that the operation lacks are followed too, so that one mistake does not make other nodes unused.
	wires, deepest := map[string]wire{}, 0
	for port, link := range v.node.Links() {
		w := g.follow(link)
		if wires[port] = w; w.from != nil {
			deepest = max(deepest, w.from.depth)
		}
	}
	v.depth, v.walking, g.trail = deepest+1, false, g.trail[:len(g.trail)-1]
	g.order = append(g.order, v)
	if v.node.Op == GroupOp {
		g.library.attach(v)
	}
	if v.entry == nil {
		return
	}
	v.wires = make([]wire, len(v.entry.Ports))
	for i, port := range v.entry.Ports {
		v.wires[i] = wires[port.Name]
	}
	v.mode, v.cost = v.entry.Mode(v.node.choice), v.entry.Cost
	if v.entry.CostIn != nil {
		v.cost = v.entry.CostIn(v.mode)
	}
	g.inferTypes(v)
}

func (g *graph) inferTypes(v *vertex) {
	shared := g.sharedType(v)
	for i, port := range v.entry.Ports {
		wanted, link := cmp.Or(port.Type, shared), v.node.link(port.Name)
		g.require(&v.wires[i], wanted, link)
		if link.inline() && link.Value.Type == Vec3 && wanted == Float {
			v.wires[i].fault = "needs a float, but its value is a vec3"
		}
	}
	switch {
	case v.node.Op == opInput && ops.SourceIndex(string(v.node.Source)) < 0:
	case v.entry.ResultIn != nil:
		v.result = v.entry.ResultIn(v.mode)
	case v.node.Op == opConstant || v.node.Op == opParameter:
		v.result = v.node.Value.Type
	default:
		v.result = cmp.Or(v.entry.Result, shared)
	}
}

// sharedType is the type that a node's Any ports settle on. From format 3 one vec3 among them decides it.
// Before that the first wire of a known type does, or else the inline values.
func (g *graph) sharedType(v *vertex) Type {
	if v.node.Op == GroupInput {
		return v.node.Value.Type
	}
	wired, inline, open := Any, Float, false
	for i, port := range v.entry.Ports {
		switch link, carried := v.node.link(port.Name), v.wires[i].carries(); {
		case port.Type != Any, link.empty() && port.Optional:
		case carried != Any && g.format < 3:
			return carried
		case carried != Any:
			wired = max(wired, carried)
		case !link.inline():
			open = true
		case link.Value.Type == Vec3:
			inline = Vec3
		}
	}
	if open && inline == Float {
		return wired
	}
	return max(wired, inline)
}

// results lists the node's results, if it has several.
func (v *vertex) results() []Port {
	if v.entry == nil {
		return nil
	}
	return v.entry.Results
}

func (v *vertex) typeOf(output int) Type {
	if output == 0 {
		return v.result
	}
	return cmp.Or(v.entry.Results[output].Type, v.result)
}

func (w wire) carries() Type {
	if w.from == nil {
		return Any
	}
	return w.from.typeOf(w.output)
}

// require faults a wire whose type cannot serve as the wanted one.
func (g *graph) require(w *wire, wanted Type, link Link) {
	carried := w.carries()
	switch {
	case w.fault != "", carried == Any, wanted == Any, carried == wanted:
		return
	case carried == Float && g.format >= 3:
		w.widened = true
		return
	case carried == Float:
		w.suggestion = "a combine node makes a vec3 from floats, and format 3 needs none"
	default:
		w.suggestion = "a channel node takes a float from a vec3"
	}
	w.fault = fmt.Sprintf("needs a %s, but %q is a %s", wanted, link.Wire(), carried)
}

func (w wire) sound() bool { return w.from != nil && w.fault == "" }

// reads reports whether v is, or depends on, other.
func (g *graph) reads(v, other *vertex) bool {
	reached := map[*vertex]bool{other: true}
	for _, next := range g.order {
		reached[next] = reached[next] || slices.ContainsFunc(next.wires, func(w wire) bool { return reached[w.from] })
	}
	return reached[v]
}

func (g *graph) usage() Usage {
	usage, repeats := Usage{Nodes: len(g.order)}, false
	for _, v := range g.order {
		usage.Depth, usage.Cost = max(usage.Depth, v.depth), usage.Cost+v.cost
		repeats = repeats || v.inner != nil || v.entry != nil && v.entry.Resamples
	}
	if repeats {
		lowered, _ := g.lower()
		usage.Cost = lowered.Cost
	}
	return usage
}

// inlineOr returns a port's inline value, or where it is unwired or at fault, its default: no value for an optional port.
func (v *vertex) inlineOr(port int) Value {
	described := v.entry.Ports[port]
	if link := v.node.link(described.Name); link.inline() && v.wires[port].fault == "" && valueFault(link.Value, NewestFormat) == "" {
		return link.Value
	}
	if described.Optional {
		return Value{}
	}
	return Number(described.Default.XYZ[0])
}
