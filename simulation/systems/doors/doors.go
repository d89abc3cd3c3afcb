// Package doors opens and closes doors, once their keys are held and their flags set.
package doors

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/flags"
	"github.com/atelier/atelier/simulation/systems/pickups"
	"github.com/atelier/atelier/simulation/systems/zones"
	"github.com/atelier/atelier/world"
)

// travelTicks is how long a door takes to open.
const travelTicks = 15

// System is the doors of every place.
type System struct {
	kernel.Base
	kernel  *kernel.Kernel
	zones   *zones.System
	flags   *flags.System
	pickups *pickups.System
	// used lists the doors that are not as authored, sorted by place and ID.
	used []door
	// authoredOpen is the doors that start open.
	authoredOpen map[state.Ref]bool
	leaves       map[*kernel.Entity]*leaf
	unposed      []*leaf
}

type door struct {
	state.DoorState
	// Travel is how far it has opened, from 0 to travelTicks.
	Travel int `json:"travel"`
}

func (d door) ref() state.Ref { return state.Ref{Place: d.Place, Object: d.Object} }

func (d door) moving() bool { return d.Travel != restingTravel(d.Open) }

func compareDoors(a, b door) int { return state.CompareRefs(a.ref(), b.ref()) }

func restingTravel(open bool) int {
	if open {
		return travelTicks
	}
	return 0
}

// New returns the system with every door as authored.
func New(k *kernel.Kernel, reach *zones.System, story *flags.System, inventory *pickups.System) *System {
	return &System{kernel: k, zones: reach, flags: story, pickups: inventory, authoredOpen: map[state.Ref]bool{}, leaves: map[*kernel.Entity]*leaf{}}
}

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Door == nil {
		return
	}
	s.kernel.Mount(e)
	s.zones.Add(e)
	// A door that has moved out of reach is still worked from its doorway.
	s.zones.AddAtRest(e)
	s.leaves[e] = &leaf{Entity: e}
	s.unposed = append(s.unposed, s.leaves[e])
}

func (s *System) Detach(e *kernel.Entity) { delete(s.leaves, e) }

func (s *System) Sync() {
	for _, l := range s.unposed {
		if !l.Detached() {
			l.extent = zones.Extent(s.kernel, l.Entity)
			s.kernel.Drive(l.Entity, l.opened(s.here(l.Entity)), noShift)
		}
	}
	s.unposed = nil
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Drive {
		return
	}
	for i, d := range s.used {
		if !d.moving() {
			continue
		}
		d.Travel += min(max(restingTravel(d.Open)-d.Travel, -1), 1)
		// A door that would crush the traveler waits.
		if l := s.leaves[s.kernel.Entity(d.Object)]; l == nil || d.Place != s.kernel.Place().ID || s.kernel.TryDrive(l.Entity, l.opened(d), noShift) {
			s.used[i] = d
		}
	}
}

// Resting returns the offset that a door has, or will have once it has stopped moving.
func (s *System) Resting(e *kernel.Entity) mgl64.Mat4 {
	d := s.here(e)
	d.Travel = restingTravel(d.Open)
	return s.leaves[e].opened(d)
}

func (s *System) here(e *kernel.Entity) door {
	return s.find(state.Ref{Place: s.kernel.Place().ID, Object: e.ID})
}

// find returns a door's state, which is the authored one until it has been used.
func (s *System) find(ref state.Ref) door {
	open := s.authoredOpen[ref]
	d := door{state.DoorState{Place: ref.Place, Object: ref.Object, Open: open}, restingTravel(open)}
	if i, used := slices.BinarySearchFunc(s.used, d, compareDoors); used {
		return s.used[i]
	}
	return d
}

// set starts a door moving from wherever it is. One that is ajar keeps its side.
func (s *System) set(to state.DoorState) {
	d := s.find(door{DoorState: to}.ref())
	if d.Open = to.Open; d.Travel == 0 {
		d.Reversed = to.Reversed
	}
	if i, used := slices.BinarySearchFunc(s.used, d, compareDoors); used {
		s.used[i] = d
	} else {
		s.used = slices.Insert(s.used, i, d)
	}
}

