package scripts

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// index finds the entities of the current place by tag, and parts by the IDs that their authors gave them.
type index struct{ sets map[indexKey]*kernel.Set }

type indexKey struct{ tag, part string }

func keysOf(e *kernel.Entity) iter.Seq[indexKey] {
	return func(yield func(indexKey) bool) {
		for _, tag := range e.Object.Tags {
			if !yield(indexKey{tag: tag}) {
				return
			}
		}
		if slash := strings.LastIndexByte(e.ID, '/'); slash >= 0 {
			yield(indexKey{part: e.ID[slash+1:]})
		}
	}
}

func (x *index) add(e *kernel.Entity) {
	for key := range keysOf(e) {
		if x.sets == nil {
			x.sets = map[indexKey]*kernel.Set{}
		}
		if x.sets[key] == nil {
			x.sets[key] = &kernel.Set{}
		}
		x.sets[key].Add(e)
	}
}

func (x *index) remove(e *kernel.Entity) {
	for key := range keysOf(e) {
		x.sets[key].Drop()
	}
}

func (x *index) get(key indexKey) []*kernel.Entity {
	if set := x.sets[key]; set != nil {
		return set.All()
	}
	return nil
}

// upcoming returns the current place with this tick's spawns and changes.
func (s *System) upcoming() *world.Place { return s.kernel.Upcoming().Place(s.here.id) }

// upcomingOr returns an object as it will be, or as its entity has it if it is being destroyed.
func (s *System) upcomingOr(id string, e *kernel.Entity) *world.Object {
	if e != nil && s.kernel.Upcoming() == s.kernel.World() {
		return e.Object
	}
	if o := s.upcoming().Objects.Get(id); o != nil || e == nil {
		return o
	}
	return e.Object
}

// exists reports whether an object is there, or has been spawned, and has not been destroyed.
func (s *System) exists(id string) bool {
	if s.kernel.Upcoming() == s.kernel.World() {
		return s.kernel.Entity(id) != nil
	}
	return s.upcoming().Objects.Get(id) != nil
}

// resolve returns the full ID for one that a script's author wrote, or "". The script's relatives come first.
func (s *System) resolve(name string) string {
	for scope := s.hook.in.id; scope != ""; scope = scope[:max(strings.LastIndexByte(scope, '/'), 0)] {
		if s.exists(scope + "/" + name) {
			return scope + "/" + name
		}
	}
	if name == state.TravelerID || s.exists(name) {
		return name
	}
	if parts := s.index.get(indexKey{part: name}); len(parts) == 1 && s.exists(parts[0].ID) {
		return parts[0].ID
	}
	return ""
}

// target returns the object or the traveler that an argument names, or the hook's own object if it is left out.
func (s *System) target(r *vm.Request, argument int) (string, error) {
	if !r.Has(argument) {
		return s.hook.in.id, nil
	}
	name := r.Text(argument)
	if s.kernel.Entity(name) != nil {
		return name, nil
	}
	if id := s.resolve(name); id != "" {
		return id, nil
	}
	if parts := s.index.get(indexKey{part: name}); len(parts) > 1 {
		return "", fmt.Errorf("%d parts are called %q: give a full ID, such as %q", len(parts), name, parts[0].ID)
	}
	return "", fmt.Errorf("this place has no object %.60q: check with api.find for one that may be gone", name)
}

// object is target for what the traveler cannot stand in for.
func (s *System) object(r *vm.Request, argument int) (*world.Object, error) {
	id, err := s.target(r, argument)
	if err == nil && id == state.TravelerID {
		err = fmt.Errorf("argument %d must be an object, not the traveler", argument+1)
	}
	if err != nil {
		return nil, err
	}
	return s.upcomingOr(id, s.kernel.Entity(id)), nil
}

// onceSettled acts on an object after the hook, or at the end of the tick if it is yet to be spawned or changed.
func (s *System) onceSettled(id string, act func(*kernel.Entity)) error {
	place := s.here
	return s.later(func() {
		if e := s.kernel.Entity(id); e != nil && s.upcomingOr(id, e) == e.Object {
			act(e)
			return
		}
		s.tick.afterSpawns = append(s.tick.afterSpawns, func() {
			if e := s.kernel.Entity(id); e != nil && s.here == place {
				act(e)
			}
		})
	})
}

func returnID(r *vm.Request, id string) error {
	if id == "" {
		return r.Return(data.NullValue)
	}
	return r.ReturnText(id)
}

func (s *System) returnIDs(r *vm.Request, entities []*kernel.Entity) error {
	r.Spend(len(entities))
	var ids []string
	for _, e := range entities {
		if s.exists(e.ID) {
			ids = append(ids, e.ID)
		}
	}
	return r.Return(data.OfStrings(ids))
}

func (s *System) find(r *vm.Request) error { return returnID(r, s.resolve(r.Text(0))) }

func (s *System) withTag(r *vm.Request) error {
	return s.returnIDs(r, s.index.get(indexKey{tag: r.Text(0)}))
}

// within returns the other visible objects within a radius, nearest first. An argument may give a tag.
func (s *System) within(r *vm.Request, radius float64, tagArgument int) []*kernel.Entity {
	self, entities := s.hook.in.entity, s.kernel.Entities()
	if r.Has(tagArgument) {
		entities = slices.Values(s.index.get(indexKey{tag: r.Text(tagArgument)}))
	}
	var found []*kernel.Entity
	center, distances, looked := s.positionOf(self), map[*kernel.Entity]float64{}, 0
	for e := range entities {
		looked++
		if distance := s.positionOf(e).Sub(center).Len(); distance <= radius && e != self && !e.Absent() && s.exists(e.ID) {
			found, distances[e] = append(found, e), distance
		}
	}
	r.Spend(looked + 4*len(found))
	slices.SortFunc(found, func(a, b *kernel.Entity) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), kernel.CompareEntities(a, b))
	})
	return found
}

func (s *System) near(r *vm.Request) error { return s.returnIDs(r, s.within(r, r.Number(0), 1)) }

func (s *System) nearest(r *vm.Request) error {
	r.Text(0)
	if found := s.within(r, 1e300, 0); len(found) > 0 {
		return returnID(r, found[0].ID)
	}
	return returnID(r, "")
}

func (s *System) children(r *vm.Request) error {
	o, err := s.object(r, 0)
	if err != nil {
		return err
	}
	var ids []string
	for child := range s.upcoming().Objects.Children(o.ID) {
		ids = append(ids, child.ID)
	}
	slices.Sort(ids)
	r.Spend(4 * len(ids))
	return r.Return(data.OfStrings(ids))
}

func (s *System) stateOf(r *vm.Request) error {
	o, err := s.object(r, 0)
	if err != nil {
		return err
	}
	if in := s.here.instances[o.ID]; in != nil {
		return r.Return(in.state.Data())
	}
	return r.Return(data.EmptyObject)
}
