package world

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world/surface"
)

// Parse reads a world. file names it in the problems. The world is nil unless they are all warnings.
func Parse(file string, data []byte) (*World, diag.Problems) {
	w := new(World)
	problems := jsonfile.Read(file, data, w, func(w *World) diag.Problems {
		for _, p := range w.Places {
			p.linkGroups()
		}
		v := validator{world: w, fieldsChecked: true}
		return v.since(&World{})
	})
	if problems.Err() != nil {
		return nil, problems
	}
	return w.Canonical(), problems
}

// Load reads the world in a file, as Parse does.
func Load(path string) (*World, diag.Problems) {
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return nil, diag.From(err)
	}
	return Parse(path, data)
}

// Marshal writes a world in canonical form.
func Marshal(w *World) ([]byte, error) {
	stored := w.Canonical()
	for _, p := range stored.Places {
		for _, recipe := range p.SurfaceGraphs {
			maps.DeleteFunc(recipe.Groups, func(id string, group *surface.Group) bool { return group.Equal(p.SurfaceGroups[id]) })
		}
	}
	return jsonfile.Encode(stored)
}

// linkGroups gives each recipe the place's groups that it uses. A file holds those once, and a recipe in memory holds all that it needs.
func (p *Place) linkGroups() {
	if p == nil {
		return
	}
	for _, recipe := range p.SurfaceGraphs {
		if recipe != nil {
			recipe.Groups = recipe.Groups.Including(recipe.Groups.Including(p.SurfaceGroups).UsedBy(recipe.Nodes))
		}
	}
}

// Canonical returns the world with each recipe's nodes in their canonical order.
func (w *World) Canonical() *World {
	ordered := *w
	ordered.Places = slices.Clone(w.Places)
	for i, p := range w.Places {
		ordered.Places[i] = p.canonical()
	}
	ordered.Prefabs = maps.Clone(w.Prefabs)
	for id, prefab := range w.Prefabs {
		ordered.Prefabs[id] = prefab.AsPlace(id).canonical().AsPrefab()
	}
	return &ordered
}

func (p *Place) canonical() *Place {
	place := *p
	place.SurfaceGraphs, place.SurfaceGroups = maps.Clone(p.SurfaceGraphs), p.SurfaceGroups.Canonical()
	for id, recipe := range p.SurfaceGraphs {
		place.SurfaceGraphs[id] = recipe.Canonical()
	}
	return &place
}
