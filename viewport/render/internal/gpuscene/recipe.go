package gpuscene

import (
	"slices"
	"unique"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// Recipe is a compiled recipe. Each has a bundle to itself, so that editing one rebuilds no other, and
// no pixel pays for a recipe that it does not use.
type Recipe struct {
	ID     string
	Source *surface.Recipe
	wgsl.Slot
	Code unique.Handle[string]
	// Images is nil for a recipe without images.
	Images *asynccache.Entry[*gpuassets.Binding]

	bundle *wgsl.Bundle
	files  []presentation.Asset
	data   span
}

// Node names the node that a line of the recipe's code came from, if any.
func (r *Recipe) Node(line int) string {
	_, node, _ := r.bundle.Locate(line)
	return node
}

// Addresses returns where in the table the recipe's data and its own parameters are.
func (r *Recipe) Addresses() (data, parameters float32) {
	return float32(r.data.at), float32(r.data.at + int(r.Parameters))
}

// DataWith returns where some values for the recipe's parameters begin, and then the data that ends in them.
func (r *Recipe) DataWith(values map[string]surface.Value) [][4]float32 {
	return slices.Concat([][4]float32{{float32(len(r.bundle.Data))}}, r.bundle.Data, r.bundle.Overrides(r.ID, values))
}

// Loaded reports whether the recipe's images have arrived.
func (r *Recipe) Loaded() bool {
	images, found := r.Images.Value()
	return r.Images == nil || found && images.Loaded()
}

// RefreshImages brings their bind group up to date, and reports whether they are as they will stay. R may be nil.
func (r *Recipe) RefreshImages() (complete bool) {
	if r == nil || r.Images == nil {
		return true
	}
	images, found := r.Images.Value()
	return found && images.Refresh()
}

// Recipes is an environment's recipes, by ID.
type Recipes map[string]*Recipe

// CompileChanged compiles the recipes of an environment that differ from these, and holds their images.
func (c Recipes) CompileChanged(environment *presentation.Environment, store *gpuassets.Store, assets gpuassets.Assets, priority asynccache.Priority) Recipes {
	fresh := Recipes{}
	for id, source := range environment.Recipes {
		if old := c[id]; old != nil && old.Source == source && slices.Equal(old.files, imagesOf(old.bundle, environment)) {
			continue
		}
		// A scene holds only valid recipes, so this cannot fail.
		bundle, err := wgsl.NewBundle(map[string]*surface.Recipe{id: source})
		if err != nil {
			panic(err)
		}
		recipe := &Recipe{ID: id, Source: source, Slot: bundle.Slots[id], Code: unique.Make(bundle.Code), bundle: bundle}
		if recipe.files = imagesOf(bundle, environment); len(recipe.files) > 0 {
			recipe.Images = store.ImageArray(recipe.files, assets, priority)
		}
		fresh[id] = recipe
	}
	return fresh
}

func imagesOf(bundle *wgsl.Bundle, environment *presentation.Environment) (files []presentation.Asset) {
	for _, path := range bundle.Images {
		files = append(files, environment.Images[path])
	}
	return files
}

// Has reports whether any recipe has the given code.
func (c Recipes) Has(code unique.Handle[string]) bool {
	for _, recipe := range c {
		if recipe.Code == code {
			return true
		}
	}
	return false
}

// Release lets go of the recipes' images.
func (c Recipes) Release() {
	for _, recipe := range c {
		recipe.Images.Release()
	}
}

// updateRecipes adopts an environment's recipes, and rewrites the instances that use a changed one.
func (r *Scene) updateRecipes(environment *presentation.Environment) {
	fresh, stale := r.Recipes.CompileChanged(environment, r.store, r.assets, asynccache.Normal), Recipes{}
	for id, old := range r.Recipes {
		if fresh[id] != nil || environment.Recipes[id] == nil {
			stale[id] = old
			old.Images.Release()
			r.Table.put(&old.data, nil)
			delete(r.Recipes, id)
		}
	}
	for id, recipe := range fresh {
		r.Table.put(&recipe.data, recipe.bundle.Data)
		r.Recipes[id] = recipe
	}
	for _, batch := range r.Batches {
		if old, next := stale[batch.RecipeID], fresh[batch.RecipeID]; next != nil {
			batch.Recipe = next
			reshaped := next.shapesShadow() || old.shapesShadow()
			r.recolored.other = r.recolored.other || reshaped
			for _, record := range batch.Records {
				r.write(record, reshaped)
				grow(&r.recolored.box, &r.recolored.found, record.Bounds)
			}
		}
	}
}

func (r *Recipe) shapesShadow() bool { return r != nil && (r.Offset || r.Alpha || r.TwoSided) }
