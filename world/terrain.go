package world

// Terrain is a square heightmap centred on the origin. Each of its grids has Cells+1 rows of Cells+1
// samples, rows running along +X and following each other along +Z. A cell is split into two triangles
// by the diagonal from its lowest to its highest X and Z.
type Terrain struct {
	Size    float64  `json:"size" default:"64" range:"4,4096" help:"The length of a side in metres."`
	Cells   int      `json:"cells" default:"64" range:"16,512" help:"Cells along a side: a power of two."`
	Colors  [4]Color `json:"colors" default:"[\"#55732f\",\"#7a6245\",\"#7d7b76\",\"#c9b98c\"]" help:"The four paints: grass, soil, rock and sand."`
	Heights Grid     `json:"heights" help:"Centimetres above 0."`
	Paint   [3]Grid  `json:"paint" help:"How much of the second, third and fourth paint covers the first, 0–255."`
	Foliage *Foliage `json:"foliage"`
}

// Foliage is the grass and flowers that grow on a terrain.
type Foliage struct {
	Deck    Deck    `json:"deck" default:"meadow" help:"The mix of plants."`
	Blades  int     `json:"blades" default:"60000" range:"0,300000" help:"How many blades a fully grown terrain holds."`
	Height  float64 `json:"height" default:"0.35" range:"0.05,2"`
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

// Grid is rows of samples. A nil grid or a nil row is all zeros, and an edit shares the rows it leaves alone.
type Grid [][]int16
