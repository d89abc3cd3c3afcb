package bodies

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
)

// Constraint is a joint or a vehicle that a prop wants. It is made whenever the bodies at its ends exist, and it
// goes when its owner is detached.
type Constraint struct {
	Owner *kernel.Entity
	// Kind tells apart the constraints of one owner.
	Kind string
	// Other is the ID of the object at the far end, if there is one.
	Other string
	// Make is given nil for a far end that is the place itself, and may return nil.
	Make func(w *physics.World, own, other *Body) (*physics.Constraint, error)
	// Native is what Make returned, while it is in force.
	Native *physics.Constraint

	ends [2]*Body
}

// Constrain adds a constraint for an entity that is being attached.
func (s *System) Constrain(c *Constraint) { s.constraints = append(s.constraints, c) }

// resolve returns the bodies at a constraint's ends; ok is false while one is missing or absent.
func (s *System) resolve(c *Constraint) (ends [2]*Body, ok bool) {
	ends[0] = s.jointBody(c.Owner)
	if c.Owner.Detached() || ends[0] == nil || !ends[0].IsProp() {
		return ends, false
	}
	if c.Other == "" {
		return ends, true
	}
	other := s.kernel.Entity(c.Other)
	if other == nil || other.Absent() {
		return ends, false
	}
	ends[1] = s.jointBody(other)
	for carrier := other.Carrier; ends[1] == nil && carrier != nil; carrier = carrier.Base() {
		ends[1] = s.jointBody(carrier)
	}
	return ends, ends[1] != ends[0] && (ends[1] != nil || other.Carrier == nil)
}

func (s *System) jointBody(e *kernel.Entity) *Body {
	for _, b := range s.byEntity[e] {
		if !b.retired && !b.settings.QueryOnly {
			return b
		}
	}
	return nil
}

func (s *System) constraintsOutdated() bool {
	return slices.ContainsFunc(s.constraints, func(c *Constraint) bool {
		ends, ok := s.resolve(c)
		return c.Owner.Detached() || ok != (c.Native != nil) || ok && ends != c.ends
	})
}

// unbindConstraints lets go of the bodies that are about to be removed.
func (s *System) unbindConstraints() {
	for _, c := range s.constraints {
		if ends, ok := s.resolve(c); c.Native != nil && (!ok || ends != c.ends) {
			c.Native = nil
			s.wakeEnds(c)
		}
	}
	s.applyConstraints()
}

func (s *System) bindConstraints() {
	s.constraints = slices.DeleteFunc(s.constraints, func(c *Constraint) bool { return c.Owner.Detached() })
	slices.SortFunc(s.constraints, func(a, b *Constraint) int {
		return cmp.Or(kernel.CompareEntities(a.Owner, b.Owner), cmp.Compare(a.Kind, b.Kind))
	})
	for _, c := range s.constraints {
		ends, ok := s.resolve(c)
		if !ok || c.Native != nil || s.kernel.Err() != nil {
			continue
		}
		var err error
		if c.Native, err = c.Make(s.world, ends[0], ends[1]); err != nil {
			s.kernel.Fail(fmt.Errorf("the %s of %.48q: %w", c.Kind, c.Owner.ID, err))
		}
		if c.ends = ends; c.Native != nil {
			s.wakeEnds(c)
		}
	}
	s.applyConstraints()
}

func (s *System) wakeEnds(c *Constraint) {
	for _, end := range c.ends {
		if end != nil && end.IsProp() {
			s.world.Wake(end.ID)
		}
	}
}

func (s *System) applyConstraints() {
	var natives []*physics.Constraint
	for _, c := range s.constraints {
		if c.Native != nil {
			natives = append(natives, c.Native)
		}
	}
	s.world.SetConstraints(natives)
}
