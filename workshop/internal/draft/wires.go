package draft

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// Socket is an input port on a card.
type Socket struct {
	Card string `json:"card" required:"true"`
	Port string `json:"port" required:"true"`
}

// Wire carries a result to a socket.
type Wire struct {
	// From is a node's ID, or "node.result" for one of several.
	From string
	To   Socket
}

// Source returns the card that the wire leaves.
func (w Wire) Source() string { return surface.ParseLink(w.From).Node }

// Ports returns a card's input ports.
func (g *Graph) Ports(card string) []surface.Port {
	if card == Output {
		return g.Recipe.OutputPorts()
	}
	node, _ := g.Node(card)
	return g.Describe(node).Ports
}

// Results returns what a wire from each of a card's results is spelled as. That from a group always names its output,
// so that it stays with it when the outputs change.
func (g *Graph) Results(card string) []string {
	node, isNode := g.Node(card)
	if !isNode || node.Op == surface.GroupOutput {
		return nil
	}
	var sources []string
	for _, result := range g.Describe(node).Results {
		sources = append(sources, surface.Link{Node: card, Output: result.Name}.Wire())
	}
	if node.Op == surface.GroupOp {
		return sources
	}
	return append([]string{card}, sources[min(len(sources), 1):]...)
}

// TypeOf returns the type of the wires from a source.
func TypeOf(analysis *surface.Analysis, source string) surface.Type {
	link := surface.ParseLink(source)
	return cmp.Or(analysis.Nodes[link.Node].Results[link.Output], analysis.Nodes[link.Node].Type)
}

// Port describes a socket.
func (g *Graph) Port(socket Socket) surface.Port {
	for _, port := range g.Ports(socket.Card) {
		if port.Name == socket.Port {
			return port
		}
	}
	return surface.Port{}
}

// Link returns what a socket holds: a wire, a value or nothing.
func (g *Graph) Link(socket Socket) surface.Link {
	if socket.Card == Output {
		return surface.ParseLink(g.Recipe.Outputs.Get(socket.Port))
	}
	node, _ := g.Node(socket.Card)
	return node.Input(socket.Port)
}

// Wires lists every wire: those into the outputs, then those into each node in turn.
func (g *Graph) Wires() []Wire {
	var wires []Wire
	for _, port := range g.Recipe.OutputPorts() {
		if from := g.Recipe.Outputs.Get(port.Name); from != "" {
			wires = append(wires, Wire{from, Socket{Output, port.Name}})
		}
	}
	for _, node := range g.Recipe.Nodes {
		for _, port := range g.Describe(node).Ports {
			if from := node.Input(port.Name).Wire(); from != "" {
				wires = append(wires, Wire{from, Socket{node.ID, port.Name}})
			}
		}
	}
	return wires
}

// setLink gives a socket something else to hold. A wire from another source does not take the old one's path.
func (g *Graph) setLink(socket Socket, link surface.Link) {
	if g.Link(socket).Wire() != link.Wire() {
		g.straighten(socket)
	}
	g.storeLink(socket, link)
}

func (g *Graph) storeLink(socket Socket, link surface.Link) {
	if socket.Card == Output {
		g.writable().Outputs.Set(socket.Port, link.Wire())
	} else if at := g.index(socket.Card); at >= 0 {
		g.writable().Nodes[at].SetInput(socket.Port, link)
	}
}

// CanConnect says why a wire would be refused: for its type, or for making a cycle.
func (g *Graph) CanConnect(wire Wire) error {
	if wire.To.Card == Output {
		return g.Recipe.CanConnect(wire.From, "", wire.To.Port)
	}
	return g.Recipe.CanConnect(wire.From, wire.To.Card, wire.To.Port)
}

// Connect makes a wire, in place of what its socket held.
func (g *Graph) Connect(wire Wire) error {
	err := g.CanConnect(wire)
	if err == nil {
		g.setLink(wire.To, surface.ParseLink(wire.From))
	}
	return err
}

// FittingResult returns the first of a card's results that a socket would take.
func (g *Graph) FittingResult(card string, socket Socket) (string, error) {
	refusal := errors.New("that card has no result to take a wire from")
	for _, from := range g.Results(card) {
		if refusal = g.CanConnect(Wire{from, socket}); refusal == nil {
			return from, nil
		}
	}
	return "", refusal
}

// ConnectCard wires the first of a card's results that fits to a socket.
func (g *Graph) ConnectCard(card string, socket Socket) error {
	from, err := g.FittingResult(card, socket)
	if err != nil {
		return err
	}
	return g.Connect(Wire{from, socket})
}

