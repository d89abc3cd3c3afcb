package draft

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/atelier/atelier/workshop/internal/geom"
)

const (
	columnGap   = 60
	rowGap      = 22
	columnPitch = CardWidth + columnGap
)

// Arrange lays the cards out in columns that flow into the output, each card as near to what it feeds as
// there is room for. Frames are drawn again around the cards that they held, notes go on top, and reroute points go.
func (g *Graph) Arrange() {
	g.Layout.Reroutes = nil
	held := map[string][]string{}
	for _, note := range g.Layout.Notes {
		if note.Frame {
			held[note.ID] = slices.DeleteFunc(g.Within(note.Rect()), func(id string) bool { return g.Layout.Note(id) != nil })
		}
	}
	consumers := g.consumers()
	origin := g.Layout.Cards[Output]
	placed := map[string]geom.Point{Output: origin}
	for i, column := range g.columns(consumers) {
		g.stack(column, origin[0]-float64(i+1)*columnPitch, consumers, placed)
	}
	if g.Layout.Cards = placed; !g.hasOutputCard() {
		delete(placed, Output)
	}

	corner := g.Bounds(g.Cards()).Min
	for i := range g.Layout.Notes {
		note := &g.Layout.Notes[i]
		if cards := held[note.ID]; len(cards) > 0 {
			note.enclose(g.Bounds(cards))
			continue
		}
		note.At = geom.Point{corner[0], corner[1] - note.Size[1] - columnGap}
		corner[0] += note.Size[0] + rowGap
	}
}

func (g *Graph) consumers() map[string][]Socket {
	consumers := map[string][]Socket{}
	for _, wire := range g.Wires() {
		consumers[wire.Source()] = append(consumers[wire.Source()], wire.To)
	}
	return consumers
}

// columns groups the nodes by their longest way to the output, nearest first.
func (g *Graph) columns(consumers map[string][]Socket) [][]string {
	ranks := map[string]int{Output: 0}
	var rank func(id string) int
	rank = func(id string) int {
		if known, ok := ranks[id]; ok {
			return known
		}
		ranks[id] = 1 // also what a cycle sees
		for _, socket := range consumers[id] {
			ranks[id] = max(ranks[id], rank(socket.Card)+1)
		}
		return ranks[id]
	}
	var columns [][]string
	for _, node := range g.Recipe.Nodes {
		for len(columns) < rank(node.ID) {
			columns = append(columns, nil)
		}
		columns[rank(node.ID)-1] = append(columns[rank(node.ID)-1], node.ID)
	}
	return columns
}

// run is some cards of a column that touch, and so move together.
type run struct {
	cards []string
	// pull is the sum of the tops that the cards would each give the run.
	pull, height float64
}

func (r run) top() float64 { return r.pull / float64(len(r.cards)) }

// stack places one column. Cards that would overlap merge into runs, which gives the least squared
// distance from where each wants to be.
func (g *Graph) stack(column []string, x float64, consumers map[string][]Socket, placed map[string]geom.Point) {
	wanted := map[string]float64{}
	for _, id := range column {
		if wanted[id] = g.wantedMiddle(consumers[id], placed); !g.hasOutputCard() && len(consumers[id]) == 0 {
			wanted[id] = float64(g.index(id)) // A group's outputs keep their order.
		}
	}
	slices.SortFunc(column, func(a, b string) int { return cmp.Or(cmp.Compare(wanted[a], wanted[b]), cmp.Compare(a, b)) })
	var runs []run
	for _, id := range column {
		height := g.Shape(id).Size()[1]
		next := run{cards: []string{id}, pull: wanted[id] - height/2, height: height + rowGap}
		for last := len(runs) - 1; last >= 0 && runs[last].top()+runs[last].height > next.top(); last-- {
			above := runs[last]
			next = run{append(above.cards, next.cards...), above.pull + next.pull - float64(len(next.cards))*above.height, above.height + next.height}
			runs = runs[:last]
		}
		runs = append(runs, next)
	}
	for _, r := range runs {
		y := r.top()
		for _, id := range r.cards {
			placed[id] = geom.Point{x, y}.Rounded()
			y += g.Shape(id).Size()[1] + rowGap
		}
	}
}

