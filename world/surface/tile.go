package surface

import (
	"image"

	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// Plane is a flat tile, given by the inputs at its corners (0, 0), (1, 0) and (0, 1). Only positions and UVs differ among them.
type Plane struct{ Origin, Across, Down Inputs }

// At returns the inputs at a point of the tile, or beyond it.
func (p *Plane) At(u, v float32) Inputs {
	blend := func(origin, across, down [3]float32) (at [3]float32) {
		for i := range at {
			at[i] = origin[i] + (across[i]-origin[i])*u + (down[i]-origin[i])*v
		}
		return at
	}
	in, a, d := p.Origin, &p.Across, &p.Down
	in.LocalPosition, in.WorldPosition = blend(in.LocalPosition, a.LocalPosition, d.LocalPosition), blend(in.WorldPosition, a.WorldPosition, d.WorldPosition)
	in.UV, in.UV2 = blend(in.UV, a.UV, d.UV), blend(in.UV2, a.UV2, d.UV2)
	return in
}

// Tiling says by how much each node's pattern was stretched to repeat with a tile, and which nodes still leave a seam.
type Tiling = program.Tiling

// CompileTiled is Compile for a tile that is to repeat. Each pattern's frequency is rounded to whole repeats across the tile,
// for the given parameters, and its cells wrap round. The program gives no values for single nodes.
func CompileTiled(r *Recipe, tile Plane, overrides map[string]Value, images map[string]*image.NRGBA) (*Program, Tiling) {
	plain, _ := resolve(r).lower()
	tiled, tiling := plain.Tiled(func(u, v float32) ops.Inputs { return ops.Inputs(tile.At(u, v)) }, overrides, images)
	timed, _ := tiled.SplitClock()
	lowered, _ := timed.Filter()
	return &Program{lowered: lowered}, tiling
}
