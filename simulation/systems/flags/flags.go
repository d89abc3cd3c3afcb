// Package flags keeps the story flags that have been set.
package flags

import (
	"errors"
	"slices"
	"strings"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

// System is the set flags.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	// set is sorted.
	set      []string
	revision int
}

// New returns the system with no flag set.
func New(k *kernel.Kernel) *System { return &System{kernel: k} }

// Has reports whether a flag is set.
func (s *System) Has(flag string) bool {
	_, set := slices.BinarySearch(s.set, flag)
	return set
}

// Count returns how many flags are set.
func (s *System) Count() int { return len(s.set) }

// Set sets a flag, and reports whether that is news. The caller then syncs the kernel.
func (s *System) Set(flag string) bool {
	at, set := slices.BinarySearch(s.set, flag)
	if flag == "" || set {
		return false
	}
	s.set = slices.Insert(s.set, at, flag)
	s.revision++
	s.kernel.Events.Emit(state.FlagSet, flag, flag)
	return true
}

// Clear clears a flag. The caller then syncs the kernel.
func (s *System) Clear(flag string) {
	if at, set := slices.BinarySearch(s.set, flag); set {
		s.set = slices.Delete(s.set, at, at+1)
		s.revision++
	}
}

// Revision changes whenever the flags may have.
func (s *System) Revision() int { return s.revision }

func (s *System) Settle(shared state.Authority) {
	s.set = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(shared.Flags))), func(flag string) bool { return flag == "" })
	s.revision++
}

func (s *System) Publish(story *state.Story) { story.Flags = slices.Clone(s.set) }

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "flags", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.set) == 0 {
		return nil
	}
	return slices.Clone(s.set)
}

func (s *System) Load(saved checkpoint.Section) error {
	if err := saved.Decode(&s.set); err != nil {
		return err
	}
	if !kernel.Ascending(s.set, strings.Compare) {
		return errors.New("the flags are out of order")
	}
	return nil
}
