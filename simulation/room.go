package simulation

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/play/state"
)

// room is what shared play adds. None of it is in a checkpoint, so a restored simulation never repeats
// an interaction that its predecessor had pending.
type room struct {
	remotes    []state.Remote
	lastIntent uint64
	// pending holds the intents that the room has not answered, of which the last few are unsent.
	pending []state.Intent
	sent    uint64
}

func (r *room) intend(intent state.Intent) {
	r.lastIntent++
	intent.ID = r.lastIntent
	r.pending = append(r.pending, intent)
}

func (r *room) remotesIn(place string) []state.Remote {
	return slices.DeleteFunc(slices.Clone(r.remotes), func(remote state.Remote) bool { return remote.Place != place })
}

// Join begins or resumes shared play from the room's baseline. Pending interactions are dropped and a
// conversation is ended; the traveler's motion is kept.
func (s *Simulation) Join(baseline state.Authority) {
	s.kernel.OnIntent, s.room.pending = s.room.intend, nil
	s.room.lastIntent = max(s.room.lastIntent, baseline.Answered)
	s.dialogue.End()
	s.Settle(baseline)
}

// Shared reports whether the play has joined a room.
func (s *Simulation) Shared() bool { return s.kernel.OnIntent != nil }

// Intents returns the interactions that have not been handed over yet, for the room to settle.
func (s *Simulation) Intents() []state.Intent {
	unsent := slices.DeleteFunc(slices.Clone(s.room.pending), func(i state.Intent) bool { return i.ID <= s.room.sent })
	s.room.sent = s.room.lastIntent
	return unsent
}

// SetRemotes replaces the room's other travelers. They are seen, and touch nothing.
func (s *Simulation) SetRemotes(remotes []state.Remote) {
	s.room.remotes = slices.SortedFunc(slices.Values(remotes), func(a, b state.Remote) int { return cmp.Compare(a.ID, b.ID) })
}

// Settle makes the doors, flags and pickups the room's, with the traveler's unanswered interactions on top.
func (s *Simulation) Settle(authority state.Authority) {
	s.room.pending = slices.DeleteFunc(s.room.pending, func(i state.Intent) bool { return i.ID <= authority.Answered })
	authority.Doors, authority.Flags, authority.Mine = slices.Clip(authority.Doors), slices.Clip(authority.Flags), slices.Clip(authority.Mine)
	for _, intent := range s.room.pending {
		switch {
		case intent.Door != nil:
			authority.Doors = append(authority.Doors, *intent.Door)
		case intent.Claim == "":
			authority.Flags = append(authority.Flags, intent.Flag)
		case !slices.Contains(authority.Taken, intent.Claim):
			authority.Mine, authority.Flags = append(authority.Mine, intent.Claim), append(authority.Flags, intent.Sets)
		}
	}
	s.kernel.Settle(authority)
}

// SetClock brings the routes to the room's clock.
func (s *Simulation) SetClock(clock state.Tick) { s.routes.Follow(clock) }
