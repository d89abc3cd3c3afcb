package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/world"
)

// AddPlace adds a place at the end.
func AddPlace(p *world.Place) Op {
	return func(w *world.World) (*world.World, error) {
		if w.Place(p.ID) != nil {
			return nil, errPlaceTaken(p.ID)
		}
		return w.WithPlace(p), nil
	}
}

func errPlaceTaken(id string) error { return fmt.Errorf("there is already a place %q", id) }

// RenamePlace changes a place's ID, and every reference to it.
func RenamePlace(from, to string) Op {
	return func(w *world.World) (*world.World, error) {
		old := w.Place(from)
		switch {
		case old == nil:
			return nil, errNoPlace(from)
		case from == to:
			return w, nil
		case w.Place(to) != nil:
			return nil, errPlaceTaken(to)
		}
		next, renamed := *w, *old
		next.Places, renamed.ID = slices.Clone(w.Places), to
		next.Places[slices.Index(w.Places, old)] = &renamed
		if to == "" {
			return &next, nil // Validation refuses the ID.
		}
		return retarget(&next, world.PlaceRef, from, to), nil
	}
}

// DeletePlace removes a place, and drops the references to it and to its pickups: a gateway to it becomes a plain
// object. If play began there, it now begins in the first place.
func DeletePlace(id string) Op {
	return func(w *world.World) (*world.World, error) {
		old := w.Place(id)
		switch {
		case old == nil:
			return nil, errNoPlace(id)
		case len(w.Places) == 1:
			return nil, errors.New("a world needs at least one place")
		}
		next := *w
		next.Places = slices.DeleteFunc(slices.Clone(w.Places), func(p *world.Place) bool { return p == old })
		if next.Start == id {
			next.Start = next.Places[0].ID
		}
		return dropDangling(retarget(&next, world.PlaceRef, id, "")), nil
	}
}

// FreePlaceID returns a valid place ID, as near to the wanted text as it can be, that the world does not use.
func FreePlaceID(w *world.World, wanted string) string {
	return freeID(idFrom(wanted, "place", world.ValidID), func(id string) bool { return w.Place(id) != nil })
}
