package raytrace

import (
	"math"

	"github.com/atelier/atelier/presentation"
)

// Heightfield is a terrain, continued level beyond its edge. It is immutable.
type Heightfield struct {
	Terrain *presentation.Terrain
	heights []float32
	// perMetre is the cells in a metre, top the greatest height and slope the steepest that marching allows for.
	perMetre, top, slope float32
}

// NewHeightfield prepares a terrain.
func NewHeightfield(terrain *presentation.Terrain) *Heightfield {
	side := terrain.Cells + 1
	h := &Heightfield{Terrain: terrain, heights: make([]float32, side*side), perMetre: float32(terrain.Cells) / terrain.Size, top: -math.MaxFloat32}
	for z, row := range terrain.Heights {
		for x, centimetres := range row {
			h.heights[z*side+x] = float32(centimetres) / 100
		}
	}
	for i, height := range h.heights {
		if h.top = max(h.top, height); i >= side && i%side > 0 {
			h.slope = max(h.slope, Vec{X: height - h.heights[i-1], Z: height - h.heights[i-side]}.Len()*h.perMetre)
		}
	}
	h.slope = min(h.slope, 0.7)
	return h
}

// Cell returns the cell under a point, and how far across it the point is.
func (h *Heightfield) Cell(p Vec) (x, z int, u, v float32) {
	cells := float32(h.Terrain.Cells)
	along := func(metres float32) (int, float32) {
		switch at := metres*h.perMetre + cells/2; {
		case at >= cells:
			return h.Terrain.Cells - 1, 1
		case at > 0:
			return int(at), at - float32(int(at))
		}
		return 0, 0
	}
	x, u = along(p.X)
	z, v = along(p.Z)
	return x, z, u, v
}

// plane returns the height under a point, and its rise across a cell in X and Z.
func (h *Heightfield) plane(p Vec) (height, east, south float32) {
	x, z, u, v := h.Cell(p)
	side := h.Terrain.Cells + 1
	at := h.heights[z*side+x:]
	if u > v {
		east, south = at[1]-at[0], at[side+1]-at[1]
	} else {
		east, south = at[side+1]-at[side], at[side]-at[0]
	}
	return at[0] + east*u + south*v, east, south
}

// Clearance returns how far a point is above the ground.
func (h *Heightfield) Clearance(p Vec) float32 {
	height, _, _ := h.plane(p)
	return p.Y - height
}

// Normal returns that of the ground under a point.
func (h *Heightfield) Normal(p Vec) Vec {
	_, east, south := h.plane(p)
	return Vec{-east * h.perMetre, 1, -south * h.perMetre}.Unit()
}

// Cast returns where a ray from above the ground meets it. Its steps grow with distance, so a far ridge may be missed.
func (h *Heightfield) Cast(ray *Ray) (distance float32, found bool) {
	rise := ray.Direction.Y
	closing := h.slope*Vec{X: ray.Direction.X, Z: ray.Direction.Z}.Len() - rise
	if closing <= 0 {
		return 0, false
	}
	for gap := h.Clearance(ray.Origin); distance < ray.Length && gap > 0; {
		if rise >= 0 && ray.Origin.Y+rise*distance > h.top {
			break
		}
		next := min(distance+max(gap/closing, 0.3+0.3*distance), ray.Length)
		after := h.Clearance(ray.At(next))
		if after <= 0 {
			return distance + (next-distance)*gap/(gap-after), true
		}
		distance, gap = next, after
	}
	return 0, false
}
