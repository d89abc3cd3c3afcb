// Package world is the authored document: places, their objects and their recipe catalogs.
// A World and everything it points to is immutable; an edit makes a new one that shares the rest.
// Units are metres, seconds and degrees, with Y up in a right-handed frame.
package world

import "github.com/atelier/atelier/world/surface"

// Format is the newest world format that this build reads and writes.
const Format = 1

// World is the content of one NAME.world.json.
type World struct {
	Format int      `json:"format" required:"true"`
	Name   string   `json:"name" help:"The title that players see."`
	Start  string   `json:"start" ref:"place" help:"The place where play begins; the first one when empty."`
	Places []*Place `json:"places" required:"true"`
}

// Place is one scene, with its own objects, sky and recipe catalog.
type Place struct {
	ID            string                     `json:"id" required:"true"`
	Name          string                     `json:"name"`
	Budget        Budget                     `json:"budget" default:"standard" help:"How many objects, lights and recipes the place may hold."`
	Spawn         Spawn                      `json:"spawn"`
	Atmosphere    Atmosphere                 `json:"atmosphere"`
	Terrain       *Terrain                   `json:"terrain"`
	SurfaceGraphs map[string]*surface.Recipe `json:"surfaceGraphs"`
	Objects       Objects                    `json:"objects"`
}

// Budget names a set of limits for a place.
type Budget string

// The budgets.
const (
	Standard Budget = "standard"
	Extended Budget = "extended"
)

// Spawn is where a traveler appears.
type Spawn struct {
	Position Vec3    `json:"position" help:"Where the traveler's feet are."`
	Yaw      float64 `json:"yaw" help:"The way the traveler faces, in degrees; 0 faces −Z."`
}

// Vec3 is a position, a scale, or XYZ Euler angles in degrees.
type Vec3 [3]float64

// Color is an sRGB colour, written "#rrggbb".
type Color [3]uint8

// AssetPath is a slash-separated path inside the world's folder.
type AssetPath string
