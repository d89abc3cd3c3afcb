package simulation

import (
	"cmp"
	"math"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
)

// clockSlack is the most ticks of drift from the room's clock that are made up one at a time.
const clockSlack = 10

// room is what shared play adds. None of it is in a checkpoint, so a restored simulation never repeats
// an interaction that its predecessor had pending.
type room struct {
	joined     bool
	remotes    []state.Remote
	lastIntent uint64
	// pending holds the intents that the room has not answered, of which the last few are unsent.
	pending []state.Intent
	sent    uint64
}

func (r *room) intend(intent state.Intent) {
	if r.joined {
		r.lastIntent++
		intent.ID = r.lastIntent
		r.pending = append(r.pending, intent)
	}
}

func (r *room) remotesIn(place string) []state.Remote {
	return slices.DeleteFunc(slices.Clone(r.remotes), func(remote state.Remote) bool { return remote.Place != place })
}

// Join begins or resumes shared play from the room's baseline. Pending interactions are dropped and a
// conversation is ended; the traveler's motion is kept.
func (s *Simulation) Join(baseline state.Authority) {
	s.room.joined, s.room.pending = true, nil
	s.room.lastIntent = max(s.room.lastIntent, baseline.Answered)
	s.endTalk()
	s.Settle(baseline)
}

// Shared reports whether the play has joined a room.
func (s *Simulation) Shared() bool { return s.room.joined }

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
	held := s.play.Inventory
	s.setStory(authority)
	for _, id := range held {
		if !slices.Contains(s.play.Inventory, id) {
			s.emit(state.PickupLost, id, label(s.content.pickups[id], "Item"))
		}
	}
	s.storyChanged()
}

// setStory replaces the flags, pickups and doors, leaving out what the world lacks. A door that is not
// listed goes back to how it was authored, and of two entries for one door the later counts.
func (s *Simulation) setStory(story state.Authority) {
	s.play.Flags = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(story.Flags))), func(flag string) bool { return flag == "" })
	held := map[string]bool{}
	unusable := func(id string) bool {
		twice := held[id]
		held[id] = true
		return twice || s.content.pickups[id] == nil
	}
	s.play.Inventory, s.play.Taken = nil, nil
	for _, id := range story.Mine {
		if !unusable(id) {
			s.play.Inventory = append(s.play.Inventory, id)
		}
	}
	for _, id := range slices.Sorted(slices.Values(story.Taken)) {
		if !unusable(id) {
			s.play.Taken = append(s.play.Taken, id)
		}
	}
	for i, door := range s.play.Doors {
		s.play.Doors[i].Open = s.content.object(door.Place, door.Object).Door.Open
	}
	for _, door := range story.Doors {
		if s.content.hasDoor(door) {
			s.setDoor(door)
		}
	}
}

// SetClock brings the routes to the room's clock. Riders go with their platforms and keep their motion.
func (s *Simulation) SetClock(clock state.Tick) {
	own := s.visit.Clock
	switch drift := max(own, clock) - min(own, clock); {
	case drift <= 1:
	case drift > clockSlack:
		s.jumpClock(clock)
	case own < clock:
		s.jumpClock(own + 1)
	default:
		s.jumpClock(own - 1)
	}
}

func (s *Simulation) jumpClock(clock state.Tick) {
	s.visit.Clock = clock
	s.poseMachines()
	s.carryRiders()
}

// carryRiders moves whatever rests on a carrier that has been put somewhere else between two ticks.
func (s *Simulation) carryRiders() {
	lowestFirst := slices.SortedStableFunc(slices.Values(s.stage.props), func(a, b *entity) int {
		return cmp.Compare(a.body.Position[1], b.body.Position[1])
	})
	for _, e := range lowestFirst {
		if travel, turn := s.stage.byID[e.body.Support].motion(e.body.Position); travel.Len() > 0 {
			e.body.Position, e.body.Turn = e.body.Position.Add(travel), math.Remainder(e.body.Turn+turn, 2*math.Pi)
			e.body.Idle = min(e.body.Idle, checkpoint.SleepTicks-1)
			s.poseProp(e)
		}
	}
	s.poseMachines()
	traveler := &s.play.Traveler
	if travel, _ := s.stage.byID[traveler.Support].motion(traveler.Position); travel.Len() > 0 {
		traveler.Position = traveler.Position.Add(travel)
	}
	s.forgetMotion()
}
