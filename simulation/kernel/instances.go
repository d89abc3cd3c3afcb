package kernel

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// spawnExpanded adds an object that asks to be expanded, such as a prefab's instance, with its parts. They are
// ordinary spawned objects from then on, and do not follow edits of the prefab.
func (s *spawns) spawnExpanded(into *world.Place, o *world.Object) error {
	alone, root := *into, *o
	root.Parent = ""
	alone.Objects = world.NewObjects(&root)
	effective, problems := expand.New().Using(s.kernel.content.Products).Place(s.kernel.content.World, &alone)
	if err := problems.Err(); err != nil {
		return err
	}
	next, parts := *into, expand.From(effective, o.ID)
	root, next.SurfaceGraphs = *parts[0], effective.SurfaceGraphs
	root.Parent, parts[0] = o.Parent, &root
	for _, part := range parts {
		next.Objects = next.Objects.With(part)
	}
	if err := next.Budget.Exceeded(next.Usage()).Err(); err != nil {
		return err
	}
	s.setPending(s.next().WithPlace(&next))
	for _, part := range parts {
		put(s, s.added, state.Ref{Place: into.ID, Object: part.ID}, part)
	}
	for id, recipe := range effective.SurfaceGraphs {
		// One that the place has already may have come with an instance that an edit then deletes.
		used := slices.ContainsFunc(parts, func(part *world.Object) bool { return slices.Contains(part.Recipes(), id) })
		if used || into.SurfaceGraphs[id] == nil {
			put(s, s.recipes, state.Ref{Place: into.ID, Object: id}, recipe)
		}
	}
	return nil
}

// withRecipes returns a world whose places have the recipes that spawned instances brought.
func (s *spawns) withRecipes(w *world.World) *world.World {
	maps.DeleteFunc(s.recipes, func(ref state.Ref, _ *surface.Recipe) bool { return w.Place(ref.Place) == nil })
	for ref, recipe := range s.recipes {
		if place := *w.Place(ref.Place); place.SurfaceGraphs[ref.Object] == nil {
			place.SurfaceGraphs = maps.Collect(maps.All(place.SurfaceGraphs))
			place.SurfaceGraphs[ref.Object] = recipe
			w = w.WithPlace(&place)
		}
	}
	return w
}
