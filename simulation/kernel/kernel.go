// Package kernel is what the simulation's systems share: the entities of the current place, the tick and its
// phases, events, spawning, and checkpoints as sections. It knows no component.
//
// All that lasts is in the systems' sections. Everything else is derived from those and the world.
package kernel

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Dt is the length of a tick in seconds.
const Dt = 1.0 / state.TicksPerSecond

// Kernel runs a list of systems over a world. It is not safe for goroutines.
type Kernel struct {
	Tick state.Tick
	// Input is that of the tick under way, and Pressed the buttons that went down in it.
	// A system that acts on a press clears it.
	Input, Pressed state.Input
	// Traveler is the player's figure, which one system moves and the others read.
	Traveler state.Traveler
	Events   Events
	// OnIntent, if set, is told of each change to state that a room shares.
	OnIntent func(state.Intent)
	// MayMove, if set, is asked before TryDrive takes a carrier to a new offset.
	MayMove func(e *Entity, offset mgl64.Mat4) bool
	// SpawnPoint says where a traveler respawns in the current place.
	SpawnPoint func() world.Spawn

	systems []System
	content *Content
	// world is the content's, with what play has spawned, despawned and changed.
	world   *world.World
	place   *world.Place
	located location
	spawns  spawns

	entities          map[string]*Entity
	moved             []*Entity
	onMove, onPresent []func(*Entity)
	journal           journal
	listeners         int

	stepping, entering bool
	failure            error
}

// New returns a kernel with no systems and no current place.
func New(content *Content) *Kernel {
	k := &Kernel{content: content, world: content.Expanded.World, entities: map[string]*Entity{}}
	k.Events.kernel = k
	k.SpawnPoint = func() world.Spawn { return k.place.Spawn }
	k.spawns = spawns{
		kernel: k, added: map[state.Ref]*world.Object{}, removed: map[state.Ref]bool{},
		patches: map[state.Ref]patch{}, scalings: map[state.Ref]scaling{}, copies: map[string]string{}, recipes: map[state.Ref]*surface.Recipe{},
	}
	Add(k, &k.located)
	Add(k, &k.spawns)
	return k
}

// Add appends a system to the kernel's list, and returns it for the later systems that need it.
func Add[S System](k *Kernel, system S) S {
	k.systems = append(k.systems, system)
	return system
}

// Close frees the systems. The kernel cannot be used afterwards.
func (k *Kernel) Close() {
	for _, system := range slices.Backward(k.systems) {
		system.Close()
	}
	k.Fail(errors.New("the simulation is closed"))
}

// Content returns what is being played.
func (k *Kernel) Content() *Content { return k.content }

// World returns the world as it stands in play: expanded, with what has been spawned and despawned.
func (k *Kernel) World() *world.World { return k.world }

// Place returns the current place.
func (k *Kernel) Place() *world.Place { return k.place }

// Object returns an object of any place, or nil.
func (k *Kernel) Object(place, id string) *world.Object {
	if p := k.world.Place(place); p != nil {
		return p.Objects.Get(id)
	}
	return nil
}

// Model returns an object's model, or nil when it has none or the file failed to load.
func (k *Kernel) Model(o *world.Object) *mesh.Model { return k.content.Model(o) }

// Fail stops the simulation for good, unless err is nil. Half a tick can be neither continued nor captured.
func (k *Kernel) Fail(err error) {
	if k.failure == nil && err != nil {
		k.failure = fmt.Errorf("tick %s: %w", k.Tick, err)
	}
}

// Err returns why the simulation has stopped, if it has.
func (k *Kernel) Err() error { return k.failure }

// Stepping reports whether a tick is under way. What moves between two ticks jumps, and has no velocity.
func (k *Kernel) Stepping() bool { return k.stepping }

// Held returns the buttons that were down in the last tick.
func (k *Kernel) Held() state.Input { return k.located.Held }

// Step advances one tick.
func (k *Kernel) Step(in state.Input) error {
	if k.failure != nil {
		return k.failure
	}
	if k.Tick == math.MaxUint64 {
		return errors.New("the simulation has run out of ticks")
	}
	k.Tick++
	k.Input, k.Pressed, k.located.Held = in.Clean(), in.Since(k.located.Held), in.Since(state.Input{})
	k.Events.expire()
	k.stepping = true
	for phase := range phases {
		for _, system := range k.systems {
			if system.Step(phase); k.failure != nil {
				return k.failure
			}
		}
	}
	k.stepping = false
	k.forgetMotion()
	k.spawns.apply()
	k.spawns.settleScales()
	return k.failure
}

// Sync lets every system catch up with a change that one of them has made.
func (k *Kernel) Sync() {
	for _, system := range k.systems {
		if k.failure == nil {
			system.Sync()
		}
	}
	if !k.stepping {
		k.forgetMotion()
	}
}

// Travel puts the traveler somewhere in a place, which is as it was left or else as it was authored.
func (k *Kernel) Travel(place *world.Place, at world.Spawn) {
	defer func() { k.entering = false }()
	if k.entering = k.place == nil || place.ID != k.place.ID; k.entering {
		k.enter(place)
	}
	for _, system := range k.systems {
		if k.failure == nil {
			system.Arrive(at)
		}
	}
}

// Entering tells a system's Arrive whether the traveler has come from outside the place.
func (k *Kernel) Entering() bool { return k.entering }

func (k *Kernel) enter(place *world.Place) {
	if k.place != nil {
		for o := range k.place.Objects.Children("") {
			k.detach(o.ID, nil)
		}
	}
	k.place, k.located.Place, k.moved = place, place.ID, nil
	k.journal.restart()
	for o := range place.Objects.Children("") {
		k.attach(o, nil, nil)
	}
	k.Sync()
}

// Settle hands a room's shared state to the systems.
func (k *Kernel) Settle(shared state.Authority) {
	for _, system := range k.systems {
		system.Settle(shared)
	}
	k.Sync()
}

// Intend tells the room, if there is one, of a change to what it shares.
func (k *Kernel) Intend(intent state.Intent) {
	if k.OnIntent != nil {
		k.OnIntent(intent)
	}
}

// Offers returns what each system would do if the traveler interacted with an entity.
func (k *Kernel) Offers(e *Entity) (offers []*Offer) {
	for _, system := range k.systems {
		if offer := system.Offer(e); offer != nil {
			offers = append(offers, offer)
		}
	}
	return offers
}

// Story returns the traveler's progress, and what the HUD says about it.
func (k *Kernel) Story() (story state.Story) {
	for _, system := range k.systems {
		system.Publish(&story)
	}
	return story
}

// Holds reports whether a condition is true of the last completed tick.
func (k *Kernel) Holds(condition state.Condition) bool {
	return slices.ContainsFunc(k.systems, func(system System) bool { return system.Holds(condition) })
}
