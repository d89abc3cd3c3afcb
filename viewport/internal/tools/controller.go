package tools

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/viewport/internal/tools/viewplan"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Host owns the document and the selection. It may call SetContent before any of its methods returns.
type Host interface {
	Select(ids ...string)
	Preview(edit.Transaction) error
	EndPreview()
	Apply(edit.Transaction) bool
}

// Content is what is on show.
type Content struct {
	World *world.World
	Place *world.Place
	// Effective is Place after expansion. If it is nil, the controller expands it.
	Effective *world.Place
	Scene     *presentation.Scene
	Assets    projection.Library
	Selection []string
	// Inside is the instance whose prefab is being edited, or "".
	Inside string
	// Playing is set for the whole of a run, and Running while its ticks go by.
	Playing, Running bool
	// Paused is set while the user holds the run, and may edit it.
	Paused bool
	Survey *state.Survey
	NPCs   []state.NPC
	Shot   state.Camera
}

// Mode is what the primary button does.
type Mode uint8

// The modes.
const (
	Select Mode = iota
	Move
	Rotate
	Scale
	Paint
	PaintScatter
	Draw
	Cut
	Faces
	Array
	Pivot
)

// Settings is the user's choice of tool and guides.
type Settings struct {
	Mode                    Mode
	Local, Snap             bool
	SnapVertices, SnapFaces bool
	// Shape is what Draw makes, which Hollow turns into a room. CutShape is what Cut does.
	Shape, CutShape         world.Shape
	Hollow                  bool
	Steps                   gizmo.Steps
	Brush                   brush.Brush
	Grid, Guides, Colliders bool
	Navigation              bool
	// ReducedMotion cuts where the camera would glide.
	ReducedMotion bool
}

// Controller is used on one goroutine, but for its Planner.
type Controller struct {
	Planner viewplan.Planner
	// Turn, unless it is nil, adjusts each turn of the play camera to the user's taste.
	Turn func(right, down float64) (float64, float64)

	tools    []tool
	host     Host
	now      func() time.Time
	content  Content
	settings Settings
	size     mgl64.Vec2
	pixels   image.Point

	flight camera.Flight
	// unframed is set until the first picture arrives or the camera is moved. Until then each resize refits the opening view.
	unframed  bool
	framedFor *mgl64.Vec2
	// presented is the camera of the picture on the screen, if there is one.
	presented *presentation.Camera

	index     pick.Index
	catalog   guides.Catalog
	expansion *expand.Cache
	derived   derived
	// played is playedFrom with the traveler's place expanded, for the play camera to keep clear of.
	played, playedFrom *world.World

	pointer  Pointer
	hovering bool
	drag     drag
	button   Button
	keys     Keys
}

// derived is worked out when it is first needed after a change.
type derived struct {
	// selectedTrees is the selection with all below it.
	selectedTrees []string
	members       map[string]bool
	lines         []presentation.Line
	handles       []handle

	hasLines, hasHandles bool
	// awaitsLines is set while lines lacks a collider that is being built.
	awaitsLines bool
}

// New returns a controller that shows nothing yet.
func New(host Host, now func() time.Time) *Controller {
	return &Controller{
		tools: newTools(), host: host, expansion: expand.New(), now: now,
		unframed: true, flight: camera.Flight{Goal: camera.Orbit{Distance: 10, Pitch: 20}},
	}
}

// SetContent follows the host. A drag is cancelled if what it holds is no longer selected or on show.
func (c *Controller) SetContent(content Content) {
	old := c.content
	c.content = content
	selectionChanged := !slices.Equal(old.Selection, content.Selection)
	if selectionChanged || old.Place != content.Place || old.Scene != content.Scene || old.Playing != content.Playing || old.Paused != content.Paused || old.Survey != content.Survey {
		c.derived = derived{}
	}
	if selectionChanged {
		c.send(reselected{})
	}
	if old.Playing != content.Playing {
		c.keys, c.presented = 0, nil
	}
	if old.Playing != content.Playing || placeID(old.Place) != placeID(content.Place) || old.Paused && !content.Paused || selectionChanged && c.editing() {
		c.Cancel()
	}
}

