package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
)

const (
	farthest = 1e12
	fastest  = 1e4
)

// validate checks all that can be checked without the world.
func (c *Checkpoint) validate() error {
	play, session := &c.Play, &c.Session
	switch {
	case session.Completed != nil && *session.Completed != play.Tick:
		return fmt.Errorf("the scheduler is at tick %s and the play at tick %s", session.Completed, play.Tick)
	case session.Completed == nil && len(play.Contacts) > 0:
		return errors.New("the scheduler has not started, yet there are contacts")
	case session.Motor != motor.Standard():
		return errors.New("the traveler's settings are not this profile's")
	case !play.Traveler.Valid():
		return errors.New("the traveler's motion is out of bounds")
	case session.EventCursor > play.LastEvent:
		return errors.New("the event cursor is past the last event")
	}
	return cmp.Or(session.Input.validate(), play.validateStory(), play.validateEvents(), play.validateBodies())
}

func (in *Input) validate() error {
	if held := (state.Input{Move: in.Move}); held.Clean() != held || in.Age < 0 || in.Age > state.InputLifetime {
		return errors.New("the input is out of bounds")
	}
	return nil
}

// rising reports whether a list is sorted, with nothing twice.
func rising[T any](list []T, compare func(a, b T) int) bool {
	for i := 1; i < len(list); i++ {
		if compare(list[i-1], list[i]) >= 0 {
			return false
		}
	}
	return true
}

func (p *Play) validateStory() error {
	held := slices.Concat(p.Inventory, p.Taken)
	slices.Sort(held)
	switch {
	case !rising(held, cmp.Compare) || !rising(p.Taken, cmp.Compare):
		return errors.New("a pickup is held twice, or those taken are out of order")
	case !rising(p.Flags, cmp.Compare):
		return errors.New("the flags are out of order")
	case !rising(p.Doors, CompareDoors):
		return errors.New("the doors are out of order")
	}
	for _, door := range p.Doors {
		if door.Travel < 0 || door.Travel > DoorTicks {
			return fmt.Errorf("door %.48q has travelled out of bounds", door.Object)
		}
	}
	return nil
}

func (p *Play) validateEvents() error {
	if len(p.Events) > MostEvents || uint64(len(p.Events)) > p.LastEvent {
		return errors.New("there are too many events")
	}
	var previous state.Tick
	for i, event := range p.Events {
		switch {
		case event.Sequence != p.LastEvent-uint64(len(p.Events)-1-i):
			return fmt.Errorf("event %d is out of sequence", event.Sequence)
		case event.Tick > p.Tick || event.Tick < previous:
			return fmt.Errorf("event %d has an impossible tick", event.Sequence)
		case p.Tick-event.Tick >= EventLifetime:
			return fmt.Errorf("event %d has expired", event.Sequence)
		case !slices.Contains(event.Kind.Values(), string(event.Kind)):
			return fmt.Errorf("event %d is of the unknown kind %.48q", event.Sequence, event.Kind)
		}
		previous = event.Tick
	}
	return nil
}

func (p *Play) validateBodies() error {
	if !rising(p.Visits, func(a, b Visit) int { return cmp.Compare(a.Place, b.Place) }) {
		return errors.New("the visited places are out of order")
	}
	if !slices.ContainsFunc(p.Visits, func(v Visit) bool { return v.Place == p.Place }) {
		return fmt.Errorf("place %.48q has not been visited", p.Place)
	}
	for _, visit := range p.Visits {
		if !rising(visit.Props, func(a, b Prop) int { return cmp.Compare(a.ID, b.ID) }) {
			return errors.New("the props are out of order")
		}
		for i := range visit.Props {
			if !visit.Props[i].valid() {
				return fmt.Errorf("the motion of prop %.48q is out of bounds", visit.Props[i].ID)
			}
		}
	}
	for _, contact := range p.Contacts {
		if contact.Normal < 0 || contact.Normal+math.Abs(contact.Tangent) > farthest || contact.A == contact.B {
			return fmt.Errorf("the contact between %.48q and %.48q is out of bounds", contact.A, contact.B)
		}
	}
	return nil
}

func (p *Prop) valid() bool {
	speed := p.Velocity.Len() + p.Carry.Len() + math.Abs(p.Spin)
	return p.Position.Len() < farthest && speed < fastest && math.Abs(p.Turn) <= math.Pi &&
		p.Idle >= 0 && p.Idle <= SleepTicks && (!p.Asleep() || speed == 0) && (p.Grounded || p.Support == "") && p.Support != p.ID
}
