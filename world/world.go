// Package world is the authored document: places, their objects and their recipe catalogs.
// A World and everything it points to is immutable; an edit makes a new one that shares the rest.
// Units are metres, seconds and degrees, with Y up in a right-handed frame.
package world

import (
	"slices"

	"github.com/google/uuid"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// Format is the newest world format that this build reads and writes.
const Format = 1

// World is the content of one NAME.world.json.
type World struct {
	Schema   string             `json:"$schema" help:"Where a text editor finds this format's JSON Schema."`
	Format   int                `json:"format" required:"true" range:"1,1" help:"The version of the world format."`
	Name     string             `json:"name" help:"The title that players see."`
	About    string             `json:"about" limit:"1024" help:"A few words for the title screen of the exported game."`
	Icon     AssetPath          `json:"icon" ref:"image" help:"The exported game's icon."`
	Start    string             `json:"start" ref:"place" help:"The place where play begins; the first one when empty."`
	Traveler *Traveler          `json:"traveler" help:"The traveler's size and handling, and the gravity."`
	Sound    *Mix               `json:"sound" help:"The volumes, and the sounds of steps, doors and pickups."`
	Prefabs  map[string]*Prefab `json:"prefabs" limit:"1024" help:"Assemblies that any place can hold instances of, by ID."`
	Places   []*Place           `json:"places" required:"true" limit:"128" help:"The world's scenes."`
}

// Place is one scene, with its own objects, sky and recipe catalog.
type Place struct {
	ID            string                     `json:"id" required:"true" help:"Unique in the world."`
	Name          string                     `json:"name" help:"What people call the place."`
	Budget        Budget                     `json:"budget" default:"standard" help:"How many objects, lights and recipes the place may hold."`
	Spawn         Spawn                      `json:"spawn" help:"Where a traveler appears."`
	Atmosphere    Atmosphere                 `json:"atmosphere" help:"Sky, sun, weather and camera."`
	Music         *Backing                   `json:"music" help:"Loops while the traveler is here, and cross-fades with that of the next place."`
	Ambience      *Backing                   `json:"ambience" help:"A background that is heard alike everywhere in the place."`
	Terrain       *Terrain                   `json:"terrain" help:"Ground that can be sculpted and painted."`
	SurfaceGraphs map[string]*surface.Recipe `json:"surfaceGraphs" limit:"1024" help:"The place's recipes, by ID."`
	SurfaceGroups surface.Groups             `json:"surfaceGroups" limit:"1024" help:"The node groups that the place's recipes share, by ID."`
	Objects       Objects                    `json:"objects" limit:"131072" help:"Everything in the place; a child may come before its parent."`
}

// Spawn is where a traveler appears.
type Spawn struct {
	Position Vec3    `json:"position" range:"-1e6,1e6" step:"0.02" help:"Where the traveler's feet are."`
	Yaw      float64 `json:"yaw" range:"-1e6,1e6" unit:"°" step:"0.5" help:"The way the traveler faces, in degrees; 0 faces −Z."`
}

// Vec3 is a position, a scale, or XYZ Euler angles in degrees.
type Vec3 [3]float64

// New returns a world with one empty place.
func New(name string) *World {
	w := fields.Default[World]()
	w.Format, w.Name, w.Start, w.Places = Format, name, "main", []*Place{NewPlace("main")}
	return &w
}

// NewPlace returns an empty place with every default.
func NewPlace(id string) *Place {
	p := fields.Default[Place]()
	p.ID = id
	return &p
}

// NewID returns an object ID that nothing else has.
func NewID() string { return uuid.NewString() }

// Place returns the place with an ID, or nil.
func (w *World) Place(id string) *Place {
	if i := w.placeIndex(id); i >= 0 {
		return w.Places[i]
	}
	return nil
}

func (w *World) placeIndex(id string) int {
	return slices.IndexFunc(w.Places, func(p *Place) bool { return p.ID == id })
}

// StartPlace returns the place where play begins. A valid world has one.
func (w *World) StartPlace() *Place {
	if w.Start == "" && len(w.Places) > 0 {
		return w.Places[0]
	}
	return w.Place(w.Start)
}

// WithPlace returns the world with p instead of the place that has its ID, or else at the end. It validates nothing.
func (w *World) WithPlace(p *Place) *World {
	next := *w
	next.Places = slices.Clone(w.Places)
	if i := w.placeIndex(p.ID); i >= 0 {
		next.Places[i] = p
	} else {
		next.Places = append(next.Places, p)
	}
	return &next
}

// Recipe returns a recipe of the place's own catalog, or nil.
func (p *Place) Recipe(id string) *surface.Recipe { return p.SurfaceGraphs[id] }

// WithObject returns the place with an object added or replaced. It validates nothing.
func (p *Place) WithObject(o *Object) *Place {
	next := *p
	next.Objects = p.Objects.With(o)
	return &next
}
