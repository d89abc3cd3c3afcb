package world

import (
	"iter"
	"slices"

	"github.com/atelier/atelier/internal/fields"
)

// Changes is what differs between two versions of a place.
type Changes struct {
	// Objects is sorted by ID. The descendants of an object that moved are not listed for that.
	Objects []ObjectChange
	// Reordered is set when objects that both versions hold come in another order.
	Reordered bool
	// Settings covers every field that has no entry of its own here.
	Settings, Atmosphere, Terrain bool
	// Recipes names the recipes that were added, changed or removed, sorted.
	Recipes []string
}

// otherSettings is a place without the fields that Diff compares one by one.
type otherSettings Place

func (otherSettings) JSONNames() map[string]string {
	return map[string]string{"Atmosphere": "-", "Terrain": "-", "SurfaceGraphs": "-", "Objects": "-"}
}

// ObjectChange is one object in two versions. Before is nil when it was added, and After when it was removed.
type ObjectChange struct {
	ID            string
	Before, After *Object
}

// Empty reports whether nothing differs.
func (c Changes) Empty() bool {
	return len(c.Objects)+len(c.Recipes) == 0 && !c.Reordered && !c.Settings && !c.Atmosphere && !c.Terrain
}

// Diff compares two versions of a place; nil stands for one that holds nothing. When one was made by
// editing the other, it costs what changed.
func Diff(old, next *Place) Changes {
	if old == next {
		return Changes{}
	}
	if old == nil {
		old = &Place{}
	}
	if next == nil {
		next = &Place{}
	}
	changes := Changes{
		Settings:   !fields.Equal((*otherSettings)(old), (*otherSettings)(next)),
		Atmosphere: !fields.Equal(&old.Atmosphere, &next.Atmosphere),
		Terrain:    !fields.Equal(old.Terrain, next.Terrain),
	}
	changes.Objects, changes.Reordered = old.Objects.diff(next.Objects)
	for id, recipe := range old.SurfaceGraphs {
		if other, kept := next.SurfaceGraphs[id]; !kept || !fields.Equal(recipe, other) {
			changes.Recipes = append(changes.Recipes, id)
		}
	}
	for id := range next.SurfaceGraphs {
		if _, known := old.SurfaceGraphs[id]; !known {
			changes.Recipes = append(changes.Recipes, id)
		}
	}
	slices.Sort(changes.Recipes)
	return changes
}

func (s Objects) diff(next Objects) (changes []ObjectChange, reordered bool) {
	reranked := false
	s.byID.Diff(next.byID, func(before, after ranked) {
		switch {
		case before.object == nil:
			changes = append(changes, ObjectChange{ID: after.object.ID, After: after.object})
		case after.object == nil, moved(before.object, after.object), !fields.Equal(before.object, after.object):
			changes = append(changes, ObjectChange{before.object.ID, before.object, after.object})
		}
		reranked = reranked || before.object != nil && after.object != nil && before.rank != after.rank
	})
	return changes, reranked && !next.ordersAlike(s.All())
}

// moved spares the commonest edit a walk of the fields.
func moved(a, b *Object) bool {
	return a.Position != b.Position || a.Rotation != b.Rotation || a.Scale != b.Scale
}

// ordersAlike reports whether those of the objects that s also holds come in the order that s has them.
func (s Objects) ordersAlike(objects iter.Seq[*Object]) bool {
	var last rank
	for o := range objects {
		if entry := s.byID.Get(objectID(o.ID)); entry.object != nil {
			if entry.rank < last {
				return false
			}
			last = entry.rank
		}
	}
	return true
}
