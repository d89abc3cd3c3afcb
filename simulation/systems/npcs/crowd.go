package npcs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
)

const (
	// cellSide is at least the widest NPC and the distance at which others are first steered round, in metres.
	cellSide, lookAhead = 3.5, 1.4
	// clearance is the gap that is kept between two bodies. It is small enough to count as a touch.
	clearance = 0.015
)

// crowd finds the NPCs near a point, as they stood when the tick began.
type crowd struct {
	cells map[[2]int][]*character
	near  []neighbour
}

// neighbour is someone to keep clear of. Reach is the least distance between the two middles.
type neighbour struct {
	id       string
	position mgl64.Vec3
	reach    float64
}

func cellOf(point mgl64.Vec3) [2]int {
	return [2]int{int(math.Floor(point[0] / cellSide)), int(math.Floor(point[2] / cellSide))}
}

func (cr *crowd) gather(characters []*character) {
	if cr.cells == nil || len(cr.cells) > 8*len(characters) {
		cr.cells = map[[2]int][]*character{}
	}
	for cell, members := range cr.cells {
		cr.cells[cell] = members[:0]
	}
	for _, c := range characters {
		cell := cellOf(c.Position)
		cr.cells[cell] = append(cr.cells[cell], c)
	}
}

// around visits the other NPCs on the same floor that may be near one, in an order that repeats.
func (cr *crowd) around(c *character, visit func(other *character)) {
	middle := cellOf(c.Position)
	for i := range 9 {
		for _, other := range cr.cells[[2]int{middle[0] + i%3 - 1, middle[1] + i/3 - 1}] {
			if other != c && math.Abs(other.Position[1]-c.Position[1]) < min(c.Height, other.Height) {
				visit(other)
			}
		}
	}
}

// barred reports whether an NPC has come up against one who stands at its goal, or in a throng round it.
func (cr *crowd) barred(c *character, ahead mgl64.Vec2) (barred bool) {
	const throng = 3
	if ahead.Len() > throng {
		return false
	}
	cr.around(c, func(other *character) {
		to, reach := way(c.Position, other.Position), (c.Width+other.Width)/2
		if other.Pace == 0 && to.Len() < 1.3*reach && to.Dot(ahead) > 0 && (to.Sub(ahead).Len() < reach || c.Stuck > patience/2) {
			barred = true
		}
	})
	return barred
}

func (s *System) neighbours(c *character) []neighbour {
	near := s.crowd.near[:0]
	add := func(id string, position mgl64.Vec3, width float64) {
		if reach := (c.Width+width)/2 + clearance; way(c.Position, position).Len() < reach+lookAhead {
			near = append(near, neighbour{id, position, reach})
		}
	}
	if c.Squeeze == 0 {
		s.crowd.around(c, func(other *character) { add(other.entity.ID, other.Position, other.Width) })
	}
	measures, feet := s.kernel.World().Measures(), mgl64.Vec3(s.kernel.Traveler.Position)
	if rise := feet[1] - c.Position[1]; rise < c.Height && -rise < measures.Height {
		add(state.TravelerID, feet, measures.Width)
	}
	s.crowd.near = near
	return near
}

// avoid turns a way just enough to pass the nearest who is in it. Two who meet head on both keep to the right, as
// do all who are held up, which turns a jam into a roundabout.
func (c *character) avoid(ahead mgl64.Vec2, near []neighbour, quarry string) mgl64.Vec2 {
	const room, bias = 1.15, 0.05
	direction := ahead.Normalize()
	right := mgl64.Vec2{-direction[1], direction[0]}
	best, nearest := direction, ahead.Len()
	for _, other := range near {
		to, reach := way(c.Position, other.position), room*other.reach
		along, aside := to.Dot(direction), to.Dot(right)
		if other.id == quarry || along <= 0 || along >= nearest || math.Abs(aside) >= reach || to.Sub(ahead).Len() < other.reach {
			continue
		}
		sin := min(reach/to.Len(), 1)
		if aside > bias && c.Stuck == 0 {
			sin = -sin
		}
		to = to.Normalize()
		best, nearest = to.Mul(math.Sqrt(1-sin*sin)).Add(mgl64.Vec2{-to[1], to[0]}.Mul(sin)), along
	}
	return best
}

// keepApart lets a step slide round others, and take it no deeper into one that it is in. It reports meeting the quarry.
func (c *character) keepApart(to mgl64.Vec3, near []neighbour, quarry string) (_ mgl64.Vec3, met bool) {
	least := func(other neighbour) float64 { return min(other.reach, way(other.position, c.Position).Len()) }
	for _, other := range near {
		away := way(other.position, to)
		if gap := away.Len(); gap < least(other) && gap > 1e-6 {
			to, met = to.Add(collider.Raised(away.Mul(least(other)/gap-1), 0)), met || other.id == quarry
		}
	}
	for _, other := range near {
		if way(other.position, to).Len() < least(other)-clearance/2 {
			return c.Position, met
		}
	}
	return to, met
}
