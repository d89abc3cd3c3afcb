package presentation

import "github.com/atelier/atelier/world/surface"

// Environment is what a scene holds once: its limits, sky, terrain and recipe catalog.
type Environment struct {
	Place   string                     `json:"place,omitzero"`
	Limits  Limits                     `json:"limits"`
	Sky     Sky                        `json:"sky,omitzero"`
	Terrain *Terrain                   `json:"terrain,omitzero"`
	Recipes map[string]*surface.Recipe `json:"recipes,omitzero"`
	Look    Look                       `json:"look,omitzero"`
	// Images resolves the image paths that recipes name; a missing file has no entry.
	Images map[string]Asset `json:"images,omitzero"`
}

// Limits is the most that a scene may hold.
type Limits struct {
	Instances    int `json:"instances,omitzero"`
	Lights       int `json:"lights,omitzero"`
	SkinMatrices int `json:"skinMatrices,omitzero"`
}

// Sky is the light, weather and camera response of a place. Angles are in degrees, and headings run
// clockwise from −Z as seen from above.
type Sky struct {
	SunElevation float32 `json:"sunElevation,omitzero"`
	SunAzimuth   float32 `json:"sunAzimuth,omitzero"`
	SunColor     RGB     `json:"sunColor,omitzero"`
	SunIntensity float32 `json:"sunIntensity,omitzero"`
	SunShadows   bool    `json:"sunShadows,omitzero"`
	Ambient      float32 `json:"ambient,omitzero"`
	Clouds       float32 `json:"clouds,omitzero"`
	Fog          float32 `json:"fog,omitzero"`
	// FogColor is nil when fog takes the horizon's colour.
	FogColor     *RGB    `json:"fogColor,omitzero"`
	Occlusion    float32 `json:"occlusion,omitzero"`
	Bloom        float32 `json:"bloom,omitzero"`
	Exposure     float32 `json:"exposure,omitzero"`
	Grade        string  `json:"grade,omitzero"`
	WindHeading  float32 `json:"windHeading,omitzero"`
	WindStrength float32 `json:"windStrength,omitzero"`
	// IndirectLight lets objects block the sky's light, and pass on the light that falls on them or that they give off.
	IndirectLight bool `json:"indirectLight,omitzero"`
	// Adaptation is the most stops that are added to Exposure where the indirect light is dim.
	Adaptation float32 `json:"adaptation,omitzero"`
	// Image is a Radiance panorama that replaces the sky, its sun and its clouds. ImageScale multiplies its light.
	Image      Asset   `json:"image,omitzero"`
	ImageTurn  float32 `json:"imageTurn,omitzero"`
	ImageScale float32 `json:"imageScale,omitzero"`
}

// Terrain is a square heightmap centred on the origin, with Cells+1 samples along each side.
// A cell is split by the diagonal from its lowest to its highest X and Z.
type Terrain struct {
	Size      float32          `json:"size,omitzero"`
	Cells     int              `json:"cells,omitzero"`
	Colors    [4]RGB           `json:"colors,omitzero"`
	Materials [4]PaintMaterial `json:"materials,omitzero"`
	// Heights is in centimetres; Paint is the cover of the last three colours, 0–255.
	Heights Grid     `json:"heights,omitzero"`
	Paint   [3]Grid  `json:"paint,omitzero"`
	Foliage *Foliage `json:"foliage,omitzero"`
	// MoreFoliage is the layers after the first.
	MoreFoliage []Foliage `json:"moreFoliage,omitempty"`
	// Island leaves out the land beyond the edge.
	Island bool `json:"island,omitzero"`
}

// FoliageLayers points at Foliage, if there is any, and then at each of MoreFoliage. The terrain may be nil.
func (t *Terrain) FoliageLayers() (layers []*Foliage) {
	if t == nil {
		return nil
	}
	if t.Foliage != nil {
		layers = append(layers, t.Foliage)
	}
	for i := range t.MoreFoliage {
		layers = append(layers, &t.MoreFoliage[i])
	}
	return layers
}

// PaintMaterial is what one of a terrain's paints shows. To its recipe, the ground is the top of a box of side Tile,
// continued in every direction.
type PaintMaterial struct {
	// Recipe is an ID in the environment's catalog. Without one, the paint is its plain colour.
	Recipe string  `json:"recipe,omitzero"`
	Tile   float32 `json:"tile,omitzero"`
}

// Foliage is one layer of the grass and flowers on a terrain.
type Foliage struct {
	Deck   string  `json:"deck,omitzero"`
	Blades int     `json:"blades,omitzero"`
	Height float32 `json:"height,omitzero"`
	// Distance is how far from the eye plants are drawn, in metres. Zero stands for 70.
	Distance float32 `json:"distance,omitzero"`
	// Cleared is how much of the growth is removed, up to 255. Down to −255, it spreads over the later paints too.
	Cleared Grid `json:"cleared,omitzero"`
}

// Grid is rows of samples along +X, following each other along +Z. A nil grid or row is all zeros.
type Grid [][]int16
