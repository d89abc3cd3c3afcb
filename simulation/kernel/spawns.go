package kernel

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

var errBetweenTicks = errors.New("objects are spawned and despawned only during a tick")

// spawns is the objects that play has added to the world and taken out of it.
type spawns struct {
	Base
	kernel *Kernel
	count  uint64
	added  map[state.Ref]*world.Object
	// removed holds the authored objects that were despawned, each with its descendants.
	removed map[state.Ref]bool
	// pending is the world that the end of the tick will change to, or nil.
	pending *world.World
}

// Spawn adds a copy of an object to a place at the end of the tick, and returns the ID that it will have.
func (k *Kernel) Spawn(place string, o *world.Object) (string, error) {
	s := &k.spawns
	if !k.stepping {
		return "", errBetweenTicks
	}
	into := s.next().Place(place)
	if into == nil {
		return "", fmt.Errorf("the world has no place %.48q", place)
	}
	if o.Parent != "" && into.Objects.Get(o.Parent) == nil {
		return "", fmt.Errorf("the place has no object %.48q to be the parent", o.Parent)
	}
	spawned := *o
	spawned.ID = state.SpawnPrefix + strconv.FormatUint(s.count+1, 10)
	into = into.WithObject(&spawned)
	if err := slices.Concat(fields.Check(&spawned), into.Budget.Exceeded(into.Usage())).Err(); err != nil {
		return "", err
	}
	s.count++
	s.added[state.Ref{Place: place, Object: spawned.ID}], s.pending = &spawned, s.next().WithPlace(into)
	return spawned.ID, nil
}

// Despawn removes an object and its descendants from a place at the end of the tick.
func (k *Kernel) Despawn(place, id string) error {
	s := &k.spawns
	if !k.stepping {
		return errBetweenTicks
	}
	from := s.next().Place(place)
	if from == nil || from.Objects.Get(id) == nil {
		return fmt.Errorf("place %.48q has no object %.48q", place, id)
	}
	without := *from
	for _, o := range slices.AppendSeq([]*world.Object{from.Objects.Get(id)}, from.Objects.Descendants(id)) {
		s.forget(state.Ref{Place: place, Object: o.ID})
		without.Objects = without.Objects.Without(o.ID)
	}
	s.pending = s.next().WithPlace(&without)
	return nil
}

func (s *spawns) forget(ref state.Ref) {
	if s.added[ref] == nil {
		s.removed[ref] = true
	}
	delete(s.added, ref)
}

func (s *spawns) next() *world.World {
	if s.pending != nil {
		return s.pending
	}
	return s.kernel.world
}

func (s *spawns) apply() {
	if next := s.pending; next != nil {
		s.pending = nil
		s.kernel.change(next, nil)
	}
}

// carry returns the live world after an edit of the authored one.
func (s *spawns) carry(old, next *world.World) *world.World {
	if len(s.added)+len(s.removed) == 0 {
		return next
	}
	gone := func(ref state.Ref) bool { return next.Place(ref.Place) == nil }
	maps.DeleteFunc(s.added, func(ref state.Ref, _ *world.Object) bool { return gone(ref) })
	maps.DeleteFunc(s.removed, func(ref state.Ref, _ bool) bool { return gone(ref) })
	live := next
	for _, place := range next.Places {
		if was := s.kernel.world.Place(place.ID); was != nil && was != old.Place(place.ID) {
			live = live.WithPlace(s.edited(was, place, world.Diff(old.Place(place.ID), place).Objects))
		}
	}
	return live
}

