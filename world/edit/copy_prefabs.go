package edit

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// prefabCopier adds an arrangement's prefabs to a world.
type prefabCopier struct {
	world   *world.World
	prefabs map[string]*world.Prefab
	// ids gives the ID in the world of each prefab that has been added, or found there.
	ids map[string]string
	// pickups gives the ID of each copied pickup.
	pickups map[string]string
}

// addPrefabs returns the world with the prefabs that it lacks, and the ID that each has there.
func (c *copier) addPrefabs(w *world.World) (*world.World, map[string]string, error) {
	adder := prefabCopier{world: w, prefabs: c.prefabs, ids: map[string]string{}, pickups: c.newPickups}
	for _, id := range slices.Sorted(maps.Keys(c.prefabs)) {
		if err := (&world.World{Prefabs: c.prefabs}).CheckCycle(id); err != nil {
			return nil, nil, err
		}
		adder.add(id)
	}
	return adder.world, adder.ids, nil
}

// add puts in the prefabs that one nests first, since it equals one of the world's only if they do.
func (c *prefabCopier) add(id string) {
	if c.ids[id] != "" || c.prefabs[id] == nil {
		return
	}
	p := c.prefabs[id].AsPlace(id)
	for _, inner := range p.Objects.Named(world.PrefabRef) {
		c.add(inner)
	}
	for original := range p.Objects.All() {
		o := fields.Clone(original)
		for ref := range o.Refs() {
			if ref.Kind() == world.PrefabRef && ref.Name() != "" {
				ref.Set(c.ids[ref.Name()])
			}
		}
		p.Objects = p.Objects.With(o)
	}
	for original := range p.Objects.All() {
		c.mend(p, fields.Clone(original))
	}
	prefab := p.AsPrefab()
	// The search stops at an equal prefab too, so placing an arrangement again adds nothing.
	c.ids[id] = freeID(id, func(candidate string) bool {
		if present := c.world.Prefabs[candidate]; present != nil {
			return !samePrefab(present, prefab)
		}
		return candidate != id && c.prefabs[candidate] != nil
	})
	if c.world.Prefabs[c.ids[id]] == nil {
		c.world = c.world.WithPrefab(c.ids[id], prefab)
	}
}

// mend stores a part with the references changed that the world cannot resolve.
func (c *prefabCopier) mend(p *world.Place, o *world.Object) {
	keys := map[string]string{}
	for ref := range o.Refs() {
		if ref.Kind() == world.PickupRef && !c.world.Resolves(p, ref) && c.pickups[ref.Name()] != "" {
			keys[ref.Name()] = c.pickups[ref.Name()]
		}
	}
	renames{world.PickupRef: keys}.rewire(o, c.world, p)
	p.Objects = p.Objects.With(o)
}
