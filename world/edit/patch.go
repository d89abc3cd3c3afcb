package edit

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Patch is the difference between two worlds. It holds each changed thing as it was and as it became,
// so it runs in either direction, and on a world that has since changed in other ways.
type Patch struct {
	delta delta
	// stored is set on a patch from a file, which an earlier release may have written.
	stored bool
}

type swap[T any] struct {
	Before T `json:"before"`
	After  T `json:"after"`
}

func (s swap[T]) reversed() swap[T] { return swap[T]{s.After, s.Before} }

type delta struct {
	Header swap[header] `json:"world"`
	// Order lists the places' IDs, when they differ.
	Order  swap[[]string] `json:"order"`
	Places []placeDelta   `json:"places"`
	// Prefabs treats each as a place.
	Prefabs []placeDelta `json:"prefabs"`
}

type placeDelta struct {
	ID string `json:"id" required:"true"`
	// Settings is the place without objects and recipes, and with only the terrain rows that changed.
	// It is nil on the side where the place does not exist.
	Settings swap[*world.Place]               `json:"settings"`
	Recipes  map[string]swap[*surface.Recipe] `json:"recipes"`
	// Objects lists the removed and the added each in the order of the world that has them.
	Objects []objectDelta `json:"objects"`
	// Order lists the objects' IDs, when those on both sides changed places.
	Order swap[[]string] `json:"order"`
}

type objectDelta struct {
	ID     string              `json:"id" required:"true"`
	Object swap[*world.Object] `json:"object"`
	// Follows is the object before one that only one side has.
	Follows string `json:"follows"`
}

// Between returns the patch that turns old into next. It costs what changed when one was edited from the other.
func Between(old, next *world.World) Patch {
	d := delta{Header: noHeaderChange}
	if !sameHeader(old, next) {
		d.Header = swap[header]{header(*old.Settings()), header(*next.Settings())}
	}
	if before, after := placeIDs(old), placeIDs(next); !slices.Equal(before, after) {
		d.Order = swap[[]string]{before, after}
	}
	for _, p := range old.Places {
		if next.Place(p.ID) == nil {
			d.Places = appendDelta(d.Places, p.ID, p, nil)
		}
	}
	for _, p := range next.Places {
		d.Places = appendDelta(d.Places, p.ID, old.Place(p.ID), p)
	}
	for _, id := range world.ReplacedPrefabs(old, next) {
		d.Prefabs = appendDelta(d.Prefabs, id, old.Prefabs[id].AsPlace(id), next.Prefabs[id].AsPlace(id))
	}
	return Patch{delta: d}
}

// Equal reports whether two worlds would be written alike, at no more than the cost of Between.
func Equal(a, b *world.World) bool {
	return sameHeader(a, b) && maps.EqualFunc(a.Prefabs, b.Prefabs, samePrefab) &&
		slices.EqualFunc(a.Places, b.Places, func(p, q *world.Place) bool { return world.Diff(p, q).Empty() })
}

func samePrefab(a, b *world.Prefab) bool {
	return a == b || world.Diff(a.AsPlace(""), b.AsPlace("")).Empty()
}

func placeIDs(w *world.World) []string {
	ids := make([]string, len(w.Places))
	for i, p := range w.Places {
		ids[i] = p.ID
	}
	return ids
}

func objectIDs(objects world.Objects) []string {
	ids := make([]string, 0, objects.Len())
	for o := range objects.All() {
		ids = append(ids, o.ID)
	}
	return ids
}

func appendDelta(deltas []placeDelta, id string, old, next *world.Place) []placeDelta {
	changes := world.Diff(old, next)
	if changes.Empty() {
		return deltas
	}
	p := placeDelta{ID: id, Settings: swap[*world.Place]{old.Settings(), next.Settings()}}
	switch {
	case old == nil:
		old = &world.Place{}
	case next == nil:
		next = &world.Place{}
	case changes.Terrain:
		p.Settings.Before.Terrain, p.Settings.After.Terrain = changedRows(old.Terrain, next.Terrain)
	default:
		p.Settings.Before.Terrain, p.Settings.After.Terrain = nil, nil
	}
	if changes.Recipes != nil {
		p.Recipes = map[string]swap[*surface.Recipe]{}
	}
	for _, id := range changes.Recipes {
		p.Recipes[id] = swap[*surface.Recipe]{old.SurfaceGraphs[id], next.SurfaceGraphs[id]}
	}
	p.Objects = objectDeltas(changes.Objects, old.Objects, next.Objects)
	if changes.Reordered {
		p.Order = swap[[]string]{objectIDs(old.Objects), objectIDs(next.Objects)}
	}
	return append(deltas, p)
}

