// Package simulation plays a world in fixed ticks. The same content and inputs give the same bits, however
// often the play is checkpointed and restored on the way.
//
// The rules are the systems listed in systems.go, run by package kernel. This package adds what drives them:
// the player's input, pausing, a room, and restoring.
package simulation

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/navigation/recast"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/animation"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/simulation/systems/dialogue"
	"github.com/atelier/atelier/simulation/systems/npcs"
	"github.com/atelier/atelier/simulation/systems/routes"
	"github.com/atelier/atelier/simulation/systems/scripts"
	"github.com/atelier/atelier/simulation/systems/sounds"
	"github.com/atelier/atelier/world"
)

// Simulation is one play of a world. It is not safe for goroutines, and must be closed.
type Simulation struct {
	kernel    *kernel.Kernel
	bodies    *bodies.System
	routes    *routes.System
	dialogue  *dialogue.System
	npcs      *npcs.System
	animation *animation.System
	sounds    *sounds.System
	scripts   *scripts.System
	session   checkpoint.Session
	room      room
}

// Start says where a play begins. The zero value is the world's own start, at tick 0.
type Start struct {
	Place string
	Spawn *world.Spawn
	Tick  state.Tick
}

// LoadLibraries opens the native libraries, for a process that is about to be confined. A world needs only those
// that it uses, so the error is for when one has been refused.
func LoadLibraries() error { return cmp.Or(physics.Load(), recast.Load()) }

// New begins a play.
func New(content *kernel.Content, start Start) (*Simulation, error) {
	return assemble(content).begin(start)
}

func (s *Simulation) begin(start Start) (*Simulation, error) {
	s.kernel.Tick = start.Tick
	s.kernel.Fail(s.kernel.Fit())
	place := s.kernel.World().Place(cmp.Or(start.Place, s.World().StartPlace().ID))
	if place == nil {
		return s.unless(fmt.Errorf("the world has no place %q", start.Place))
	}
	s.kernel.Travel(place, *cmp.Or(start.Spawn, &place.Spawn))
	return s.unless(s.kernel.Err())
}

// unless returns a simulation that has just been made, or closes it if that failed.
func (s *Simulation) unless(failure error) (*Simulation, error) {
	if failure != nil {
		s.Close()
		return nil, failure
	}
	return s, nil
}

// Close frees the simulation's native memory.
func (s *Simulation) Close() { s.kernel.Close() }

// Step advances one tick with the given input. It does nothing while the play is paused.
func (s *Simulation) Step(in state.Input) error {
	if s.session.Paused {
		return s.kernel.Err()
	}
	if err := s.kernel.Step(in); err != nil {
		return err
	}
	s.session.Completed = new(s.kernel.Tick)
	return nil
}

// Adopt switches to an edited world between two ticks, and keeps all of the play that still fits. A prop
// that the edit moved or reshaped starts again as authored; an edit of looks alone changes no state.
func (s *Simulation) Adopt(next *kernel.Content) error { return s.kernel.Adopt(next) }

// Tick returns the last completed tick.
func (s *Simulation) Tick() state.Tick { return s.kernel.Tick }

// Content returns what is being played.
func (s *Simulation) Content() *kernel.Content { return s.kernel.Content() }

// World returns the world as it stands in play: expanded, with what has been spawned and despawned.
func (s *Simulation) World() *world.World { return s.kernel.World() }

// Place returns the ID of the place that the traveler is in.
func (s *Simulation) Place() string { return s.kernel.Place().ID }

// Traveler returns the player's figure.
func (s *Simulation) Traveler() state.Traveler { return s.kernel.Traveler }

// TravelerLayers returns what scripts are playing over the traveler's gait.
func (s *Simulation) TravelerLayers() []mesh.ClipLayer {
	a := s.animation.Animator(state.TravelerID)
	return s.animation.Mixer(state.TravelerID).Layers(a.Rig, a.Root())
}

// Pose returns the live world matrix of an object of the current place, unless it is gone or absent.
func (s *Simulation) Pose(id string) (matrix mgl64.Mat4, present bool) {
	e := s.kernel.Entity(id)
	if e == nil || e.Absent() {
		return matrix, false
	}
	return e.Offset().Mul4(e.Matrix), true
}

// AtRest reports whether every prop of the current place is asleep.
func (s *Simulation) AtRest() bool { return len(s.bodies.AwakeProps()) == 0 }

// Soundscape returns what the traveler hears in the tick that Step has just made.
func (s *Simulation) Soundscape() *state.Soundscape { return s.sounds.Soundscape() }

// NPCs describes the characters that are nearest to the traveler.
func (s *Simulation) NPCs(most int) []state.NPC { return s.npcs.Nearest(most) }

// Survey returns the navigation mesh within some metres of a point, and the paths of the patrols there.
func (s *Simulation) Survey(around mgl64.Vec3, radius float64) (state.Survey, error) {
	return s.npcs.Survey(around, radius)
}

// Story returns the traveler's progress.
func (s *Simulation) Story() state.Story { return s.kernel.Story() }

// Holds reports whether a condition is true of the last completed tick.
func (s *Simulation) Holds(condition state.Condition) bool { return s.kernel.Holds(condition) }

// Paused reports whether Step is holding still.
func (s *Simulation) Paused() bool { return s.session.Paused }

// SetPaused holds or releases the play.
func (s *Simulation) SetPaused(paused bool) { s.session.Paused = paused }

// Events returns the retained events that have not been acknowledged, oldest first.
func (s *Simulation) Events() []state.Event { return s.kernel.Events.After(s.session.EventCursor) }

// TakeLoggedEvents returns the events that a run's log keeps, since it was last called.
func (s *Simulation) TakeLoggedEvents() []state.Event { return s.kernel.Events.TakeLogged() }

// AcknowledgeEvents moves the cursor forward to an event's sequence.
func (s *Simulation) AcknowledgeEvents(sequence uint64) {
	s.session.EventCursor = max(s.session.EventCursor, min(sequence, s.kernel.Events.Last()))
}

// View reads a simulation's state, and redoes only what has changed since its last read.
type View struct {
	of      *Simulation
	objects *kernel.View
}

// View returns a new reader.
func (s *Simulation) View() *View { return &View{s, s.kernel.View()} }

// State returns the simulation as it is now.
func (v *View) State() *state.State {
	s := v.of
	return &state.State{
		Tick: s.Tick(), Clock: s.routes.Clock(), Poses: s.animation.Poses(), Place: s.Place(), Traveler: s.Traveler(), Objects: v.objects.Objects(),
		Remotes: s.room.remotesIn(s.Place()), Story: s.Story(),
	}
}
