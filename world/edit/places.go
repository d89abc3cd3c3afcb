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
		if next.Start == from {
			next.Start = to
		}
		return rewriteGateways(&next, from, func(o *world.Object) { o.Gateway.Place = to }), nil
	}
}

// DeletePlace removes a place. Gateways to it become plain objects, doors whose keys lay there are left
// unlocked, and if play began there it now begins in the first place.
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
		var keys []string
		for _, pickup := range w.Pickups() {
			keys = append(keys, pickup.ID)
		}
		return unlockDoors(rewriteGateways(&next, id, func(o *world.Object) { o.Gateway = nil }), keys), nil
	}
}

func rewriteGateways(w *world.World, destination string, change func(*world.Object)) *world.World {
	for _, p := range w.Places {
		next := *p
		for gateway := range p.Objects.LeadingTo(destination) {
			rewrite(&next, gateway, change)
		}
		if next.Objects != p.Objects {
			w = w.WithPlace(&next)
		}
	}
	return w
}

// FreePlaceID returns a valid place ID, as near to the wanted text as it can be, that the world does not use.
func FreePlaceID(w *world.World, wanted string) string {
	return freeID(idFrom(wanted, "place", world.ValidID), func(id string) bool { return w.Place(id) != nil })
}
