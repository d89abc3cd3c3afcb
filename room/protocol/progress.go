package protocol

import (
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Intent is an interaction for the room to settle. Exactly one of Door, Claim and Flag is set.
// A traveler's IDs only rise, so one that arrives twice counts once.
type Intent struct {
	ID    uint64           `json:"id,string"`
	Door  *state.DoorState `json:"door,omitzero"`
	Claim string           `json:"claim,omitzero"`
	Flag  string           `json:"flag,omitzero"`
}

// Claim is a pickup and the traveler who won it.
type Claim struct {
	Pickup   string `json:"pickup"`
	Traveler string `json:"traveler"`
}

// Progress is the story so far. Its methods leave the receiver as it was.
type Progress struct {
	Doors []state.DoorState `json:"doors"`
	// Flags is sorted, and Claims is in the order of winning.
	Flags  []string `json:"flags"`
	Claims []Claim  `json:"claims"`
}

// Equal reports whether two stories are the same.
func (p Progress) Equal(other Progress) bool {
	return slices.Equal(p.Doors, other.Doors) && slices.Equal(p.Flags, other.Flags) && slices.Equal(p.Claims, other.Claims)
}

// Winner returns the traveler who holds a pickup, or "".
func (p Progress) Winner(pickup string) string {
	if i := slices.IndexFunc(p.Claims, func(c Claim) bool { return c.Pickup == pickup }); i >= 0 {
		return p.Claims[i].Traveler
	}
	return ""
}

// In reports whether the door, pickup or flag of an intent is part of a world.
func (i Intent) In(w *world.World) bool {
	switch {
	case i.Door != nil:
		return doorIn(w, *i.Door) != nil
	case i.Claim != "":
		return w.Pickup(i.Claim) != nil
	}
	return slices.Contains(w.Flags(), i.Flag)
}

func doorIn(w *world.World, door state.DoorState) *world.Door {
	if place := w.Place(door.Place); place != nil {
		if o := w.Find(place, door.Object); o != nil {
			return o.Door
		}
	}
	return nil
}

// Settle returns the story after a traveler's intent, which changes nothing unless the world's rules grant it.
func (p Progress) Settle(w *world.World, traveler string, intent Intent) Progress {
	switch {
	case !intent.In(w):
		return p
	case intent.Door != nil:
		return p.withDoor(doorIn(w, *intent.Door), traveler, *intent.Door)
	case intent.Claim == "":
		return p.withFlag(intent.Flag)
	case p.Winner(intent.Claim) != "":
		return p
	}
	p.Claims = append(slices.Clip(p.Claims), Claim{Pickup: intent.Claim, Traveler: traveler})
	return p.withFlag(w.Pickup(intent.Claim).Pickup.Sets)
}

func (p Progress) withFlag(flag string) Progress {
	if at, set := slices.BinarySearch(p.Flags, flag); !set && flag != "" {
		p.Flags = slices.Insert(slices.Clip(p.Flags), at, flag)
	}
	return p
}

func (p Progress) withDoor(authored *world.Door, traveler string, door state.DoorState) Progress {
	at := slices.IndexFunc(p.Doors, func(d state.DoorState) bool { return d.Place == door.Place && d.Object == door.Object })
	open := authored.Open
	if at >= 0 {
		open = p.Doors[at].Open
	}
	lacksKey := authored.Key != "" && p.Winner(authored.Key) != traveler
	lacksFlag := authored.Flag != "" && !slices.Contains(p.Flags, authored.Flag)
	if open == door.Open || (door.Open && (lacksKey || lacksFlag)) {
		return p
	}
	if p.Doors = slices.Clone(p.Doors); at >= 0 {
		p.Doors[at] = door
	} else {
		p.Doors = append(p.Doors, door)
	}
	return p
}

// Carry returns what of the story fits a new revision. As in solo play, a door that now starts the other
// way is as authored again.
func (p Progress) Carry(from, to *world.World) Progress {
	p.Claims = slices.DeleteFunc(slices.Clone(p.Claims), func(c Claim) bool { return to.Pickup(c.Pickup) == nil })
	p.Doors = slices.DeleteFunc(slices.Clone(p.Doors), func(d state.DoorState) bool {
		before, after := doorIn(from, d), doorIn(to, d)
		return before == nil || after == nil || before.Open != after.Open
	})
	return p
}

// Authority returns the story as one traveler's simulation takes it.
func (s State) Authority(traveler string) state.Authority {
	authority := state.Authority{Doors: slices.Clip(s.Progress.Doors), Flags: slices.Clip(s.Progress.Flags), Answered: s.Answered}
	for _, claim := range s.Progress.Claims {
		if claim.Traveler == traveler {
			authority.Mine = append(authority.Mine, claim.Pickup)
		} else {
			authority.Taken = append(authority.Taken, claim.Pickup)
		}
	}
	return authority
}
