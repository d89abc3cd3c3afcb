package simulation

import (
	"errors"
	"fmt"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// Capture is the state of one tick. It can be sealed on another goroutine while play goes on.
type Capture struct {
	content  *kernel.Content
	snapshot *kernel.Snapshot
	session  checkpoint.Session
}

// Capture copies the state of the last completed tick.
func (s *Simulation) Capture() (*Capture, error) {
	if err := s.kernel.Err(); err != nil {
		return nil, err
	}
	return &Capture{s.Content(), s.kernel.Save(false), s.session}, nil
}

// Checkpoint writes the capture as sections.
func (c *Capture) Checkpoint() (*checkpoint.Checkpoint, error) {
	content, err := c.content.Identity()
	if err != nil {
		return nil, err
	}
	play, err := c.snapshot.Play()
	return &checkpoint.Checkpoint{Content: content, Play: play, Session: c.session}, err
}

// Verify reads a sealed capture back, and reports what a restore would refuse before it looked at the world.
func (c *Capture) Verify(sealed []byte) error {
	s := assemble(c.content)
	defer s.Close()
	_, _, err := s.load(sealed)
	return err
}

// Digest returns the SHA-256 of all that has been played. It leaves out how the input was delivered.
func (s *Simulation) Digest() (string, error) {
	play, err := s.kernel.Save(false).Play()
	return play.Digest(), err
}

// Restore returns a new simulation that continues exactly from a sealed checkpoint, or says why the
// checkpoint does not fit. The warning is set when it came from another build.
func Restore(content *kernel.Content, sealed []byte) (s *Simulation, warning string, err error) {
	return assemble(content).restore(sealed)
}

func (s *Simulation) restore(sealed []byte) (*Simulation, string, error) {
	saved, warning, err := s.load(sealed)
	if err == nil {
		if err = s.resume(saved); err != nil {
			err = fmt.Errorf("the checkpoint does not fit: %w", err)
		}
	}
	s, err = s.unless(err)
	return s, warning, err
}

func (s *Simulation) load(sealed []byte) (*checkpoint.Checkpoint, string, error) {
	saved, warning, err := checkpoint.Open(sealed)
	if err != nil {
		return nil, "", err
	}
	s.session = saved.Session
	if err = s.kernel.Load(saved.Play); err == nil && s.session.EventCursor > s.kernel.Events.Last() {
		err = errors.New("the event cursor is past the last event")
	}
	if err != nil {
		return nil, "", fmt.Errorf("the checkpoint is inconsistent: %w", err)
	}
	return saved, warning, nil
}

func (s *Simulation) resume(saved *checkpoint.Checkpoint) error {
	if err := s.Content().Check(saved.Content); err != nil {
		return err
	}
	if err := s.kernel.Fit(); err != nil {
		return err
	}
	if err := s.kernel.Resume(); err != nil || !saved.Exact {
		return err
	}
	// Had any system needed to correct its state on meeting the place, it would now save something else.
	play, err := s.kernel.Save(false).Play()
	if difference := saved.Play.Compare(&play); err == nil && difference != nil {
		return fmt.Errorf("it and the world disagree: %s", difference)
	}
	return err
}

// Journey returns the light save of the last completed tick.
func (s *Simulation) Journey() ([]byte, error) {
	if err := s.kernel.Err(); err != nil {
		return nil, err
	}
	if s.Story().Ending != nil {
		// The next play of a game that has ended begins it again.
		start := s.World().StartPlace()
		return (&checkpoint.Journey{Format: checkpoint.JourneyFormat, Place: start.ID, Position: start.Spawn.Position, Yaw: start.Spawn.Yaw}).Marshal()
	}
	durable, err := s.kernel.Save(true).Play()
	if err != nil {
		return nil, err
	}
	traveler := s.Traveler()
	journey := checkpoint.Journey{Format: checkpoint.JourneyFormat, Place: s.Place(), Position: traveler.Position, Yaw: traveler.Yaw, Sections: durable.Sections}
	return journey.Marshal()
}

// Resume begins a play from a light save. The warning says what the world no longer has.
func Resume(content *kernel.Content, save []byte) (s *Simulation, warning string, err error) {
	return assemble(content).resumeJourney(save)
}

func (s *Simulation) resumeJourney(save []byte) (_ *Simulation, warning string, err error) {
	journey, err := checkpoint.ReadJourney(save)
	if err == nil {
		err = s.kernel.Load(checkpoint.Play{Sections: journey.Sections})
	}
	if err != nil {
		s.Close()
		return nil, "", err
	}
	if lost := s.kernel.Fit(); lost != nil {
		warning = "some of what was saved is no longer in the world: " + lost.Error()
	}
	place, spawn := s.World().Place(journey.Place), world.Spawn{Position: journey.Position, Yaw: journey.Yaw}
	if place == nil {
		place = s.World().StartPlace()
		spawn, warning = place.Spawn, fmt.Sprintf("the saved place %.48q is no longer in the world", journey.Place)
	}
	s.kernel.Travel(place, spawn)
	s, err = s.unless(s.kernel.Err())
	return s, warning, err
}
