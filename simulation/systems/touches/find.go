package touches

import (
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

// owner returns the entity in whose name a body touches, or nil for the terrain.
func owner(b *bodies.Body) *kernel.Entity {
	switch e := b.Entity; {
	case e == nil || b.IsProp() || e.Object.Body == world.Trigger:
		return e
	case e.Listener != nil && e.Listener.Carrier == e.Carrier:
		return e.Listener
	case e.Carrier != nil && e.Carrier.Object.Body == world.Kinematic:
		return e.Carrier
	case e.Listener != nil:
		return e.Listener
	default:
		return e
	}
}

func listens(b *bodies.Body) bool { return b.Entity != nil && b.Entity.Listener != nil }

// pairOf returns the pair that two touching bodies make, if that is reported. It is the same either way round.
func pairOf(a, b *bodies.Body) (pair, bool) {
	first, second := owner(a), owner(b)
	if first == nil {
		return pairOf(b, a)
	}
	if second == nil {
		return pair{first.ID, ""}, a.IsProp() && listens(a)
	}
	if a.IsProp() && !b.IsProp() && b.Is(bodies.Sensor) || a.IsProp() == b.IsProp() && first.ID > second.ID {
		a, b, first, second = b, a, second, first
	}
	rides := b.IsProp() && first.Carrier.MountedOn(second) || a.IsProp() && second.Carrier.MountedOn(first)
	heard := listens(a) || listens(b)
	if first == second || rides || heard && (first.Listener == second.Listener || first.Within(second) || second.Within(first)) {
		return pair{}, false
	}
	if a.IsProp() {
		return pair{first.ID, second.ID}, heard
	}
	return pair{first.ID, second.ID}, a.Is(bodies.Sensor) && (b.IsProp() || heard && b.Is(bodies.Sensor))
}

func (s *System) find() (pairs []pair) {
	for _, hit := range s.traveler.Touching(bodies.Sensor, margin) {
		pairs = append(pairs, pair{owner(s.bodies.Body(hit.Body)).ID, state.TravelerID})
	}
	for b := range s.candidates() {
		kinds := bodies.Sensor
		if b.IsProp() && listens(b) {
			kinds |= bodies.Solid
		}
		for _, hit := range s.bodies.World().Touching(b.ID, margin, b.Tags(kinds)) {
			if p, reported := pairOf(b, s.bodies.Body(hit.Body)); reported {
				pairs = append(pairs, p)
			}
		}
	}
	slices.SortFunc(pairs, comparePairs)
	return slices.Compact(pairs)
}

// candidates returns the bodies to ask what they touch: those that were touching something, that moved, or that a
// sensor moved to.
func (s *System) candidates() map[*bodies.Body]bool {
	found := map[*bodies.Body]bool{}
	for _, prop := range s.bodies.Stirred() {
		if s.bodies.Body(prop.ID) == prop {
			found[prop] = true
		}
	}
	for _, p := range s.saved.Pairs {
		if p.Other != state.TravelerID {
			s.addMovable(found, s.kernel.Entity(p.Sensor))
			s.addMovable(found, s.kernel.Entity(p.Other))
		}
	}
	listening := s.kernel.Listeners() > 0
	if !listening && !s.bodies.AnyProps() {
		return found
	}
	for carrier := range s.kernel.Moved() {
		for _, b := range s.bodies.Carried(carrier) {
			if !b.Is(bodies.Sensor) || b.IsProp() {
				continue
			}
			if listening {
				found[b] = true
			}
			for _, hit := range s.bodies.World().Touching(b.ID, 2*margin, b.Tags(bodies.Prop)) {
				found[s.bodies.Body(hit.Body)] = true
			}
		}
	}
	return found
}

func (s *System) addMovable(found map[*bodies.Body]bool, e *kernel.Entity) {
	if e == nil || e.Carrier == nil {
		return
	}
	for _, b := range s.bodies.Carried(e.Carrier) {
		if b.IsProp() || b.Is(bodies.Sensor) && s.kernel.Listeners() > 0 {
			found[b] = true
		}
	}
}
