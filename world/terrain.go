package world

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Terrain is a square heightmap centred on the origin. Each of its grids has Cells+1 rows of Cells+1
// samples, rows running along +X and following each other along +Z. A cell is split into two triangles
// by the diagonal from its lowest to its highest X and Z.
type Terrain struct {
	Size        float64        `json:"size" default:"64" range:"4,4096" unit:"m" step:"0.5" help:"The length of a side in metres."`
	Cells       int            `json:"cells" default:"64" range:"16,2048" help:"Cells along a side: a power of two."`
	Island      bool           `json:"island" help:"Ends the land at the edge, where a traveler falls off. Otherwise it goes on to the horizon."`
	Colors      [4]Color       `json:"colors" default:"[\"#55732f\",\"#7a6245\",\"#7d7b76\",\"#c9b98c\"]" help:"The four paints: grass, soil, rock and sand."`
	Materials   PaintMaterials `json:"materials" help:"What each of the four paints shows in place of its plain colour."`
	Heights     Grid           `json:"heights" help:"Centimetres above 0."`
	Paint       [3]Grid        `json:"paint" help:"How much of the second, third and fourth paint covers the first, 0–255."`
	Foliage     *Foliage       `json:"foliage" help:"The grass and flowers that grow on it."`
	MoreFoliage []Foliage      `json:"moreFoliage" limit:"7" help:"Further layers of plants."`
}

// PaintMaterials has an entry for each paint that is more than its colour.
type PaintMaterials struct {
	Grass *PaintMaterial `json:"grass" help:"The first paint."`
	Soil  *PaintMaterial `json:"soil" help:"The second paint."`
	Rock  *PaintMaterial `json:"rock" help:"The third paint, which steep ground shows too."`
	Sand  *PaintMaterial `json:"sand" help:"The fourth paint."`
}

// All lists them in the order of the terrain's colours.
func (m PaintMaterials) All() [4]*PaintMaterial {
	return [4]*PaintMaterial{m.Grass, m.Soil, m.Rock, m.Sand}
}

// PaintMaterial is the recipe or the image of one of a terrain's paints.
type PaintMaterial struct {
	Graph string    `json:"graph" ref:"recipe" label:"Recipe" help:"A recipe of the place. The paint's colour is its incoming colour."`
	Image AssetPath `json:"image" ref:"image" help:"A picture that repeats. A recipe takes precedence over it."`
	Tile  float64   `json:"tile" default:"2" range:"0.05,4096" unit:"m" step:"0.05" help:"The metres after which the image, or the recipe's UVs, repeat."`
}

// Foliage is one layer of the grass and flowers that grow on a terrain.
type Foliage struct {
	Deck     Deck    `json:"deck" default:"meadow" help:"The mix of plants."`
	Blades   int     `json:"blades" default:"60000" range:"0,300000" help:"How many blades a fully grown terrain holds."`
	Height   float64 `json:"height" default:"0.35" range:"0.05,2" unit:"m" help:"How tall the plants grow, in metres."`
	Distance float64 `json:"distance" default:"70" range:"0,200" unit:"m" step:"0.5" label:"Draw distance" help:"How far from the eye the plants are drawn; 0 stands for 70. The nearer, the denser they stand."`
	Cleared  Grid    `json:"cleared" help:"How much of the growth is removed, up to 255. Down to -255, it spreads over soil, rock and sand too."`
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

// FoliageLayers points at Foliage, if there is any, and then at each of MoreFoliage.
func (t *Terrain) FoliageLayers() (layers []*Foliage) {
	if t.Foliage != nil {
		layers = append(layers, t.Foliage)
	}
	for i := range t.MoreFoliage {
		layers = append(layers, &t.MoreFoliage[i])
	}
	return layers
}

// Grids points at the heights, the three paints, and then what is cleared of each layer of foliage.
func (t *Terrain) Grids() []*Grid {
	grids := []*Grid{&t.Heights, &t.Paint[0], &t.Paint[1], &t.Paint[2]}
	for _, layer := range t.FoliageLayers() {
		grids = append(grids, &layer.Cleared)
	}
	return grids
}

// Copy returns a terrain whose fields and layers of foliage can be changed. It shares the grids and the materials.
func (t *Terrain) Copy() *Terrain {
	own := *t
	if own.MoreFoliage = slices.Clone(t.MoreFoliage); t.Foliage != nil {
		own.Foliage = new(*t.Foliage)
	}
	return &own
}

// WithCells returns the terrain with another number of cells. It keeps its shape, paint and foliage as well as they allow.
func (t *Terrain) WithCells(cells int) *Terrain {
	own := t.Copy()
	own.Cells = cells
	for _, grid := range own.Grids() {
		*grid = grid.Resampled(cells + 1)
	}
	return own
}

// Wears reports whether any paint names a recipe. The terrain may be nil.
func (t *Terrain) Wears(recipe string) bool {
	if t == nil {
		return false
	}
	materials := t.Materials.All()
	return slices.ContainsFunc(materials[:], func(m *PaintMaterial) bool { return m != nil && m.Graph == recipe })
}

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
