package kernel

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/play/state"
)

// longestJournal bounds the change journal. A reader that falls further behind starts from a baseline.
const longestJournal = 1 << 16

// journal lists the IDs of the entities that have changed. A cursor counts entries since the simulation began.
type journal struct {
	first   uint64
	entries []string
}

func (j *journal) end() uint64 { return j.first + uint64(len(j.entries)) }

func (j *journal) add(id string) {
	if len(j.entries) == longestJournal {
		j.first += longestJournal / 2
		j.entries = slices.Delete(j.entries, 0, longestJournal/2)
	}
	j.entries = append(j.entries, id)
}

// restart leaves every cursor behind.
func (j *journal) restart() { j.first, j.entries = j.end()+1, nil }

// View reads which entities differ from how they were authored, and redoes only what has changed since it last did.
type View struct {
	of      *Kernel
	cursor  uint64
	objects []state.Object
}

// View returns a new reader.
func (k *Kernel) View() *View { return &View{of: k} }

// Objects returns the differences, sorted by ID. The list is the same one for as long as nothing changes.
func (v *View) Objects() []state.Object {
	journal := &v.of.journal
	var changed []string
	if v.cursor >= journal.first {
		changed = slices.Clone(journal.entries[v.cursor-journal.first:])
	} else {
		v.objects = nil
		for id, e := range v.of.entities {
			if e.live() {
				changed = append(changed, id)
			}
		}
	}
	if v.cursor = journal.end(); len(changed) == 0 {
		return v.objects
	}
	slices.Sort(changed)
	rest, merged := v.objects, make([]state.Object, 0, len(v.objects))
	for _, id := range slices.Compact(changed) {
		at, listed := slices.BinarySearchFunc(rest, id, func(o state.Object, id string) int { return strings.Compare(o.ID, id) })
		if merged, rest = append(merged, rest[:at]...), rest[at:]; listed {
			rest = rest[1:]
		}
		if e := v.of.entities[id]; e != nil && e.live() {
			merged = append(merged, e.published())
		}
	}
	if v.objects = append(merged, rest...); len(v.objects) == 0 {
		v.objects = nil
	}
	return v.objects
}

// live reports whether the entity has state of its own to publish.
func (e *Entity) live() bool { return e.motion != nil || len(e.hiddenBy) > 0 || e.variant > 0 }

func (e *Entity) published() state.Object {
	object := state.Object{ID: e.ID, Moved: e.motion != nil, Absent: len(e.hiddenBy) > 0, Variant: e.variant}
	if object.Moved {
		object.Offset = e.motion.offset
	}
	return object
}
