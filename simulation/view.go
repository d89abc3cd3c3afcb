package simulation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/atelier/atelier/play/state"
)

// longestJournal bounds the change journal. A reader that falls further behind starts from a baseline.
const longestJournal = 8192

// journal lists the entities that have changed. A cursor counts entries since the simulation began.
type journal struct {
	first   uint64
	entries []*entity
}

func (j *journal) end() uint64 { return j.first + uint64(len(j.entries)) }

func (j *journal) add(e *entity) {
	if len(j.entries) == longestJournal {
		j.first += longestJournal / 2
		j.entries = slices.Delete(j.entries, 0, longestJournal/2)
	}
	j.entries = append(j.entries, e)
}

// restart leaves every cursor behind.
func (j *journal) restart() { j.first, j.entries = j.end()+1, nil }

func (j *journal) since(cursor uint64) (changed []*entity, complete bool) {
	if cursor < j.first {
		return nil, false
	}
	return j.entries[cursor-j.first:], true
}

// View reads a simulation's state, and uses its journal to redo only what has changed since the last read.
type View struct {
	of      *Simulation
	cursor  uint64
	objects []state.Object
}

// View returns a new reader, which starts from a baseline.
func (s *Simulation) View() *View { return &View{of: s} }

// State returns the simulation as it is now.
func (v *View) State() *state.State {
	s := v.of
	changed, complete := s.changes.since(v.cursor)
	if !complete {
		changed, v.objects = slices.Clone(s.stage.entities), nil
		slices.SortFunc(changed, func(a, b *entity) int { return strings.Compare(a.id, b.id) })
	}
	if len(changed) > 0 {
		v.objects = slices.Clone(v.objects)
	}
	for _, e := range changed {
		v.update(e)
	}
	v.cursor = s.changes.end()
	return &state.State{
		Tick: s.play.Tick, Place: s.play.Place, Traveler: s.Traveler(), Objects: v.objects,
		Remotes: s.room.remotesIn(s.play.Place), Story: s.Story(),
	}
}

func (v *View) update(e *entity) {
	object := state.Object{ID: e.id, Moved: e.carrier == e, Absent: e.absent, Variant: e.variant}
	if object.Moved {
		object.Offset = e.offset
	}
	at, listed := slices.BinarySearchFunc(v.objects, e.id, func(o state.Object, id string) int { return strings.Compare(o.ID, id) })
	switch differs := object != (state.Object{ID: e.id}); {
	case differs && listed:
		v.objects[at] = object
	case differs:
		v.objects = slices.Insert(v.objects, at, object)
	case listed:
		v.objects = slices.Delete(v.objects, at, at+1)
	}
}

// Place returns the ID of the place that the traveler is in.
func (s *Simulation) Place() string { return s.play.Place }

// Traveler returns the player's figure.
func (s *Simulation) Traveler() state.Traveler {
	t := &s.play.Traveler
	return state.Traveler{Position: t.Position, Velocity: t.Velocity, Yaw: t.Yaw, Grounded: t.Grounded, Support: t.Support}
}

// Story returns the traveler's progress.
func (s *Simulation) Story() state.Story {
	story := state.Story{Flags: slices.Clone(s.play.Flags), OpenDoors: s.openDoors(), Prompt: s.prompt()}
	for _, id := range s.play.Inventory {
		story.Inventory = append(story.Inventory, state.Item{ID: id, Name: label(s.content.pickups[id], "Item")})
	}
	if talk := s.play.Talk; s.talking() {
		speaker := s.stage.byID[talk.Object]
		lines := speaker.dialogue().Lines
		story.Speech = &state.Speech{Speaker: speaker.speaker(), Text: lines[talk.Line], Line: talk.Line + 1, Lines: len(lines)}
	}
	return story
}

func (s *Simulation) openDoors() []state.Ref {
	var open []state.Ref
	for _, ref := range s.content.ajar {
		if s.door(ref.Place, s.content.object(ref.Place, ref.Object)).Open {
			open = append(open, ref)
		}
	}
	for _, door := range s.play.Doors {
		if door.Open {
			open = append(open, state.Ref{Place: door.Place, Object: door.Object})
		}
	}
	slices.SortFunc(open, func(a, b state.Ref) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Object, b.Object))
	})
	return slices.Compact(open)
}
