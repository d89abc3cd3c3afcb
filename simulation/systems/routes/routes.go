// Package routes moves platforms along their waypoints.
package routes

import (
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

// clockSlack is the most ticks of drift from a room's clock that are made up one at a time.
const clockSlack = 10

// System is each place's clock, from which its platforms' positions follow. A clock stops while the traveler is away.
type System struct {
	kernel.Base
	kernel    *kernel.Kernel
	clocks    map[string]state.Tick
	platforms kernel.Set
}

// New returns the system with every clock at 0.
func New(k *kernel.Kernel) *System { return &System{kernel: k, clocks: map[string]state.Tick{}} }

// Clock returns the current place's clock.
func (s *System) Clock() state.Tick { return s.clocks[s.kernel.Place().ID] }

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Route != nil {
		s.kernel.Mount(e)
		s.platforms.Add(e)
		s.pose(e)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if e.Object.Route != nil {
		s.platforms.Drop()
	}
}

func (s *System) Step(phase kernel.Phase) {
	if phase == kernel.Drive {
		s.set(s.Clock() + 1)
	}
}

func (s *System) set(clock state.Tick) {
	s.clocks[s.kernel.Place().ID] = clock
	for _, e := range s.platforms.All() {
		s.pose(e)
	}
}

func (s *System) pose(e *kernel.Entity) {
	s.kernel.Drive(e, mgl64.Ident4(), mgl64.Vec3(e.Object.Route.OffsetAt(s.Clock().Seconds())))
}

// Follow brings the routes towards a room's clock. Riders go with their platforms and keep their motion.
func (s *System) Follow(clock state.Tick) {
	own := s.Clock()
	switch drift := max(own, clock) - min(own, clock); {
	case drift <= 1:
		return
	case drift > clockSlack:
		s.set(clock)
	case own < clock:
		s.set(own + 1)
	default:
		s.set(own - 1)
	}
	s.kernel.Sync()
}

func (s *System) Revise(r *kernel.Revision) error {
	maps.DeleteFunc(s.clocks, func(place string, _ state.Tick) bool { return r.After.Place(place) == nil })
	return nil
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "routes", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if len(s.clocks) == 0 {
		return nil
	}
	return maps.Clone(s.clocks)
}

func (s *System) Load(saved checkpoint.Section) error {
	var clocks map[string]state.Tick
	err := saved.Decode(&clocks)
	maps.Copy(s.clocks, clocks)
	return err
}
