package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
)

// depth is the height of the lowest thing in the place, as authored. It is worked out when something first falls.
type depth struct {
	lowest float64
	known  bool
}

func boxOf(k *kernel.Kernel, e *kernel.Entity) collider.Box {
	extent := collider.Extent(e.Object, k.Model(e.Object))
	if extent.Empty() {
		return extent
	}
	return extent.Under(e.Matrix)
}

func (d *depth) add(k *kernel.Kernel, e *kernel.Entity) {
	if d.known {
		d.lowest = min(d.lowest, boxOf(k, e).Min[1])
	}
}

func (d *depth) remove(k *kernel.Kernel, e *kernel.Entity) {
	// A model may have been loaded anew since its entity was counted.
	d.known = d.known && e.Object.Model == "" && boxOf(k, e).Min[1] > d.lowest
}

// FallenOut reports whether a point is far below everything in the place.
func (s *System) FallenOut(at mgl64.Vec3) bool {
	place, above := s.kernel.Place(), at[1]+s.kernel.World().Measures().FallDepth
	if above >= place.Spawn.Position[1] {
		return false
	}
	if place.Terrain != nil {
		// Feet may be a little below the surface while they slide down a cliff.
		if height, inside := place.Terrain.HeightAt(at[0], at[2]); inside && height <= above || !inside && landOf(place.Terrain).lowest <= above {
			return false
		}
	}
	if !s.depth.known {
		s.depth = depth{math.Inf(1), true}
		for e := range s.kernel.Entities() {
			s.depth.add(s.kernel, e)
		}
	}
	return above < s.depth.lowest
}
