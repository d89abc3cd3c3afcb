package layout

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// gradeReach is the metres, ahead and behind, over which a path evens out the ground that it follows.
const gradeReach = 4

// Path is the samples of a terrain that lie near a spline.
type Path struct {
	world.Path
	// half is the half width, and verge the blend beyond it. Neither is so small that it could fall between samples.
	half, verge float64
	// rows is nil where the path does not come.
	rows [][]nearest
}

// nearest is the point of a path that is nearest to a sample.
type nearest struct {
	// depth is how far the sample lies within the outer edge of the verge.
	depth, height float32
}

// sampleAt returns the column of an X, or the row of a Z.
func sampleAt(t *world.Terrain, coordinate float64) float64 {
	return (coordinate/t.Size + 0.5) * float64(t.Cells)
}

// NewPath finds what a spline's path covers of a terrain. It runs at the curve's own height unless that follows the ground.
func NewPath(s *world.Spline, frame Frame, t *world.Terrain) (*Path, error) {
	side := t.Size / float64(t.Cells)
	p := &Path{Path: *s.Path, half: max(s.Path.Width/2, 0.75*side), verge: max(s.Path.Verge, side), rows: make([][]nearest, t.Cells+1)}
	reach := p.half + p.verge
	points := sample(s, max(fineStep, reach/4)).Mapped(frame.ToPlace).Points
	if frame.Terrain != nil {
		grade(points, t)
	}
	steps := 0.0
	for i := 1; i < len(points); i++ {
		from, to := mgl64.Vec2{points[i-1][0], points[i-1][2]}, mgl64.Vec2{points[i][0], points[i][2]}
		near := boxAround(from, to, reach)
		for axis := range 2 {
			near.low[axis] = mgl64.Clamp(sampleAt(t, near.low[axis]), 0, float64(t.Cells))
			near.high[axis] = mgl64.Clamp(sampleAt(t, near.high[axis]), 0, float64(t.Cells))
		}
		if steps += near.cellCount(1); steps > mostSteps {
			return nil, errors.New("the path is not made: it crosses too much of the terrain too often")
		}
		for c := range near.cells(1) {
			share, distance := nearestOn(from, to, mgl64.Vec2{float64(c[0])*side - t.Size/2, float64(c[1])*side - t.Size/2})
			p.offer(c, nearest{float32(reach - distance), float32(points[i-1][1] + share*(points[i][1]-points[i-1][1]))})
		}
	}
	return p, nil
}

func (p *Path) offer(c cell, point nearest) {
	if point.depth <= 0 {
		return
	}
	if p.rows[c[1]] == nil {
		p.rows[c[1]] = make([]nearest, len(p.rows))
	}
	if known := &p.rows[c[1]][c[0]]; point.depth > known.depth {
		*known = point
	}
}

// grade gives each point the mean height of the ground along the curve near it. The ends keep that of the ground.
func grade(points []mgl64.Vec3, t *world.Terrain) {
	sums := make([]float64, len(points)+1)
	for i := range points {
		ground, _ := t.HeightAt(points[i][0], points[i][2])
		sums[i+1], points[i][1] = sums[i]+ground, 0
	}
	distances, n := newRuler(points).distances, 0
	for i := range points {
		for n = min(n+1, i, len(points)-1-i); n > 0 && distances[i+n]-distances[i-n] > 2*gradeReach; {
			n--
		}
		points[i][1] = (sums[i+n+1] - sums[i-n]) / float64(2*n+1)
	}
}

// Onto returns a terrain with the path made in it. The rows that it does not reach are shared.
func (p *Path) Onto(base *world.Terrain) *world.Terrain {
	t := base.Copy()
	side := t.Size / float64(t.Cells)
	t.Heights = p.blended(t.Heights, p.Level, 0, p.verge, func(n nearest) float64 { return 100 * float64(n.height) })
	full := func(nearest) float64 { return 255 }
	for i := range t.Paint {
		goal := func(nearest) float64 { return 0 }
		if i+1 == p.Paint {
			goal = full
		}
		t.Paint[i] = p.blended(t.Paint[i], p.Cover, side/2, side, goal)
	}
	for _, layer := range t.FoliageLayers() {
		layer.Cleared = p.blended(layer.Cleared, p.Cover, side/2, side, full)
	}
	return t
}

// blended moves a grid's samples towards a goal: by a share within the path, and less and less over a margin that
// begins some way inside its edge.
func (p *Path) blended(g world.Grid, share, inset, margin float64, goal func(nearest) float64) world.Grid {
	out := make(world.Grid, len(p.rows))
	copy(out, g)
	for row, points := range p.rows {
		owned := false
		for column, point := range points {
			if point.depth <= 0 {
				continue
			}
			inward := mgl64.Clamp(1+(float64(point.depth)-p.verge-inset)/margin, 0, 1)
			was := float64(g.At(column, row))
			now := mgl64.Clamp(math.Round(was+(goal(point)-was)*share*inward*inward*(3-2*inward)), math.MinInt16, math.MaxInt16)
			if now == was {
				continue
			}
			if !owned {
				out[row], owned = slices.Concat(out[row], make([]int16, len(points)-len(out[row]))), true
			}
			out[row][column] = int16(now)
		}
	}
	return out.Compact()
}
