// Package water floats the props that are in it.
package water

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
)

// System has no state of its own.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	bodies *bodies.System
}

// New returns the system.
func New(k *kernel.Kernel, solids *bodies.System) *System { return &System{kernel: k, bodies: solids} }

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Drive || !s.bodies.Any(bodies.Water) {
		return
	}
	w := s.bodies.World()
	for _, prop := range s.bodies.AwakeProps() {
		hits := w.Touching(prop.ID, 0, prop.Tags(bodies.Water))
		if len(hits) == 0 {
			continue
		}
		if surface := s.surface(s.bodies.Body(hits[0].Body).Entity); !s.roofed(prop, surface) {
			w.Buoy(prop.ID, surface, prop.Entity.Object.Buoyancy, s.kernel.World().Measures().Gravity, kernel.Dt)
		}
	}
}

func (s *System) surface(water *kernel.Entity) float64 {
	return collider.Extent(water.Object, s.kernel.Model(water.Object)).Under(water.Offset().Mul4(water.Matrix)).Max[1]
}

// roofed reports whether the ground lies between a prop and the surface, as it does in a cellar under a pond.
func (s *System) roofed(prop *bodies.Body, surface float64) bool {
	center := s.bodies.World().Read(prop.ID)[0].Center
	if center[1] >= surface {
		return false
	}
	hits := s.bodies.World().Ray(center, mgl64.Vec3{0, surface - center[1], 0}, prop.Tags(bodies.Solid))
	return slices.ContainsFunc(hits, func(hit physics.Hit) bool { return s.bodies.Body(hit.Body).Carrier() == nil })
}