// edited returns an authored place with the objects of the live one, changed as the edit changed them.
func (s *spawns) edited(live, authored *world.Place, changes []world.ObjectChange) *world.Place {
	place := *authored
	place.Objects = live.Objects
	var orphans []*world.Object
	for _, change := range changes {
		ref := state.Ref{Place: place.ID, Object: change.ID}
		if change.After == nil {
			delete(s.removed, ref)
			place.Objects = place.Objects.Without(change.ID)
			orphans = slices.AppendSeq(orphans, place.Objects.Children(change.ID))
		} else if !s.removed[ref] {
			place.Objects, orphans = place.Objects.With(change.After), append(orphans, change.After)
		}
	}
	// What has lost its parent, or has been given one that was despawned, goes too.
	for i := 0; i < len(orphans); i++ {
		o := place.Objects.Get(orphans[i].ID)
		if o == nil || o.Parent == "" || place.Objects.Get(o.Parent) != nil {
			continue
		}
		s.forget(state.Ref{Place: place.ID, Object: o.ID})
		place.Objects, orphans = place.Objects.Without(o.ID), slices.AppendSeq(orphans, place.Objects.Children(o.ID))
	}
	return &place
}

// rejoin makes the live world from the authored one and what was loaded.
func (s *spawns) rejoin() (lost error) {
	k := s.kernel
	for _, ref := range slices.SortedFunc(maps.Keys(s.removed), state.CompareRefs) {
		if k.Object(ref.Place, ref.Object) == nil {
			lost = fmt.Errorf("the despawned object %.48q is not in the world", ref.Object)
			delete(s.removed, ref)
			continue
		}
		without := *k.world.Place(ref.Place)
		without.Objects = without.Objects.Without(ref.Object)
		k.world = k.world.WithPlace(&without)
	}
	for _, ref := range s.inOrder() {
		o, place := s.added[ref], k.world.Place(ref.Place)
		if place == nil || o.Parent != "" && place.Objects.Get(o.Parent) == nil {
			lost = fmt.Errorf("the spawned object %.48q has lost its place or its parent", ref.Object)
			delete(s.added, ref)
			continue
		}
		k.world = k.world.WithPlace(place.WithObject(o))
	}
	return lost
}

// inOrder lists the spawned objects as they were made, so parents first.
func (s *spawns) inOrder() []state.Ref {
	return slices.SortedFunc(maps.Keys(s.added), func(a, b state.Ref) int {
		if len(a.Object) != len(b.Object) {
			return len(a.Object) - len(b.Object)
		}
		return strings.Compare(a.Object, b.Object)
	})
}

type savedSpawns struct {
	Count   uint64        `json:"count,string"`
	Added   []savedObject `json:"added,omitempty"`
	Removed []state.Ref   `json:"removed,omitempty"`
}

type savedObject struct {
	state.Ref
	Fields storedObject `json:"fields"`
}

// storedObject is an object as a world file spells it.
type storedObject struct{ *world.Object }

func (o storedObject) MarshalJSON() ([]byte, error) { return jsonfile.Compact(o.Object) }

func (o *storedObject) UnmarshalJSON(data []byte) error {
	o.Object = new(world.Object)
	return jsonfile.Read("", data, o.Object, nil).Err()
}

func (s *spawns) Section() Section { return Section{Name: "spawns", Version: 1, Durable: true} }

func (s *spawns) Save() any {
	if s.count == 0 && len(s.removed) == 0 {
		return nil
	}
	saved := savedSpawns{Count: s.count, Removed: slices.SortedFunc(maps.Keys(s.removed), state.CompareRefs)}
	for _, ref := range s.inOrder() {
		saved.Added = append(saved.Added, savedObject{ref, storedObject{s.added[ref]}})
	}
	return saved
}

func (s *spawns) Load(section checkpoint.Section) error {
	var saved savedSpawns
	if err := section.Decode(&saved); err != nil {
		return err
	}
	s.count = saved.Count
	for _, added := range saved.Added {
		digits, spawned := strings.CutPrefix(added.Object, state.SpawnPrefix)
		number, err := strconv.ParseUint(digits, 10, 64)
		if !spawned || err != nil || number > s.count || added.Fields.Object == nil || added.Fields.ID != added.Object {
			return fmt.Errorf("%.48q is not the ID of a spawned object", added.Object)
		}
		s.added[added.Ref] = added.Fields.Object
	}
	for _, ref := range saved.Removed {
		s.removed[ref] = true
	}
	return nil
}