func objectDeltas(changes []world.ObjectChange, old, next world.Objects) []objectDelta {
	var changed, removed, added []objectDelta
	for _, change := range changes {
		d := objectDelta{ID: change.ID, Object: swap[*world.Object]{change.Before, change.After}}
		switch {
		case change.Before == nil:
			d.Follows = next.Previous(d.ID)
			added = append(added, d)
		case change.After == nil:
			d.Follows = old.Previous(d.ID)
			removed = append(removed, d)
		default:
			changed = append(changed, d)
		}
	}
	slices.SortFunc(removed, func(a, b objectDelta) int { return old.Compare(a.ID, b.ID) })
	slices.SortFunc(added, func(a, b objectDelta) int { return next.Compare(a.ID, b.ID) })
	return slices.Concat(changed, removed, added)
}

// changedRows returns both terrains with zeros for the rows that they share. To a merge those rows
// are as unchanged as before, and a brush stroke's patch is as small as the stroke.
func changedRows(old, next *world.Terrain) (before, after *world.Terrain) {
	if old == nil || next == nil || old.Cells != next.Cells {
		return old, next
	}
	before, after = ownGrids(old), ownGrids(next)
	gridsBefore, gridsAfter := before.Grids(), after.Grids()
	if (old.Foliage == nil) != (next.Foliage == nil) || len(old.MoreFoliage) != len(next.MoreFoliage) {
		// The layers of foliage no longer pair up, so they are kept whole.
		gridsBefore = gridsBefore[:1+len(old.Paint)]
	}
	for g := range gridsBefore {
		a, b := *gridsBefore[g], *gridsAfter[g]
		for row := range min(len(a), len(b)) {
			if slices.Equal(a[row], b[row]) {
				a[row], b[row] = nil, nil
			}
		}
		*gridsBefore[g], *gridsAfter[g] = a.Compact(), b.Compact()
	}
	return before, after
}

// ownGrids returns a copy of the terrain whose rows can be replaced.
func ownGrids(t *world.Terrain) *world.Terrain {
	own := t.Copy()
	for _, grid := range own.Grids() {
		*grid = slices.Clone(*grid)
	}
	return own
}

// Empty reports whether the two worlds were equal.
func (p Patch) Empty() bool {
	return fields.Equal(&p.delta.Header.Before, &p.delta.Header.After) && len(p.delta.Order.After)+len(p.delta.Places)+len(p.delta.Prefabs) == 0
}

// Op returns the operation that applies the patch. What the patch leaves alone, down to single fields,
// stays as it is; the operation fails, naming each conflict, if the rest is neither as before nor as after.
func (p Patch) Op() Op {
	return func(w *world.World) (*world.World, error) { return p.delta.apply(w, &merger{stored: p.stored}) }
}

func (p Patch) undo() Op {
	return func(w *world.World) (*world.World, error) {
		return p.delta.apply(w, &merger{stored: p.stored, backwards: true})
	}
}

type patchFile struct {
	Format int   `json:"format" required:"true" range:"1,1"`
	Change delta `json:"change"`
}

// Marshal writes the patch as compact JSON.
func (p Patch) Marshal() ([]byte, error) {
	return jsonfile.Compact(patchFile{Format: 1, Change: p.delta})
}

// ParsePatch reads what Marshal wrote.
func ParsePatch(data []byte) (Patch, error) {
	var file patchFile
	if err := jsonfile.Read("", data, &file, nil).Err(); err != nil {
		return Patch{}, err
	}
	return Patch{delta: file.Change, stored: true}, nil
}
