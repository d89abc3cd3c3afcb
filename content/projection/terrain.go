package projection

import (
	"maps"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// paintRecipePrefix begins the ID of the recipe that shows a paint's image. No authored ID has a dot.
const paintRecipePrefix = "terrain.materials."

// addTerrain gives an environment its terrain, which may be nil, and a recipe for each paint that is an image.
func addTerrain(environment *presentation.Environment, t *world.Terrain) {
	if t == nil {
		return
	}
	terrain := &presentation.Terrain{Size: float32(t.Size), Cells: t.Cells, Island: t.Island, Heights: presentation.Grid(t.Heights)}
	recipes := map[string]*surface.Recipe{}
	maps.Copy(recipes, environment.Recipes)
	for i, material := range t.Materials.All() {
		if terrain.Colors[i] = linear(t.Colors[i], 1); material == nil {
			continue
		}
		id := material.Graph
		if id == "" && material.Image != "" {
			id = paintRecipePrefix + strconv.Itoa(i)
			recipes[id] = groundImageRecipe(material.Image)
		}
		if id != "" {
			terrain.Materials[i] = presentation.PaintMaterial{Recipe: id, Tile: float32(material.Tile)}
		}
	}
	for i, grid := range t.Paint {
		terrain.Paint[i] = presentation.Grid(grid)
	}
	for i, f := range t.FoliageLayers() {
		layer := presentation.Foliage{
			Deck: string(f.Deck), Blades: f.Blades, Height: float32(f.Height), Distance: float32(f.Distance), Cleared: presentation.Grid(f.Cleared),
		}
		if i == 0 {
			terrain.Foliage = &layer
		} else {
			terrain.MoreFoliage = append(terrain.MoreFoliage, layer)
		}
	}
	environment.Terrain, environment.Recipes = terrain, recipes
}

// groundImageRecipe projects a picture from three sides, so that a cliff does not stretch it.
func groundImageRecipe(path world.AssetPath) *surface.Recipe {
	recipe := &surface.Recipe{
		Format: 2,
		Nodes: []surface.Node{
			{ID: "at", Op: "input", Source: "localPosition"},
			{ID: "picture", Op: "image", A: surface.Link{Node: "at"}, Path: surface.ImagePath(path), Projection: "triplanar"},
			{ID: "rough", Op: "constant", Value: surface.Number(1)},
			{ID: "zero", Op: "constant", Value: surface.Number(0)},
			{ID: "black", Op: "constant", Value: surface.Triple(0, 0, 0)},
		},
		Outputs: surface.Outputs{Color: "picture", Roughness: "rough", Metalness: "zero", Emission: "black"},
	}
	return recipe.Canonical()
}

// recipePath returns where in its place a recipe of the scene comes from.
func recipePath(id string) string {
	if strings.HasPrefix(id, paintRecipePrefix) {
		return id + ".image"
	}
	return diag.Join("surfaceGraphs", id)
}
