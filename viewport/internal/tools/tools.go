// Package tools is everything that the viewport does with a pointer and some keys, free of any toolkit. A Controller
// passes the input down an ordered list of tools, and gives back transactions, the view to draw, and an overlay.
package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
)

// newTools lists the tools from front to back. The first gets each press and event first, and its handles lie on top.
func newTools() []tool {
	return []tool{
		&playCameraTool{},
		&compassTool{},
		&navigationTool{},
		&brushTool{},
		&drawTool{},
		&cutTool{},
		&faceTool{},
		&arrayTool{},
		&pivotTool{},
		&scatterTool{},
		&splineTool{},
		&routeTool{},
		&jointTool{},
		&transformTool{},
		&spawnTool{},
		&iconTool{},
		&guideLineTool{},
		&npcTool{},
		&selectTool{},
	}
}

// tool is one way of working in the viewport, with whatever state that needs. A tool embeds baseTool and
// implements the methods that it has a use for.
type tool interface {
	// modal reports whether the tool keeps presses from the tools behind it, and hides their handles.
	modal(*Controller) bool
	// press answers a press that no handle has taken, or returns nil to pass it on.
	press(*Controller, press) drag
	// handles appends the tool's handles to those of the tools behind it. The result is cached until the content,
	// the settings or the view changes, or invalidateHandles is called.
	handles(c *Controller, view camera.Projection, behind []handle) []handle
	// overlay adds what the tool draws over the picture, besides its handles.
	overlay(*Controller, *Overlay)
	// lines adds the guides that the renderer draws within the scene. They are cached until the content or the settings change.
	lines(*Controller, *guides.Lines)
	// handleEvent reports whether the tool has taken an event, which the tools behind it then do not get.
	handleEvent(*Controller, event) bool
}

// baseTool does nothing.
type baseTool struct{}

func (baseTool) modal(*Controller) bool                                               { return false }
func (baseTool) press(*Controller, press) drag                                        { return nil }
func (baseTool) handles(_ *Controller, _ camera.Projection, behind []handle) []handle { return behind }
func (baseTool) overlay(*Controller, *Overlay)                                        {}
func (baseTool) lines(*Controller, *guides.Lines)                                     {}
func (baseTool) handleEvent(*Controller, event) bool                                  { return false }

// press is a button going down at the controller's pointer.
type press struct {
	button Button
	// openMenu shows the context menu at the pointer.
	openMenu func()
}

// event is any input other than a press.
type event interface{ isEvent() }

type (
	// scrolled zooms by a factor, which is below 1 to come nearer.
	scrolled struct {
		factor float64
		at     mgl64.Vec2
	}
	// keysChanged follows each change of the held keys.
	keysChanged struct{}
	// nudged moves whatever is selected by an offset in the world.
	nudged struct{ offset mgl64.Vec3 }
	// deleted and escaped are the Delete and Escape keys, for a part of an object, such as a waypoint.
	deleted struct{}
	escaped struct{}
	// confirmed is the Enter key.
	confirmed struct{}
	// reselected says that objects have been selected, so a tool forgets its active part. No tool may take it.
	reselected struct{}
)

func (scrolled) isEvent()    {}
func (keysChanged) isEvent() {}
func (nudged) isEvent()      {}
func (deleted) isEvent()     {}
func (escaped) isEvent()     {}
func (confirmed) isEvent()   {}
func (reselected) isEvent()  {}

// reachable returns the tools up to and including the first modal one.
func (c *Controller) reachable() []tool {
	if at := slices.IndexFunc(c.tools, func(t tool) bool { return t.modal(c) }); at >= 0 {
		return c.tools[:at+1]
	}
	return c.tools
}

// send offers an event to each tool until one takes it, and reports whether any did.
func (c *Controller) send(e event) bool {
	return slices.ContainsFunc(c.tools, func(t tool) bool { return t.handleEvent(c, e) })
}
