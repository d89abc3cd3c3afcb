package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
)

// Keys is the set of held keys, by what they mean.
type Keys uint8

// The meanings. In play, Rise is the key that interacts.
const (
	Ahead Keys = 1 << iota
	Back
	Left
	Right
	Rise
	Sink
	Jump
	Fast

	flyingKeys = Ahead | Back | Left | Right | Rise | Sink
)

func (k Keys) axes() (right, up, ahead float64) {
	between := func(positive, negative Keys) float64 {
		return float64(min(k&positive, 1)) - float64(min(k&negative, 1))
	}
	return between(Right, Left), between(Rise, Sink), between(Ahead, Back)
}

// HoldKeys says which keys are down. They walk in play, and fly while the secondary button is held.
func (c *Controller) HoldKeys(keys Keys) {
	c.keys = keys
	c.send(keysChanged{})
}

// Input returns what the player holds, with the walking keys turned to the camera's heading.
func (c *Controller) Input() state.Input {
	if !c.content.Playing {
		return state.Input{}
	}
	input := state.Input{Run: c.keys&Fast != 0, Jump: c.keys&Jump != 0, Interact: c.keys&Rise != 0}
	right, _, ahead := c.keys.axes()
	yaw, following := c.Planner.Heading()
	if !following && c.content.Place != nil {
		yaw = c.content.Place.Spawn.Yaw
	}
	if right != 0 || ahead != 0 {
		way := projection.Heading(yaw, 0).Mul(ahead).Add(projection.Heading(yaw-90, 0).Mul(right)).Normalize()
		// Recorded drills are read by people.
		input.Move = [2]float64{math.Round(way[0]*1e3) / 1e3, math.Round(way[2]*1e3) / 1e3}
	}
	return input.Clean()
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

// Escape backs out of one thing: the drag, or else the active part. It reports whether there was either.
func (c *Controller) Escape() bool { return c.pickable() && (c.Cancel() || c.send(escaped{})) }
