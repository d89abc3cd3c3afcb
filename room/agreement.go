package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Disagreement compares what each member's simulation shows with the room's record, and with where the
// first member's traveler stands. It returns the first difference, or nil.
func Disagreement(members []*Member) error {
	first := members[0]
	room, scripted := first.client.View(), first.engine.State()
	for _, m := range members {
		status, now := m.Status(), m.engine.State()
		var err error
		switch {
		case now.Play.State == nil || now.Play.Err != nil:
			err = errors.Join(errors.New("is not playing"), now.Play.Err)
		case status.Unanswered > 0 || status.Disconnected != nil:
			err = errors.New("has interactions that the room has not answered, or is not connected")
		case len(status.Roster) != len(members):
			err = fmt.Errorf("counts %d travelers of %d", len(status.Roster), len(members))
		case status.Revision != room.State.Revision.Number || !edit.Equal(now.Document.World, scripted.Document.World):
			err = errors.Join(fmt.Errorf("is at revision %d of %d", status.Revision, room.State.Revision.Number), status.SyncErr)
		case m != first && !sees(now, room.Self, scripted):
			err = fmt.Errorf("does not see %s where that traveler stands", room.Self.Name)
		default:
			err = compareStory(now.Play.State.Story, room.State.Authority(status.Self.ID), now.EffectiveWorld())
		}
		if err != nil {
			return fmt.Errorf("%s %w", m.options.Name, err)
		}
	}
	return nil
}

func sees(viewer *engine.State, peer protocol.Peer, seen *engine.State) bool {
	at := slices.IndexFunc(viewer.Scene.Actors(), func(a presentation.Actor) bool { return a.Stamp != nil && a.Name == peer.Name })
	if viewer.Play.State.Place != seen.Play.State.Place {
		return at < 0
	}
	return at >= 0 && viewer.Scene.Actors()[at].Position == seen.Play.State.Traveler.Position
}

func compareStory(story state.Story, room state.Authority, effective *world.World) error {
	var held []string
	for _, item := range story.Inventory {
		held = append(held, item.ID)
	}
	if !slices.Equal(held, room.Mine) {
		return fmt.Errorf("holds %q, but the room gave it %q", held, room.Mine)
	}
	if !slices.Equal(story.Flags, room.Flags) {
		return fmt.Errorf("has the flags %q, but the room has %q", story.Flags, room.Flags)
	}
	for _, place := range effective.Places {
		for o := range place.Objects.All() {
			if o.Door == nil {
				continue
			}
			open := o.Door.Open
			if i := slices.IndexFunc(room.Doors, func(d state.DoorState) bool { return d.Place == place.ID && d.Object == o.ID }); i >= 0 {
				open = room.Doors[i].Open
			}
			if open != slices.Contains(story.OpenDoors, state.Ref{Place: place.ID, Object: o.ID}) {
				return fmt.Errorf("differs from the room on whether the door %q is open", o.ID)
			}
		}
	}
	return nil
}
