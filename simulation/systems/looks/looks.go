// Package looks keeps the look that scripts have given each place.
package looks

import (
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

// System is the looks that stand in for the places' own.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	// set is by place. Its values are never changed.
	set map[string]state.Look
}

// New returns the system, with each place in its own look.
func New(k *kernel.Kernel) *System { return &System{kernel: k, set: map[string]state.Look{}} }

// Set gives the current place a look, or with nil, its own again.
func (s *System) Set(look *state.Look) {
	if place := s.kernel.Place().ID; look == nil {
		delete(s.set, place)
	} else {
		s.set[place] = *look
	}
}

// Current returns the look that the current place has been given, or nil.
func (s *System) Current() *state.Look {
	if look, given := s.set[s.kernel.Place().ID]; given {
		return &look
	}
	return nil
}

func (s *System) Publish(story *state.Story) { story.Look = s.Current() }

func (s *System) Revise(r *kernel.Revision) (err error) {
	for _, id := range slices.Sorted(maps.Keys(s.set)) {
		if place, recipe := r.After.Place(id), s.set[id].Recipe; place == nil || recipe != "" && !place.HasLook(recipe) {
			delete(s.set, id)
			err = fmt.Errorf("the place %.48q has no look %.48q", id, recipe)
		}
	}
	return err
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "looks", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.set) == 0 {
		return nil
	}
	return maps.Clone(s.set)
}

func (s *System) Load(saved checkpoint.Section) error {
	var set map[string]state.Look
	err := saved.Decode(&set)
	maps.Copy(s.set, set)
	return err
}