func placeID(place *world.Place) string {
	if place == nil {
		return ""
	}
	return place.ID
}

// SetSettings changes the tool and the guides.
func (c *Controller) SetSettings(settings Settings) {
	if settings.Mode != c.settings.Mode {
		c.Cancel()
	}
	c.settings, c.derived = settings, derived{}
}

// Resize gives the viewport's size in units of the screen, and in pixels.
func (c *Controller) Resize(size mgl64.Vec2, pixels image.Point) {
	if size != c.size {
		c.invalidateHandles()
	}
	c.size, c.pixels = size, pixels
}

// SetPresentedView says which view the picture on the screen has. Handles are drawn and hit in that view, so they stay
// on their objects however far the renderer lags.
func (c *Controller) SetPresentedView(view presentation.View) {
	if c.presented == nil || *c.presented != view.Camera {
		c.presented, c.derived.hasHandles = &view.Camera, false
	}
	c.unframed = c.unframed && c.content.Playing
}

// UpdatePlan tells the planner what to draw, and reports whether that needs a new frame.
func (c *Controller) UpdatePlan() bool {
	if c.unframed && c.editable() && (c.framedFor == nil || *c.framedFor != c.size) {
		c.flight, c.framedFor, c.derived = camera.Flight{Goal: c.opening()}, new(c.size), derived{}
	}
	request := viewplan.Request{
		World: c.content.World, Assets: c.content.Assets, Pixels: c.pixels, Flight: c.flight, Busy: c.Busy(),
	}
	if c.editable() {
		request.Selection, request.Grid, request.Lines = c.selectedTrees(), c.settings.Grid, c.lines()
	} else if c.pickable() {
		request.Selection = c.selectedTrees()
	}
	if w := c.content.World; c.content.Playing && w != nil && c.content.Scene != nil {
		place := c.expanded(c.content.Scene.Environment().Place)
		if w != c.playedFrom || place != nil && place != c.played.Place(place.ID) {
			if c.played, c.playedFrom = w, w; place != nil {
				c.played = w.WithPlace(place)
			}
		}
		if request.World, request.Shot = c.played, c.content.Shot; c.settings.ReducedMotion {
			request.Shot.Shake = 0
		}
		if c.settings.Navigation && c.content.Scene != nil {
			request.Lines = c.playLines()
		}
	}
	return c.Planner.SetRequest(request)
}

// Busy reports whether the picture is about to change again: a drag is under way, or the simulation runs.
func (c *Controller) Busy() bool { return c.content.Running || c.drag != nil && c.drag.busy() }

// effective returns the place as it is drawn, which is what guides describe.
func (c *Controller) effective() *world.Place {
	return cmp.Or(c.expanded(c.content.Place.ID), c.content.Place)
}

// expanded returns the effective version of a place of the world, or nil if there is none.
func (c *Controller) expanded(id string) *world.Place {
	w := c.content.World
	if given := c.content.Effective; given != nil && given.ID == id {
		return given
	}
	if w == nil || w.Place(id) == nil {
		return nil
	}
	place, _ := c.expansion.Using(product.Of(c.content.Assets)).Place(w, w.Place(id)) // The projector reports the problems.
	return place
}

func (c *Controller) editable() bool { return c.content.Place != nil && !c.content.Playing }

func (c *Controller) view() camera.Projection {
	if c.presented != nil {
		return camera.NewProjection(*c.presented, c.size)
	}
	return camera.NewProjection(c.flight.Goal.Camera(), c.size)
}

// steps returns what a drag rounds to. Ctrl turns snapping the other way.
func (c *Controller) steps() gizmo.Steps {
	if c.settings.Snap != c.pointer.Ctrl {
		return c.settings.Steps
	}
	return gizmo.Fine
}
