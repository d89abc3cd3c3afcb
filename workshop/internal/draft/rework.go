package draft

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// Swap gives a node another operation. Its ports keep what they hold, in order; it is refused if a wire would not fit.
func (g *Graph) Swap(id string, op surface.Op) error {
	old, _ := g.Node(id)
	if old.Op == op {
		return nil
	}
	consumers, next := g.consumers()[id], surface.NewNode(id, op)
	ports := g.Describe(next).Ports
	var wires []Wire
	for i, port := range g.Describe(old).Ports {
		switch link := old.Input(port.Name); {
		case link.Node != "" && i >= len(ports):
			return fmt.Errorf("%s has no port for the wire from %q", op, link.Node)
		case link.Node != "":
			wires = append(wires, Wire{link.Wire(), Socket{id, ports[i].Name}})
			next.SetInput(ports[i].Name, surface.Link{})
		case i < len(ports) && ports[i].Name == port.Name && ports[i].Type == port.Type && link.Value.Type != surface.Any:
			next.SetInput(port.Name, link)
		}
	}
	if err := g.Update(id, func(n *surface.Node) { *n = next }); err != nil {
		return err
	}
	for _, socket := range consumers {
		wires = append(wires, Wire{g.Link(socket).Wire(), socket})
		g.setLink(socket, surface.Link{})
	}
	for _, wire := range wires {
		if err := g.Connect(wire); err != nil {
			return err
		}
	}
	return nil
}

// Dissolve removes nodes, and gives whatever each one fed the first of its own inputs that fits there.
func (g *Graph) Dissolve(ids ...string) {
	for _, id := range ids {
		inputs := slices.DeleteFunc(g.Wires(), func(w Wire) bool { return w.To.Card != id })
		consumers := g.consumers()[id]
		g.Remove(id)
		for _, socket := range consumers {
			for _, input := range inputs {
				if g.Connect(Wire{input.From, socket}) == nil {
					break
				}
			}
		}
	}
}
