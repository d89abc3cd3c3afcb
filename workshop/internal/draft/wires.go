package draft

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// Socket is an input port on a card.
type Socket struct {
	Card string `json:"card" required:"true"`
	Port string `json:"port" required:"true"`
}

// Wire carries a node's result to a socket.
type Wire struct {
	From string
	To   Socket
}

// Ports returns a card's input ports.
func (g *Graph) Ports(card string) []surface.Port {
	if card == Output {
		return surface.OutputPorts()
	}
	node, _ := g.Node(card)
	return portsOf(node)
}

func portsOf(node surface.Node) []surface.Port {
	operation, _ := surface.Describe(node.Op)
	return operation.Ports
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
		return surface.Link{Node: g.Recipe.Outputs.Get(socket.Port)}
	}
	node, _ := g.Node(socket.Card)
	return node.Input(socket.Port)
}

// Wires lists every wire: those into the outputs, then those into each node in turn.
func (g *Graph) Wires() []Wire {
	var wires []Wire
	for _, port := range surface.OutputPorts() {
		if from := g.Recipe.Outputs.Get(port.Name); from != "" {
			wires = append(wires, Wire{from, Socket{Output, port.Name}})
		}
	}
	for _, node := range g.Recipe.Nodes {
		for _, port := range portsOf(node) {
			if from := node.Input(port.Name).Node; from != "" {
				wires = append(wires, Wire{from, Socket{node.ID, port.Name}})
			}
		}
	}
	return wires
}

// setLink gives a socket something else to hold. A wire from another source does not take the old one's path.
func (g *Graph) setLink(socket Socket, link surface.Link) {
	if g.Link(socket).Node != link.Node {
		g.straighten(socket)
	}
	g.storeLink(socket, link)
}

func (g *Graph) storeLink(socket Socket, link surface.Link) {
	if socket.Card == Output {
		g.writable().Outputs.Set(socket.Port, link.Node)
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
		g.setLink(wire.To, surface.Link{Node: wire.From})
	}
	return err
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
	return nil
}

// Disconnect clears a socket. One that has a default value goes back to it.
func (g *Graph) Disconnect(socket Socket) {
	g.setLink(socket, surface.Link{Value: g.Port(socket).Default})
}

func (g *Graph) clearDanglingWires() {
	for _, wire := range g.Wires() {
		if g.index(wire.From) < 0 {
			g.Disconnect(wire.To)
		}
	}
}

// Sources lists the nodes that may be wired to a socket, sorted.
func (g *Graph) Sources(socket Socket) []string {
	var sources []string
	for _, node := range g.Recipe.Nodes {
		if g.CanConnect(Wire{node.ID, socket}) == nil {
			sources = append(sources, node.ID)
		}
	}
	slices.Sort(sources)
	return sources
}

// FreeSocket returns the first socket of a card that has no wire and would take one from a node.
func (g *Graph) FreeSocket(from, card string) (Socket, error) {
	refusal := errors.New("that card has no free input")
	for _, port := range g.Ports(card) {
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
	from := g.Link(on).Node
	entry, err := g.FreeSocket(from, id)
	if err != nil {
		return fmt.Errorf("%q does not fit on this wire: %w", id, err)
	}
	g.setLink(entry, surface.Link{Node: from})
	if err := g.Connect(Wire{id, on}); err != nil {
		return fmt.Errorf("%q does not fit on this wire: %w", id, err)
	}
	g.makeRoom(id, from)
	return nil
}

// Allows reports whether an edit would succeed, without making it.
func (g *Graph) Allows(edit Edit) bool {
	return edit(&Graph{Recipe: g.Recipe, Layout: g.Layout.clone()}) == nil
}

// Without returns the graph as it would be with a socket cleared.
func (g *Graph) Without(socket Socket) *Graph {
	without := &Graph{Recipe: g.Recipe, Layout: g.Layout.clone()}
	without.Disconnect(socket)
	return without
}

// Upstream returns some cards together with every node that feeds them, however indirectly.
func (g *Graph) Upstream(cards []string) []string {
	found, wires := slices.Clone(cards), g.Wires()
	for i := 0; i < len(found); i++ {
		for _, wire := range wires {
			if wire.To.Card == found[i] && !slices.Contains(found, wire.From) {
				found = append(found, wire.From)
			}
		}
	}
	return found
}
