package graphview

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
)

// gesture is one drag. It gets moves, then either end or cancel.
type gesture interface {
	move(to geom.Point, onScreen fyne.Delta)
	end()
	cancel()
}

func (v *View) gestureFor(p *press) gesture {
	start := v.camera.toGraph(p.at)
	if p.button != desktop.MouseButtonPrimary || p.modifier&fyne.KeyModifierAlt != 0 {
		return panning{v}
	}
	switch p.on.kind {
	case onInput, onResult, onBranch:
		return v.takeWire(p.on)
	case onMinimap:
		return steering{v}
	case onGrip:
		return &stretching{view: v, note: p.on.item, start: start}
	case onNothing, onWire:
		return &boxing{view: v, start: start, before: v.state.Selection(), extends: p.extends()}
	case onField:
		if v.cards[p.on.item].wanted.rows[p.on.row].kind == numberRow {
			field := v.hooks.Field(v.socket(p.on))
			field.Control.Resize(fyne.NewSize(draft.CardWidth, draft.RowHeight))
			return scrubbing{v, field.Scrubber}
		}
	case onCard, onNote, onReroute:
	}
	switch {
	case v.state.Selected(p.on.item):
	case p.extends():
		v.state.Toggle(p.on.item)
	default:
		v.state.Select(p.on.item)
	}
	return &moving{view: v, items: v.state.Selection(), start: start}
}

type panning struct{ view *View }

func (g panning) move(_ geom.Point, by fyne.Delta) { g.view.Pan(by) }
func (panning) end()                               {}
func (panning) cancel()                            {}

// scrubbing passes a drag to a number field that is not on show; the card shows the value.
type scrubbing struct {
	view  *View
	field fyne.Draggable
}

func (g scrubbing) move(_ geom.Point, by fyne.Delta) { g.field.Dragged(&fyne.DragEvent{Dragged: by}) }
func (g scrubbing) end()                             { g.field.DragEnd() }
func (g scrubbing) cancel()                          { g.view.state.Abandon() }

type stretching struct {
	view          *View
	note          string
	start, offset geom.Point
}

func (g *stretching) edit(graph *draft.Graph) error {
	graph.Stretch(g.note, g.offset)
	return nil
}

func (g *stretching) move(to geom.Point, _ fyne.Delta) {
	g.offset = to.Sub(g.start)
	g.view.state.Try(g.edit)
}

func (g *stretching) end()    { g.view.state.Apply(g.edit) }
func (g *stretching) cancel() { g.view.state.Abandon() }

// boxing selects the cards that a rectangle touches, and the frames and notes that it holds.
type boxing struct {
	view    *View
	start   geom.Point
	before  []string
	extends bool
}

func (g *boxing) move(to geom.Point, _ fyne.Delta) {
	v, area := g.view, geom.Between(g.start, to)
	graph := v.state.Graph()
	v.state.Select(slices.DeleteFunc(graph.Items(), func(id string) bool {
		caught := area.Overlaps(graph.Rect(id))
		if note := graph.Layout.Note(id); note != nil && note.Frame {
			caught = area.Union(note.Rect()) == area
		}
		return !caught && (!g.extends || !slices.Contains(g.before, id))
	})...)
	from, size := v.camera.toWidget(area.Min), positionOf(area.Size().Times(v.camera.zoom))
	v.marquee.Hidden = false
	widgets.Put(v.marquee, from.X, from.Y, size.X, size.Y)
	v.present()
}

func (*boxing) end()      {}
func (g *boxing) cancel() { g.view.state.Select(g.before...) }

// moving drags the selection. A lone card that feeds nothing can be dropped on a wire.
type moving struct {
	view          *View
	items         []string
	start, offset geom.Point
	// over is the wire under the card, whether it fits or not.
	over draft.Socket
}

func (g *moving) shift(graph *draft.Graph) error {
	graph.Move(g.offset, g.items...)
	return nil
}

func (g *moving) insert(graph *draft.Graph) error {
	graph.Move(g.offset, g.items...)
	return graph.Insert(g.items[0], g.over)
}

func (g *moving) move(to geom.Point, _ fyne.Delta) {
	v := g.view
	g.offset = to.Sub(g.start)
	if over := g.wireBelow(); over != g.over {
		g.over, v.marks.insertOn = over, draft.Socket{}
		if over != (draft.Socket{}) && v.state.Draft().Applied().Allows(g.insert) {
			v.marks.insertOn = over
		}
	}
	v.state.Try(g.shift)
}

func (g *moving) wireBelow() draft.Socket {
	v, id := g.view, g.items[0]
	if len(g.items) > 1 || v.cards[id] == nil || id == draft.Output || slices.ContainsFunc(v.wires, func(w draft.Wire) bool { return w.Source() == id }) {
		return draft.Socket{}
	}
	area := v.state.Draft().Applied().Rect(id).Moved(g.offset)
	near := v.wireNear(g.start.Add(g.offset), 2*wireReach, id)
	if near.kind == onNothing {
		near = v.wireNear(area.Centre(), area.Size()[1]/2*v.camera.zoom, id)
	}
	return near.wire.To
}

func (g *moving) end() {
	if g.view.marks.insertOn != (draft.Socket{}) {
		g.view.state.Apply(g.insert)
	} else {
		g.view.state.Apply(g.shift)
	}
}

func (g *moving) cancel() { g.view.state.Abandon() }
