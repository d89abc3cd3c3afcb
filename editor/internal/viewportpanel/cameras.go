package viewportpanel

import (
	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport"
)

// cameras keeps the editing camera of each place beside the world, so that it opens as it was left.
type cameras struct {
	document *document.Controller
	view     *viewport.Viewport

	serial  uint64
	place   string
	byPlace map[string]viewpoint
	// known is the camera as it was last stored, recalled or framed.
	known viewpoint
}

const camerasKey = "cameras"

type viewpoint struct {
	Eye          presentation.Vec3 `json:"eye"`
	Target       presentation.Vec3 `json:"target"`
	Orthographic bool              `json:"orthographic,omitzero"`
}

func (p viewpoint) usable() bool {
	const farthest = 1e7
	for axis := range p.Eye {
		if max(p.Eye[axis], -p.Eye[axis], p.Target[axis], -p.Target[axis]) > farthest {
			return false
		}
	}
	return p.Eye != p.Target
}

func (c *cameras) recall(state *engine.State) {
	if c.byPlace == nil || state.Document.Serial != c.serial {
		c.byPlace = nil
		// Damaged view state costs only the camera's position.
		if json.Unmarshal(c.document.StoredView(camerasKey), &c.byPlace) != nil || c.byPlace == nil {
			c.byPlace = map[string]viewpoint{}
		}
	}
	c.serial, c.place = state.Document.Serial, state.Place
	if c.known = c.byPlace[c.place]; c.known.usable() {
		c.view.SetCamera(presentation.Camera{Eye: c.known.Eye, Target: c.known.Target, Orthographic: c.known.Orthographic})
	} else {
		c.view.ResetCamera()
	}
}

// remember stores the camera, and reports whether it has left an earlier resting place.
func (c *cameras) remember() (moved bool) {
	camera := c.view.Camera()
	now := viewpoint{camera.Eye, camera.Target, camera.Orthographic}
	if c.place == "" || now == c.known || c.document.State().Serial != c.serial {
		return false
	}
	moved = c.known.usable()
	c.known, c.byPlace[c.place] = now, now
	if data, err := json.Marshal(c.byPlace, json.Deterministic(true)); err == nil {
		c.document.StoreView(camerasKey, data)
	}
	return moved
}
