package terrain

import "github.com/atelier/atelier/viewport/render/internal/frustum"

// A patch is coarsened while its heights stray by under heightPixels, and its cells, which carry its
// paint and shading, span under cellPixels.
const (
	heightPixels = 1.0
	cellPixels   = 20.0
)

// Refine chooses each patch's level for a viewpoint, and reports whether Triangles would now differ.
func (g *Mesh) Refine(camera *frustum.Viewpoint) (changed bool) {
	volume, cell := camera.Frustum(camera.Picture()), float64(g.Terrain.Size)/float64(g.Terrain.Cells)
	for i := range g.Patches {
		patch := &g.Patches[i]
		pixel, level := camera.PixelSize(camera.Distance(patch.Bounds)), 0
		for 2<<level <= g.span && patch.errors[level+1] < heightPixels*pixel && cell*float64(int(2)<<level) < cellPixels*pixel {
			level++
		}
		shown := volume.Intersects(patch.Bounds)
		changed = changed || level != patch.level || shown != patch.shown
		patch.level, patch.shown = level, shown
	}
	return changed
}

// Triangles appends the indices of the patches in view on which a paint may show, at their chosen levels.
// Paint 0 gives them all.
func (g *Mesh) Triangles(indices []uint32, paint int) []uint32 {
	for i := range g.Patches {
		if !g.Patches[i].shown || g.Patches[i].paints&(1<<paint) == 0 {
			continue
		}
		x, z, own := i%g.across, i/g.across, g.Patches[i].level
		shared := func(x, z int) int {
			if x < 0 || z < 0 || x >= g.across || z >= g.across {
				return 1 << own
			}
			return 1 << max(own, g.Patches[z*g.across+x].level)
		}
		indices = g.triangulate(indices, i, steps{1 << own, shared(x-1, z), shared(x+1, z), shared(x, z-1), shared(x, z+1)})
	}
	return indices
}

// FullTriangles returns the indices of every cell, patch after patch, and how many each patch has.
func (g *Mesh) FullTriangles() (indices []uint32, perPatch int) {
	indices = make([]uint32, 0, 6*g.Terrain.Cells*g.Terrain.Cells)
	for i := range g.Patches {
		indices = g.triangulate(indices, i, steps{1, 1, 1, 1, 1})
	}
	return indices, len(indices) / len(g.Patches)
}

// steps is how many cells one edge spans inside a patch, and along each of its sides.
type steps struct{ inside, west, east, north, south int }

// triangulate slides each vertex on a side to the nearest earlier one that the neighbour has too, so
// the two patches share every edge of their border.
func (g *Mesh) triangulate(indices []uint32, patch int, step steps) []uint32 {
	left, top := patch%g.across*g.span, patch/g.across*g.span
	index := func(x, z int) uint32 {
		switch {
		case x == 0:
			z -= z % step.west
		case x == g.span:
			z -= z % step.east
		case z == 0:
			x -= x % step.north
		case z == g.span:
			x -= x % step.south
		}
		return uint32((top+z)*(g.Terrain.Cells+1) + left + x)
	}
	for z := 0; z < g.span; z += step.inside {
		for x := 0; x < g.span; x += step.inside {
			low, high := index(x, z), index(x+step.inside, z+step.inside)
			if south := index(x, z+step.inside); south != low && south != high {
				indices = append(indices, low, south, high)
			}
			if east := index(x+step.inside, z); east != low && east != high {
				indices = append(indices, low, high, east)
			}
		}
	}
	return indices
}
