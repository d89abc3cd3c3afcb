package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
)

// Keys is the set of held flying keys, by what they mean.
type Keys uint8

// The meanings.
const (
	Ahead Keys = 1 << iota
	Back
	Left
	Right
	Rise
	Sink
	Fast

	flyingKeys = Ahead | Back | Left | Right | Rise | Sink
)

func (k Keys) axes() (right, up, ahead float64) {
	between := func(positive, negative Keys) float64 {
		return float64(min(k&positive, 1)) - float64(min(k&negative, 1))
	}
	return between(Right, Left), between(Rise, Sink), between(Ahead, Back)
}

// HoldKeys says which keys are down. They fly while the secondary button is held.
func (c *Controller) HoldKeys(keys Keys) {
	c.keys = keys
	c.send(keysChanged{})
}

// Walk turns a move to the right and ahead into one along the world's X and Z, at most 1 long. Ahead is where the
// camera looks, or for a driver where the vehicle points.
func (c *Controller) Walk(right, ahead float64) [2]float64 {
	yaw, following := c.Planner.Heading()
	if !following && c.content.Place != nil {
		yaw = c.content.Place.Spawn.Yaw
	}
	way := projection.Heading(yaw, 0).Mul(ahead).Add(projection.Heading(yaw-90, 0).Mul(right))
	way = way.Mul(1 / max(way.Len(), 1))
	// Recorded drills are read by people.
	return [2]float64{math.Round(way[0]*1e3) / 1e3, math.Round(way[2]*1e3) / 1e3}
}

// Look turns the play camera by some degrees to the right and downwards, before the user's settings apply.
func (c *Controller) Look(right, down float64) {
	if c.Turn != nil {
		right, down = c.Turn(right, down)
	}
	c.Planner.Look(-right, down, 1)
}

// Nudge moves the selection, or its active part, by whole snapping steps along the world's axes that lie
// nearest to the camera's right, up and ahead.
func (c *Controller) Nudge(right, up, ahead int) {
	if !c.editable() || c.drag != nil {
		return
	}
	sin, cos := math.Sincos(mgl64.DegToRad(gizmo.Snap(c.flight.Goal.Yaw, 90)))
	sin, cos = math.Round(sin), math.Round(cos)
	offset := mgl64.Vec3{cos*float64(right) - sin*float64(ahead), float64(up), -sin*float64(right) - cos*float64(ahead)}.Mul(c.settings.Steps.Move)
	c.send(nudged{offset})
}

// Delete removes the active part of the selected object, and reports whether there was one.
func (c *Controller) Delete() bool { return c.send(deleted{}) }

// Confirm finishes what is being drawn, and reports whether anything was.
func (c *Controller) Confirm() bool { return c.send(confirmed{}) }

// Escape backs out of one thing: the drag, or else the active part. It reports whether there was either.
func (c *Controller) Escape() bool { return c.pickable() && (c.Cancel() || c.send(escaped{})) }
