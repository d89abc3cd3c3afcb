// Package simulation plays a world: one traveler, props, doors, platforms and a story, in fixed ticks. The same
// content and inputs give the same bits, however often the play is checkpointed and restored on the way.
//
// All that changes lives in one checkpoint.Play. Everything else is compiled from the world or derived
// from that state. A Simulation is not safe for goroutines.
package simulation

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/world"
)

const dt = 1.0 / state.TicksPerSecond

// Simulation is one play of a world.
type Simulation struct {
	content *Content
	play    checkpoint.Play
	session checkpoint.Session

	stage *stage
	// visit is the current place's entry in play.Visits.
	visit *checkpoint.Visit
	// input is that of the tick under way, and posed lists the carriers that have moved in it.
	input state.Input
	posed []*entity
	// unfinished names the system that is running, or that failed and left the tick half done.
	unfinished string
	// interrupted hides the conversation, which the next tick is to leave.
	interrupted bool
	changes     journal
	room        room
}

// Start says where a play begins. The zero value is the world's own start, at tick 0.
type Start struct {
	Place string
	Spawn *world.Spawn
	Tick  state.Tick
}

// New begins a play.
func New(content *Content, start Start) (*Simulation, error) {
	place := content.World.StartPlace()
	if start.Place != "" {
		place = content.World.Place(start.Place)
	}
	if place == nil {
		return nil, fmt.Errorf("the world has no place %q", start.Place)
	}
	s := blank(content)
	s.play.Tick = start.Tick
	s.enter(place)
	if start.Spawn == nil {
		start.Spawn = &place.Spawn
	}
	s.appear(*start.Spawn)
	if !s.play.Traveler.Valid() {
		return nil, fmt.Errorf("play cannot start at %v", start.Spawn.Position)
	}
	return s, nil
}

func blank(content *Content) *Simulation {
	return &Simulation{content: content, session: checkpoint.Session{Motor: motor.Standard()}}
}

// schedule is the systems of one tick, in order.
var schedule = []struct {
	name string
	run  func(*Simulation) error
}{
	{"events", infallible((*Simulation).expireEvents)},
	{"interaction", infallible((*Simulation).interact)},
	{"machines", infallible((*Simulation).runMachines)},
	{"props", (*Simulation).moveProps},
	{"traveler", infallible((*Simulation).moveTraveler)},
	{"touch", infallible((*Simulation).touch)},
}

func infallible(system func(*Simulation)) func(*Simulation) error {
	return func(s *Simulation) error {
		system(s)
		return nil
	}
}

// Step advances one tick with the given input. It does nothing while the play is paused.
func (s *Simulation) Step(in state.Input) error {
	if err := s.whole(); err != nil || s.session.Paused {
		return err
	}
	if s.play.Tick == math.MaxUint64 {
		return errors.New("the simulation has run out of ticks")
	}
	s.play.Tick++
	s.input = in.Clean()
	for _, system := range schedule {
		s.unfinished = system.name
		if err := system.run(s); err != nil {
			return fmt.Errorf("tick %s, %s: %w", s.play.Tick, system.name, err)
		}
	}
	s.forgetMotion()
	s.unfinished, s.session.Completed = "", new(s.play.Tick)
	return nil
}

func (s *Simulation) whole() error {
	if s.unfinished != "" {
		return fmt.Errorf("tick %s was left unfinished in its %s system", s.play.Tick, s.unfinished)
	}
	return nil
}

// Tick returns the last completed tick.
func (s *Simulation) Tick() state.Tick { return s.play.Tick }

// Content returns what is being played.
func (s *Simulation) Content() *Content { return s.content }

// Paused reports whether Step is holding still.
func (s *Simulation) Paused() bool { return s.session.Paused }

// SetPaused holds or releases the play.
func (s *Simulation) SetPaused(paused bool) { s.session.Paused = paused }

// Digest returns the SHA-256 of all that has been played. It leaves out how the input was delivered.
func (s *Simulation) Digest() (string, error) { return s.play.Digest() }

// enter makes a place the current one, as it was left or else as it was authored.
func (s *Simulation) enter(place *world.Place) {
	s.play.Place, s.play.Contacts = place.ID, nil
	at, visited := slices.BinarySearchFunc(s.play.Visits, place.ID, func(v checkpoint.Visit, id string) int { return strings.Compare(v.Place, id) })
	if !visited {
		s.play.Visits = slices.Insert(s.play.Visits, at, checkpoint.Visit{Place: place.ID})
	}
	s.mount(compile(s.content, place))
	s.wakeAll()
}

// mount derives a freshly compiled stage's live state from the play, whose props it brings into line.
func (s *Simulation) mount(st *stage) {
	s.stage, s.posed = st, nil
	s.visit = &s.play.Visits[slices.IndexFunc(s.play.Visits, func(v checkpoint.Visit) bool { return v.Place == st.place.ID })]
	s.changes.restart()
	added := s.bindProps()
	s.showVariants()
	for _, e := range st.props {
		s.poseProp(e)
	}
	s.poseMachines()
	for _, e := range added {
		s.findSupport(e)
	}
	s.forgetMotion()
}
