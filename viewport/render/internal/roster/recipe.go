package roster

import (
	"slices"
	"unique"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
	"github.com/atelier/atelier/viewport/render/internal/stock"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// Recipe is a compiled recipe. Each has a bundle to itself, so that editing one rebuilds no other, and
// no pixel pays for a recipe that it does not wear.
type Recipe struct {
	ID     string
	Source *surface.Recipe
	wgsl.Slot
	Code unique.Handle[string]
	// Album is nil for a recipe without images.
	Album *shelf.Item[*stock.Album]

	bundle *wgsl.Bundle
	images []presentation.Asset
	data   span
}

// Node names the node that a line of the recipe's code came from, if any.
func (r *Recipe) Node(line int) string {
	_, node, _ := r.bundle.Locate(line)
	return node
}

// Loaded reports whether the recipe's images are ready.
func (r *Recipe) Loaded() bool { return r.Album == nil || r.Album.Settled() }

// Catalog is an environment's recipes, by ID.
type Catalog map[string]*Recipe

// Fresh compiles the recipes of an environment that differ from the catalog's, and holds their images.
func (c Catalog) Fresh(environment *presentation.Environment, store *stock.Stock, assets stock.Assets, urgency shelf.Urgency) Catalog {
	fresh := Catalog{}
	for id, source := range environment.Recipes {
		if old := c[id]; old != nil && old.Source == source && slices.Equal(old.images, imagesOf(old.bundle, environment)) {
			continue
		}
		// A scene holds only valid recipes, so this cannot fail.
		bundle, err := wgsl.NewBundle(map[string]*surface.Recipe{id: source})
		if err != nil {
			panic(err)
		}
		recipe := &Recipe{ID: id, Source: source, Slot: bundle.Slots[id], Code: unique.Make(bundle.Code), bundle: bundle}
		if recipe.images = imagesOf(bundle, environment); len(recipe.images) > 0 {
			recipe.Album = store.Album(recipe.images, assets, urgency)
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
func (c Catalog) Has(code unique.Handle[string]) bool {
	for _, recipe := range c {
		if recipe.Code == code {
			return true
		}
	}
	return false
}

// Release lets go of the recipes' images.
func (c Catalog) Release() {
	for _, recipe := range c {
		recipe.Album.Release()
	}
}

// followCatalog takes up an environment's recipes, and rewrites the instances that wear a changed one.
func (r *Roster) followCatalog(environment *presentation.Environment) {
	fresh, stale := r.Catalog.Fresh(environment, r.stock, r.assets, shelf.Soon), Catalog{}
	for id, old := range r.Catalog {
		if fresh[id] != nil || environment.Recipes[id] == nil {
			stale[id] = old
			old.Album.Release()
			r.Table.put(&old.data, nil)
			delete(r.Catalog, id)
		}
	}
	for id, recipe := range fresh {
		r.Table.put(&recipe.data, recipe.bundle.Data)
		r.Catalog[id] = recipe
	}
	for _, batch := range r.Batches {
		if old, next := stale[batch.RecipeID], fresh[batch.RecipeID]; next != nil {
			batch.Recipe = next
			reshaped := next.shapesShadow() || old.shapesShadow()
			for _, record := range batch.Records {
				r.write(record, reshaped)
			}
		}
	}
}

func (r *Recipe) shapesShadow() bool { return r != nil && (r.Offset || r.Alpha) }
