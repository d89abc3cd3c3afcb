package graphview

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"github.com/atelier/atelier/workshop/internal/geom"
)

// A wire that passed behind a card would seem to end there, so a long one goes between the cards instead.
const (
	mostLanes = 8
	// clearance is the room kept between a wire and a card, and laneGap that between the wires of different nodes.
	clearance = 5
	laneGap   = 5
	laneSlots = 3
	// longestDetour is how far above or below both of its ends a wire may go.
	longestDetour = 360
)

// lane is a level stretch of a wire.
type lane struct{ left, right, y float64 }

// route is comparable, so that it can be part of a curve.
type route struct {
	lanes [mostLanes]lane
	count int
}

// column is some cards that a wire must pass at one level.
type column struct {
	left, right float64
	cards       []geom.Rect
}

// routeAround finds lanes past the cards, which are sorted by their left edges. It finds none when the plain
// curve is free, or when there is no reasonable way.
func routeAround(from, to geom.Point, source string, cards []geom.Rect) route {
	band := geom.Between(from, to).Grown(longestDetour)
	var columns []column
	blocked := false
	for _, card := range cards {
		if card.Min[0] <= from[0]+clearance || card.Max[0] >= to[0]-clearance || !card.Overlaps(band) {
			continue
		}
		passing := geom.Between(geom.Point{card.Min[0], levelAt(from, to, card.Min[0])}, geom.Point{card.Max[0], levelAt(from, to, card.Max[0])})
		blocked = blocked || passing.Overlaps(card.Grown(clearance))
		if last := len(columns) - 1; last >= 0 && card.Min[0] < columns[last].right+4*clearance {
			columns[last].right, columns[last].cards = max(columns[last].right, card.Max[0]), append(columns[last].cards, card)
		} else {
			columns = append(columns, column{card.Min[0], card.Max[0], []geom.Rect{card}})
		}
	}
	if !blocked {
		return route{}
	}
	var r route
	level, slot := from[1], float64(crc32.ChecksumIEEE([]byte(source))%laneSlots)
	for _, c := range columns {
		level = c.freeLevel(level, to[1], slot)
		switch {
		case r.count > 0 && r.lanes[r.count-1].y == level:
			r.lanes[r.count-1].right = c.right
		case r.count == mostLanes || level < band.Min[1] || level > band.Max[1]:
			return route{}
		default:
			r.lanes[r.count] = lane{c.left, c.right, level}
			r.count++
		}
	}
	return r
}

// levelAt is close to the height of a plain curve at some x.
func levelAt(from, to geom.Point, x float64) float64 {
	t := (x - from[0]) / (to[0] - from[0])
	return from[1] + (to[1]-from[1])*t*t*(3-2*t)
}

// freeLevel returns the height at which a wire passes the column with the least climbing, on its way to a goal.
func (c column) freeLevel(level, goal, slot float64) float64 {
	slices.SortFunc(c.cards, func(a, b geom.Rect) int { return cmp.Compare(a.Min[1], b.Min[1]) })
	best, least := level, math.Inf(1)
	consider := func(top, bottom float64) {
		if bottom-top < 2*clearance {
			return
		}
		spare := min(bottom-top-2*clearance, (laneSlots-1)*laneGap)
		offset := spare * slot / (laneSlots - 1)
		y := min(max(level, top+clearance+offset), bottom-clearance-spare+offset)
		if climb := 1.01*math.Abs(y-level) + math.Abs(goal-y); climb < least {
			best, least = y, climb
		}
	}
	top := math.Inf(-1)
	for _, card := range c.cards {
		consider(top, card.Min[1])
		top = max(top, card.Max[1])
	}
	consider(top, math.Inf(1))
	return best
}

// obstacles lists the cards that wires keep clear of. They do not dodge one that is being dragged, which may be meant for them.
func (v *View) obstacles() []geom.Rect {
	_, dragging := v.gesture.(*moving)
	var areas []geom.Rect
	for _, c := range v.stack {
		if !dragging || !c.wanted.selected {
			areas = append(areas, c.rect())
		}
	}
	slices.SortFunc(areas, func(a, b geom.Rect) int { return cmp.Compare(a.Min[0], b.Min[0]) })
	return areas
}
