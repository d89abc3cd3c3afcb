package simulation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Capture copies the state of the last completed tick. The copy can be sealed on another goroutine
// while play goes on.
func (s *Simulation) Capture() (*checkpoint.Checkpoint, error) {
	if err := s.whole(); err != nil {
		return nil, err
	}
	return &checkpoint.Checkpoint{Content: s.content.identify(s.stage), Play: s.play.Clone(), Session: s.session}, nil
}

func (c *Content) identify(st *stage) checkpoint.Content {
	return checkpoint.Content{World: c.hash, Compiler: compilerVersion, Entities: st.entitiesHash, Assets: st.assetsHash}
}

// Restore returns a new simulation that continues exactly from a sealed checkpoint, or says why the
// checkpoint does not fit. The warning is set when it came from another build.
func Restore(content *Content, sealed []byte) (s *Simulation, warning string, err error) {
	saved, warning, err := checkpoint.Open(sealed)
	if err != nil {
		return nil, "", err
	}
	s = blank(content)
	s.play, s.session = saved.Play, saved.Session
	if err := s.remount(saved.Content); err != nil {
		return nil, "", fmt.Errorf("the checkpoint does not fit: %w", err)
	}
	return s, warning, nil
}

func (s *Simulation) remount(saved checkpoint.Content) error {
	if saved.World != s.content.hash {
		return errors.New("it was taken in another revision of the world")
	}
	if err := s.checkReferences(); err != nil {
		return err
	}
	st := compile(s.content, s.content.World.Place(s.play.Place))
	switch compiled := s.content.identify(st); {
	case saved.Compiler != compiled.Compiler:
		return fmt.Errorf("it was compiled by %.64q, and this build has %q", saved.Compiler, compiled.Compiler)
	case saved.Assets != compiled.Assets:
		return errors.New("a model has changed since it was taken")
	case saved.Entities != compiled.Entities:
		return errors.New("the place compiles to other entities")
	}
	visit := s.play.Visits[slices.IndexFunc(s.play.Visits, func(v checkpoint.Visit) bool { return v.Place == s.play.Place })]
	if !slices.EqualFunc(visit.Props, st.props, func(p checkpoint.Prop, e *entity) bool { return p.ID == e.id }) {
		return errors.New("its props are not the place's")
	}
	s.mount(st)
	return s.checkBindings()
}

// checkReferences makes sure that everything the play names is in the world.
func (s *Simulation) checkReferences() error {
	for _, visit := range s.play.Visits {
		place := s.content.World.Place(visit.Place)
		if place == nil {
			return fmt.Errorf("the world has no place %.48q", visit.Place)
		}
		for _, prop := range visit.Props {
			if o := place.Objects.Get(prop.ID); o == nil || !isProp(o) {
				return fmt.Errorf("%.48q is not a dynamic body", prop.ID)
			}
		}
	}
	for _, door := range s.play.Doors {
		if !s.content.hasDoor(door.DoorState) {
			return fmt.Errorf("%.48q is not a door", door.Object)
		}
	}
	for _, id := range slices.Concat(s.play.Inventory, s.play.Taken) {
		if s.content.pickups[id] == nil {
			return fmt.Errorf("%.48q is not a pickup", id)
		}
	}
	return nil
}

// checkBindings makes sure that the state agrees with the mounted place.
func (s *Simulation) checkBindings() error {
	if !s.canSupport(s.play.Traveler.Support) {
		return fmt.Errorf("the traveler stands on %.48q, which does not move", s.play.Traveler.Support)
	}
	for _, prop := range s.visit.Props {
		if !s.canSupport(prop.Support) {
			return fmt.Errorf("%q rests on %.48q, which does not move", prop.ID, prop.Support)
		}
	}
	for _, contact := range s.play.Contacts {
		if !s.contactFits(contact) {
			return fmt.Errorf("%.48q and %.48q cannot be in contact", contact.A, contact.B)
		}
	}
	if !s.talkFits() {
		return fmt.Errorf("%.48q has no such line of dialogue", s.play.Talk.Object)
	}
	return nil
}

func (s *Simulation) canSupport(id string) bool {
	e := s.stage.byID[id]
	return id == "" || (e != nil && e.carrier == e)
}

func (s *Simulation) contactFits(contact checkpoint.Contact) bool {
	a := s.stage.byID[contact.A]
	return (contact.A == "" || (a != nil && a.body != nil)) && s.stage.place.Objects.Get(contact.B) != nil && contact.Piece >= 0
}

// Resume begins a play from a light save. The warning says what the world no longer has.
func Resume(content *Content, save []byte) (s *Simulation, warning string, err error) {
	journey, err := checkpoint.ReadJourney(save)
	if err != nil {
		return nil, "", err
	}
	s = blank(content)
	s.setStory(state.Authority{Doors: journey.Doors, Flags: journey.Flags, Mine: journey.Inventory})
	for i := range s.play.Doors {
		s.play.Doors[i].Travel = restingTravel(s.play.Doors[i].Open)
	}
	if len(s.play.Inventory) < len(journey.Inventory) || len(s.play.Doors) < len(journey.Doors) {
		warning = "some of the saved pickups or doors are no longer in the world"
	}
	place, spawn := content.World.Place(journey.Place), world.Spawn{Position: journey.Position, Yaw: journey.Yaw}
	if place == nil {
		place = content.World.StartPlace()
		spawn, warning = place.Spawn, fmt.Sprintf("the saved place %.48q is no longer in the world", journey.Place)
	}
	s.enter(place)
	s.jumpClock(journey.Clock)
	s.appear(spawn)
	return s, warning, nil
}