// wantedMiddle is level with the cards that a node feeds, in the order of their ports, or below the
// output for a node that feeds nothing.
func (g *Graph) wantedMiddle(feeds []Socket, placed map[string]geom.Point) float64 {
	if len(feeds) == 0 {
		return placed[Output][1] + 3*g.Shape(Output).Size()[1]
	}
	var sum float64
	for _, socket := range feeds {
		shape := g.Shape(socket.Card)
		amongPorts := shape.Input(socket.Port)[1] - (shape.Row(0).Min[1]+shape.Row(len(shape.Ports)).Min[1])/2
		sum += placed[socket.Card][1] + shape.Size()[1]/2 + amongPorts
	}
	return sum / float64(len(feeds))
}

// settleCards makes a remembered layout fit the recipe, which may have been edited elsewhere since.
func (g *Graph) settleCards() {
	cards := g.Cards()
	maps.DeleteFunc(g.Layout.Cards, func(id string, _ geom.Point) bool { return !slices.Contains(cards, id) })
	g.Layout.Notes = slices.DeleteFunc(g.Layout.Notes, func(n Note) bool { return slices.Contains(cards, n.ID) })
	g.Layout.Reroutes = slices.DeleteFunc(g.Layout.Reroutes, func(r Reroute) bool { return slices.Contains(cards, r.ID) })
	g.settleReroutes()
	if _, placed := g.Layout.Cards[Output]; !placed && g.hasOutputCard() || 2*len(g.Layout.Cards) <= len(cards) {
		g.Arrange()
		return
	}
	consumers := g.consumers()
	for _, id := range slices.Concat(g.columns(consumers)...) {
		if _, ok := g.Layout.Cards[id]; ok {
			continue
		}
		beside := Output
		if feeds := consumers[id]; len(feeds) > 0 {
			beside = feeds[0].Card
		}
		g.Layout.Cards[id] = g.Vacancy(g.Layout.Cards[beside].Sub(geom.Point{columnPitch, 0}), g.Shape(id).Size())
	}
}

// Vacancy returns the place nearest a point where something of a size covers no card or note.
func (g *Graph) Vacancy(at, size geom.Point) geom.Point {
	// The nearest such place is the point itself, or lies against the edge of a card along one axis or both.
	var taken []geom.Rect
	xs, ys := []float64{at[0]}, []float64{at[1]}
	for _, id := range g.Items() {
		_, placed := g.Layout.Cards[id]
		if note := g.Layout.Note(id); placed || note != nil && !note.Frame {
			area := g.Rect(id).Grown(rowGap)
			taken, xs, ys = append(taken, area.Grown(-1)), append(xs, area.Min[0]-size[0], area.Max[0]), append(ys, area.Min[1]-size[1], area.Max[1])
		}
	}
	var best geom.Point
	nearest := math.Inf(1)
	for _, x := range xs {
		for _, y := range ys {
			if p := (geom.Point{x, y}); p.Distance(at) < nearest && !slices.ContainsFunc(taken, geom.Rect{Min: p, Max: p.Add(size)}.Overlaps) {
				best, nearest = p, p.Distance(at)
			}
		}
	}
	return best
}

// makeRoom pushes what feeds a newly inserted card to the left, and the card too, until their wires run forwards.
func (g *Graph) makeRoom(id, from string) {
	for _, socket := range g.consumers()[id] {
		if excess := g.Layout.Cards[id][0] + columnPitch - g.Layout.Cards[socket.Card][0]; excess > 0 {
			g.Move(geom.Point{-excess, 0}, id)
		}
	}
	if excess := g.Layout.Cards[from][0] + columnPitch - g.Layout.Cards[id][0]; excess > 0 {
		edge := g.Layout.Cards[from][0] + CardWidth/2
		g.Move(geom.Point{-excess, 0}, slices.DeleteFunc(g.Cards(), func(card string) bool {
			return card == id || g.Layout.Cards[card][0] > edge
		})...)
	}
}
