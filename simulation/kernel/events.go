package kernel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
)

// EventLifetime is how many ticks an event is retained, and MostEvents how many are at once.
const (
	EventLifetime = 90
	MostEvents    = 256
)

// Events is what has lately happened. Add it last, so that a difference between two plays is named by its cause.
type Events struct {
	Base
	kernel *Kernel
	saved  savedEvents
	// logged holds the events that TakeLogged has yet to return, however many others followed them.
	logged []state.Event
}

type savedEvents struct {
	Retained []state.Event `json:"retained"`
	// Last is the sequence of the newest event, even once it has expired.
	Last uint64 `json:"last,string"`
}

// Emit records an event of this tick. Subject is the object, flag or place concerned, and label is what a
// player would call it.
func (e *Events) Emit(kind state.EventKind, subject, label string) {
	e.EmitData(kind, subject, label, nil)
}

// EmitData is Emit with data, which is written as JSON.
func (e *Events) EmitData(kind state.EventKind, subject, label string, data any) {
	if len(e.saved.Retained) == MostEvents {
		e.saved.Retained = slices.Delete(e.saved.Retained, 0, 1)
	}
	e.saved.Last++
	event := state.Event{Sequence: e.saved.Last, Tick: e.kernel.Tick, Kind: kind, Subject: subject, Label: label}
	if data != nil {
		var err error
		event.Data, err = json.Marshal(data, json.Deterministic(true))
		e.kernel.Fail(err)
	}
	e.saved.Retained = append(e.saved.Retained, event)
	if kind.Logged() {
		e.logged = append(e.logged, event)
	}
}

func (e *Events) expire() {
	e.saved.Retained = slices.DeleteFunc(e.saved.Retained, func(event state.Event) bool { return e.kernel.Tick-event.Tick >= EventLifetime })
}

// TakeLogged returns the events of the kinds that are Logged, since it was last called.
func (e *Events) TakeLogged() []state.Event {
	logged := e.logged
	e.logged = nil
	return logged
}

// After returns the retained events that follow a sequence, oldest first.
func (e *Events) After(sequence uint64) []state.Event {
	return slices.DeleteFunc(slices.Clone(e.saved.Retained), func(event state.Event) bool { return event.Sequence <= sequence })
}

// OfLastTick returns the events of the last tick. The caller must leave the list alone.
func (e *Events) OfLastTick() []state.Event {
	first := len(e.saved.Retained)
	for first > 0 && e.saved.Retained[first-1].Tick == e.kernel.Tick {
		first--
	}
	return e.saved.Retained[first:]
}

// Last returns the sequence of the newest event.
func (e *Events) Last() uint64 { return e.saved.Last }

// Happened reports whether the last tick had an event of a kind.
func (e *Events) Happened(kind state.EventKind) bool {
	return slices.ContainsFunc(e.OfLastTick(), func(event state.Event) bool { return event.Kind == kind })
}

// Section implements System.
func (e *Events) Section() Section { return Section{Name: "events", Version: 1} }

// Save implements System.
func (e *Events) Save() any {
	if e.saved.Last == 0 {
		return nil
	}
	return savedEvents{slices.Clone(e.saved.Retained), e.saved.Last}
}

// Load implements System.
func (e *Events) Load(saved checkpoint.Section) error {
	if err := saved.Decode(&e.saved); err != nil {
		return err
	}
	events, now := e.saved.Retained, e.kernel.Tick
	if len(events) > MostEvents || uint64(len(events)) > e.saved.Last {
		return errors.New("there are too many events")
	}
	var previous state.Tick
	for i, event := range events {
		switch {
		case event.Sequence != e.saved.Last-uint64(len(events)-1-i):
			return fmt.Errorf("event %d is out of sequence", event.Sequence)
		case event.Tick > now || event.Tick < previous:
			return fmt.Errorf("event %d has an impossible tick", event.Sequence)
		case now-event.Tick >= EventLifetime:
			return fmt.Errorf("event %d has expired", event.Sequence)
		case event.Kind == "":
			return fmt.Errorf("event %d has no kind", event.Sequence)
		}
		previous = event.Tick
	}
	return nil
}
