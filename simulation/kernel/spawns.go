package kernel

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

var errBetweenTicks = errors.New("objects are spawned and despawned only during a tick")

// spawns is the objects that play has added to the world, taken out of it and changed, and the places that it has made.
type spawns struct {
	Base
	kernel *Kernel
	count  uint64
	added  map[state.Ref]*world.Object
	// removed holds the authored objects that were despawned, each with its descendants.
	removed map[state.Ref]bool
	// patches holds the changes to authored objects, and copies the original of each place that was made.
	patches  map[state.Ref]patch
	scalings map[state.Ref]scaling
	copies   map[string]string
	// recipes holds those that spawned instances brought, by place and ID.
	recipes map[state.Ref]*surface.Recipe
	// undo takes back what has been asked for in this tick, last first.
	undo []func()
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
	ref, next := state.Ref{Place: place, Object: spawned.ID}, s.next().WithPlace(into.WithObject(&spawned))
	if err := checkPlayed(s.next(), next, ref); err != nil {
		return "", err
	}
	if !expand.Asks(&spawned) {
		s.setPending(next)
		put(s, s.added, ref, &spawned)
	} else if err := s.spawnExpanded(into, &spawned); err != nil {
		return "", err
	}
	s.count++
	return spawned.ID, nil
}

// Spawned returns how many spawned objects there will be at the end of the tick, in all places.
func (k *Kernel) Spawned() int { return len(k.spawns.added) }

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
		ref := state.Ref{Place: place, Object: o.ID}
		remember(s, s.added, ref)
		remember(s, s.removed, ref)
		remember(s, s.patches, ref)
		s.forget(ref)
		without.Objects = without.Objects.Without(o.ID)
	}
	s.setPending(s.next().WithPlace(&without))
	return nil
}

func (s *spawns) forget(ref state.Ref) {
	if s.added[ref] == nil {
		s.removed[ref] = true
	}
	delete(s.added, ref)
	delete(s.patches, ref)
}

func (s *spawns) next() *world.World {
	if s.pending != nil {
		return s.pending
	}
	return s.kernel.world
}

func (s *spawns) apply() {
	if next := s.pending; next != nil {
		s.pending, s.undo = nil, nil
		s.kernel.change(&Revision{After: next, Played: true}, nil)
	}
}

// carry returns the live world after an edit of the authored one.
func (s *spawns) carry(old, next *world.World) *world.World {
	old = s.withCopies(old)
	_ = s.forgetLostCopies(next) // An edit is expected to outdate some state.
	if next = s.withRecipes(s.withCopies(next)); len(s.added)+len(s.removed)+len(s.patches) == 0 {
		return next
	}
	gone := func(ref state.Ref) bool { return next.Place(ref.Place) == nil }
	maps.DeleteFunc(s.added, func(ref state.Ref, _ *world.Object) bool { return gone(ref) })
	maps.DeleteFunc(s.removed, func(ref state.Ref, _ bool) bool { return gone(ref) })
	maps.DeleteFunc(s.patches, func(ref state.Ref, _ patch) bool { return gone(ref) })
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
			delete(s.patches, ref)
			place.Objects = place.Objects.Without(change.ID)
			orphans = slices.AppendSeq(orphans, place.Objects.Children(change.ID))
		} else if !s.removed[ref] {
			place.Objects, orphans = place.Objects.With(s.patched(ref, change)), append(orphans, change.After)
		}
	}
	s.breakCycles(&place, orphans)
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

// patched returns an edited object with what play had changed in it, less the fields that the edit changed.
func (s *spawns) patched(ref state.Ref, change world.ObjectChange) *world.Object {
	p, changed := s.patches[ref]
	if !changed || change.Before == nil {
		return change.After
	}
	edited := differingFields(change.Before, change.After)
	p.Names = slices.DeleteFunc(slices.Clone(p.Names), func(name string) bool { return slices.Contains(edited, name) })
	if s.patches[ref] = p; len(p.Names) == 0 {
		delete(s.patches, ref)
	}
	return p.over(change.After)
}

// breakCycles makes a root of each of some objects that has become its own ancestor. That takes a parent that play
// has given to one object, and a parent that an edit has given to another.
func (s *spawns) breakCycles(place *world.Place, suspects []*world.Object) {
	for _, suspect := range suspects {
		o := place.Objects.Get(suspect.ID)
		above := o
		for steps := 0; above != nil && steps <= place.Objects.Len() && (steps == 0 || above != o); steps++ {
			above = place.Objects.Get(above.Parent)
		}
		if o == nil || above != o {
			continue
		}
		root, ref := *o, state.Ref{Place: place.ID, Object: o.ID}
		root.Parent = ""
		if place.Objects = place.Objects.With(&root); s.added[ref] != nil {
			s.added[ref] = &root
		} else {
			s.patches[ref] = patch{append(slices.Clip(s.patches[ref].Names), "parent"), storedObject{&root}}
		}
	}
}
