// Package simproto is the messages between the engine and the simulation worker. The worker handles
// requests in order, between ticks, on the goroutine that ticks.
package simproto

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
)

// Request is one message to the worker; exactly one field is set.
type Request struct {
	Start    *Start
	Adopt    *Adopt
	Input    *Input
	InputLog *InputLog
	Run      *Run
	Pause    *Pause
	Capture  *Capture
	Traps    *Traps
	Probe    *Probe
	Ack      *Ack
	Settle   *Settle
	Remotes  *Remotes
	Watch    *Watch
	Drop     *Drop
	Survey   *Survey
}

// Reply is one message from the worker; exactly one field is set.
type Reply struct {
	Done       *Done
	Progress   *Progress
	Frame      *Frame
	Checkpoint *Checkpoint
	Sprung     *Sprung
	Alive      *Probe
	Intents    *Intents
	Dropped    *Dropped
	Surveyed   *state.Survey
}

// Document is a world file's content and the folder that its asset paths start from.
type Document struct {
	World  []byte
	Folder string
	// Scripts holds every script that the world could run. In an Adopt it holds only those that have changed.
	Scripts scriptfile.Set
	// Products gives what the generators have made: in an Adopt, since the last document.
	Products product.Changes
}

// Watch replaces Start.Watch.
type Watch struct{ IDs []string }

// Start replaces the simulation with a paused new one, and is answered by Done and then a baseline Frame.
// A refused Start leaves the running simulation as it was.
type Start struct {
	ID       uint64
	Document Document
	// Generation is the presentation generation of the frames that follow.
	Generation uint64
	// Checkpoint is restored when set. Otherwise Journey is resumed when set; otherwise play starts afresh.
	Checkpoint []byte
	Journey    []byte
	// Rollback means that play goes on from the checkpoint itself, so its conversation is closed.
	Rollback bool
	// Place and Spawn override where a fresh play starts.
	Place string
	Spawn *Spawn
	// Quiet holds the first Frame back until a Run, Pause or Adopt has ended, so that a replay is not seen.
	Quiet bool
	// Watch lists the IDs of the objects that each Status describes.
	Watch []string
	// Storage is what the scripts of earlier plays stored. A checkpoint has its own.
	Storage state.Storage
	// Parks lists the scripts that have brought earlier workers down.
	Parks []state.Park
}

// Spawn is a position for the feet and a yaw in degrees.
type Spawn struct {
	Position [3]float64
	Yaw      float64
}

// Adopt switches to an edited world, keeping the play state that still fits. It is answered by Done.
type Adopt struct {
	ID       uint64
	Document Document
	// Patch, if set, stands in for Document.World: an edit.Patch from the world that the worker holds.
	Patch []byte
	// Forget lists asset paths whose files have changed.
	Forget []string
}

// Input is what the player holds. It lapses after state.InputLifetime unless it is sent again with a higher
// Sequence. A press that is released before the next tick still counts for that tick.
type Input struct {
	Sequence uint64
	Input    state.Input
}

// InputLog supplies the input of every step up to and including the one that produces Until, in place of
// the player's. Afterwards nothing is held. The worker also captures, unasked, at each of Checkpoints
// and at every multiple of Every that it steps onto meanwhile; those replies have ID 0.
type InputLog struct {
	Entries     state.InputLog
	Until       state.Tick
	Checkpoints []state.Tick
	Every       state.Tick
}

// Run starts ticking. It is answered by Done when the run ends: at Until, by Pause, by another Run or
// by a trap that holds.
type Run struct {
	ID uint64
	// Until is the tick to pause at; 0 is never. A tick already reached ends the run at once.
	Until state.Tick
	// Fast ticks without waiting for the clock, and sends a Frame only when the run ends.
	Fast bool
	// Digests adds each tick's digest to Progress.
	Digests bool
	// Sounds adds each tick's soundscape to the Progress of a fast run. Any other run has them.
	Sounds bool
}

// Pause stops ticking and releases the player's input. It is answered by Done.
type Pause struct{ ID uint64 }

// Capture asks for a Checkpoint of the last completed tick.
type Capture struct{ ID uint64 }

// Traps replaces the armed traps. One that is already due springs at once.
type Traps struct{ Armed []Trap }

// Trap springs once, after the first tick at or past Tick in which Condition, if any, holds.
type Trap struct {
	ID        uint64
	Tick      state.Tick
	Condition state.Condition
	Effect    Effect
}

// Effect is what the worker does to itself once it has sent Progress and Sprung.
type Effect uint8

