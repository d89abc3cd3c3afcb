package kernel

import (
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// System is one part of the rules, with its own state. Embed Base, and write only the methods that it needs.
// The kernel calls each method on every system in the order of its list.
type System interface {
	// Section describes the system's part of a checkpoint.
	Section() Section
	// Save returns a copy of the state that later ticks leave alone, or nil when there is none.
	Save() any
	// Load reads what Save wrote, at this version or an earlier one. It does not look at the world.
	Load(saved checkpoint.Section) error
	// Revise forgets the state that the world no longer has a use for, and returns an error that names
	// some of it. That refuses a checkpoint, is a warning for a journey, and is expected after an edit.
	Revise(r *Revision) error

	// Attach and Detach take on and let go of an entity: when a place is entered or left, and for a restore,
	// a spawn, a despawn or an edit alike. Neither may change what Save returns.
	Attach(e *Entity)
	Detach(e *Entity)
	// Sync brings what is derived into line with the state, after entities or the story have changed.
	// It costs what changed, and changes no state that was already consistent.
	Sync()
	// Step does the system's work in one phase of a tick.
	Step(phase Phase)
	// Arrive is told that the traveler has been put somewhere in the current place.
	Arrive(at world.Spawn)
	// Settle takes on a room's shared state.
	Settle(shared state.Authority)

	// Offer says what interacting with an entity would do, if anything.
	Offer(e *Entity) *Offer
	// Publish adds to what the player is told.
	Publish(story *state.Story)
	// Holds reports whether a condition that the system knows is true of the last tick.
	Holds(condition state.Condition) bool
	// Close frees what the garbage collector cannot.
	Close()
}

// Section names a system's part of a checkpoint. Raise Version when Load must tell old data from new.
type Section struct {
	Name    string
	Version int
	// Durable sections are kept in a journey save too.
	Durable bool
}

// Phase is a part of a tick.
type Phase int

// The phases, in order.
const (
	// Respond lets a conversation or a vehicle take a press before it can start anything else.
	Respond Phase = iota
	Interact
	// Drive moves doors and platforms, and pushes props.
	Drive
	Physics
	Walk
	// Touch acts on where everything has ended up.
	Touch
	// Finish is for catching up with what the other phases have moved. Nothing moves in it.
	Finish
	phases
)

// Offer is what a press of interact would do.
type Offer struct {
	Prompt string
	Use    func()
	// Fallback gives way to another system's offer for the same entity.
	Fallback bool
	// Always is used whichever other offer is.
	Always bool
}

// Base is a system that does nothing.
type Base struct{}

// Section is empty, for a system with no state.
func (Base) Section() Section { return Section{} }

// Save has nothing to keep.
func (Base) Save() any { return nil }

// Load has nothing to read.
func (Base) Load(checkpoint.Section) error { return nil }

// Revise has nothing to forget.
func (Base) Revise(*Revision) error { return nil }

// Attach does nothing.
func (Base) Attach(*Entity) {}

// Detach does nothing.
func (Base) Detach(*Entity) {}

// Sync does nothing.
func (Base) Sync() {}

// Step does nothing.
func (Base) Step(Phase) {}

// Arrive does nothing.
func (Base) Arrive(world.Spawn) {}

// Settle does nothing.
func (Base) Settle(state.Authority) {}

// Offer offers nothing.
func (Base) Offer(*Entity) *Offer { return nil }

// Publish adds nothing.
func (Base) Publish(*state.Story) {}

// Holds knows no condition.
func (Base) Holds(state.Condition) bool { return false }

// Close does nothing.
func (Base) Close() {}

// Ascending reports whether a list is sorted, with nothing twice.
func Ascending[T any](list []T, compare func(a, b T) int) bool {
	for i := 1; i < len(list); i++ {
		if compare(list[i-1], list[i]) >= 0 {
			return false
		}
	}
	return true
}
