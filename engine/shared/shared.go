// Package shared is what the parts of the engine have in common: the loop, the policy, and the record of what
// has changed and happened.
package shared

import (
	"fmt"
	"slices"
	"time"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
)

const (
	maxNotices = 20
	maxEvents  = 4096
)

// Shared is used on the loop only. Published states alias its slices, so they are only appended to or replaced.
type Shared struct {
	*loop.Loop
	// Changes is what has changed since the last state was published.
	Changes    Change
	Policy     recovery.Policy
	Notices    []Notice
	Timeline   []Event
	Recoveries []recovery.Record
	// Tick is the simulation's last completed tick.
	Tick state.Tick
}

// Mark has the next published state report some changes.
func (s *Shared) Mark(changes Change) { s.Changes |= changes }

// Notify tells the user something.
func (s *Shared) Notify(text string) { s.AddNotice(Notice{Text: text}) }

// NotifyError tells the user what failed.
func (s *Shared) NotifyError(doing string, err error) {
	s.AddNotice(Notice{Text: doing + ": " + err.Error(), Error: true})
}

// AddNotice numbers a notice and publishes it.
func (s *Shared) AddNotice(notice Notice) {
	notice.ID = 1
	if n := len(s.Notices); n > 0 {
		notice.ID += s.Notices[n-1].ID
	}
	s.Notices = AppendBounded(s.Notices, maxNotices, notice)
	s.Mark(NoticesChanged)
}

// AddEvent puts an event on the timeline, at the present tick.
func (s *Shared) AddEvent(kind EventKind, took time.Duration, text string) {
	s.AddEventAt(s.Tick, kind, took, text)
}

// AddEventAt puts an event on the timeline.
func (s *Shared) AddEventAt(tick state.Tick, kind EventKind, took time.Duration, text string) {
	s.Timeline = AppendBounded(s.Timeline, maxEvents, Event{Kind: kind, Tick: uint64(tick), At: s.Now(), Took: took, Text: text})
	s.Mark(QAChanged)
}

// AddSurvival notes the end of an injected fault that needed no new worker.
func (s *Shared) AddSurvival(survived fault.Kind, kind EventKind, took time.Duration, how string) {
	s.AddEvent(kind, took, how)
	s.Timeline[len(s.Timeline)-1].Survived = survived
}

// AddRecovery records a finished recovery.
func (s *Shared) AddRecovery(record recovery.Record) {
	s.Recoveries = append(s.Recoveries, record)
	s.Mark(PlayChanged)
	kind, text := RecoveryEvent, fmt.Sprintf("Recovered from %s by %s from tick %d", record.Fault, record.Mode, record.RestoredTick)
	if record.Graphics {
		kind, text = GraphicsEvent, "Graphics recovered from "+record.Fault
	}
	if record.Err != "" {
		s.AddEvent(FaultEvent, record.Recover, fmt.Sprintf("No recovery from %s: %s", record.Fault, record.Err))
		return
	}
	s.AddEvent(kind, record.Recover, text)
	s.Timeline[len(s.Timeline)-1].Phases = record.Phases
}

// ClearRun forgets the events and recoveries of the last run.
func (s *Shared) ClearRun() {
	s.Timeline, s.Recoveries, s.Tick = nil, nil, 0
	s.Mark(QAChanged | PlayChanged)
}

// AppendBounded appends, dropping the oldest values beyond a limit.
func AppendBounded[T any](list []T, limit int, values ...T) []T {
	list = append(list, values...)
	return list[max(len(list)-limit, 0):]
}

// Without returns a list with the unwanted values removed. The original is not changed.
func Without[T any](list []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
