package simulation

import (
	"slices"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
)

func (s *Simulation) emit(kind state.EventKind, subject, label string) {
	if len(s.play.Events) == checkpoint.MostEvents {
		s.play.Events = slices.Delete(s.play.Events, 0, 1)
	}
	s.play.LastEvent++
	s.play.Events = append(s.play.Events, state.Event{Sequence: s.play.LastEvent, Tick: s.play.Tick, Kind: kind, Subject: subject, Label: label})
}

func (s *Simulation) expireEvents() {
	s.play.Events = slices.DeleteFunc(s.play.Events, func(e state.Event) bool { return s.play.Tick-e.Tick >= checkpoint.EventLifetime })
}

// Events returns the retained events that have not been acknowledged, oldest first.
func (s *Simulation) Events() []state.Event {
	return slices.DeleteFunc(slices.Clone(s.play.Events), func(e state.Event) bool { return e.Sequence <= s.session.EventCursor })
}

// AcknowledgeEvents moves the cursor forward to an event's sequence.
func (s *Simulation) AcknowledgeEvents(sequence uint64) {
	s.session.EventCursor = max(s.session.EventCursor, min(sequence, s.play.LastEvent))
}

// Holds reports whether a condition is true of the last completed tick.
func (s *Simulation) Holds(condition state.Condition) bool {
	traveler := &s.play.Traveler
	switch condition {
	case state.Airborne:
		return !traveler.Grounded
	case state.Grounded:
		return traveler.Grounded
	case state.Moving:
		return collider.Ground(traveler.Velocity).Len() > 0
	case state.Falling:
		return traveler.Velocity[1] < 0
	case state.Landing:
		return s.justHappened(state.Landed)
	case state.Pushing:
		return slices.ContainsFunc(s.play.Contacts, func(c checkpoint.Contact) bool { return c.A == "" })
	case state.Riding:
		return traveler.Support != "" && traveler.Grounded && isMachine(s.stage.byID[traveler.Support].object)
	case state.Talking:
		return s.talking()
	case state.DoorMoving:
		return slices.ContainsFunc(s.play.Doors, func(d checkpoint.Door) bool { return d.Travel != restingTravel(d.Open) })
	case state.PickingUp:
		return s.justHappened(state.PickedUp)
	case state.Traveling:
		return s.justHappened(state.Traveled)
	}
	return false
}

func (s *Simulation) justHappened(kind state.EventKind) bool {
	return slices.ContainsFunc(s.play.Events, func(e state.Event) bool { return e.Kind == kind && e.Tick == s.play.Tick })
}
