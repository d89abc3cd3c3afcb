// Package renderproto is the messages between the engine and the renderer worker, which handles requests
// in order.
package renderproto

import (
	"time"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/presentation"
)

// The shared memory is Slots pictures of up to MaxPixels each.
const (
	Slots       = 6
	MaxPixels   = 7680 * 4320
	MemoryBytes = Slots * slotBytes
	slotBytes   = 4 * MaxPixels
)

// NoSlot asks for the pixels in the reply instead of in shared memory.
const NoSlot = -1

// SlotPixels returns the part of the shared memory that holds a view drawn into a slot.
func SlotPixels(memory []byte, slot int, view presentation.View) []byte {
	start := slot * slotBytes
	end := start + 4*view.Width*view.Height
	return memory[start:end:end]
}

// Request is one message to the worker; exactly one field is set.
type Request struct {
	Assets *Assets
	// Textures changes the images that scripts have drawn.
	Textures *product.Changes
	Scene    *Scene
	Draw     *Draw
	// Close names a canvas to release.
	Close uint64
	Probe bool
	Fault Fault
}

// Assets says where models and images are, and which of their files have changed.
type Assets struct {
	Folder string
	Forget []string
}

// Use is how a canvas takes up a new scene.
type Use uint8

// The uses.
const (
	// Direct shows it at once.
	Direct Use = iota
	// Staged keeps the accepted scene until the new one's models and pipelines are ready.
	Staged
	// Warming only loads and builds what it needs.
	Warming
)

// Scene is one presentation transfer for a canvas, which it creates if need be. It is answered by Receipt.
type Scene struct {
	Canvas uint64
	Use    Use
	// Epoch is the channel's, and Serial rises with each transfer.
	Epoch, Serial uint64
	Transfer      []byte
	// Drop acknowledges the transfer without applying it.
	Drop bool
}

// Draw asks for one picture, and is answered by Frame.
type Draw struct {
	Canvas uint64
	View   presentation.View
	Slot   int
	// Count asks for Frame.Counts.
	Count bool
}

// Fault is something that the worker does to itself.
type Fault uint8

// The faults.
const (
	Stall Fault = iota + 1
	DeviceLost
	CompileFail
	CompileHang
)

// Reply is one message from the worker; exactly one field is set.
type Reply struct {
	Opened  *Opened
	Receipt *Receipt
	Staging *Staging
	Frame   *Frame
	Changed *Changed
	Alive   bool
	// Broken says why the worker cannot go on and must be replaced.
	Broken string
}

// Opened is the first reply: the adapter, or why there is none.
type Opened struct {
	Adapter  string
	Software bool
	// Preset is the quality that suits the adapter.
	Preset  presentation.Preset
	Missing *prereq.Error
}

// Receipt answers Scene. Error says why the transfer could not be applied.
type Receipt struct {
	Canvas uint64
	Ack    presentation.Ack
	Error  string
}

// Staging says how far a canvas has got with the scenes that it was sent.
type Staging struct {
	Canvas uint64
	// Accepted is the serial of the scene that is drawn, and Settled that of the newest to be accepted or rejected.
	Accepted, Settled uint64
	Building          bool
	// Bytes is what a warming canvas holds on the device for its scene alone.
	Bytes int
	// Rejection is set, once, when a scene could not be built.
	Rejection *Notice
}

// Frame answers Draw.
type Frame struct {
	Canvas uint64
	Error  string
	// Settled is the canvas's Staging.Settled when the picture was drawn.
	Settled uint64
	Pixels  []byte
	// Incomplete means that something is still on its way: draw again after Changed.
	Incomplete bool
	// Unsettled means the same of the indirect light alone. Such a picture is fit to show.
	Unsettled bool
	// Animated means that the picture depends on the view's time.
	Animated bool
	Took     time.Duration
	Passes   []Pass
	Counts   *Counts
}

// Pass is the time that the adapter spent on one pass of a frame.
type Pass struct {
	Name string
	Took time.Duration
}

// Counts is what the worker has built and holds.
type Counts struct {
	PipelinesBuilt, GPUObjects int
}

// Changed says that background work has settled.
type Changed struct {
	Notices []Notice
}

// Notice is a problem with a recipe or an object, or the end of one.
type Notice struct {
	Object, Recipe, Node string
	Message              string
	// BuildFailed marks a shader that did not compile, and Cleared withdraws the notices about Recipe.
	BuildFailed, Cleared bool
	Empty                bool
}
