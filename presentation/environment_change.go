package presentation

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// environmentChange is the parts of an environment that differ from the one before; a baseline's
// differ from the zero environment.
type environmentChange struct {
	Place     string         `json:"place"`
	Limits    Limits         `json:"limits"`
	Sky       *Sky           `json:"sky,omitzero"`
	Terrain   *terrainChange `json:"terrain,omitzero"`
	NoTerrain bool           `json:"noTerrain,omitzero"`
	// Look is given whole, changed or not.
	Look Look `json:"look,omitzero"`

	Recipes        map[string]encodedRecipe `json:"recipes,omitempty"`
	RemovedRecipes []string                 `json:"removedRecipes,omitempty"`
	Images         *map[string]Asset        `json:"images,omitzero"`
}

// terrainChange is a terrain without its grids, and the rows that differ. A terrain with another
// number of cells starts from empty grids.
type terrainChange struct {
	Settings Terrain      `json:"settings"`
	Rows     []terrainRow `json:"rows,omitempty"`
}

// terrainRow is one row of one of Terrain.layers.
type terrainRow struct {
	Layer   int     `json:"layer"`
	Z       int     `json:"z"`
	Samples []int16 `json:"samples"`
}

func environmentChangeBetween(old, next *Environment) *environmentChange {
	next = adoptEnvironment(old, next)
	change := &environmentChange{
		Place: next.Place, Limits: next.Limits, Look: next.Look,
		NoTerrain: old.Terrain != nil && next.Terrain == nil,
		Recipes:   map[string]encodedRecipe{},
	}
	if !sameSky(old.Sky, next.Sky) {
		change.Sky = &next.Sky
	}
	if next.Terrain != nil && next.Terrain != old.Terrain {
		change.Terrain = terrainChangeBetween(old.Terrain, next.Terrain)
	}
	for id, recipe := range next.Recipes {
		if recipe != old.Recipes[id] {
			change.Recipes[id] = encodedRecipe{recipe}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(old.Recipes)) {
		if next.Recipes[id] == nil {
			change.RemovedRecipes = append(change.RemovedRecipes, id)
		}
	}
	if !maps.Equal(old.Images, next.Images) {
		change.Images = &next.Images
	}
	return change
}

func terrainChangeBetween(old, next *Terrain) *terrainChange {
	change := &terrainChange{Settings: *next.withGridsOf(nil)}
	before := next.withGridsOf(old).layers()
	for layer, grid := range next.layers() {
		for z := range next.Cells + 1 {
			if row := grid.row(z); !sameRow(before[layer].row(z), row) {
				change.Rows = append(change.Rows, terrainRow{layer, z, row})
			}
		}
	}
	return change
}

// withGridsOf returns the terrain's settings over those grids of another that fit them.
func (t *Terrain) withGridsOf(other *Terrain) *Terrain {
	mixed := *t
	mixed.Foliage, mixed.MoreFoliage = copyPointee(t.Foliage), slices.Clone(t.MoreFoliage)
	var fitting []*Grid
	if other != nil && other.Cells == t.Cells {
		fitting = other.layers()
	}
	for layer, grid := range mixed.layers() {
		if *grid = nil; layer < len(fitting) {
			*grid = *fitting[layer]
		}
	}
	return &mixed
}

// check makes sure that over can be called.
func (e *environmentChange) check() error {
	var c checker
	within(&c, "the number of removed recipes", len(e.RemovedRecipes), 0, maxRecipes)
	if e.Terrain == nil {
		return c.err
	}
	settings := &e.Terrain.Settings
	layers := settings.layers()
	c.require(!e.NoTerrain, "a change both sets and removes the terrain")
	within(&c, "the number of further foliage layers", len(settings.MoreFoliage), 0, maxMoreFoliage)
	within(&c, "the terrain's cells", settings.Cells, 1, maxCells)
	within(&c, "the number of terrain rows", len(e.Terrain.Rows), 0, len(layers)*(settings.Cells+1))
	for _, grid := range layers {
		c.require(len(*grid) == 0, "a terrain's grids travel as rows")
	}
	for _, row := range e.Terrain.Rows {
		within(&c, "a terrain row's layer", row.Layer, 0, len(layers)-1)
		within(&c, "a terrain row's number", row.Z, 0, settings.Cells)
	}
	return c.err
}

// over returns the environment with the change made.
func (e *environmentChange) over(old *Environment) *Environment {
	next := *old
	next.Place, next.Limits, next.Look = e.Place, e.Limits, e.Look
	if e.Sky != nil {
		next.Sky = *e.Sky
	}
	if e.NoTerrain {
		next.Terrain = nil
	}
	if e.Terrain != nil {
		next.Terrain = e.Terrain.over(old.Terrain)
	}
	if e.Images != nil {
		next.Images = *e.Images
	}
	next.Recipes = map[string]*surface.Recipe{}
	maps.Copy(next.Recipes, old.Recipes)
	for _, id := range e.RemovedRecipes {
		delete(next.Recipes, id)
	}
	for id, carried := range e.Recipes {
		next.Recipes[id] = carried.recipe
	}
	return &next
}

func (t *terrainChange) over(old *Terrain) *Terrain {
	next := t.Settings.withGridsOf(old)
	layers := next.layers()
	copied := make([]bool, len(layers))
	for _, row := range t.Rows {
		grid := layers[row.Layer]
		if !copied[row.Layer] {
			rows := make(Grid, next.Cells+1)
			copy(rows, *grid)
			*grid, copied[row.Layer] = rows, true
		}
		(*grid)[row.Z] = row.Samples
	}
	return next
}
