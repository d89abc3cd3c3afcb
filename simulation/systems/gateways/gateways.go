// Package gateways sends a traveler who walks into one to another place.
package gateways

import (
	"cmp"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// System watches the traveler enter gateways.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	zones  *zones.System
	saved  saved
}

type saved struct {
	// Inside keeps a traveler who arrives in a gateway from being sent straight back.
	Inside bool `json:"inside"`
}

// New returns the system.
func New(k *kernel.Kernel, reach *zones.System) *System { return &System{kernel: k, zones: reach} }

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Gateway != nil {
		s.zones.Add(e)
	}
}

func (s *System) touched() *world.Gateway {
	for _, hit := range s.zones.Within(zones.TouchReach) {
		if hit.Object.Gateway != nil {
			return hit.Object.Gateway
		}
	}
	return nil
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Touch {
		return
	}
	gateway, wasInside := s.touched(), s.saved.Inside
	if s.saved.Inside = gateway != nil; gateway == nil || wasInside {
		return
	}
	if place := s.kernel.World().Place(gateway.Place); place != nil {
		s.kernel.Travel(place, *cmp.Or(gateway.Arrival, &place.Spawn))
		s.kernel.Events.Emit(state.Traveled, place.ID, cmp.Or(place.Name, place.ID))
	}
}

func (s *System) Arrive(world.Spawn) { s.saved.Inside = s.touched() != nil }

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.Traveling && s.kernel.Events.Happened(state.Traveled)
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "gateways", Version: 1} }

func (s *System) Save() any {
	if !s.saved.Inside {
		return nil
	}
	return s.saved
}

func (s *System) Load(section checkpoint.Section) error { return section.Decode(&s.saved) }
