package kernel

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// scaleSlack is the factor by which a scale that changes in every tick may differ from its collider's.
const scaleSlack = 1.5

var objectFields = fields.LayoutOf(reflect.TypeFor[world.Object]()).Fields

// patch is what play has changed in an authored object: the named fields have the values that they have in Values.
type patch struct {
	Names  []string     `json:"names"`
	Values storedObject `json:"values"`
}

func differingFields(a, b *world.Object) (names []string) {
	left, right := reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem()
	for i := range objectFields {
		if f := &objectFields[i]; !f.Layout.Equal(f.In(left), f.In(right)) {
			names = append(names, f.Name)
		}
	}
	return names
}

// over returns an object with the patch's fields.
func (p patch) over(o *world.Object) *world.Object {
	patched := *o
	for i := range objectFields {
		if f := &objectFields[i]; f.Name != "id" && slices.Contains(p.Names, f.Name) {
			f.In(reflect.ValueOf(&patched).Elem()).Set(f.In(reflect.ValueOf(p.Values.Object).Elem()))
		}
	}
	return &patched
}

// scaling is an object whose scale changed in the last tick, with the scale that its collider has.
type scaling struct {
	solid world.Vec3
	// renewed holds from a change of the scale until the end of that tick.
	renewed bool
}

// Authored returns an object of the current place as it was before play changed it. A spawned one has no earlier form.
func (k *Kernel) Authored(id string) *world.Object {
	if place := k.content.Expanded.World.Place(k.place.ID); place != nil && place.Objects.Get(id) != nil {
		return place.Objects.Get(id)
	}
	return k.Upcoming().Place(k.place.ID).Objects.Get(id)
}

// Upcoming returns the world as it will be at the end of the tick.
func (k *Kernel) Upcoming() *world.World { return k.spawns.next() }

// Change replaces an object of the current place at the end of the tick. An edit of a field overrules this.
func (k *Kernel) Change(o *world.Object) error {
	s, ref := &k.spawns, state.Ref{Place: k.place.ID, Object: o.ID}
	place := s.next().Place(ref.Place)
	old := place.Objects.Get(o.ID)
	if !k.stepping || old == nil {
		return fmt.Errorf("%.48q cannot be changed now", o.ID)
	}
	if expand.Asks(o) && !expand.Asks(old) {
		return errors.New("an object cannot be given a prefab or the like in play: spawn a new one")
	}
	names := differingFields(old, o)
	if len(names) == 0 {
		return nil
	}
	next := s.next().WithPlace(place.WithObject(o))
	if err := checkPlayed(s.next(), next, ref); err != nil {
		return err
	}
	if s.setPending(next); s.added[ref] != nil {
		put(s, s.added, ref, o)
	} else {
		all := slices.Concat(s.patches[ref].Names, names)
		slices.Sort(all)
		put(s, s.patches, ref, patch{slices.Compact(all), storedObject{o}})
	}
	if o.Scale != old.Scale {
		held, continued := s.scalings[ref]
		if !continued || !near(held.solid, o.Scale) {
			held.solid = o.Scale
		}
		put(s, s.scalings, ref, scaling{held.solid, true})
	}
	return nil
}

func near(a, b world.Vec3) bool {
	for axis := range a {
		if ratio := a[axis] / b[axis]; ratio > scaleSlack || ratio < 1/scaleSlack || math.IsNaN(ratio) {
			return false
		}
	}
	return true
}

// checkPlayed refuses a spawn or a change of an object that makes the world invalid. It lets pass what only an
// authored world may not have: the IDs of spawned objects and parts, and references to what has been despawned.
func checkPlayed(old, next *world.World, ref state.Ref) error {
	problems := world.ValidateChange(old, next)
	if problems.Err() == nil {
		return nil
	}
	prefix, excused := diag.Join("places", ref.Place, "objects", ref.Object)+".", []string{"id"}
	if place := old.Place(ref.Place); place.Objects.Get(ref.Object) != nil {
		for named := range place.Objects.Get(ref.Object).Refs() {
			if !old.Resolves(place, named) {
				excused = append(excused, named.Path())
			}
		}
	}
	for _, problem := range problems {
		if problem.Path = strings.TrimPrefix(problem.Path, prefix); !problem.Warning && !slices.Contains(excused, problem.Path) {
			return problem
		}
	}
	return nil
}

