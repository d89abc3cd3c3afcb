// Package edit changes worlds. A Transaction turns one valid world into another or changes nothing,
// a History undoes and redoes transactions, and a Patch is the difference between two worlds as data.
// It knows nothing of files or of any user interface.
package edit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/tidy"
)

// Op is one operation. It reads the world that it is applied to, so it never writes back stale values,
// and it returns a new world without changing the old. Its result need not be valid until the transaction ends.
type Op func(*world.World) (*world.World, error)

// Transaction is operations that succeed or fail together, and are undone together.
type Transaction struct {
	// Label is what the history calls it: "Move crate".
	Label string
	Ops   []Op
	// Amends, if it is still a history's current world, makes the transaction part of the step that led to it.
	Amends *world.World
}

// New returns a transaction.
func New(label string, ops ...Op) Transaction { return Transaction{Label: label, Ops: ops} }

// Apply runs a transaction on a valid world and validates the result, at the cost of what changed.
func Apply(w *world.World, tx Transaction) (*world.World, error) {
	next, err := sequence(tx.Ops...)(w)
	if err != nil {
		return nil, err
	}
	problems := slices.DeleteFunc(world.ValidateChange(w, next), func(p diag.Problem) bool { return p.Warning })
	if len(problems) > 0 {
		return nil, problems
	}
	return next, nil
}

func sequence(ops ...Op) Op {
	return func(w *world.World) (_ *world.World, err error) {
		for _, op := range ops {
			if w, err = op(w); err != nil {
				return nil, err
			}
		}
		return w, nil
	}
}

// inPlace makes an operation of a function that changes a shallow copy of one place.
func inPlace(id string, change func(*world.Place) error) Op {
	return func(w *world.World) (*world.World, error) {
		old := w.Place(id)
		if old == nil {
			return nil, errNoPlace(id)
		}
		p := *old
		if err := change(&p); err != nil {
			return nil, err
		}
		return w.WithPlace(&p), nil
	}
}

func errNoPlace(id string) error  { return fmt.Errorf("there is no place %q", id) }
func errNoObject(id string) error { return fmt.Errorf("there is no object %q", id) }

// put stores a tidied copy of an object.
func put(p *world.Place, o *world.Object) {
	p.Objects = p.Objects.With(tidy.Object(o, p.Objects.Get(o.ID)))
}

// rewrite replaces an object with a changed deep copy.
func rewrite(p *world.Place, o *world.Object, change func(*world.Object)) {
	changed := fields.Clone(o)
	change(changed)
	put(p, changed)
}

// Put adds objects at the end, or replaces those with the same IDs.
func Put(place string, objects ...*world.Object) Op {
	return inPlace(place, func(p *world.Place) error {
		for _, o := range objects {
			put(p, o)
		}
		return nil
	})
}

// Update changes one object. change receives a deep copy, and may alter anything but the ID.
func Update(place, id string, change func(*world.Object)) Op {
	return inPlace(place, func(p *world.Place) error {
		o := p.Objects.Get(id)
		if o == nil {
			return errNoObject(id)
		}
		rewrite(p, o, func(o *world.Object) { change(o); o.ID = id })
		return nil
	})
}

// UpdatePlace changes a place's settings. change receives a copy that shares the objects, the catalog
// and the terrain's grids, which it may replace but not alter. RenamePlace changes the ID.
func UpdatePlace(place string, change func(*world.Place)) Op {
	return inPlace(place, func(p *world.Place) error {
		before := *p
		*p = *fields.Clone(p.Settings())
		p.Objects, p.SurfaceGraphs = before.Objects, before.SurfaceGraphs
		change(p)
		if p.ID = place; fields.Equal(p.Terrain, before.Terrain) {
			p.Terrain = before.Terrain
		}
		tidy.Settings(p, &before)
		return nil
	})
}

// SetTerrain replaces a place's terrain; nil removes it.
func SetTerrain(place string, t *world.Terrain) Op {
	return UpdatePlace(place, func(p *world.Place) { p.Terrain = t })
}

// UpdateWorld changes the world's own settings, or the order of its places. change receives a copy that shares
// the prefabs and the places themselves.
func UpdateWorld(change func(*world.World)) Op {
	return func(w *world.World) (*world.World, error) {
		next := fields.Clone(w.Settings())
		next.Prefabs, next.Places = maps.Clone(w.Prefabs), slices.Clone(w.Places)
		change(next)
		tidy.World(next, w)
		return next, nil
	}
}

// Replace makes the world equal to another. What the two have in common stays shared with the old one,
// so comparing them afterwards costs what changed.
func Replace(next *world.World) Op {
	return func(w *world.World) (*world.World, error) { return Between(w, next).Op()(w) }
}