func (s *System) Offer(e *kernel.Entity) *kernel.Offer {
	lock := e.Object.Door
	if lock == nil {
		return nil
	}
	name, work := kernel.Label(e.Object, "the door"), func() { s.work(s.leaves[e]) }
	switch {
	case s.here(e).Open:
		return &kernel.Offer{Prompt: "Close " + name, Use: work}
	case (lock.Key == "" || s.pickups.Has(lock.Key)) && (lock.Flag == "" || s.flags.Has(lock.Flag)):
		return &kernel.Offer{Prompt: "Open " + name, Use: work}
	}
	return &kernel.Offer{Prompt: "Try " + name, Fallback: true, Use: func() {
		s.kernel.Events.Emit(state.DoorLocked, e.ID, kernel.Label(e.Object, "Door"))
	}}
}

// IsOpen reports whether a door of the current place is open or opening.
func (s *System) IsOpen(e *kernel.Entity) bool { return s.here(e).Open }

// SetOpen opens or closes a door of the current place, whether or not it is locked.
func (s *System) SetOpen(e *kernel.Entity, open bool) {
	if l := s.leaves[e]; l != nil && s.IsOpen(e) != open {
		s.work(l)
	}
}

func (s *System) work(l *leaf) {
	d := s.here(l.Entity)
	if d.Open = !d.Open; d.Travel == 0 {
		d.Reversed = l.Object.Door.Opens == world.Swing && l.swingsTowards(s.kernel.Traveler.Position)
	}
	s.set(d.DoorState)
	s.kernel.Intend(state.Intent{Door: &d.DoorState})
	event := state.DoorClosed
	if d.Open {
		event = state.DoorOpened
	}
	s.kernel.Events.Emit(event, l.ID, kernel.Label(l.Object, "Door"))
}

// Settle puts a door that the room does not list back as it was authored. Of two entries for one door, the later counts.
func (s *System) Settle(shared state.Authority) {
	for i, d := range s.used {
		s.used[i].Open = s.authoredOpen[d.ref()]
	}
	for _, d := range shared.Doors {
		if o := s.kernel.Object(d.Place, d.Object); o != nil && o.Door != nil {
			s.set(d)
		}
	}
}

func (s *System) Publish(story *state.Story) {
	refs := slices.Collect(maps.Keys(s.authoredOpen))
	for _, d := range s.used {
		refs = append(refs, d.ref())
	}
	slices.SortFunc(refs, state.CompareRefs)
	for _, ref := range slices.Compact(refs) {
		if s.find(ref).Open {
			story.OpenDoors = append(story.OpenDoors, ref)
		}
	}
}

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.DoorMoving && slices.ContainsFunc(s.used, door.moving)
}

// Revise also forgets a door that has been authored to start the other way.
func (s *System) Revise(r *kernel.Revision) (lost error) {
	maps.DeleteFunc(s.authoredOpen, func(ref state.Ref, _ bool) bool { return r.After.Place(ref.Place) == nil })
	reset := map[state.Ref]bool{}
	for place, change := range r.Objects() {
		ref, open := state.Ref{Place: place, Object: change.ID}, change.After != nil && change.After.Door != nil && change.After.Door.Open
		if open == s.authoredOpen[ref] {
			continue
		}
		if reset[ref], s.authoredOpen[ref] = r.Before != nil, true; !open {
			delete(s.authoredOpen, ref)
		}
	}
	s.used = slices.DeleteFunc(s.used, func(d door) bool {
		if o := s.kernel.Object(d.Place, d.Object); o == nil || o.Door == nil {
			lost = fmt.Errorf("%.48q is not a door", d.Object)
			return true
		}
		return reset[d.ref()]
	})
	return lost
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "doors", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.used) == 0 {
		return nil
	}
	return slices.Clone(s.used)
}

func (s *System) Load(saved checkpoint.Section) error {
	if err := saved.Decode(&s.used); err != nil {
		return err
	}
	if !kernel.Ascending(s.used, compareDoors) {
		return errors.New("the doors are out of order")
	}
	for _, d := range s.used {
		if d.Travel < 0 || d.Travel > travelTicks {
			return fmt.Errorf("door %.48q has travelled out of bounds", d.Object)
		}
	}
	return nil
}
