package kernel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
)

// location is the kernel's own section.
type location struct {
	Base  `json:"-"`
	Place string `json:"place"`
	// Held is the buttons of the last tick, from which the next one's presses are known.
	Held state.Input `json:"held"`
}

func (l *location) Section() Section                    { return Section{Name: "kernel", Version: 1} }
func (l *location) Save() any                           { return *l }
func (l *location) Load(saved checkpoint.Section) error { return saved.Decode(l) }

// Sections describes the sections of the systems that have one.
func (k *Kernel) Sections() (sections []Section) {
	for _, system := range k.systems {
		if section := system.Section(); section.Name != "" {
			sections = append(sections, section)
		}
	}
	return sections
}

// Snapshot is a copy of every system's state. It may be written on another goroutine while play goes on.
type Snapshot struct {
	tick  state.Tick
	parts []part
}

type part struct {
	Section
	data any
}

// Save copies the state: all of it, or only the durable sections.
func (k *Kernel) Save(durableOnly bool) *Snapshot {
	snapshot := &Snapshot{tick: k.Tick}
	for _, system := range k.systems {
		if section := system.Section(); section.Durable || !durableOnly {
			if data := system.Save(); data != nil {
				snapshot.parts = append(snapshot.parts, part{section, data})
			}
		}
	}
	return snapshot
}

// Play writes the snapshot as sections.
func (s *Snapshot) Play() (checkpoint.Play, error) {
	play := checkpoint.Play{Tick: s.tick}
	for _, part := range s.parts {
		section, err := checkpoint.NewSection(part.Name, part.Version, part.data)
		if err != nil {
			return play, err
		}
		play.Sections = append(play.Sections, section)
	}
	return play, nil
}

// Load hands each section to its system, in a kernel that has no current place yet.
func (k *Kernel) Load(play checkpoint.Play) error {
	k.Tick = play.Tick
	for i, saved := range play.Sections {
		at := slices.IndexFunc(k.systems, func(system System) bool { return system.Section().Name == saved.Name })
		switch {
		case at < 0 || saved.Name == "":
			return fmt.Errorf("it has a section %.64q, which this build does not know", saved.Name)
		case saved.Version < 1 || saved.Version > k.systems[at].Section().Version:
			return fmt.Errorf("its %s section has version %d, and this build reads up to %d", saved.Name, saved.Version, k.systems[at].Section().Version)
		case slices.ContainsFunc(play.Sections[:i], func(earlier checkpoint.Section) bool { return earlier.Name == saved.Name }):
			return fmt.Errorf("it has two %s sections", saved.Name)
		}
		if err := k.systems[at].Load(saved); err != nil {
			return fmt.Errorf("in its %s section, %w", saved.Name, err)
		}
	}
	return nil
}

// Fit shows the world to systems that have been loaded, or that start empty. Its error names some of the
// state that they had to forget.
func (k *Kernel) Fit() error {
	lost := k.spawns.rejoin()
	return cmp.Or(lost, k.revise(&Revision{After: k.world}))
}

// Resume enters the place that the loaded sections were saved in.
func (k *Kernel) Resume() error {
	place := k.world.Place(k.located.Place)
	if place == nil {
		return fmt.Errorf("the world has no place %.48q", k.located.Place)
	}
	k.enter(place)
	return k.failure
}
