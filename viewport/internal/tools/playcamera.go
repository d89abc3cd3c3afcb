package tools

import "github.com/go-gl/mathgl/mgl64"

// playCameraTool takes the pointer during play: a drag looks around, and the wheel zooms.
type playCameraTool struct{ baseTool }

func (*playCameraTool) modal(c *Controller) bool { return c.content.Playing && !c.pickable() }

func (*playCameraTool) press(c *Controller, p press) drag {
	if !c.content.Playing || c.pickable() && p.button == Primary {
		return nil
	}
	return c.clickOrDrag(nil, func(from mgl64.Vec2) drag { return &looking{c, from} })
}

func (*playCameraTool) handleEvent(c *Controller, e event) bool {
	wheel, is := e.(scrolled)
	if !is || !c.content.Playing {
		return false
	}
	c.Planner.Look(0, 0, wheel.factor)
	return true
}

// looking turns the play camera.
type looking struct {
	*Controller
	last mgl64.Vec2
}

func (l *looking) update() {
	way := l.pointer.At.Sub(l.last)
	l.last = l.pointer.At
	l.Look(way[0]*degreesPerUnit, way[1]*degreesPerUnit)
}

func (*looking) end()       {}
func (*looking) cancel()    {}
func (*looking) busy() bool { return true }
