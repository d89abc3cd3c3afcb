package surface

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// graph is a recipe, sound or not, with its wires followed and its types inferred.
type graph struct {
	recipe *Recipe
	// order is canonical: each vertex comes after those that it reads.
	order   []*vertex
	byID    map[string]*vertex
	outputs [len(ops.Outputs)]wire
	// trail is the path being walked, for naming a cycle.
	trail []string
}

type vertex struct {
	node *Node
	// entry is nil for an unknown operation.
	entry *ops.Entry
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
	from              *vertex
	fault, suggestion string
}

func resolve(r *Recipe) *graph {
	g := &graph{recipe: r, byID: make(map[string]*vertex, len(r.Nodes))}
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
		g.outputs[i] = g.follow(*id)
		g.outputs[i].require(ops.Outputs[i].Type, *id)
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

func (g *graph) follow(id string) wire {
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
	g.visit(from)
	return wire{from: from}
}

func (g *graph) suggest(id string) string {
	if len(g.byID) > LimitsOf(NewestFormat).Nodes {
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
	var wires [len(portNames)]wire
	deepest := 0
	for i, link := range v.node.links() {
		if wires[i] = g.follow(link.Node); wires[i].from != nil {
			deepest = max(deepest, wires[i].from.depth)
		}
	}
	v.depth, v.walking, g.trail = deepest+1, false, g.trail[:len(g.trail)-1]
	g.order = append(g.order, v)
	if v.entry == nil {
		return
	}
	for _, port := range v.entry.Ports {
		v.wires = append(v.wires, wires[slices.Index(portNames[:], port.Name)])
	}
	v.mode, v.cost = v.entry.Mode(v.node.choice), v.entry.Cost
	if v.entry.CostIn != nil {
		v.cost = v.entry.CostIn(v.mode)
	}
	v.inferTypes()
}

func (v *vertex) inferTypes() {
	shared := v.sharedType("")
	for i, port := range v.entry.Ports {
		wanted, link := port.Type, v.node.link(port.Name)
		if wanted == Any {
			wanted = shared
		}
		v.wires[i].require(wanted, link.Node)
		if link.inline() && link.Value.Type == Vec3 && wanted == Float {
			v.wires[i].fault = "needs a float, but its value is a vec3"
		}
	}
	switch {
	case v.node.Op == opInput && ops.SourceIndex(string(v.node.Source)) < 0:
	case v.entry.ResultIn != nil:
		v.result = v.entry.ResultIn(v.mode)
	case v.entry.Kernel == nil:
		v.result = v.node.Value.Type
	case v.entry.Result != Any:
		v.result = v.entry.Result
	default:
		v.result = shared
	}
}

// sharedType is the type that a node's Any ports settle on, leaving one port out: that of the first wire
// of a known type, or else that of the inline values.
func (v *vertex) sharedType(except string) Type {
	inline, open := Float, false
	for i, port := range v.entry.Ports {
		link, from := v.node.link(port.Name), v.wires[i].from
		switch {
		case port.Type != Any:
		case port.Name == except:
			open = true
		case from != nil && from.result != Any:
			return from.result
		case !link.inline():
			open = true
		case link.Value.Type == Vec3:
			inline = Vec3
		}
	}
	if open && inline == Float {
		return Any
	}
	return inline
}

// require faults a wire that carries another type than the wanted one.
func (w *wire) require(wanted Type, id string) {
	if w.from == nil || w.from.result == Any || wanted == Any || w.from.result == wanted {
		return
	}
	w.fault = fmt.Sprintf("needs a %s, but %q is a %s", wanted, id, w.from.result)
	w.suggestion = map[Type]string{Float: "a channel node takes a float from a vec3", Vec3: "a combine node makes a vec3 from floats"}[wanted]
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
	usage := Usage{Nodes: len(g.order)}
	for _, v := range g.order {
		usage.Depth, usage.Cost = max(usage.Depth, v.depth), usage.Cost+v.cost
	}
	return usage
}

// inlineOr returns a port's inline value, or its default where the port is unwired or at fault.
func (v *vertex) inlineOr(port int) Value {
	described := v.entry.Ports[port]
	if link := v.node.link(described.Name); link.inline() && v.wires[port].fault == "" && valueFault(link.Value) == "" {
		return link.Value
	}
	return Number(described.Default.XYZ[0])
}
