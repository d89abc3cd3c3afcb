package edit

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// Merge combines two valid worlds that were edited from one base. Edits to different things, or to
// different fields of one thing, are both kept. Otherwise, or when the edits together make an invalid
// world, the error names each conflict by its source path.
func Merge(base, ours, theirs *world.World) (*world.World, error) {
	return Apply(ours, New("", Between(base, theirs).Op()))
}

// merger applies a delta in one direction, and collects the conflicts.
type merger struct {
	backwards, stored bool
	conflicts         diag.Problems
}

func directed[T any](m *merger, s swap[T]) swap[T] {
	if m.backwards {
		return s.reversed()
	}
	return s
}

func (d *delta) apply(w *world.World, m *merger) (*world.World, error) {
	next := world.World(mergeSwap(m, "", header(*w), d.Header))
	next.Format, next.Prefabs, next.Places = w.Format, w.Prefabs, w.Places
	for i := range d.Prefabs {
		id := d.Prefabs[i].ID
		next = *next.WithPrefab(id, m.place("prefabs."+id, next.Prefabs[id].AsPlace(id), &d.Prefabs[i]).AsPrefab())
	}
	for i := range d.Places {
		id := d.Places[i].ID
		if p := m.place("places."+id, next.Place(id), &d.Places[i]); p != nil {
			next = *next.WithPlace(p)
		} else {
			next.Places = slices.DeleteFunc(slices.Clone(next.Places), func(p *world.Place) bool { return p.ID == id })
		}
	}
	next.Places = ordered(next.Places, directed(m, d.Order).After, func(p *world.Place) string { return p.ID })
	if len(m.conflicts) > 0 {
		return nil, m.conflicts
	}
	return &next, nil
}

func (m *merger) place(path string, current *world.Place, d *placeDelta) *world.Place {
	settings := mergeSwap(m, path, current.Settings(), d.Settings)
	var p world.Place
	if settings != nil {
		p = *settings
	}
	if current != nil {
		p.Objects, p.SurfaceGraphs = current.Objects, current.SurfaceGraphs
	} else if settings == nil {
		if sides := directed(m, d.Settings); sides.After != nil && len(m.conflicts) == 0 {
			m.conflicts.Addf(path, removedAndChanged)
		}
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(d.Recipes)) {
		storeRecipe(&p, id, mergeSwap(m, path+".surfaceGraphs."+id, p.SurfaceGraphs[id], d.Recipes[id]))
	}
	p.Objects = m.objects(path+".objects.", p.Objects, d)
	if settings != nil {
		return &p
	}
	if p.Objects.Len()+len(p.SurfaceGraphs) > 0 && len(m.conflicts) == 0 {
		m.conflicts.Addf(path, removedAndChanged)
	}
	return nil
}

func (m *merger) objects(path string, objects world.Objects, d *placeDelta) world.Objects {
	for _, change := range d.Objects {
		current := objects.Get(change.ID)
		if m.stored {
			change.Object = directed(m, migrateChange(directed(m, change.Object), current))
		}
		switch merged := mergeSwap(m, path+change.ID, current, change.Object); {
		case merged == nil:
			objects = objects.Without(change.ID)
		case current == nil:
			objects = objects.WithAfter(change.Follows, merged)
		default:
			objects = objects.With(merged)
		}
	}
	if order := directed(m, d.Order).After; len(order) > 0 {
		return world.NewObjects(ordered(slices.Collect(objects.All()), order, func(o *world.Object) string { return o.ID })...)
	}
	return objects
}

// ordered returns the items in the order of the IDs, followed by those that are not listed.
func ordered[T any](items []T, order []string, idOf func(T) string) []T {
	if len(order) == 0 {
		return items
	}
	fromEnd := make(map[string]int, len(order))
	for i, id := range order {
		fromEnd[id] = len(order) - i
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return fromEnd[idOf(b)] - fromEnd[idOf(a)] })
}
