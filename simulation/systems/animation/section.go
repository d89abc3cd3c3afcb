package animation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

type saved struct {
	Traveler *motion       `json:"traveler,omitzero"`
	Objects  []savedMotion `json:"objects,omitempty"`
}

type savedMotion struct {
	state.Ref
	motion
}

func (m *motion) clone() motion { return motion{m.Gait, slices.Clone(m.Mixer)} }

// Section is durable, so that a chest that a script has opened is still open in a saved game.
func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "animation", Version: 1, Durable: true}
}

func (s *System) Save() any {
	var copied saved
	if !s.traveler.still() {
		copied.Traveler = new(s.traveler.clone())
	}
	for place, motions := range s.objects {
		for id, m := range motions {
			copied.Objects = append(copied.Objects, savedMotion{state.Ref{Place: place, Object: id}, m.clone()})
		}
	}
	if copied.Traveler == nil && copied.Objects == nil {
		return nil
	}
	slices.SortFunc(copied.Objects, func(a, b savedMotion) int { return state.CompareRefs(a.Ref, b.Ref) })
	return copied
}

func (s *System) Load(section checkpoint.Section) error {
	loaded := saved{Traveler: &s.traveler}
	if err := section.Decode(&loaded); err != nil {
		return err
	}
	if !s.traveler.possible() {
		return errors.New("the traveler's animation is out of bounds")
	}
	for _, it := range loaded.Objects {
		if !it.possible() {
			return fmt.Errorf("the animation of %.48q is out of bounds", it.Object)
		}
		if s.objects[it.Place] == nil {
			s.objects[it.Place] = map[string]*motion{}
		}
		s.objects[it.Place][it.Object] = &it.motion
	}
	return nil
}

func (m *motion) possible() bool {
	g := m.Gait
	return min(g.Cycles, g.Speed, g.Air, g.Fall, g.Seat, g.AirTime) >= 0 && max(g.Air, g.Fall, g.Seat) <= 1 && max(g.Cycles, g.Speed, g.AirTime) < 1e18 && m.Mixer.Valid()
}

// Revise forgets the animation of what has gone, or has lost its model.
func (s *System) Revise(*kernel.Revision) (lost error) {
	for place, motions := range s.objects {
		for id := range motions {
			if o := s.kernel.Object(place, id); o == nil || o.Model == "" {
				delete(motions, id)
				lost = fmt.Errorf("the place %q has no model %q to animate", place, id)
			}
		}
	}
	return lost
}
