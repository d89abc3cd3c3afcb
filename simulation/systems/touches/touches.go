// Package touches reports when the traveler or a prop begins and ceases to touch a trigger or a kinematic body.
// A listener also hears of the traveler and the props at its solids, of other sensors, and if it is a prop, of any solid.
package touches

import (
	"cmp"
	"errors"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/simulation/systems/traveler"
	"github.com/atelier/atelier/world"
)

// margin is how many metres apart two things still touch, since solids rest a little way from each other.
const margin = 0.03

// System is what touches what.
type System struct {
	kernel.Base
	kernel   *kernel.Kernel
	bodies   *bodies.System
	traveler *traveler.System
	saved    saved
	// OnChange is told of each touch that begins or ends in the current place.
	OnChange func(a, b string, began bool)
}

type saved struct {
	Place string `json:"place"`
	// Pairs is sorted.
	Pairs []pair `json:"pairs"`
}

type pair struct {
	Sensor string `json:"object"`
	Other  string `json:"other"`
}

func comparePairs(a, b pair) int {
	return cmp.Or(cmp.Compare(a.Sensor, b.Sensor), cmp.Compare(a.Other, b.Other))
}

// New returns the system with nothing touching.
func New(k *kernel.Kernel, solids *bodies.System, walker *traveler.System) *System {
	return &System{kernel: k, bodies: solids, traveler: walker, OnChange: func(string, string, bool) {}}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Touch || !s.bodies.Any(bodies.Sensor) && len(s.saved.Pairs) == 0 {
		return
	}
	before, now := s.saved.Pairs, s.find()
	s.saved = saved{s.kernel.Place().ID, now}
	ended, begun := s.report(state.Left, before, now), s.report(state.Touched, now, before)
	for i, p := range append(ended, begun...) {
		s.OnChange(p.Sensor, p.Other, i >= len(ended))
	}
}

// report emits an event for each of some pairs that another list lacks, and returns those.
func (s *System) report(kind state.EventKind, pairs, except []pair) (reported []pair) {
	for _, p := range pairs {
		if _, found := slices.BinarySearchFunc(except, p, comparePairs); !found {
			s.kernel.Events.EmitData(kind, p.Sensor, "", state.Touch{Other: p.Other})
			reported = append(reported, p)
		}
	}
	return reported
}

// Arrive ends the touches of a place that has been left.
func (s *System) Arrive(world.Spawn) {
	if s.saved.Place != s.kernel.Place().ID {
		s.report(state.Left, s.saved.Pairs, nil)
		s.saved = saved{}
	}
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "touches", Version: 1} }

func (s *System) Save() any {
	if len(s.saved.Pairs) == 0 {
		return nil
	}
	return s.saved
}

func (s *System) Load(section checkpoint.Section) error {
	if err := section.Decode(&s.saved); err != nil {
		return err
	}
	if !kernel.Ascending(s.saved.Pairs, comparePairs) {
		return errors.New("the touches are out of order")
	}
	return nil
}
