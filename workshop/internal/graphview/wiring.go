package graphview

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
)

// wiring drags the free end of a wire.
type wiring struct {
	view  *View
	loose draft.Loose
	// graph is the draft as it would be without the dragged wire.
	graph *draft.Graph
	at    geom.Point
	// via is the reroute point that the wire comes from, or "".
	via string

	over target
	// offered is the wire that a release would make, unless there is a refusal.
	offered draft.Wire
	refusal error
}

// takeWire starts a wire at a result or an empty input, or pulls one off the input that it feeds.
func (v *View) takeWire(on target) *wiring {
	g := &wiring{view: v, graph: v.state.Graph()}
	if on.kind == onResult {
		g.loose.From = v.cards[on.item].sources[on.row]
	}
	if on.kind == onBranch {
		g.loose.From, g.via = v.sourceOf(on.item), on.item
	}
	if on.kind == onInput {
		socket := v.socket(on)
		g.loose = draft.Loose{To: socket}
		if from := g.graph.Link(socket); v.cards[from.Node] != nil {
			g.loose, v.marks.lifted = draft.Loose{From: from.Wire()}, socket
			if path := g.graph.Layout.Paths()[socket]; len(path) > 0 {
				g.via = path[len(path)-1].ID
			}
			g.graph = g.graph.Without(socket)
		}
	}
	v.marks.unfit = g.unfitPorts()
	return g
}

// unfitPorts finds the ports in sight that would refuse the wire, to dim them.
func (g *wiring) unfitPorts() map[string]uint64 {
	v, unfit := g.view, map[string]uint64{}
	if labelled(v.camera.zoom) {
		return nil // There may be hundreds in sight, and they are too small to tell apart.
	}
	inSight := v.camera.window().Times(1 / v.camera.density())
	for _, c := range v.stack {
		if !c.rect().Overlaps(inSight) {
			continue
		}
		for i, port := range c.shape.Ports {
			socket := draft.Socket{Card: c.id, Port: port.Name}
			if socket != g.loose.To && (g.loose.From == "" || g.graph.CanConnect(draft.Wire{From: g.loose.From, To: socket}) != nil) {
				unfit[c.id] |= 1 << i
			}
		}
		for i, source := range c.sources {
			if source != g.loose.From && (g.loose.From != "" || g.graph.CanConnect(draft.Wire{From: source, To: g.loose.To}) != nil) {
				unfit[c.id] |= 1 << (litResult + i)
			}
		}
	}
	return unfit
}

func (g *wiring) move(to geom.Point, _ fyne.Delta) {
	v := g.view
	g.at = to
	if over := v.targetAt(to); over != g.over {
		g.over = over
		g.offered, g.refusal = g.offer(over)
		v.marks.hover = target{}
		hint := ""
		if g.refusal != nil {
			hint = g.refusal.Error()
		}
		v.hooks.Hint(hint)
	}
	v.marks.dragged = g.curve()
	v.Sync()
}

// offer picks the wire for a release over a target. Anywhere on a card stands for its result, for the
// port of that row, or for its first free port that fits.
func (g *wiring) offer(over target) (draft.Wire, error) {
	wire, c := g.loose, g.view.cards[over.item]
	switch {
	case c == nil || c.id == g.loose.Source() || c.id == g.loose.To.Card:
		return draft.Wire{}, nil
	case wire.From == "" && over.kind == onResult:
		wire.From = c.sources[over.row]
	case wire.From == "":
		var err error
		if wire.From, err = g.graph.FittingResult(c.id, wire.To); err != nil {
			return draft.Wire{}, err
		}
	case over.kind == onInput || over.kind == onField && over.row < len(c.shape.Ports):
		wire.To = g.view.socket(over)
	default:
		var err error
		if wire.To, err = g.graph.FreeSocket(wire.From, c.id); err != nil {
			return draft.Wire{}, err
		}
	}
	return wire, g.graph.CanConnect(wire)
}

// curve follows the pointer, and snaps to the port on offer.
func (g *wiring) curve() curve {
	v, wire := g.view, g.loose
	if g.offered != (draft.Wire{}) && g.refusal == nil {
		wire = g.offered
	}
	c := curve{from: g.at, to: g.at, width: 1.3 * wireWidth}
	if to := v.cards[wire.To.Card]; to != nil {
		row := to.portRow(wire.To.Port)
		c.to, c.color = to.at.Add(to.shape.Input(wire.To.Port)), TypeColor(to.wanted.rows[row].port)
		v.marks.hover = target{kind: onInput, item: to.id, row: row}
	}
	if from := v.cards[wire.Source()]; from != nil {
		c.from, c.color = from.exit(wire.From), v.wireColor(wire.From)
	}
	if r := v.state.Graph().Layout.Reroute(g.via); r != nil {
		c.from = r.Exit()
	}
	if g.refusal != nil {
		c.color = v.palette.bad
	}
	return c
}

func (g *wiring) end() {
	v, lifted := g.view, g.view.marks.lifted
	switch {
	case g.refusal != nil:
		v.state.Refuse(g.refusal)
	case g.offered != (draft.Wire{}):
		v.state.Apply(func(graph *draft.Graph) error {
			if lifted == g.offered.To {
				return nil
			}
			return graph.Rewire(g.offered, lifted, g.via)
		})
	case lifted != (draft.Socket{}):
		v.state.Disconnect(lifted)
	case v.cards[g.over.item] == nil:
		v.hooks.Search(g.at, g.loose)
	}
}

func (*wiring) cancel() {}
