package surface

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// CanConnect says why a wire from one node may not feed a port of another, or returns nil.
// With an empty node, port names an output of the recipe.
func (r *Recipe) CanConnect(from, node, port string) error {
	g := resolve(r)
	source := g.byID[from]
	if source == nil {
		return fmt.Errorf("no node is called %q", from)
	}
	wanted, exists := g.portType(node, port)
	if !exists {
		return fmt.Errorf("there is no port %q to connect to", port)
	}
	if node != "" && g.reads(source, g.byID[node]) {
		return errors.New("that would close a cycle")
	}
	w := wire{from: source}
	if w.require(wanted, from); w.fault != "" {
		return fmt.Errorf("%s %s", port, w.fault)
	}
	return nil
}

// portType is the type that a new wire into a port must have.
func (g *graph) portType(node, port string) (wanted Type, exists bool) {
	ports, target := OutputPorts(), g.byID[node]
	if node != "" {
		if target == nil || target.entry == nil {
			return Any, false
		}
		ports = target.entry.Ports
	}
	i := slices.IndexFunc(ports, func(p Port) bool { return p.Name == port })
	switch {
	case i < 0:
		return Any, false
	case ports[i].Type == Any:
		return target.sharedType(port), true
	}
	return ports[i].Type, true
}

// Complete makes a draft fit to preview. It drops unused nodes, gives broken ports and settings their
// defaults, and lets unwired outputs pass the incoming surface through. Only a budget can still refuse the result.
func Complete(draft *Recipe) *Recipe {
	recipe := &Recipe{Outputs: draft.Outputs}
	for _, v := range resolve(draft).order {
		if v.used && v.entry != nil && ValidID(v.node.ID) {
			recipe.Nodes = append(recipe.Nodes, v.repaired())
		}
	}
	// Cutting one wire can change a node's type, and so break another.
	for resolve(recipe).cutFaultyWires() {
		continue
	}
	recipe.passThroughUnwired()
	g := resolve(recipe)
	recipe.Nodes = nil
	for _, v := range g.order {
		if v.used {
			recipe.Nodes = append(recipe.Nodes, *v.node)
		}
	}
	recipe.Format, _ = recipe.NeededFormat()
	return recipe
}

// repaired copies a node, leaving out stray fields and faulty settings.
func (v *vertex) repaired() Node {
	node := NewNode(v.node.ID, v.node.Op)
	for _, port := range v.entry.Ports {
		node.SetInput(port.Name, v.node.Input(port.Name))
	}
	for _, setting := range v.entry.Settings {
		_, fault := v.node.settingFault(setting)
		switch kind := setting.Kind; {
		case fault != "" && kind == PathSetting:
			return Node{ID: node.ID, Op: opConstant, Value: Value{Type: v.result, XYZ: [3]float64{1, 1, 1}}}
		case fault != "":
		case kind == ValueSetting:
			node.Value = v.node.Value
		case kind == ChoiceSetting:
			node.SetChoice(setting.Name, v.node.given(setting.Name))
		case kind == StopsSetting:
			node.Stops = slices.Clone(v.node.Stops)
		case kind == PathSetting:
			node.Path = v.node.Path
		case kind == RangeSetting:
			node.Min, node.Max = v.node.Min, v.node.Max
		}
	}
	if node.Op == opParameter && node.parameter().fault() != "" {
		return Node{ID: node.ID, Op: opConstant, Value: node.Value}
	}
	return node
}

// cutFaultyWires changes the graph's recipe, and reports whether it did.
func (g *graph) cutFaultyWires() (changed bool) {
	for _, v := range g.order {
		for i, port := range v.entry.Ports {
			link, fallback := v.node.link(port.Name), Link{Value: v.inlineOr(i)}
			if !v.wires[i].sound() && *link != fallback {
				*link, changed = fallback, true
			}
		}
	}
	for i, id := range g.recipe.Outputs.slots() {
		if g.outputs[i].fault != "" {
			*id, changed = "", true
		}
	}
	return changed
}

func (r *Recipe) passThroughUnwired() {
	for i, id := range r.Outputs.slots() {
		if *id != "" || ops.Outputs[i].Optional {
			continue
		}
		source := ops.Outputs[i].Incoming
		for n := 2; *id == "" || slices.ContainsFunc(r.Nodes, func(node Node) bool { return node.ID == *id }); n++ {
			*id = source + strconv.Itoa(n)
		}
		r.Nodes = append(r.Nodes, Node{ID: *id, Op: opInput, Source: Source(source)})
	}
}
