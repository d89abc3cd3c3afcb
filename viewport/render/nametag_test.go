package render

import (
	"testing"

	"github.com/atelier/atelier/presentation"
)

func TestANamedTravelerHasATagFromEverySide(t *testing.T) {
	for _, eye := range []vec{{0, 2, 2}, {2, 2, 0}} {
		s := newSet(t)
		s.Camera = presentation.Camera{Eye: eye, Target: vec{0, 2, 0}, FOV: 50}
		s.actors = []presentation.Actor{{ID: "guest", Color: red, Grounded: true}}
		nameless := s.shoot()
		s.actors[0].Name = "Traveler 2"
		named := s.shoot()
		s.actors[0].Name = "2 Traveler"
		tag, letters := named.differing(nameless), s.shoot().differing(named)
		expect(t, tag > 100 && letters > 40, "from %v a name changes %d pixels, and another name %d", eye, tag, letters)
	}
}
