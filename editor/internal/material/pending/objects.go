package pending

import (
	"iter"
	"slices"

	"github.com/atelier/atelier/world"
)

// Surfaces lists the objects that a material reaches when some are selected: each that is drawn, and all that
// is drawn in each group. A group's first member comes last, to be the one on show.
func Surfaces(place *world.Place, selection []string) []string {
	var ids []string
	seen := map[string]bool{}
	for _, selected := range selection {
		for _, id := range slices.Backward(slices.Collect(surfaces(place, selected))) {
			if !seen[id] {
				ids, seen[id] = append(ids, id), true
			}
		}
	}
	return ids
}

// AnySurface reports whether Surfaces lists anything.
func AnySurface(place *world.Place, selection []string) bool {
	for _, selected := range selection {
		for range surfaces(place, selected) {
			return true
		}
	}
	return false
}

func surfaces(place *world.Place, id string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if object := place.Objects.Get(id); object != nil && object.Drawn() {
			yield(id)
			return
		}
		for member := range place.Objects.Descendants(id) {
			if member.Drawn() && !yield(member.ID) {
				return
			}
		}
	}
}

// User returns an object that has a recipe as its own material, or nil.
func User(place *world.Place, id string) *world.Object {
	for object := range place.Objects.UsingRecipe(id) {
		if object.Material.Graph == id {
			return object
		}
	}
	return nil
}
