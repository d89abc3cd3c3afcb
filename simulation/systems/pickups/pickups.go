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
}

// New returns the system with an empty inventory.
func New(k *kernel.Kernel, reach *zones.System, story *flags.System) *System {
	return &System{kernel: k, zones: reach, flags: story, gone: map[string]bool{}}
}

// Has reports whether the traveler holds a pickup.
func (s *System) Has(id string) bool { return slices.Contains(s.held.Inventory, id) }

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
		if pickup := hit.Object.Pickup; pickup != nil && !hit.Absent() {
			s.held.Inventory = append(s.held.Inventory, hit.ID)
			s.mark(hit.ID, true)
			s.kernel.Events.Emit(state.PickedUp, hit.ID, kernel.Label(hit.Object, "Item"))
			s.kernel.Intend(state.Intent{Claim: hit.ID, Sets: pickup.Sets})
			s.flags.Set(pickup.Sets)
			s.kernel.Sync()
		}
	}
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
	s.held = held{usable(slices.Clone(shared.Mine)), usable(slices.Sorted(slices.Values(shared.Taken)))}
	for _, id := range slices.Concat(before.Inventory, before.Taken, s.held.Inventory, s.held.Taken) {
		s.mark(id, listed[id])
	}
	for _, id := range before.Inventory {
		if !s.Has(id) {
			s.kernel.Events.Emit(state.PickupLost, id, s.name(id))
		}
	}
}

func (s *System) name(id string) string { return kernel.Label(s.kernel.World().Pickup(id), "Item") }

func (s *System) Publish(story *state.Story) {
	for _, id := range s.held.Inventory {
		story.Inventory = append(story.Inventory, state.Item{ID: id, Name: s.name(id)})
	}
}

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
	s.held = held{slices.DeleteFunc(s.held.Inventory, outdated), slices.DeleteFunc(s.held.Taken, outdated)}
	return lost
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "pickups", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.gone) == 0 {
		return nil
	}
	return held{slices.Clone(s.held.Inventory), slices.Clone(s.held.Taken)}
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
