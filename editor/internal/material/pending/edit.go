// Package pending is material changes that are previewed but not yet saved. It knows no UI toolkit.
package pending

import (
	"cmp"
	"maps"
	"slices"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// Edit is what has been changed for some objects. It holds only the fields that were touched, so that
// several objects keep what they do not share, and edits made elsewhere meanwhile survive.
// It is a value: no method changes what a copy can see.
type Edit struct {
	Place string `json:"place" required:"true"`
	// Objects ends with the one whose values are shown. It is empty when a recipe is edited for its own sake.
	Objects []string `json:"objects"`

	Color     *world.Color `json:"color"`
	Roughness *float64     `json:"roughness"`
	Metalness *float64     `json:"metalness"`
	// Glowing makes each object glow in its own colour, or not at all.
	Glowing *bool `json:"glowing"`

	Surface *Surface `json:"surface"`
	// Overrides and Defaults are the parameters that were given a value, and those that lost theirs.
	Overrides map[string]surface.Value `json:"overrides"`
	Defaults  []string                 `json:"defaults"`
	// Displaced are overrides whose parameter has gone and left its name to another. Saving lists them as lost.
	Displaced []Override `json:"displaced"`
	// Extend raises the place's budget, to make room for the recipe.
	Extend bool `json:"extend"`
}

// Override is a value for a parameter.
type Override struct {
	Parameter string        `json:"parameter" required:"true"`
	Value     surface.Value `json:"value" required:"true"`
}

// Surface is the recipe that the objects are to have. The zero Surface is the original one.
type Surface struct {
	ID string `json:"id"`
	// Source is nil while the catalog's recipe is unchanged.
	Source *surface.Recipe `json:"source"`
	// New keeps the source from replacing a recipe that has taken its ID in the meantime.
	New bool `json:"new"`
	// CopyOf is the recipe whose parameter values the objects take along.
	CopyOf string `json:"copyOf"`
	// Renamed leads from the parameters of the saved recipe to those of Source.
	Renamed edit.Renames `json:"renamed"`
	// OwnGroups lists those of Source's groups that were not the place's. The others follow the place's until it is saved.
	OwnGroups []string `json:"ownGroups"`
	// RenamedPorts leads from the ports of the place's groups to those of Source's, by group.
	RenamedPorts map[string]edit.Renames `json:"renamedPorts"`
}

// Finish is a ready-made plain surface.
type Finish struct {
	Name                 string
	Roughness, Metalness float64
	Glowing              bool
}

// Finishes lists the finishes.
var Finishes = []Finish{
	{"Matte", 0.9, 0, false}, {"Satin", 0.5, 0, false}, {"Gloss", 0.15, 0, false},
	{"Metal", 0.45, 1, false}, {"Mirror", 0.08, 1, false}, {"Glow", 0.6, 0, true},
}

const finishGlow = 3

// Of reports whether a material, with its roughness and metalness filled in, has this finish.
func (f Finish) Of(m world.Material) bool {
	return m.Graph == "" && m.Roughness == f.Roughness && m.Metalness == f.Metalness && f.Glowing == (m.Emission != world.Color{})
}

// WithFinish gives the objects a finish in place of any recipe.
func (e Edit) WithFinish(f Finish) Edit {
	e.Roughness, e.Metalness, e.Glowing = &f.Roughness, &f.Metalness, &f.Glowing
	return e.Assigning("")
}

// Assigning gives the objects a recipe from the catalog, or their original surface for "".
func (e Edit) Assigning(id string) Edit {
	e.Surface, e.Overrides, e.Defaults, e.Displaced, e.Extend = &Surface{ID: id}, nil, nil, nil, false
	return e
}

// Starting gives the objects a recipe from outside the place. One that the catalog has already is shared.
func (e Edit) Starting(place *world.Place, id string, recipe *surface.Recipe) Edit {
	recipe = place.SurfaceGroups.Adopt(recipe)
	for _, known := range slices.Sorted(maps.Keys(place.SurfaceGraphs)) {
		if place.SurfaceGraphs[known].Equal(recipe) {
			return e.Assigning(known)
		}
	}
	return e.Adding(place, id, recipe)
}

// Adding is Starting, with a new recipe whatever the catalog has. It changes none of the place's groups.
func (e Edit) Adding(place *world.Place, id string, recipe *surface.Recipe) Edit {
	e = e.Assigning(id)
	e.Surface.New = true
	e.Surface.setSource(place, place.SurfaceGroups.Adopt(recipe))
	return e
}

// WithSource changes the recipe that the objects use, for all who share it. If they use none, it is a
// new one, named after them.
func (e Edit) WithSource(place *world.Place, source *surface.Recipe) Edit {
	next := e.surface(place)
	if next.ID == "" {
		next = Surface{ID: "surface", New: true}
		if targets := e.Targets(place); len(targets) == 1 && targets[0].Name != "" {
			next.ID = targets[0].Name
		}
	}
	next.setSource(place, source)
	e.Surface = &next
	return e
}

// Named gives the objects a recipe of their own under an ID, and leaves the catalog's to the others.
func (e Edit) Named(place *world.Place, id string) Edit {
	assigned, source := e.Recipe(place)
	next := e.surface(place)
	if !next.New {
		next.CopyOf = assigned
	}
	next.ID, next.New = id, true
	next.setSource(place, source)
	e.Surface = &next
	return e
}

// WithValue changes a constant of the recipe.
func (e Edit) WithValue(place *world.Place, node string, value surface.Value) Edit {
	_, source := e.Recipe(place)
	if source == nil {
		return e
	}
	source = source.Clone()
	if at := slices.IndexFunc(source.Nodes, func(n surface.Node) bool { return n.ID == node }); at >= 0 {
		source.Nodes[at].Value = value
	}
	return e.WithSource(place, source)
}

// Overriding gives the objects their own value for a parameter. The zero value brings the recipe's back.
func (e Edit) Overriding(name string, value surface.Value) Edit {
	overrides := map[string]surface.Value{}
	maps.Copy(overrides, e.Overrides)
	e.Defaults = slices.DeleteFunc(slices.Clone(e.Defaults), func(other string) bool { return other == name })
	if overrides[name] = value; value == (surface.Value{}) {
		delete(overrides, name)
		e.Defaults = append(e.Defaults, name)
	}
	e.Overrides = overrides
	return e
}

// Targets returns those of the objects that still exist.
func (e Edit) Targets(place *world.Place) []*world.Object {
	var objects []*world.Object
	for _, id := range e.Objects {
		if object := place.Objects.Get(id); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// Object returns the object whose values are shown, as the edit leaves it, or nil.
func (e Edit) Object(place *world.Place) *world.Object {
	targets := e.Targets(place)
	if len(targets) == 0 {
		return nil
	}
	object := *targets[len(targets)-1]
	e.objectChange(place)(&object)
	return &object
}

func (e Edit) surface(place *world.Place) Surface {
	if e.Surface != nil {
		return *e.Surface
	}
	if targets := e.Targets(place); len(targets) > 0 {
		return Surface{ID: targets[len(targets)-1].Material.Graph}
	}
	return Surface{}
}

// Recipe returns what the objects are to have, under the ID that saving gives it; "" and nil for no recipe.
func (e Edit) Recipe(place *world.Place) (id string, source *surface.Recipe) {
	assigned := e.surface(place)
	if assigned.New {
		return edit.FreeRecipeID(place, assigned.ID), assigned.current(place)
	}
	return assigned.ID, cmp.Or(assigned.current(place), place.SurfaceGraphs[assigned.ID])
}

// Others lists the objects besides its own that share the recipe, in their materials, parts or variants.
func (e Edit) Others(place *world.Place) []*world.Object {
	id, _ := e.Recipe(place)
	if id == "" {
		return nil
	}
	own := make(map[string]bool, len(e.Objects))
	for _, each := range e.Objects {
		own[each] = true
	}
	return slices.DeleteFunc(slices.Collect(place.Objects.UsingRecipe(id)), func(o *world.Object) bool { return own[o.ID] })
}

// PlaceIn returns the place that the edit is for, with the parts that it is about and the recipes that prefabs bring,
// or nil if the world has no such place.
func (e Edit) PlaceIn(w *world.World) *world.Place {
	return edit.View{Place: e.Place}.Showing(e.Objects...).Of(w).Place(e.Place)
}