// Rewire makes a wire that leaves from a reroute point, unless via is "", and clears the socket that it was pulled from.
func (g *Graph) Rewire(wire Wire, lifted Socket, via string) error {
	g.storeLink(lifted, surface.Link{}) // Its reroute points must stay until the new wire has joined them.
	if err := g.Connect(wire); err != nil {
		return err
	}
	g.branch(via, wire.To)
	g.straighten(lifted)
	g.Disconnect(lifted)
	g.offerSwatches(wire.To.Card)
	return nil
}

// offerSwatches gives a colour to pick to the unwired side of a mix or a blend of triples.
func (g *Graph) offerSwatches(card string) {
	node, _ := g.Node(card)
	if node.Op != "mix" && node.Op != "blend" || surface.Check(g.Recipe).Nodes[card].Type != surface.Vec3 {
		return
	}
	for _, side := range []Socket{{card, "a"}, {card, "b"}} {
		if g.Link(side).Node == "" {
			g.setLink(side, surface.Link{Value: Retyped(cmp.Or(g.Value(side), surface.Number(0.5)), surface.Vec3)})
		}
	}
}

// Disconnect clears a socket. One that has a default value goes back to it.
func (g *Graph) Disconnect(socket Socket) {
	if node, _ := g.Node(socket.Card); node.Op == surface.GroupOp {
		g.setLink(socket, surface.Link{}) // Left empty, it follows the group's default.
	} else {
		g.setLink(socket, surface.Link{Value: g.Port(socket).Default})
	}
}

// clearDanglingWires clears what names a node, or a port of a group, that does not exist.
func (g *Graph) clearDanglingWires() {
	for _, wire := range g.Wires() {
		link := surface.ParseLink(wire.From)
		node, exists := g.Node(link.Node)
		if !exists || link.Output != "" && !slices.ContainsFunc(g.Describe(node).Results, func(p surface.Port) bool { return p.Name == link.Output }) {
			g.Disconnect(wire.To)
		}
	}
	for _, node := range g.Recipe.Nodes {
		for _, port := range slices.Collect(maps.Keys(node.Inputs)) {
			if socket := (Socket{node.ID, port}); g.groups[node.Group] != nil && g.Port(socket).Name == "" {
				g.Disconnect(socket)
			}
		}
	}
}

// Sources lists the results that may be wired to a socket, sorted.
func (g *Graph) Sources(socket Socket) []string {
	var sources []string
	for _, node := range g.Recipe.Nodes {
		for _, from := range g.Results(node.ID) {
			if g.CanConnect(Wire{from, socket}) == nil {
				sources = append(sources, from)
			}
		}
	}
	slices.Sort(sources)
	return sources
}

// FreeSocket returns the first socket of a card that has no wire and would take one from a source. A number goes
// to a triple's port only if there is no other.
func (g *Graph) FreeSocket(from, card string) (Socket, error) {
	refusal, ports := errors.New("that card has no free input"), slices.Clone(g.Ports(card))
	if TypeOf(surface.Check(g.Recipe), from) == surface.Float {
		slices.SortStableFunc(ports, func(a, b surface.Port) int {
			return cmp.Compare(max(a.Type, surface.Float), max(b.Type, surface.Float))
		})
	}
	for _, port := range ports {
		socket := Socket{card, port.Name}
		if g.Link(socket).Node != "" {
			continue
		}
		if refusal = g.CanConnect(Wire{from, socket}); refusal == nil {
			return socket, nil
		}
	}
	return Socket{}, refusal
}

// Insert routes the wire that ends at a socket through a node.
func (g *Graph) Insert(id string, on Socket) error {
	from := g.Link(on).Wire()
	entry, err := g.FreeSocket(from, id)
	if err != nil {
		return fmt.Errorf("%q does not fit on this wire: %w", id, err)
	}
	g.setLink(entry, surface.ParseLink(from))
	if err := g.ConnectCard(id, on); err != nil {
		return fmt.Errorf("%q does not fit on this wire: %w", id, err)
	}
	g.makeRoom(id, surface.ParseLink(from).Node)
	return nil
}

// Allows reports whether an edit would succeed, without making it.
func (g *Graph) Allows(edit Edit) bool { return g.Try(edit) == nil }

// Try says why an edit would be refused, without making it.
func (g *Graph) Try(edit Edit) error { return edit(g.copy()) }

// Without returns the graph as it would be with a socket cleared.
func (g *Graph) Without(socket Socket) *Graph {
	without := g.copy()
	without.Disconnect(socket)
	return without
}

// Upstream returns some cards together with every node that feeds them, however indirectly.
func (g *Graph) Upstream(cards []string) []string {
	found, wires := slices.Clone(cards), g.Wires()
	for i := 0; i < len(found); i++ {
		for _, wire := range wires {
			if wire.To.Card == found[i] && !slices.Contains(found, wire.Source()) {
				found = append(found, wire.Source())
			}
		}
	}
	return found
}
