package presentation

import "github.com/atelier/atelier/world/surface"

// Environment is what a scene holds once: its limits, sky, land and recipe catalog.
type Environment struct {
	Place   string
	Limits  Limits
	Sky     Sky
	Terrain *Terrain
	Recipes map[string]*surface.Recipe
	// Images resolves the image paths that recipes name; a missing file has no entry.
	Images map[string]Asset
}

// Limits is the most that a scene may hold.
type Limits struct {
	Instances    int
	Lights       int
	SkinMatrices int
}

// Sky is the light, weather and camera response of a place. Angles are in degrees, and headings run
// clockwise from −Z as seen from above.
type Sky struct {
	SunElevation float32
	SunAzimuth   float32
	SunColor     RGB
	SunIntensity float32
	SunShadows   bool
	Ambient      float32
	Clouds       float32
	Fog          float32
	// FogColor is nil when fog takes the horizon's colour.
	FogColor     *RGB
	Occlusion    float32
	Bloom        float32
	Exposure     float32
	Grade        string
	WindHeading  float32
	WindStrength float32
}

// Terrain is a square heightmap centred on the origin, with Cells+1 samples along each side.
// A cell is split by the diagonal from its lowest to its highest X and Z.
type Terrain struct {
	Size   float32
	Cells  int
	Colors [4]RGB
	// Heights is in centimetres; Paint is the cover of the last three colours, 0–255.
	Heights Grid
	Paint   [3]Grid
	Foliage *Foliage
}

// Foliage is the grass and flowers on a terrain.
type Foliage struct {
	Deck   string
	Blades int
	Height float32
	// Cleared is how much of the growth is removed, 0–255.
	Cleared Grid
}

// Grid is rows of samples along +X, following each other along +Z. A nil grid or row is all zeros.
type Grid [][]int16
