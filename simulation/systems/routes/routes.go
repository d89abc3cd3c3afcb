// Package routes moves platforms along their waypoints.
package routes

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

// clockSlack is the most ticks of drift from a room's clock that are made up one at a time.
const clockSlack = 10

// catchUp is how many times its own speed a platform goes at after it has been held up.
const catchUp = 2

// System is each place's clock, from which its platforms' positions follow. A clock stops while the traveler is away.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	clocks map[string]state.Tick
	// late holds the shift of each platform that the traveler has held up. Its clock goes on, so that it is
	// where everyone else in a room has it once it has caught up.
	late      map[state.Ref]mgl64.Vec3
	platforms kernel.Set
}

// New returns the system with every clock at 0.
func New(k *kernel.Kernel) *System {
	return &System{kernel: k, clocks: map[string]state.Tick{}, late: map[state.Ref]mgl64.Vec3{}}
}

// Clock returns the current place's clock.
func (s *System) Clock() state.Tick { return s.clocks[s.kernel.Place().ID] }

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.IsPlatform() {
		s.kernel.Mount(e)
		s.platforms.Add(e)
		s.pose(e)
	}
}

func (s *System) Detach(e *kernel.Entity) {
	if e.Object.IsPlatform() {
		s.platforms.Drop()
	}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Drive {
		return
	}
	before := s.Clock()
	s.clocks[s.kernel.Place().ID]++
	for _, e := range s.platforms.All() {
		due := mgl64.Vec3(e.Object.Route.OffsetAt(s.Clock().Seconds()))
		next := due
		if from, late := s.late[s.ref(e)]; late {
			if way, most := due.Sub(from), catchUp*e.Object.Route.Speed*kernel.Dt; way.Len() > most {
				next = from.Add(way.Mul(most / way.Len()))
			}
		}
		if !s.kernel.TryDrive(e, mgl64.Ident4(), next) {
			next = s.shift(e, before)
		}
		if s.late[s.ref(e)] = next; next == due {
			delete(s.late, s.ref(e))
		}
	}
}

func (s *System) ref(e *kernel.Entity) state.Ref {
	return state.Ref{Place: s.kernel.Place().ID, Object: e.ID}
}

func (s *System) shift(e *kernel.Entity, clock state.Tick) mgl64.Vec3 {
	if shift, late := s.late[s.ref(e)]; late {
		return shift
	}
	return mgl64.Vec3(e.Object.Route.OffsetAt(clock.Seconds()))
}

func (s *System) set(clock state.Tick) {
	s.clocks[s.kernel.Place().ID] = clock
	for _, e := range s.platforms.All() {
		s.pose(e)
	}
}

func (s *System) pose(e *kernel.Entity) { s.kernel.Drive(e, mgl64.Ident4(), s.shift(e, s.Clock())) }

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
	maps.DeleteFunc(s.late, func(ref state.Ref, _ mgl64.Vec3) bool {
		o := s.kernel.Object(ref.Place, ref.Object)
		return o == nil || !o.IsPlatform()
	})
	return nil
}

type saved struct {
	Clocks map[string]state.Tick `json:"clocks"`
	Late   []latePlatform        `json:"late,omitempty"`
}

type latePlatform struct {
	state.Ref
	Shift mgl64.Vec3 `json:"shift"`
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "routes", Version: 2, Durable: true}
}

func (s *System) Save() any {
	if len(s.clocks) == 0 {
		return nil
	}
	copied := saved{Clocks: maps.Clone(s.clocks)}
	for _, ref := range slices.SortedFunc(maps.Keys(s.late), state.CompareRefs) {
		copied.Late = append(copied.Late, latePlatform{ref, s.late[ref]})
	}
	return copied
}

func (s *System) Load(section checkpoint.Section) error {
	var loaded saved
	var into any = &loaded
	if section.Version == 1 {
		into = &loaded.Clocks
	}
	err := section.Decode(into)
	maps.Copy(s.clocks, loaded.Clocks)
	for _, platform := range loaded.Late {
		s.late[platform.Ref] = platform.Shift
	}
	return err
}
