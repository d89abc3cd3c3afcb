package scripts

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
)

// timer is something that an instance is waiting to do. It is never changed.
type timer struct {
	Name string `json:"name"`
	// Kind is empty for a call of onTimer.
	Kind timerKind `json:"kind,omitempty"`
	// Due is by the place's clock.
	Due   state.Tick `json:"due"`
	Every state.Tick `json:"every,omitzero"`
	// Step is the index of a sequence's next step.
	Step int        `json:"step,omitzero"`
	Data data.Value `json:"data,omitzero"`
}

type timerKind string

const (
	sequenceTimer timerKind = "sequence"
	// eventTimer is an event for an object whose script has yet to start.
	eventTimer timerKind = "event"
)

// size is what the instance takes of the budget for all state.
func (in *instance) size() int {
	const overhead = 32
	size := len(in.state.Data()) - len(data.EmptyObject)
	for _, t := range in.timers {
		size += overhead + len(t.Name) + len(t.Data)
	}
	return size
}

// ticksOf rounds seconds to ticks, at least one.
func ticksOf(seconds float64) state.Tick {
	const century = 100 * 365 * 24 * 3600
	return state.Tick(max(math.Round(min(seconds, century)*state.TicksPerSecond), 1))
}

func (s *System) schedule(in *instance, timers ...*timer) {
	for _, t := range timers {
		at := max(t.Due, s.here.clock+1)
		if list := s.due[at]; len(list) == 0 || list[len(list)-1] != in {
			s.due[at] = append(list, in)
		}
	}
}

// replace swaps one of an instance's timers for another, between hooks. Either may be nil.
func (s *System) replace(in *instance, old, next *timer) {
	s.bytes -= in.size()
	in.timers = slices.DeleteFunc(slices.Clone(in.timers), func(t *timer) bool { return t == old })
	if next != nil {
		in.timers = append(in.timers, next)
		s.schedule(in, next)
	}
	s.bytes += in.size()
}

func (s *System) fireTimers() {
	due := s.due[s.here.clock]
	delete(s.due, s.here.clock)
	for _, in := range sorted(due) {
		for _, t := range slices.SortedStableFunc(slices.Values(in.timers), func(a, b *timer) int { return cmp.Compare(a.Due, b.Due) }) {
			if t.Due <= s.here.clock {
				s.fire(in, t)
			}
		}
	}
}

func (s *System) fire(in *instance, t *timer) {
	if in.entity == nil || !in.started || in.parked != nil || in.destroyed || !slices.Contains(in.timers, t) {
		return
	}
	if t.Kind == sequenceTimer {
		s.advance(in, t)
		return
	}
	var next *timer
	if t.Every > 0 {
		next = new(*t)
		next.Due = s.here.clock + t.Every
	}
	hook := api.OnTimer
	if t.Kind == eventTimer {
		hook = api.OnEvent
	}
	// A timer whose hook fails stays due, for when the script has been mended.
	if s.replace(in, t, next); !s.run(in, hook, data.OfString(t.Name), t.Data) {
		s.replace(in, next, t)
	}
}

// advance takes a sequence's steps up to the next that waits.
func (s *System) advance(in *instance, t *timer) {
	for t.Step < in.program.Sequences[t.Name] {
		s.hook.sequence = t.Name
		result, succeeded := s.call(in, scripting.RunStep, true, data.OfString(t.Name), data.OfNumber(float64(t.Step)), t.Data)
		if s.hook.sequence = ""; !succeeded || in.destroyed || !slices.Contains(in.timers, t) {
			return
		}
		next := *t
		switch result.Kind() {
		case data.False:
			next.Due = s.here.clock + 1
		case data.Number:
			next.Step, next.Due = t.Step+1, s.here.clock+ticksOf(result.Number())
		default:
			next.Step++
		}
		if s.replace(in, t, &next); next.Due > s.here.clock {
			return
		}
		t = &next
	}
	s.replace(in, t, nil)
}

