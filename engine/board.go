package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
)

const (
	maxNotices = 20
	maxEvents  = 4096
)

// board is what the engine's parts share: the loop, the policy, and where they write what has happened.
// Published states alias its slices, so they are only ever appended to or replaced.
type board struct {
	*loop
	changes    Change
	policy     recovery.Policy
	notices    []Notice
	timeline   []Event
	recoveries []recovery.Record
	// tick is the simulation's last completed tick.
	tick state.Tick
}

func (b *board) mark(changes Change) { b.changes |= changes }

func (b *board) inform(text string) { b.notify(Notice{Text: text}) }

func (b *board) complain(doing string, err error) {
	b.notify(Notice{Text: doing + ": " + err.Error(), Error: true})
}

func (b *board) notify(notice Notice) {
	notice.ID = 1
	if n := len(b.notices); n > 0 {
		notice.ID += b.notices[n-1].ID
	}
	b.notices = appendBounded(b.notices, maxNotices, notice)
	b.mark(NoticesChanged)
}

// note puts an event on the timeline, at the present tick.
func (b *board) note(kind EventKind, took time.Duration, text string) {
	b.noteAt(b.tick, kind, took, text)
}

func (b *board) noteAt(tick state.Tick, kind EventKind, took time.Duration, text string) {
	b.timeline = appendBounded(b.timeline, maxEvents, Event{Kind: kind, Tick: uint64(tick), At: b.now(), Took: took, Text: text})
	b.mark(QAChanged)
}

// outlive notes the end of an injected fault that needed no new worker.
func (b *board) outlive(survived fault.Kind, kind EventKind, took time.Duration, how string) {
	b.note(kind, took, how)
	b.timeline[len(b.timeline)-1].Survived = survived
}

// account files a finished recovery.
func (b *board) account(record recovery.Record) {
	b.recoveries = append(b.recoveries, record)
	b.mark(PlayChanged)
	kind, text := RecoveryEvent, fmt.Sprintf("Recovered from %s by %s from tick %d", record.Fault, record.Mode, record.RestoredTick)
	if record.Graphics {
		kind, text = GraphicsEvent, "Graphics recovered from "+record.Fault
	}
	if record.Err != "" {
		b.note(FaultEvent, record.Recover, fmt.Sprintf("No recovery from %s: %s", record.Fault, record.Err))
		return
	}
	b.note(kind, record.Recover, text)
	b.timeline[len(b.timeline)-1].Phases = record.Phases
}

func (b *board) beginRun() {
	b.timeline, b.recoveries, b.tick = nil, nil, 0
	b.mark(QAChanged | PlayChanged)
}

// appendBounded appends, dropping the oldest values beyond a limit.
func appendBounded[T any](list []T, limit int, values ...T) []T {
	list = append(list, values...)
	return list[max(len(list)-limit, 0):]
}

// without returns a list less some values, leaving the original as it was.
func without[T any](list []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
