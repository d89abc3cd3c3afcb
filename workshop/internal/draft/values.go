package draft

import (
	"errors"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// OwnValue returns the socket that stands for a constant's or a parameter's own value.
func OwnValue(node string) Socket { return Socket{Card: node} }

// Value returns a node's own value, or the inline value of one of its ports.
func (g *Graph) Value(socket Socket) surface.Value {
	if socket.Port != "" {
		return g.Link(socket).Value
	}
	node, _ := g.Node(socket.Card)
	return node.Value
}

// SetValue changes a node's own value, or gives one of its ports a value in place of a wire.
func (g *Graph) SetValue(socket Socket, value surface.Value) error {
	return g.Update(socket.Card, func(n *surface.Node) {
		if socket.Port == "" {
			n.Value = value
		} else {
			n.SetInput(socket.Port, surface.Link{Value: value})
		}
	})
}

// Span is what a value may be, and how it is best edited.
type Span struct {
	Min, Max float64
	// Declared is set for a parameter, whose range its author chose.
	Declared bool
	Color    bool
}

// Span describes a value.
func (g *Graph) Span(socket Socket) Span {
	span := Span{Min: -surface.MaxValue, Max: surface.MaxValue}
	if node, _ := g.Node(socket.Card); socket.Port == "" && node.Op == "parameter" {
		parameter := (&surface.Recipe{Nodes: []surface.Node{node}}).Parameters()[0]
		span = Span{Min: parameter.Min, Max: parameter.Max, Declared: true}
	}
	value := g.Value(socket)
	if value.Type != surface.Vec3 || slices.Min(value.XYZ[:]) < 0 {
		return span
	}
	wires, seen := g.Wires(), map[string]bool{}
	switch {
	case socket.Port != "":
		span.Color = g.paints(socket, wires, seen)
	case slices.ContainsFunc(wires, func(w Wire) bool { return w.From == socket.Card }):
		span.Color = g.feedsPaint(socket.Card, wires, seen)
	default:
		span.Color = value.XYZ != [3]float64{1, 1, 1} && slices.Max(value.XYZ[:]) <= 1
	}
	return span
}

// paints reports whether a triple at a socket reaches the colour or the emission still as a colour.
// The language has no colour type, so this is what tells a colour from a direction.
func (g *Graph) paints(socket Socket, wires []Wire, seen map[string]bool) bool {
	if socket.Card == Output {
		return socket.Port == "color" || socket.Port == "emission"
	}
	node, _ := g.Node(socket.Card)
	keepsColor := g.Port(socket).Type == surface.Any || node.Op == "scale"
	unwired := !slices.ContainsFunc(wires, func(w Wire) bool { return w.From == socket.Card })
	return keepsColor && (unwired && node.Op == "mix" || g.feedsPaint(socket.Card, wires, seen))
}

func (g *Graph) feedsPaint(node string, wires []Wire, seen map[string]bool) bool {
	if seen[node] {
		return false
	}
	seen[node] = true
	return slices.ContainsFunc(wires, func(w Wire) bool { return w.From == node && g.paints(w.To, wires, seen) })
}

// Retyped returns a value as a number or as a triple. A triple becomes its first component.
func Retyped(value surface.Value, to surface.Type) surface.Value {
	if to == surface.Vec3 {
		return surface.Triple(value.XYZ[0], value.XYZ[1], value.XYZ[2])
	}
	return surface.Number(value.XYZ[0])
}

// SetRange changes a parameter's range, and brings its value inside it.
func (g *Graph) SetRange(id string, low, high float64) error {
	if low >= high {
		return errors.New("a parameter's min must be below its max")
	}
	return g.Update(id, func(n *surface.Node) {
		n.Min, n.Max = &low, &high
		for i, x := range n.Value.XYZ {
			n.Value.XYZ[i] = min(max(x, low), high)
		}
	})
}

// ToggleParameter turns a constant into a parameter with a range around its value, or back.
func (g *Graph) ToggleParameter(id string) error {
	return g.Update(id, func(n *surface.Node) {
		if n.Op == "parameter" {
			*n = surface.Node{ID: id, Op: "constant", Value: n.Value}
			return
		}
		low, high := min(2*slices.Min(n.Value.XYZ[:]), 0), 1.0
		if highest := slices.Max(n.Value.XYZ[:]); highest > 1 {
			high = 2 * highest
		}
		n.Op, n.Min, n.Max = "parameter", new(max(low, -surface.MaxValue)), new(min(high, surface.MaxValue))
	})
}
