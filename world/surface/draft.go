package surface

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/atelier/atelier/world/surface/internal/ops"
)

// CanConnect says why a wire, spelled as ParseLink reads it, may not feed a port of a node, or returns nil.
// With an empty node, port names an output of the recipe. It follows the newest format's rules.
func (r *Recipe) CanConnect(from, node, port string) error {
	g, link := resolveAs(r, NewestFormat), ParseLink(from)
	source := g.byID[link.Node]
	if source == nil {
		return fmt.Errorf("no node is called %q", link.Node)
	}
	wanted, exists := g.portType(node, port)
	if !exists {
		return fmt.Errorf("there is no port %q to connect to", port)
	}
	if node != "" && g.reads(source, g.byID[node]) {
		return errors.New("that would close a cycle")
	}
	w := g.follow(link)
	if g.require(&w, wanted, link); w.fault != "" {
		return fmt.Errorf("%s %s", port, w.fault)
	}
	return nil
}

// portType is the type that a new wire into a port must have.
func (g *graph) portType(node, port string) (wanted Type, exists bool) {
	ports, target := g.recipe.OutputPorts(), g.byID[node]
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
	case node != "" && target.node.Op == GroupInput:
		return target.node.Value.Type, true
	}
	return ports[i].Type, true
}

// Complete makes a draft fit to preview. It drops unused nodes and groups, gives broken ports and settings their
// defaults, and lets unwired outputs pass the incoming surface through. Only a budget can still refuse the result.
func Complete(draft *Recipe) *Recipe {
	mended := Groups{}
	recipe := mend(draft, resolveAs(draft, NewestFormat), mended)
	recipe.Groups = mended.UsedBy(recipe.Nodes)
	older := *recipe
	older.Nodes = slices.Clone(older.Nodes)
	older.passThroughUnwired()
	if older.Format, _ = older.NeededFormat(); older.Format < NewestFormat {
		return older.ordered()
	}
	return recipe
}

// mend returns a graph's sound part, having put those of the groups that it uses in mended.
func mend(draft *Recipe, g *graph, mended Groups) *Recipe {
	recipe := *draft
	recipe.Format, recipe.Nodes, recipe.Groups = NewestFormat, nil, mended
	for _, v := range g.inOrder() {
		if !v.used || v.duplicate || v.entry == nil || !ValidID(v.node.ID) || v.placeFault(draft.Kind) != "" {
			continue
		}
		if id := v.node.Group; v.inner != nil && mended[id] == nil {
			group := *draft.Groups[id]
			group.Nodes = mend(v.inner.recipe, v.inner, mended).Nodes
			mended[id] = &group
		}
		if v.inner == nil || len(portsAmong(mended[v.node.Group].Nodes, GroupOutput)) > 0 {
			recipe.Nodes = append(recipe.Nodes, v.repaired())
		}
	}
	// Cutting one wire can change a node's type, and so break another.
	for resolve(&recipe).cutFaultyWires() {
		continue
	}
	recipe.Nodes = resolve(&recipe).usedNodes()
	return &recipe
}

// repaired copies a node, leaving out stray fields and faulty settings.
func (v *vertex) repaired() Node {
	node := NewNode(v.node.ID, v.node.Op)
	if node.Op == GroupOp {
		node.Group = v.node.Group
	} else if node.isPort() {
		node.Help = v.node.Help
	}
	for _, port := range v.entry.Ports {
		node.SetInput(port.Name, v.node.Input(port.Name))
	}
	for _, setting := range v.entry.Settings {
		_, fault := v.node.settingFault(setting, NewestFormat)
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
		case kind == PointsSetting:
			node.Points = slices.Clone(v.node.Points)
		case kind == PathSetting:
			node.Path = v.node.Path
		case kind == RangeSetting:
			node.Min, node.Max = v.node.Min, v.node.Max
		}
	}
	if node.Op == opParameter && node.parameter().fault(NewestFormat) != "" {
		return Node{ID: node.ID, Op: opConstant, Value: node.Value}
	}
	return node
}

// cutFaultyWires changes the graph's recipe, and reports whether it did.
func (g *graph) cutFaultyWires() (changed bool) {
	for _, v := range g.order {
		for i, port := range v.entry.Ports {
			if fallback := (Link{Value: v.inlineOr(i)}); !v.wires[i].sound() && v.node.link(port.Name) != fallback {
				v.node.SetInput(port.Name, fallback)
				changed = true
			}
		}
	}
	for i, id := range g.recipe.Outputs.slots() {
		if *id != "" && len(g.outputProblems(i)) > 0 {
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
