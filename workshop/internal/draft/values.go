package draft

import (
	"errors"
	"slices"
	"strings"

	"github.com/atelier/atelier/world/surface"
)

// OwnValue returns the socket that stands for a constant's or a parameter's own value.
func OwnValue(node string) Socket { return Socket{Card: node} }

// Value returns a node's own value, or the inline value of one of its ports, or else the value that an empty port stands for.
func (g *Graph) Value(socket Socket) surface.Value {
	if link := g.Link(socket); socket.Port != "" && link == (surface.Link{}) {
		return g.Port(socket).Fallback
	} else if socket.Port != "" {
		return link.Value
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
	// Usual is the range that a slider spans, where the value has one. It is not a limit.
	Usual [2]float64
	Color bool
}

// Span describes a value.
func (g *Graph) Span(socket Socket) Span {
	span := Span{Min: -surface.MaxValue, Max: surface.MaxValue}
	if node, _ := g.Node(socket.Card); socket.Port == "" && node.Op == "parameter" {
		parameter := (&surface.Recipe{Nodes: []surface.Node{node}}).Parameters()[0]
		span = Span{Min: parameter.Min, Max: parameter.Max, Declared: true}
	}
	value := g.Value(socket)
	if !span.Declared {
		span.Usual = g.usual(socket)
	}
	if value.Type != surface.Vec3 || slices.Min(value.XYZ[:]) < 0 {
		return span
	}
	wires, seen := g.Wires(), map[string]bool{}
	switch {
	case socket.Port != "":
		span.Color = g.paints(socket, wires, seen)
	case slices.ContainsFunc(wires, func(w Wire) bool { return w.From == socket.Card }):
		span.Color = namesColor(socket.Card) || g.feedsPaint(socket.Card, wires, seen)
	default:
		span.Color = value.XYZ != [3]float64{1, 1, 1} && slices.Max(value.XYZ[:]) <= 1
	}
	return span
}

// within returns the inside of an instance's group, for reading its nodes alone, or nil for any other card.
func (g *Graph) within(card string) *Graph {
	node, _ := g.Node(card)
	if recipe := g.Recipe.Inside(node.Group); recipe != nil && !slices.Contains(g.trail, node.Group) {
		return &Graph{Recipe: recipe, library: g.library, trail: append(slices.Clip(g.trail), node.Group)}
	}
	return nil
}

// usual returns the usual range of a port. A constant or an input of a group has that of the first port that it feeds.
func (g *Graph) usual(socket Socket) [2]float64 {
	if own, _ := g.Node(socket.Card); socket.Port == "" && own.Min != nil && own.Max != nil {
		return [2]float64{*own.Min, *own.Max}
	}
	if socket.Port == "" {
		for _, node := range g.Recipe.Nodes {
			for port, link := range node.Links() {
				if link.Node == socket.Card {
					return g.usual(Socket{node.ID, port})
				}
			}
		}
	} else if inner := g.within(socket.Card); inner != nil {
		return inner.usual(OwnValue(socket.Port))
	}
	port := g.Port(socket)
	return [2]float64{port.Min, port.Max}
}

func namesColor(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "color") || strings.Contains(name, "colour") || strings.Contains(name, "tint")
}

// paints reports whether a triple at a socket reaches the colour or the emission still as a colour.
// The language has no colour type, so this is what tells a colour from a direction.
func (g *Graph) paints(socket Socket, wires []Wire, seen map[string]bool) bool {
	if socket.Card == Output {
		return socket.Port == "color" || socket.Port == "emission"
	}
	if inner := g.within(socket.Card); inner != nil {
		return g.Port(socket).Color || namesColor(socket.Port) || inner.feedsPaint(socket.Port, inner.Wires(), map[string]bool{})
	}
	node, _ := g.Node(socket.Card)
	port := g.Port(socket)
	if port.Color || node.Op == surface.GroupOutput && namesColor(node.ID) {
		return true
	}
	// What a mix is for cannot be told while it feeds nothing, or only an output of a group; it is mostly colours.
	open := !slices.ContainsFunc(wires, func(w Wire) bool {
		if w.Source() != socket.Card {
			return false
		}
		to, _ := g.Node(w.To.Card)
		return to.Op != surface.GroupOutput
	})
	return (port.Type == surface.Any || node.Op == "scale") && (open && node.Op == "mix" || g.feedsPaint(socket.Card, wires, seen))
}

func (g *Graph) feedsPaint(node string, wires []Wire, seen map[string]bool) bool {
	if seen[node] {
		return false
	}
	seen[node] = true
	return slices.ContainsFunc(wires, func(w Wire) bool { return w.Source() == node && g.paints(w.To, wires, seen) })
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
		return errors.New("the min must be below its max")
	}
	return g.Update(id, func(n *surface.Node) {
		if n.Min, n.Max = &low, &high; n.Op != "parameter" {
			return // That of a group's input is only the usual one.
		}
		for i, x := range n.Value.XYZ {
			n.Value.XYZ[i] = min(max(x, low), high)
		}
	})
}

// ToggleParameter turns a constant into a parameter with a range around its value, or back. Inside a group, which has
// no parameters, it turns it into an input.
func (g *Graph) ToggleParameter(id string) error {
	usual := g.usual(OwnValue(id))
	return g.Update(id, func(n *surface.Node) {
		switch {
		case n.Op != "constant":
			*n = surface.Node{ID: id, Op: "constant", Value: n.Value}
		case g.Group() != "":
			n.Op = surface.GroupInput
		default:
			n.Op = "parameter"
			n.Min, n.Max = rangeAround(n.Value, usual)
		}
	})
}

// rangeAround returns the usual range if it holds a value, and otherwise one with room either side of it.
func rangeAround(value surface.Value, usual [2]float64) (low, high *float64) {
	least, most := slices.Min(value.XYZ[:]), slices.Max(value.XYZ[:])
	if usual[0] < usual[1] && usual[0] <= least && most <= usual[1] {
		return &usual[0], &usual[1]
	}
	// Doubling must not carry a recipe into a newer format.
	limit := surface.MaxValueOf(1)
	if max(-least, most) > limit {
		limit = surface.MaxValue
	}
	if most > 1 {
		return new(max(min(2*least, 0), -limit)), new(min(2*most, limit))
	}
	return new(max(min(2*least, 0), -limit)), new(1.0)
}

// SetOption turns one of the surface's switches on or off.
func (g *Graph) SetOption(name string, on bool) { g.writable().SetOption(name, on) }
