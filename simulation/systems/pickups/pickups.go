// Package pickups lets the traveler take objects by walking into them, and keeps the inventory.
package pickups

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// System is who holds which pickup.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	zones  *zones.System
	flags  *flags.System
	held   held
	// gone is all that held lists.
	gone map[string]bool
}

type held struct {
	// Inventory is in the order of picking up. Taken is what other travelers hold, and is sorted.
	Inventory []string `json:"inventory,omitempty"`
	Taken     []string `json:"taken,omitempty"`
	// Given is the items from scripts that are no objects, and Spent the part of Inventory that scripts took away.
	Given []state.Item `json:"given,omitempty"`
	Spent []string     `json:"spent,omitempty"`
}

// New returns the system with an empty inventory.
func New(k *kernel.Kernel, reach *zones.System, story *flags.System) *System {
	return &System{kernel: k, zones: reach, flags: story, gone: map[string]bool{}}
}

// Has reports whether the traveler holds an item.
func (s *System) Has(id string) bool {
	return slices.Contains(s.held.Inventory, id) && !slices.Contains(s.held.Spent, id) ||
		slices.ContainsFunc(s.held.Given, func(item state.Item) bool { return item.ID == id })
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Pickup != nil {
		s.zones.Add(e)
		s.kernel.Hide(e, s, s.gone[e.ID])
	}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Touch {
		return
	}
	for _, hit := range s.zones.Within(zones.TouchReach) {
		if hit.Object.Pickup != nil && !hit.Absent() {
			s.pickUp(hit.Object)
		}
	}
}

func (s *System) pickUp(o *world.Object) {
	s.held.Inventory = append(s.held.Inventory, o.ID)
	s.mark(o.ID, true)
	s.kernel.Events.Emit(state.PickedUp, o.ID, kernel.Label(o, "Item"))
	s.kernel.Intend(state.Intent{Claim: o.ID, Sets: o.Pickup.Sets})
	s.flags.Set(o.Pickup.Sets)
	s.kernel.Sync()
}

// Give puts a pickup, or an item that is no object, in the inventory. The label is for the latter.
func (s *System) Give(id, label string) {
	switch o := s.kernel.World().Pickup(id); {
	case s.Has(id):
	case slices.Contains(s.held.Inventory, id):
		s.held.Spent = slices.DeleteFunc(s.held.Spent, func(spent string) bool { return spent == id })
	case o != nil && !s.gone[id]:
		s.pickUp(o)
	default:
		s.held.Given = append(s.held.Given, state.Item{ID: id, Name: label})
		s.kernel.Events.Emit(state.PickedUp, id, label)
	}
}

// Take takes an item out of the inventory. A pickup does not return to its place.
func (s *System) Take(id string) {
	s.held.Given = slices.DeleteFunc(s.held.Given, func(item state.Item) bool { return item.ID == id })
	if s.Has(id) {
		s.held.Spent = append(s.held.Spent, id)
	}
}

// Items returns the inventory.
func (s *System) Items() (items []state.Item) {
	for _, id := range s.held.Inventory {
		if !slices.Contains(s.held.Spent, id) {
			items = append(items, state.Item{ID: id, Name: s.name(id)})
		}
	}
	return append(items, s.held.Given...)
}

func (s *System) mark(id string, gone bool) {
	if s.gone[id] = gone; !gone {
		delete(s.gone, id)
	}
	if e := s.kernel.Entity(id); e != nil && e.Object.Pickup != nil {
		s.kernel.Hide(e, s, gone)
	}
}

func (s *System) Settle(shared state.Authority) {
	before, listed := s.held, map[string]bool{}
	usable := func(ids []string) []string {
		return slices.DeleteFunc(ids, func(id string) bool {
			twice := listed[id]
			listed[id] = s.kernel.World().Pickup(id) != nil
			return twice || !listed[id]
		})
	}
	s.held.Inventory, s.held.Taken = usable(slices.Clone(shared.Mine)), usable(slices.Sorted(slices.Values(shared.Taken)))
	for _, id := range slices.Concat(before.Inventory, before.Taken, s.held.Inventory, s.held.Taken) {
		s.mark(id, listed[id])
	}
	for _, id := range before.Inventory {
		if !slices.Contains(s.held.Inventory, id) {
			s.kernel.Events.Emit(state.PickupLost, id, s.name(id))
		}
	}
}

func (s *System) name(id string) string { return kernel.Label(s.kernel.World().Pickup(id), "Item") }

func (s *System) Publish(story *state.Story) { story.Inventory = s.Items() }

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.PickingUp && s.kernel.Events.Happened(state.PickedUp)
}

func (s *System) Revise(r *kernel.Revision) (lost error) {
	outdated := func(id string) bool {
		if r.After.Pickup(id) != nil {
			return false
		}
		lost = fmt.Errorf("%.48q is not a pickup", id)
		delete(s.gone, id)
		return true
	}
	// An item stays in the inventory when a script destroys the object that it was.
	for _, id := range s.held.Inventory {
		if r.Played && r.After.Pickup(id) == nil && !slices.Contains(s.held.Spent, id) {
			s.held.Given = append(s.held.Given, state.Item{ID: id, Name: kernel.Label(r.Before.Pickup(id), "Item")})
		}
	}
	s.held.Inventory, s.held.Taken = slices.DeleteFunc(s.held.Inventory, outdated), slices.DeleteFunc(s.held.Taken, outdated)
	s.held.Spent = slices.DeleteFunc(s.held.Spent, outdated)
	return lost
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "pickups", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.gone)+len(s.held.Given)+len(s.held.Spent) == 0 {
		return nil
	}
	return held{slices.Clone(s.held.Inventory), slices.Clone(s.held.Taken), slices.Clone(s.held.Given), slices.Clone(s.held.Spent)}
}

func (s *System) Load(saved checkpoint.Section) error {
	if err := saved.Decode(&s.held); err != nil {
		return err
	}
	all := slices.Concat(s.held.Inventory, s.held.Taken)
	for _, id := range all {
		s.gone[id] = true
	}
	if len(s.gone) != len(all) || !kernel.Ascending(s.held.Taken, strings.Compare) {
		return errors.New("a pickup is held twice, or those taken are out of order")
	}
	return nil
}