// The effects.
const (
	// Notify does nothing more.
	Notify Effect = iota
	// Hold pauses, so that the engine can strike at that exact tick.
	Hold
	// Stall spins the tick loop for ever.
	Stall
	// Crash panics.
	Crash
	// StallInAdopt spins the tick loop in the middle of the next Adopt.
	StallInAdopt
)

// Probe is the watchdog's question, and the tick loop's answer.
type Probe struct{ ID uint64 }

// Ack releases the outstanding Frame. It is what presentation.Reader returns for the frame's Scene.
type Ack = presentation.Ack

// Settle delivers a room's durable state. The first, and any with Join set, is a baseline: it drops the
// pending interactions and ends a conversation.
type Settle struct {
	Authority state.Authority
	Join      bool
}

// Remotes delivers the room's other travelers, and its clock in ticks, which the routes follow.
// A Clock of 0 leaves them on their own.
type Remotes struct {
	Travelers []state.Remote
	Clock     state.Tick
}

// Intents is the interactions of the last tick, for the room to settle.
type Intents struct{ Made []state.Intent }

// Done answers Start, Adopt, Run and Pause with the state at that moment.
type Done struct {
	ID uint64
	// Error says why the request was refused.
	Error string
	// Missing is set as well when the reason is something that the machine lacks.
	Missing *prereq.Error
	// Warning is set when a checkpoint came from another build, or a journey had to be adjusted.
	Warning string
	Status  Status
	Digest  string
	// Objects counts those of the largest place, after expansion.
	Objects int
}

// Status is the part of the state that the HUD, the camera and a drill's expectations need.
type Status struct {
	Tick     state.Tick
	Place    string
	Traveler state.Traveler
	Story    state.Story
	Paused   bool
	// Objects holds those of Start.Watch that are present in the traveler's place.
	Objects map[string]Object
	Scripts state.Scripts
	// NPCs describes those nearest to the traveler.
	NPCs []state.NPC
}

// Object is a watched object, in world space. Rotation is XYZ Euler angles in degrees.
type Object struct {
	Position [3]float64 `json:"position"`
	Rotation [3]float64 `json:"rotation"`
	// State is that of its script, and {} if it has none.
	State jsontext.Value `json:"state"`
}

// Progress reports completed ticks, in order and with none left out: one at a time at 30 Hz, and in
// batches when fast. It always precedes any other reply that speaks of those ticks.
type Progress struct{ Steps []Step }

// Step is one completed tick: the input that it really used, and where that left the traveler.
type Step struct {
	Tick     state.Tick
	Input    state.Input
	Place    string
	Position [3]float64
	Yaw      float64
	Grounded bool
	Vehicle  string
	// Layers is what scripts play on the traveler.
	Layers []mesh.ClipLayer
	Digest string
	// Events are those since the last Step whose kind is Logged.
	Events []state.Event
	// Logs is the scripts' lines and faults, and Stored their changes to the storage.
	Logs   []state.Log
	Stored state.Storage
	Sound  *state.Soundscape
}

// Frame is the newest picture of the simulation. No other is sent until it is acknowledged.
type Frame struct {
	// Scene is a transfer of the presentation channel whose epoch is Start.Generation.
	Scene  []byte
	Status Status
	// Events are those that no acknowledged frame has carried.
	Events []state.Event
}

// Checkpoint is a sealed checkpoint that the worker has read back and verified, or why there is none.
// Checkpoints arrive in the order they were captured, and before the Done or Sprung of a later moment.
type Checkpoint struct {
	ID     uint64
	Error  string
	Tick   state.Tick
	Sealed []byte
	Digest string
	// Journey is the light save of the same moment. It may be set even when Error is.
	Journey []byte
	// Capture is the time taken from the tick loop, and Seal the time spent beside it.
	Capture, Seal time.Duration
}

// Sprung says that a trap's moment has come.
type Sprung struct {
	ID   uint64
	Tick state.Tick
}

// Drop plays a place, apart from any other play, until some props are at rest. No other request is handled meanwhile.
// It is answered by Dropped, or refused by Done.
type Drop struct {
	Document Document
	Place    string
	Props    []string
}

// Dropped says how far a Drop has come. The last one has a pose for each prop.
type Dropped struct {
	Progress float64
	Poses    []Pose
}

// Survey asks for the navigation mesh of a place, apart from any play. It is answered by Reply.Surveyed, or refused by Done.
type Survey struct {
	// Document is nil when it is that of the last Survey.
	Document *Document
	Place    string
	Around   mgl64.Vec3
	Radius   float64
}

// Pose is a prop's world matrix at the end of a Drop, unless it fell out of the world or was still moving.
type Pose struct {
	Matrix          mgl64.Mat4
	FellOut, Moving bool
}
