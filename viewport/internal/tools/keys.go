package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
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

// Hold says which keys are down. They walk in play, and fly while the secondary button is held.
func (c *Controller) Hold(keys Keys) {
	c.keys = keys
	switch g := c.gesture.(type) {
	case *press:
		if c.button == Secondary && c.editable() && keys&flyingKeys != 0 {
			g.begin()
		}
	case *navigation:
		g.update()
	}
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

// looking turns the play camera.
type looking struct {
	*Controller
	last mgl64.Vec2
}

func (c *Controller) lookAround(from mgl64.Vec2) gesture { return &looking{c, from} }

func (l *looking) update() {
	way := l.pointer.At.Sub(l.last)
	l.last = l.pointer.At
	l.Planner.Look(-way[0]*degreesPerUnit, way[1]*degreesPerUnit, 1)
}

func (*looking) end()       {}
func (*looking) cancel()    {}
func (*looking) busy() bool { return true }
