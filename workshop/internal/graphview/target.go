package graphview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// How near the pointer must be, in Fyne's units whatever the zoom.
const (
	portReach = 10
	wireReach = 5
	gripReach = 14
)

type targetKind uint8

const (
	onNothing targetKind = iota
	onCard
	onInput
	onResult
	onField
	onNote
	onGrip
	onWire
	onReroute
	// onBranch is the port of a reroute point.
	onBranch
	onMinimap
)

// target is what lies under a point.
type target struct {
	kind targetKind
	// item is the card, frame, note or reroute point.
	item string
	row  int
	wire draft.Wire
	// next is the reroute point that the stretch of a wire ends at.
	next string
}

// marks is what the pointer and the gesture in progress add to the picture.
type marks struct {
	hover target
	// dragged is the wire being dragged, and lifted the socket that it was pulled from.
	dragged curve
	lifted  draft.Socket
	unfit   map[string]uint64
	// insertOn is the socket whose wire the dragged card would be put on.
	insertOn draft.Socket
}

func (m *marks) litRow(c *card) int {
	switch {
	case m.hover.item != c.id:
	case m.hover.kind == onInput:
		return m.hover.row
	case m.hover.kind == onResult:
		return litResult + m.hover.row
	}
	return litNothing
}

// forgetGoneTargets keeps the pointer from acting on a part that a key has taken away since it was found.
func (v *View) forgetGoneTargets() {
	if !v.exists(v.marks.hover) {
		v.marks.hover = target{}
	}
	if p := v.pointer.press; p != nil && !v.exists(p.on) {
		p.on = target{}
	}
}

func (v *View) exists(t target) bool {
	switch c := v.cards[t.item]; t.kind {
	case onCard:
		return c != nil
	case onInput:
		return c != nil && t.row < len(c.shape.Ports)
	case onField:
		return c != nil && t.row < c.rowCount()
	case onResult:
		return c != nil && t.row < len(c.sources)
	case onReroute, onBranch:
		return v.state.Graph().Layout.Reroute(t.item) != nil
	case onWire:
		return slices.Contains(v.wires, t.wire)
	default:
		return true
	}
}

func (v *View) targetAt(p geom.Point) target {
	if v.minimap.covers(v.camera.toWidget(p)) {
		return target{kind: onMinimap}
	}
	if t := v.rerouteAt(p); t.kind != onNothing {
		return t
	}
	for _, c := range slices.Backward(v.stack) {
		if t := v.targetOn(c, p); t.kind != onNothing {
			return t
		}
	}
	for _, note := range slices.Backward(v.state.Graph().Layout.Notes) {
		area := note.Rect()
		switch {
		case !area.Contains(p):
		case area.Max.Distance(p) < gripReach/min(v.camera.zoom, 1):
			return target{kind: onGrip, item: note.ID}
		case !note.Frame || p[1] < area.Min[1]+draft.FrameTitleHeight:
			return target{kind: onNote, item: note.ID}
		}
	}
	return v.wireNear(p, wireReach, "")
}

func (v *View) targetOn(c *card, p geom.Point) target {
	// From afar the reach is limited, or the ports would leave nothing of the card to take hold of.
	reach := min(portReach/min(v.camera.zoom, 1), draft.CardWidth/5)
	if !c.rect().Grown(reach).Contains(p) {
		return target{}
	}
	local, found := p.Sub(c.at), target{item: c.id}
	if c.rect().Contains(p) {
		found.kind = onCard
	}
	for i := range c.rowCount() {
		if c.wanted.rows[i].kind != labelRow && c.field(i).Contains(local) && showsRows(v.camera.density()) {
			found.kind, found.row = onField, i
		}
	}
	for i, port := range c.shape.Ports {
		if distance := c.shape.Input(port.Name).Distance(local); distance < reach {
			found.kind, found.row, reach = onInput, i, distance
		}
	}
	for i := range c.sources {
		if distance := c.shape.Result(i).Distance(local); distance < reach {
			found.kind, found.row, reach = onResult, i, distance
		}
	}
	return found
}

// wireNear returns the nearest wire within reach that does not belong to a card.
func (v *View) wireNear(p geom.Point, reach float64, except string) (nearest target) {
	p, reach = p.Times(v.camera.density()), reach*v.camera.scale
	for _, s := range v.backdrop.strokes {
		if s.wire.From == "" || s.wire.Source() == except || s.wire.To.Card == except || !s.bounds.Grown(reach).Contains(p) {
			continue
		}
		if distance := s.distance(p); distance < reach {
			nearest, reach = target{kind: onWire, wire: s.wire, next: s.next}, distance
		}
	}
	return nearest
}

