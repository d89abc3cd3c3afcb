package tools

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

// degreesPerUnit is how far a drag turns the camera.
const degreesPerUnit = 0.3

// navigationTool moves the editing camera with the secondary and middle buttons, and zooms it with the wheel.
// A click of the secondary button opens the menu.
type navigationTool struct{ baseTool }

func (*navigationTool) press(c *Controller, p press) drag {
	switch p.button {
	case Secondary:
		return c.clickOrDrag(func() { c.selectForMenu(); p.openMenu() }, c.navigate)
	case Middle:
		return c.clickOrDrag(nil, c.navigate)
	default:
		return nil
	}
}

func (t *navigationTool) handleEvent(c *Controller, e event) bool {
	switch e := e.(type) {
	case scrolled:
		t.scroll(c, e)
		return true
	case keysChanged:
		t.followKeys(c)
	}
	return false
}

// scroll zooms towards what is under the pointer, or in flight changes the speed.
func (*navigationTool) scroll(c *Controller, wheel scrolled) {
	if n, navigating := c.drag.(*navigation); navigating && n.flying {
		n.speed = mgl64.Clamp(n.speed/wheel.factor, 0.25, 500)
		n.update()
	} else if c.editable() && c.drag == nil {
		// Zooming from the flight's goal makes quick notches add up about the same point.
		c.cutTo(c.flight.Goal.Zoomed(c.anchor(c.flight.Goal, wheel.at), wheel.factor))
	}
}

// followKeys starts to fly as soon as a key is held, without waiting for the pointer to move.
func (*navigationTool) followKeys(c *Controller) {
	switch d := c.drag.(type) {
	case *pendingPress:
		if c.button == Secondary && c.editable() && c.keys&flyingKeys != 0 {
			d.begin()
		}
	case *navigation:
		d.update()
	}
}

// anchor returns the surface at a point of the screen, or else the point at the target's depth.
func (c *Controller) anchor(orbit camera.Orbit, at mgl64.Vec2) mgl64.Vec3 {
	ray := camera.NewProjection(orbit.Camera(), c.size).Ray(at)
	if hit, ok := c.surface(ray, anything); ok && (orbit.Orthographic || hit.Distance < 4*orbit.Distance) {
		return hit.Point
	}
	point, _ := ray.Plane(orbit.Target, orbit.Forward())
	return point
}

// navigation orbits, or pans while Shift is held. From the first of the flying keys, it flies and looks around.
type navigation struct {
	*Controller
	last mgl64.Vec2
	// unit is the metres that a unit of the screen spans at the surface that was grabbed.
	unit   float64
	flying bool
	speed  float64
}

func (c *Controller) navigate(from mgl64.Vec2) drag {
	orbit := c.orbit()
	return &navigation{
		Controller: c, last: from, speed: mgl64.Clamp(orbit.Distance*0.6, 3, 60),
		unit: camera.NewProjection(orbit.Camera(), c.size).UnitAt(c.anchor(orbit, from)),
	}
}

func (n *navigation) update() {
	way, orbit := n.pointer.At.Sub(n.last), n.orbit()
	n.last, n.flying = n.pointer.At, n.flying || n.keys&flyingKeys != 0
	view := camera.NewProjection(orbit.Camera(), n.size)
	switch {
	case n.flying:
		orbit = orbit.Looked(-way[0]*degreesPerUnit*0.7, way[1]*degreesPerUnit*0.7)
		orbit.Orthographic = false
		right, up, ahead := n.keys.axes()
		velocity := view.Right.Mul(right).Add(camera.Up.Mul(up)).Add(orbit.Forward().Mul(ahead))
		if velocity.Len() > 0 {
			velocity = velocity.Normalize().Mul(n.speed)
		}
		if n.keys&Fast != 0 {
			velocity = velocity.Mul(3)
		}
		n.setFlight(camera.Drift(orbit, velocity, n.now()))
	case way == mgl64.Vec2{}:
	case n.pointer.Shift:
		n.cutTo(orbit.Moved(view.Up.Mul(way[1] * n.unit).Sub(view.Right.Mul(way[0] * n.unit))))
	default:
		// Turning away from an axis view brings perspective back.
		orbit.Orthographic = orbit.Orthographic && !alongAxis(orbit)
		n.cutTo(orbit.Turned(-way[0]*degreesPerUnit, way[1]*degreesPerUnit))
	}
}

func alongAxis(orbit camera.Orbit) bool {
	forward := orbit.Forward()
	return slices.ContainsFunc(forward[:], func(part float64) bool { return math.Abs(part) > 1-1e-9 })
}

func (n *navigation) end()     { n.cutTo(n.orbit()) }
func (n *navigation) cancel()  { n.end() }
func (*navigation) busy() bool { return true }
