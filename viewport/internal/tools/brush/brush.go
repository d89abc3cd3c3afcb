// Package brush sculpts and paints a terrain's grids, and grows and clears its foliage.
package brush

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// Effect is what a brush does.
type Effect uint8

// The effects.
const (
	Raise Effect = iota
	Lower
	Smooth
	Flatten
	Paint
	Grow
	Clear
)

// Brush is a brush's settings. Radius is in metres, Strength from 0 to 1, and Paint one of the terrain's four colours.
type Brush struct {
	Effect           Effect
	Radius, Strength float64
	Paint            int
	// Layer is one of the terrain's layers of foliage. Past the last, it is the last.
	Layer int
}

// Reach returns the radius that a brush has on a terrain: never so small that it could fall between samples.
func Reach(radius float64, terrain *world.Terrain) float64 {
	return max(radius, 1.2*terrain.Size/float64(terrain.Cells))
}

// Stroke is one press of a brush, and the terrain that it has made so far.
type Stroke struct {
	Brush
	base    *world.Terrain
	last    mgl64.Vec2
	level   float64
	heights layer
	cleared layer
	paints  [3]layer
}

// Begin starts a stroke with a dab at a point, given as X and Z.
func Begin(terrain *world.Terrain, b Brush, at mgl64.Vec2) *Stroke {
	side := terrain.Cells + 1
	height, _ := terrain.HeightAt(at[0], at[1])
	b.Radius = Reach(b.Radius, terrain)
	s := &Stroke{Brush: b, base: terrain, last: at, level: 100 * height, heights: newLayer(terrain.Heights, side)}
	for i := range s.paints {
		s.paints[i] = newLayer(terrain.Paint[i], side)
	}
	if layers := terrain.FoliageLayers(); len(layers) > 0 {
		s.Layer = min(s.Layer, len(layers)-1)
		s.cleared = newLayer(layers[s.Layer].Cleared, side)
	} else {
		s.cleared = newLayer(world.FilledGrid(side, 255), side)
	}
	s.Dab()
	return s
}

// MoveTo dabs at even spaces along the way to a point, so the result does not depend on how often the pointer
// reports. It says whether there was a dab.
func (s *Stroke) MoveTo(at mgl64.Vec2) (dabbed bool) {
	spacing := s.Radius / 4
	for way := at.Sub(s.last); way.Len() >= spacing; way = at.Sub(s.last) {
		s.last, dabbed = s.last.Add(way.Normalize().Mul(spacing)), true
		s.Dab()
	}
	return dabbed
}

// Dab applies the brush once where it is.
func (s *Stroke) Dab() {
	type sample struct {
		column, row    int
		weight, around float64
	}
	cells := s.base.Cells
	cell := s.base.Size / float64(cells)
	middle, reach := s.last.Mul(1/cell).Add(mgl64.Vec2{float64(cells) / 2, float64(cells) / 2}), s.Radius/cell
	var samples []sample
	for row := max(int(middle[1]-reach), 0); row <= min(int(middle[1]+reach), cells); row++ {
		for column := max(int(middle[0]-reach), 0); column <= min(int(middle[0]+reach), cells); column++ {
			if inward := 1 - math.Hypot(float64(column)-middle[0], float64(row)-middle[1])/reach; inward > 0 {
				samples = append(samples, sample{column, row, inward * inward * (3 - 2*inward) * s.Strength, s.heights.around(column, row)})
			}
		}
	}
	for _, each := range samples {
		s.touch(each.column, each.row, each.weight, each.around)
	}
}

func (s *Stroke) touch(column, row int, weight, around float64) {
	// risePerRadius is the centimetres that a full dab adds for each metre of radius, which keeps slopes alike at any size.
	const risePerRadius = 6
	blend := func(l *layer, goal, share float64) {
		now := l.at(column, row)
		l.set(column, row, now+(goal-now)*min(share, 1))
	}
	switch s.Effect {
	case Raise:
		s.heights.set(column, row, s.heights.at(column, row)+weight*s.Radius*risePerRadius)
	case Lower:
		s.heights.set(column, row, s.heights.at(column, row)-weight*s.Radius*risePerRadius)
	case Smooth:
		blend(&s.heights, around, 2*weight)
	case Flatten:
		blend(&s.heights, s.level, 1.5*weight)
	case Paint:
		for i := range s.paints {
			if i+1 == s.Paint {
				blend(&s.paints[i], 255, 1.5*weight)
			} else {
				blend(&s.paints[i], 0, 1.5*weight)
			}
		}
	case Grow:
		// Bare ground fills first, and only then do the plants spread over other paints.
		s.cleared.set(column, row, max(s.cleared.at(column, row)-255*weight, -255))
	case Clear:
		blend(&s.cleared, 255, 2.5*weight)
	}
}

// Terrain returns the result so far. It shares the rows that the stroke has not reached.
func (s *Stroke) Terrain() *world.Terrain {
	t := s.base.Copy()
	t.Heights = s.heights.grid()
	for i := range t.Paint {
		t.Paint[i] = s.paints[i].grid()
	}
	switch layers := t.FoliageLayers(); {
	case len(layers) > 0:
		layers[s.Layer].Cleared = s.cleared.grid()
	case s.Effect == Grow:
		t.Foliage = new(fields.Default[world.Foliage]())
		t.Foliage.Cleared = s.cleared.grid()
	}
	return t
}