// solidScale returns the scale at which an object of the current place collides.
func (k *Kernel) solidScale(o *world.Object) world.Vec3 {
	if len(k.spawns.scalings) > 0 {
		if held, scaling := k.spawns.scalings[state.Ref{Place: k.place.ID, Object: o.ID}]; scaling {
			return held.solid
		}
	}
	return o.Scale
}

// settleScales gives the objects whose scales have stopped changing their exact colliders.
func (s *spawns) settleScales() {
	var stale []string
	maps.DeleteFunc(s.scalings, func(ref state.Ref, held scaling) bool {
		if e := s.kernel.entities[ref.Object]; !held.renewed && e != nil && e.scale != e.Object.Scale && ref.Place == s.kernel.place.ID {
			stale = append(stale, ref.Object)
		}
		s.scalings[ref] = scaling{solid: held.solid}
		return !held.renewed
	})
	if len(stale) > 0 {
		s.kernel.Reattach(stale...)
	}
}

// Reattach replaces some entities of the current place, so that the systems take them on anew.
func (k *Kernel) Reattach(ids ...string) {
	changes := make([]world.ObjectChange, len(ids))
	for i, id := range ids {
		changes[i] = world.ObjectChange{ID: id, After: k.place.Objects.Get(id)}
	}
	k.reattach(k.place, changes)
	k.Sync()
}

// Copy adds a place at the end of the tick, which is as another was authored and follows its edits.
func (k *Kernel) Copy(from, id string) error {
	s := &k.spawns
	if original, copied := s.copies[from]; copied {
		from = original
	}
	source := k.content.Expanded.World.Place(from)
	switch limit := fields.Named[world.World]("places").Limit; {
	case !k.stepping:
		return errBetweenTicks
	case source == nil:
		return fmt.Errorf("the world has no place %.48q", from)
	case !world.ValidID(id) || s.next().Place(id) != nil:
		return fmt.Errorf("%.60q cannot be the ID of a new place: use 1 to 48 ASCII letters, digits, _ or -", id)
	case len(s.next().Places) >= limit:
		return fmt.Errorf("a world may have %d places, those made in play included", limit)
	}
	put(s, s.copies, id, from)
	s.setPending(s.next().WithPlace(renamed(source, id)))
	return nil
}

func renamed(place *world.Place, id string) *world.Place {
	copied := *place
	copied.ID = id
	return &copied
}

// withCopies returns an authored world with the places that play has made from its own.
func (s *spawns) withCopies(authored *world.World) *world.World {
	w := authored
	for _, id := range slices.Sorted(maps.Keys(s.copies)) {
		if source := authored.Place(s.copies[id]); source != nil && authored.Place(id) == nil {
			w = w.WithPlace(renamed(source, id))
		}
	}
	return w
}

// forgetLostCopies forgets each copy whose original has gone, or whose ID an authored place has taken.
func (s *spawns) forgetLostCopies(authored *world.World) (lost error) {
	maps.DeleteFunc(s.copies, func(id, from string) bool {
		if authored.Place(from) != nil && authored.Place(id) == nil {
			return false
		}
		lost = fmt.Errorf("the place %.48q can no longer be made from %.48q", id, from)
		return true
	})
	return lost
}

// Mark returns a point in this tick that Undo can go back to.
func (k *Kernel) Mark() int { return len(k.spawns.undo) }

// Undo takes back the spawns, despawns, changes and copies since a mark.
func (k *Kernel) Undo(mark int) {
	for _, undo := range slices.Backward(k.spawns.undo[mark:]) {
		undo()
	}
	k.spawns.undo = k.spawns.undo[:mark]
}

// Commit makes this tick's spawns, despawns, changes and copies so far take effect at once.
func (k *Kernel) Commit() { k.spawns.apply() }

func (s *spawns) setPending(next *world.World) {
	pending, count := s.pending, s.count
	s.pending, s.undo = next, append(s.undo, func() { s.pending, s.count = pending, count })
}

// remember lets Undo restore an entry of a map.
func remember[K comparable, V any](s *spawns, m map[K]V, key K) {
	old, had := m[key]
	s.undo = append(s.undo, func() {
		if m[key] = old; !had {
			delete(m, key)
		}
	})
}

func put[K comparable, V any](s *spawns, m map[K]V, key K, value V) {
	remember(s, m, key)
	m[key] = value
}
