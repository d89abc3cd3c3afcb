package play

import (
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Options says how a Play run starts.
type Options struct {
	// Place and Spawn override the world's own start.
	Place string
	Spawn *world.Spawn
	// Journey resumes the journey save of this world in the user's state directory, and keeps it up to date.
	Journey bool
	// Slot, unless it is 0, is which of a packed game's journeys that is. Its storage then goes by the game too.
	Slot int
	// Fresh begins a new journey, which replaces the saved one.
	Fresh bool
	// Resume is the content of a journey save to start from, when it is not the user's own.
	Resume   []byte
	Paused   bool
	InputLog *InputLog
	Room     RoomLink
	// Watch lists the IDs of the objects that the run's State describes.
	Watch []string
	// Storage is what scripts find stored in a run with an InputLog. Any other run has the user's own.
	Storage state.Storage
	// Foreign says that the world came from another person, as a capsule's does.
	Foreign bool

	earlier *earlierPlay
}

// InputLog is recorded input, which is played in place of the user's.
type InputLog struct {
	Inputs state.InputLog
	Parks  []state.Park
	// Until is the last scripted tick.
	Until state.Tick
	// Checkpoints lists ticks to capture at, besides every sixtieth. The clock captures nothing meanwhile.
	Checkpoints []state.Tick
	// Digests records the digest of every tick.
	Digests bool
	// Sounds records what is heard in every tick.
	Sounds bool
}
