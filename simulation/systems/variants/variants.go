// Package variants chooses each object's variant from the story flags.
package variants

import (
	"slices"

	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/world"
)

// System has no state of its own: a variant follows from the flags.
type System struct {
	kernel.Base
	kernel   *kernel.Kernel
	flags    *flags.System
	entities kernel.Set
	// seen is the revision of the flags that the entities follow.
	seen int
}

// New returns the system.
func New(k *kernel.Kernel, story *flags.System) *System { return &System{kernel: k, flags: story} }

func (s *System) Attach(e *kernel.Entity) {
	if len(e.Object.Variants) > 0 {
		s.entities.Add(e)
		s.choose(e)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if len(e.Object.Variants) > 0 {
		s.entities.Drop()
	}
}

func (s *System) Sync() {
	if s.seen == s.flags.Revision() {
		return
	}
	s.seen = s.flags.Revision()
	for _, e := range s.entities.All() {
		s.choose(e)
	}
}

func (s *System) choose(e *kernel.Entity) {
	index := slices.IndexFunc(e.Object.Variants, func(v world.Variant) bool { return s.flags.Has(v.Flag) != v.Unless })
	s.kernel.SetVariant(e, index+1)
	s.kernel.Hide(e, s, index >= 0 && e.Object.Variants[index].Absent)
}
