package viewport

import (
	"image"
	"time"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Host is the program around a viewport. It may call the viewport's methods from within its own.
type Host interface {
	// Redraw asks for a frame.
	Redraw()
	// Select replaces the selection; the active object comes last.
	Select(ids ...string)
	// Preview shows a transaction on top of the committed world, in place of the last preview, or refuses it.
	Preview(edit.Transaction) error
	// EndPreview shows the committed world again.
	EndPreview()
	// Apply ends any preview, commits a transaction as one step, and reports whether it could.
	Apply(edit.Transaction) bool
	// Steer says what the player holds, until the next call.
	Steer(Input)
	// ShowMenu answers a click of the secondary button, at a point of the viewport.
	ShowMenu(at fyne.Position)
	// TypedKey receives the keys that the viewport has no use for.
	TypedKey(*fyne.KeyEvent)
}

// Assets finds a world's files. It is expected to remember them, and to be safe for concurrent use.
type Assets interface {
	Model(path string) (model *mesh.Model, hash string, err error)
	Image(path string) (*mesh.Image, error)
}

// Content is what a viewport shows.
type Content struct {
	// World includes any preview, and Place is the one of its places that is being edited.
	World *world.World
	Place *world.Place
	// Effective is Place with its prefabs, scatters and cuts expanded. If it is nil, the viewport works it out.
	Effective *world.Place
	// Scene is the projection of the place, which picking goes by. Assets may be nil when it has no models.
	Scene  *presentation.Scene
	Assets Assets
	// Selection lists object IDs, the active one last.
	Selection []string
	// Inside is the instance whose prefab is being edited, or "". Only its parts can then be picked. See [edit.View].
	Inside string
	// Playing hides the tools, and gives the keys and the pointer to the player. Running says that time passes.
	Playing, Running bool
	// Paused brings back picking and the gizmos while Playing, on objects where the scene has them.
	Paused bool
	// Covered says that the viewport is out of sight, and needs no frames.
	Covered bool
	// Survey is the navigation mesh, and NPCs the characters of a play, for [Settings.Navigation]. Either may be nil.
	Survey *state.Survey
	NPCs   []state.NPC
	// Shot is what a play's scripts ask of the camera.
	Shot state.Camera
}

// Frame is a picture that was drawn as [Viewport.Direct] asked.
type Frame struct {
	// Image must be tightly packed and opaque. It is not copied.
	Image *image.RGBA
	View  presentation.View
	// Took is the time spent on drawing it, which sets the quality of later frames.
	Took time.Duration
	// Software says that the CPU drew it, which is allowed longer before the resolution falls.
	Software bool
	// Release, unless it is nil, is called once the pixels are no longer needed.
	Release func()
}

// Input is what a player holds: Move, along the world's X and Z and at most 1 long, and a field for each action,
// such as Run, Jump and Interact.
type Input = state.Input
