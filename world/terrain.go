package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Terrain is a square heightmap centred on the origin. Each of its grids has Cells+1 rows of Cells+1
// samples, rows running along +X and following each other along +Z. A cell is split into two triangles
// by the diagonal from its lowest to its highest X and Z.
type Terrain struct {
	Size    float64  `json:"size" default:"64" range:"4,4096" unit:"m" step:"0.5" help:"The length of a side in metres."`
	Cells   int      `json:"cells" default:"64" range:"16,512" help:"Cells along a side: a power of two."`
	Colors  [4]Color `json:"colors" default:"[\"#55732f\",\"#7a6245\",\"#7d7b76\",\"#c9b98c\"]" help:"The four paints: grass, soil, rock and sand."`
	Heights Grid     `json:"heights" help:"Centimetres above 0."`
	Paint   [3]Grid  `json:"paint" help:"How much of the second, third and fourth paint covers the first, 0–255."`
	Foliage *Foliage `json:"foliage" help:"The grass and flowers that grow on it."`
}

// Foliage is the grass and flowers that grow on a terrain.
type Foliage struct {
	Deck    Deck    `json:"deck" default:"meadow" help:"The mix of plants."`
	Blades  int     `json:"blades" default:"60000" range:"0,300000" help:"How many blades a fully grown terrain holds."`
	Height  float64 `json:"height" default:"0.35" range:"0.05,2" unit:"m" help:"How tall the plants grow, in metres."`
	Cleared Grid    `json:"cleared" help:"How much of the growth is removed, 0–255."`
}

// Deck names a mix of grass and flowers.
type Deck string

// The decks.
const (
	Meadow   Deck = "meadow"
	Clover   Deck = "clover"
	Alpine   Deck = "alpine"
	Autumn   Deck = "autumn"
	Lavender Deck = "lavender"
)

// HeightAt returns the height of the ground in metres. Outside the terrain it gives that of the nearest edge.
func (t *Terrain) HeightAt(x, z float64) (metres float64, inside bool) {
	metres, _, _ = t.surfaceAt(x, z)
	return metres, math.Abs(x) <= t.Size/2 && math.Abs(z) <= t.Size/2
}

// NormalAt returns the unit normal of the triangle under a point.
func (t *Terrain) NormalAt(x, z float64) Vec3 {
	_, slopeX, slopeZ := t.surfaceAt(x, z)
	return Vec3(mgl64.Vec3{-slopeX, 1, -slopeZ}.Normalize())
}

func (t *Terrain) surfaceAt(x, z float64) (metres, slopeX, slopeZ float64) {
	column, alongX := t.cellAt(x)
	row, alongZ := t.cellAt(z)
	corner := func(dx, dz int) float64 { return float64(t.Heights.At(column+dx, row+dz)) / 100 }
	low, high := corner(0, 0), corner(1, 1)
	riseX, riseZ := corner(1, 0)-low, high-corner(1, 0)
	if alongZ > alongX {
		riseX, riseZ = high-corner(0, 1), corner(0, 1)-low
	}
	cell := t.Size / float64(t.Cells)
	return low + riseX*alongX + riseZ*alongZ, riseX / cell, riseZ / cell
}

// cellAt returns the cell that a coordinate falls in, and how far across it.
func (t *Terrain) cellAt(coordinate float64) (cell int, across float64) {
	cells := float64(t.Cells)
	at := mgl64.Clamp((coordinate/t.Size+0.5)*cells, 0, cells)
	cell = min(int(at), t.Cells-1)
	return cell, at - float64(cell)
}