// socket returns the port of a target's row or, for the row of a constant's value, that value.
func (v *View) socket(t target) draft.Socket {
	if ports := v.cards[t.item].shape.Ports; t.row < len(ports) {
		return draft.Socket{Card: t.item, Port: ports[t.row].Name}
	}
	return draft.OwnValue(t.item)
}

// hint is a line about a target for the status bar.
func (v *View) hint(t target) string {
	graph := v.state.Graph()
	switch t.kind {
	case onWire:
		return v.describeResult(t.wire.From) + " Double-click to add a reroute point."
	case onReroute, onBranch:
		return v.describeResult(v.sourceOf(t.item)) + " Drag the port at the right to branch the wire."
	case onMinimap:
		return "Click or drag to look there."
	case onResult:
		return v.describeResult(v.cards[t.item].sources[t.row])
	case onInput:
		port := graph.Port(v.socket(t))
		return fmt.Sprintf("%s takes a %s. %s", port.Label, port.Type, port.Help)
	case onCard, onField:
		if problems := v.state.Problems(t.item); len(problems) > 0 {
			problems[0].Path = v.cards[t.item].wanted.title
			return problems[0].Error()
		}
		if t.kind == onField && t.row < len(v.cards[t.item].shape.Ports) {
			return cmp.Or(graph.Port(v.socket(t)).Help, Help(graph, t.item))
		}
		return Help(graph, t.item)
	default:
		return ""
	}
}

// Help says what a card does.
func Help(graph *draft.Graph, card string) string {
	node, isNode := graph.Node(card)
	if !isNode && graph.Recipe.Kind == surface.LookKind {
		return "The colour of each pixel. While it is not connected, the picture stays as it is."
	}
	if !isNode {
		return "What the recipe gives each point. An output that is not connected keeps the object's own value."
	}
	return cmp.Or(node.Source.Help(), graph.Describe(node).Help)
}

func (v *View) describeResult(source string) string {
	analysis, link := v.state.Draft().Analysis(), surface.ParseLink(source)
	text, shape := fmt.Sprintf("%s is a %s.", source, draft.TypeOf(analysis, source)), v.state.Graph().Shape(link.Node)
	if len(shape.Results) > 0 {
		return strings.TrimSpace(text + " " + shape.Results[shape.ResultIndex(source)].Help)
	}
	return fmt.Sprintf("%s Its range is %s.", text, analysis.Nodes[link.Node].Range)
}

// AccessibleName names the canvas for tools that drive the window.
func (v *View) AccessibleName() string { return "Node canvas" }

// AccessibleParts locates what the canvas draws by itself, as "noise card", "noise result",
// "noise input a" and "noise field value".
func (v *View) AccessibleParts() map[string]fyne.Position {
	parts := map[string]fyne.Position{}
	for _, c := range v.stack {
		name := c.wanted.title
		locate := func(part string, at geom.Point) { parts[name+" "+part] = v.camera.toWidget(c.at.Add(at)) }
		locate("card", geom.Point{draft.CardWidth / 2, draft.HeaderHeight / 2})
		locate("result", c.shape.Result(0))
		for i, result := range c.shape.Results {
			locate("result "+result.Name, c.shape.Result(i))
		}
		for i, port := range c.shape.Ports {
			locate("input "+port.Name, c.shape.Input(port.Name))
			locate("field "+port.Name, c.field(i).Centre())
		}
		for i, setting := range c.shape.Settings {
			locate("field "+setting.Name, c.field(len(c.shape.Ports)+i).Centre())
		}
		if c.labelShown && labelled(v.camera.zoom) {
			locate("label", geom.Point{draft.CardWidth / 2, 0})
		}
		if c.wanted.isError {
			locate("error", geom.Point{draft.CardWidth / 2, c.shape.Size()[1]})
		}
	}
	for _, r := range v.state.Graph().Layout.Reroutes {
		parts[r.ID+" reroute"], parts[r.ID+" branch"] = v.camera.toWidget(r.Entry().Add(geom.Point{draft.RerouteWidth / 3, 0})), v.camera.toWidget(r.Exit())
	}
	if !v.minimap.window.Hidden {
		parts["Minimap"] = positionOf(v.minimap.area.Centre())
	}
	return parts
}
