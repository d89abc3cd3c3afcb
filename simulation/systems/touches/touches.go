// Package touches reports when the traveler or a prop begins and ceases to touch a trigger or a kinematic body.
package touches

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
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
	return &System{kernel: k, bodies: solids, traveler: walker}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Touch || !s.bodies.Any(bodies.Sensor) && len(s.saved.Pairs) == 0 {
		return
	}
	before, now := s.saved.Pairs, s.find()
	s.saved = saved{s.kernel.Place().ID, now}
	s.report(state.Left, before, now)
	s.report(state.Touched, now, before)
}

// report emits an event for each of some pairs that another list lacks.
func (s *System) report(kind state.EventKind, pairs, except []pair) {
	for _, p := range pairs {
		if _, found := slices.BinarySearchFunc(except, p, comparePairs); !found {
			s.kernel.Events.EmitData(kind, p.Sensor, "", state.Touch{Other: p.Other})
		}
	}
}

func (s *System) find() (pairs []pair) {
	add := func(other *kernel.Entity, id string, hits []physics.Hit) {
		for _, hit := range hits {
			sensor := s.bodies.Body(hit.Body).Entity
			if sensor.Object.Body != world.Trigger {
				sensor = sensor.Carrier
			}
			if other == nil || !sensor.Carrier.MountedOn(other) {
				pairs = append(pairs, pair{sensor.ID, id})
			}
		}
	}
	add(nil, state.TravelerID, s.traveler.Touching(bodies.Sensor, margin))
	for prop := range s.candidates() {
		add(prop.Entity, prop.Entity.ID, s.bodies.World().Touching(prop.ID, margin, prop.Tags(bodies.Sensor)))
	}
	slices.SortFunc(pairs, comparePairs)
	return slices.Compact(pairs)
}

// candidates visits the props that may be touching something: those that were, that moved, or that a sensor moved to.
func (s *System) candidates() iter.Seq[*bodies.Body] {
	props := map[*bodies.Body]bool{}
	for _, prop := range s.bodies.Stirred() {
		props[prop] = s.bodies.Body(prop.ID) == prop
	}
	for _, p := range s.saved.Pairs {
		for _, b := range s.bodies.Of(s.kernel.Entity(p.Other)) {
			props[b] = b.IsProp()
		}
	}
	for _, carrier := range s.kernel.Moved() {
		for _, b := range s.bodies.Carried(carrier) {
			if !b.Is(bodies.Sensor) {
				continue
			}
			for _, hit := range s.bodies.World().Touching(b.ID, 2*margin, b.Tags(bodies.Prop)) {
				props[s.bodies.Body(hit.Body)] = true
			}
		}
	}
	maps.DeleteFunc(props, func(_ *bodies.Body, current bool) bool { return !current })
	return maps.Keys(props)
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
