package terrain

import (
	"cmp"
	"math"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
)

// Plants thin out with distance from the eye: their density halves at Falloff metres.
const (
	Falloff = 6.0

	tileSize     = 2.0
	curvedWithin = 8.0
	// viewAngle is the wedge of ground, in radians, that a full budget of plants is spread over.
	viewAngle = 1.7
)

// Kind is the geometry of a plant.
type Kind uint32

// The kinds, as grow.wgsl numbers them.
const (
	CurvedBlade Kind = iota
	StraightBlade
	Blossom
	Kinds
)

// Indices is the triangles of each kind of plant, as indices into its own corners.
var Indices = [Kinds][]uint32{
	CurvedBlade:   {0, 1, 3, 1, 4, 3, 3, 4, 2},
	StraightBlade: {0, 1, 2},
	Blossom:       blossom(),
}

func blossom() []uint32 {
	const center, points = 3, 15
	indices := []uint32{0, 1, 2}
	for i := range uint32(points) {
		indices = append(indices, center, center+1+i, center+1+(i+1)%points)
	}
	return indices
}

// Corners returns how many vertices one plant has.
func (k Kind) Corners() int { return int(slices.Max(Indices[k])) + 1 }

// Tile is the plants of one kind on one square of ground, laid out as grow.wgsl reads it.
type Tile struct {
	X, Z int32
	// First numbers its first plant; the next tile's says how many it has.
	First uint32
	Kind  Kind
	// Floor numbers its entry in the placement's Clearances from 1, and is 0 where nothing lies over the ground.
	Floor uint32
}

// Layer is what decides where the plants of one layer of foliage stand.
type Layer struct {
	Cleared presentation.Grid
	// Budget is the most plants. Reach is the distance at which the last of them fade.
	Budget                     int
	Height, FlowerShare, Reach float64
}

// Placement is the plants of one frame. Its memory is reused from frame to frame.
type Placement struct {
	// Tiles is in order of kind, then nearest first.
	Tiles      []Tile
	Plants     [Kinds]int
	Clearances []Clearance
	// Density is the blades on a square metre underfoot.
	Density float64
	plots   []plot
}

type plot struct {
	x, z     int32
	distance float64
	floor    uint32
}

// Total returns the number of plants.
func (s *Placement) Total() int {
	return s.Plants[CurvedBlade] + s.Plants[StraightBlade] + s.Plants[Blossom]
}

// Place spreads a layer's plants over the ground in view. Density does not depend on the view
// unless the budget would be passed, so plants keep their places as the camera moves.
func (s *Placement) Place(g *Mesh, floors *Floors, camera *frustum.Viewpoint, layer Layer) {
	s.findTiles(g, camera, &layer)
	s.Clearances = s.Clearances[:0]
	for i, p := range s.plots {
		if clearance := floors.tiles[tileKey{p.x, p.z}]; clearance != nil {
			s.Clearances = append(s.Clearances, *clearance)
			s.plots[i].floor = uint32(len(s.Clearances))
		}
	}
	budget, flowerShare := layer.Budget, layer.FlowerShare
	wedge := viewAngle / 2 * Falloff * Falloff * math.Log1p(layer.Reach*layer.Reach/(Falloff*Falloff))
	inView := 0.0
	for _, p := range s.plots {
		inView += p.share()
	}
	s.Density = float64(budget) / max(wedge, inView) / (1 + flowerShare)
	s.Tiles, s.Plants = s.Tiles[:0], [Kinds]int{}
	for kind := range Kinds {
		for _, p := range s.plots {
			wanted := s.Density * p.share()
			switch {
			case kind == Blossom:
				wanted *= flowerShare
			case (kind == CurvedBlade) != (p.distance < curvedWithin):
				continue
			}
			// Rounding by a fixed share for each tile keeps the total true where tiles hold less than one plant.
			rounding := float64(uint32(p.x*73856093^p.z*19349663)%64) / 64
			if count := min(int(wanted+rounding), budget-s.Total()); count > 0 {
				s.Tiles = append(s.Tiles, Tile{X: p.x, Z: p.z, First: uint32(s.Total()), Kind: kind, Floor: p.floor})
				s.Plants[kind] += count
			}
		}
	}
}

// share is the plot's area, weighted by the density at its nearest point.
func (p plot) share() float64 {
	return tileSize * tileSize / (1 + p.distance*p.distance/(Falloff*Falloff))
}

func (s *Placement) findTiles(g *Mesh, camera *frustum.Viewpoint, layer *Layer) {
	volume, edge := camera.Frustum(camera.Picture()), float64(g.Terrain.Size)/2
	first := func(eye float64) int32 { return int32(math.Floor(min(max(eye-layer.Reach, -edge), edge) / tileSize)) }
	end := func(eye float64) int32 { return int32(math.Ceil(max(min(eye+layer.Reach, edge), -edge) / tileSize)) }
	s.plots = s.plots[:0]
	for z, south := first(camera.Eye.Z()), end(camera.Eye.Z()); z < south; z++ {
		for x, east := first(camera.Eye.X()), end(camera.Eye.X()); x < east; x++ {
			box, fertile := g.tile(x, z, layer.Cleared)
			if distance := camera.Distance(box); fertile && distance < layer.Reach && volume.Intersects(frustum.Grown(box, layer.Height*1.6)) {
				s.plots = append(s.plots, plot{x: x, z: z, distance: distance})
			}
		}
	}
	slices.SortFunc(s.plots, func(a, b plot) int { return cmp.Compare(a.distance, b.distance) })
}

// tile returns the box around a square of ground, and whether anything may grow on it.
func (g *Mesh) tile(x, z int32, cleared presentation.Grid) (box mesh.Bounds, fertile bool) {
	box.Min = [3]float64{float64(x) * tileSize, math.Inf(1), float64(z) * tileSize}
	box.Max = [3]float64{box.Min[0] + tileSize, math.Inf(-1), box.Min[2] + tileSize}
	// Samples closer together than an eighth of a metre add only cost.
	step := max(int(float32(g.Terrain.Cells)/g.Terrain.Size/8), 1)
	west, east, south := int(g.grid(box.Min[0])), int(math.Ceil(g.grid(box.Max[0]))), int(math.Ceil(g.grid(box.Max[2])))
	for row := int(g.grid(box.Min[2])); row <= south; row += step {
		for column := west; column <= east; column += step {
			v := g.vertex(column, row)
			box.Min[1], box.Max[1] = min(box.Min[1], float64(v.Position[1])), max(box.Max[1], float64(v.Position[1]))
			removed := sample(cleared, column, row)
			fertile = fertile || removed < 0 || removed < 255 && max(v.Color[0], v.Color[1], v.Color[2]) < 1
		}
	}
	return box, fertile
}
