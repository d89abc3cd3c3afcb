// Package interaction gives a press of interact to the nearest entity that some system has a use for.
package interaction

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/zones"
)

// System has no state of its own.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	zones  *zones.System
}

// New returns the system.
func New(k *kernel.Kernel, reach *zones.System) *System { return &System{kernel: k, zones: reach} }

// offers returns those of the nearest entity that has any, favouring what is ahead.
func (s *System) offers() (best []*kernel.Offer) {
	sin, cos := math.Sincos(mgl64.DegToRad(s.kernel.Traveler.Yaw))
	behind, bestScore := mgl64.Vec2{sin, cos}, math.Inf(1)
	for _, hit := range s.zones.Within(s.kernel.World().Measures().Reach) {
		if score := max(hit.Gap, 0) - hit.Outward.Dot(behind)/2; score < bestScore {
			if offers := s.kernel.Offers(hit.Entity); len(offers) > 0 {
				best, bestScore = offers, score
			}
		}
	}
	return best
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Interact || !s.kernel.Pressed.Interact {
		return
	}
	offers := s.offers()
	chosen := max(slices.IndexFunc(offers, func(offer *kernel.Offer) bool { return !offer.Fallback && !offer.Always }), 0)
	for i, offer := range offers {
		if i == chosen || offer.Always {
			offer.Use()
		}
	}
}

func (s *System) Publish(story *state.Story) {
	if story.Speech != nil || story.Prompt != "" {
		return
	}
	if offers := s.offers(); len(offers) > 0 {
		story.Prompt = offers[0].Prompt
	}
}