// addTimer gives the hook's own instance a timer, in place of those that replaced chooses.
func (s *System) addTimer(t *timer, replaced func(*timer) bool) error {
	in := s.hook.in
	in.timers = append(slices.DeleteFunc(slices.Clone(in.timers), replaced), t)
	switch {
	case len(in.timers) > api.ObjectTimers:
		return vm.Limit(fmt.Sprintf("an object may have %d timers waiting", api.ObjectTimers))
	case in.size()-len(in.state.Data()) > api.StateBytes || s.bytes > api.AllStateBytes:
		return vm.Limit("the timers hold more data than the limit on state")
	}
	return s.later(func() { s.schedule(in, t) })
}

func (s *System) after(r *vm.Request) error {
	t := &timer{Due: s.here.clock + ticksOf(r.Number(0)), Name: r.Text(1), Data: r.Data(2)}
	return s.addTimer(t, func(*timer) bool { return false })
}

func (s *System) every(r *vm.Request) error {
	t := &timer{Every: ticksOf(r.Number(0)), Name: r.Text(1), Data: r.Data(2)}
	t.Due = s.here.clock + t.Every
	return s.addTimer(t, func(old *timer) bool { return old.Every > 0 && old.Name == t.Name })
}

func (s *System) startSequence(r *vm.Request) error {
	in, t := s.hook.in, &timer{Kind: sequenceTimer, Name: r.Text(0), Data: r.Data(1), Due: s.here.clock}
	if _, declared := in.program.Sequences[t.Name]; !declared {
		return diag.Problem{
			Message:    fmt.Sprintf("the script exports no sequence %.48q", t.Name),
			Suggestion: diag.Suggest(t.Name, slices.Sorted(maps.Keys(in.program.Sequences))),
		}
	}
	// One that starts itself again waits a tick, so that it may loop.
	if s.hook.sequence == t.Name {
		t.Due++
	} else if err := s.deliver(1, func() { s.fire(in, t) }); err != nil {
		return err
	}
	return s.addTimer(t, func(old *timer) bool { return old.Kind == sequenceTimer && old.Name == t.Name })
}

func named(name string) func(*timer) bool {
	return func(t *timer) bool { return t.Name == name && t.Kind != eventTimer }
}

func (s *System) cancel(r *vm.Request) error {
	s.hook.in.timers = slices.DeleteFunc(slices.Clone(s.hook.in.timers), named(r.Text(0)))
	return nil
}

func (s *System) isRunning(r *vm.Request) error {
	return r.ReturnBool(slices.ContainsFunc(s.hook.in.timers, named(r.Text(0))))
}

// deliver queues work that calls some hooks, within the budgets for events.
func (s *System) deliver(hooks int, work func()) error {
	s.hook.in.quota.events++
	s.tick.deliveries += hooks
	s.hook.undo = append(s.hook.undo, func() { s.tick.deliveries -= hooks })
	switch {
	case s.hook.in.quota.events > api.TickEvents:
		return vm.Limit(fmt.Sprintf("an object may send %d events in a tick", api.TickEvents))
	case s.tick.deliveries > api.TickDeliveries:
		return vm.Limit(fmt.Sprintf("a tick's events may reach %d hooks in all: use api.send for an event that is for one object", api.TickDeliveries))
	}
	return s.enqueue(work)
}

func (s *System) emit(r *vm.Request) error {
	name, value := data.OfString(r.Text(0)), r.Data(1)
	// Large data is copied for each hearer.
	return s.deliver(len(s.hearers.members)*(1+len(value)>>10), func() {
		for _, in := range s.hearers.all() {
			s.run(in, api.OnEvent, name, value)
		}
	})
}

func (s *System) send(r *vm.Request) error {
	r.Text(0)
	name, value := r.Text(1), r.Data(2)
	id, err := s.target(r, 0)
	if err != nil {
		return err
	}
	return s.deliver(1+len(value)>>10, func() {
		if in := s.here.instances[id]; in != nil && in.started {
			s.run(in, api.OnEvent, data.OfString(name), value)
			return
		}
		place := s.here
		s.tick.afterSpawns = append(s.tick.afterSpawns, func() {
			if in := place.instances[id]; in != nil && in.parked == nil && len(in.timers) < api.ObjectTimers && s.bytes < api.AllStateBytes {
				s.replace(in, nil, &timer{Kind: eventTimer, Name: name, Data: value, Due: place.clock + 1})
			}
		})
	})
}
