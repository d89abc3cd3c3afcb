package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

// handleKind names a kind of handle. Each tool declares its own.
type handleKind string

// handleKey tells a handle from the others, from one moment to the next.
type handleKey struct {
	kind  handleKind
	id    string
	index int
	part  gizmo.Part
}

// handle is a figure that takes the primary button. Either function may be nil.
type handle struct {
	overlay.Figure
	key handleKey
	tip string
	// object is the ID of the object that the handle is the icon of, if any.
	object string
	click  func()
	drag   func(from mgl64.Vec2) drag
}

// handles returns everything that takes the pointer, back to front.
func (c *Controller) handles() []handle {
	if c.derived.hasHandles || !c.pickable() {
		return c.derived.handles
	}
	var all []handle
	view := c.view()
	for _, t := range slices.Backward(c.reachable()) {
		all = t.handles(c, view, all)
	}
	c.derived.handles, c.derived.hasHandles = all, true
	return all
}

func (c *Controller) invalidateHandles() { c.derived.hasHandles = false }

func (c *Controller) handleAt(at mgl64.Vec2) *handle { return nearest(c.handles(), at) }

// nearest returns the handle within reach of a point. Of several that hold it, it is the front one.
func nearest(handles []handle, at mgl64.Vec2) (found *handle) {
	const reach = 6
	least := float64(reach)
	for i := range handles {
		distance := handles[i].Distance(at)
		if handles[i].key.kind == gizmoHandle {
			// A gizmo's lines are thin, so they get a wider margin than the icon beneath them.
			distance = max(distance-reach/2, 0)
		}
		if distance <= least {
			found, least = &handles[i], distance
		}
	}
	return found
}
