package tools

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

// degreesPerUnit is how far a drag turns the camera.
const degreesPerUnit = 0.3

// Camera returns where the editing camera is, or will come to rest.
func (c *Controller) Camera() presentation.Camera { return c.flight.Goal.Camera() }

// SetCamera cuts to a viewpoint.
func (c *Controller) SetCamera(to presentation.Camera) {
	c.Cancel()
	c.cut(camera.OrbitOf(to))
}

// Reframe cuts to the opening view of the place, and keeps that fitted to the viewport until a picture arrives.
func (c *Controller) Reframe() {
	c.Cancel()
	c.unframed, c.framedFor, c.seen = true, nil, nil
}

func (c *Controller) orbit() camera.Orbit {
	orbit, _ := c.flight.At(c.now())
	return orbit
}

func (c *Controller) cut(to camera.Orbit) { c.fly(camera.Flight{Goal: to}) }

func (c *Controller) glide(to camera.Orbit) {
	if c.settings.ReducedMotion {
		c.cut(to)
	} else {
		c.fly(c.flight.Glide(to, c.now()))
	}
}

func (c *Controller) fly(flight camera.Flight) {
	c.flight, c.unframed, c.derived.hasHandles = flight, false, false
	// Colliders are shown around the camera's target.
	c.derived.hasLines = c.derived.hasLines && !c.settings.Colliders
}

func (c *Controller) aspect() float64 {
	if c.size[0] <= 0 || c.size[1] <= 0 {
		return 1
	}
	return c.size[0] / c.size[1]
}

func (c *Controller) whole(aspect float64) camera.Orbit {
	return camera.OrbitOf(projection.DefaultCamera(c.content.Scene, c.content.Place, c.content.Assets, aspect))
}

// opening shows all of a small place. Of a large one it gives up the outskirts, to show the heart from nearer.
func (c *Controller) opening() camera.Orbit {
	const large, widescreen, nearer = 64, 16.0 / 9, 0.85
	if c.content.Scene.Len() < large {
		return c.whole(c.aspect())
	}
	orbit := c.whole(max(c.aspect(), widescreen))
	orbit.Distance *= nearer
	if terrain, eye := c.content.Place.Terrain, orbit.Eye(); terrain != nil {
		if ground, inside := terrain.HeightAt(eye[0], eye[2]); inside && eye[1] < ground+1 {
			return c.whole(c.aspect())
		}
	}
	return orbit
}

// FrameAll glides to a view of the whole place.
func (c *Controller) FrameAll() {
	if c.editable() {
		c.glide(c.whole(c.aspect()))
	}
}

// Focus fills the view with the selection, or with the place if nothing is selected.
func (c *Controller) Focus() {
	const fill, least = 0.6, 0.25
	if !c.editable() || len(c.outlined()) == 0 {
		c.FrameAll()
		return
	}
	box, drawn := c.bounds(c.outlined())
	margin := mgl64.Vec3{least, least, least}.Sub(box.Size().Mul(0.5))
	for axis := range margin {
		if margin[axis] = max(margin[axis], 0); !drawn {
			margin[axis]++
		}
	}
	box = mesh.Bounds{Min: mgl64.Vec3(box.Min).Sub(margin), Max: mgl64.Vec3(box.Max).Add(margin)}
	goal := c.flight.Goal
	framed := camera.OrbitOf(projection.Frame([]mesh.Bounds{box}, goal.Forward(), c.aspect(), fill))
	goal.Target, goal.Distance = framed.Target, framed.Distance
	c.glide(goal)
}

// Face looks along an axis, without perspective, from its positive or negative end.
func (c *Controller) Face(axis int, negative bool) {
	goal := c.flight.Goal.Facing(axis, negative)
	goal.Orthographic = true
	c.glide(goal)
}

// Scroll zooms towards what is under the pointer, by some notches of a wheel.
func (c *Controller) Scroll(notches float64, p Pointer) {
	factor := math.Pow(0.85, mgl64.Clamp(notches, -6, 6))
	switch n, navigating := c.gesture.(*navigation); {
	case c.content.Playing:
		c.Planner.Look(0, 0, factor)
	case navigating && n.flying:
		n.speed = mgl64.Clamp(n.speed/factor, 0.25, 500)
		n.update()
	case c.editable() && c.gesture == nil:
		// The camera as it will be, so that quick notches add up and keep the same point still.
		c.cut(c.flight.Goal.Zoomed(c.anchor(c.flight.Goal, p.At), factor))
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

func (c *Controller) navigate(from mgl64.Vec2) gesture {
	orbit := c.orbit()
	return &navigation{
		Controller: c, last: from, speed: mgl64.Clamp(orbit.Distance*0.6, 3, 60),
		unit: camera.NewProjection(orbit.Camera(), c.size).UnitAt(c.anchor(orbit, from)),
	}
}

func (n *navigation) update() {
	way, orbit := n.pointer.At.Sub(n.last), n.orbit()
	n.last, n.flying = n.pointer.At, n.flying || n.keys&flyingKeys != 0
	lens := camera.NewProjection(orbit.Camera(), n.size)
	switch {
	case n.flying:
		orbit = orbit.Looked(-way[0]*degreesPerUnit*0.7, way[1]*degreesPerUnit*0.7)
		orbit.Orthographic = false
		right, up, ahead := n.keys.axes()
		velocity := lens.Right.Mul(right).Add(camera.Up.Mul(up)).Add(orbit.Forward().Mul(ahead))
		if velocity.Len() > 0 {
			velocity = velocity.Normalize().Mul(n.speed)
		}
		if n.keys&Fast != 0 {
			velocity = velocity.Mul(3)
		}
		n.fly(camera.Drift(orbit, velocity, n.now()))
	case way == mgl64.Vec2{}:
	case n.pointer.Shift:
		n.cut(orbit.Moved(lens.Up.Mul(way[1] * n.unit).Sub(lens.Right.Mul(way[0] * n.unit))))
	default:
		// Turning away from an axis view brings perspective back.
		orbit.Orthographic = orbit.Orthographic && !alongAxis(orbit)
		n.cut(orbit.Turned(-way[0]*degreesPerUnit, way[1]*degreesPerUnit))
	}
}

func alongAxis(orbit camera.Orbit) bool {
	forward := orbit.Forward()
	return slices.ContainsFunc(forward[:], func(part float64) bool { return math.Abs(part) > 1-1e-9 })
}

func (n *navigation) end()     { n.cut(n.orbit()) }
func (n *navigation) cancel()  { n.end() }
func (*navigation) busy() bool { return true }

// compass returns the axes in the corner. Clicking an end looks from there, and dragging orbits.
func (c *Controller) compass(lens camera.Projection) []handle {
	const arm, margin = 27, 48
	centre := mgl64.Vec2{c.size[0] - margin, margin}
	plate := overlay.Figure{At: centre, Shapes: []overlay.Shape{overlay.Disc(overlay.Fade(overlay.Ink, 0.3), mgl64.Vec2{}, arm+11)}}
	handles := []handle{{key: handleKey{kind: compassHandle}, Figure: plate, drag: c.navigate, tip: "Drag to orbit"}}
	ends := []int{0, 1, 2, 3, 4, 5}
	direction := func(end int) (d mgl64.Vec3) {
		d[end%3] = float64(1 - end/3*2)
		return d
	}
	slices.SortStableFunc(ends, func(a, b int) int { return int(1e6 * direction(b).Sub(direction(a)).Dot(lens.Forward)) })
	for _, end := range ends {
		axis, negative, d := end%3, end >= 3, direction(end)
		at := mgl64.Vec2{d.Dot(lens.Right), -d.Dot(lens.Up)}.Mul(arm)
		handles = append(handles, handle{
			key: handleKey{kind: compassHandle, index: end + 1}, Figure: overlay.Figure{At: centre, Shapes: guides.AxisEnd(axis, negative, at)},
			tip: [...]string{"Right", "Top", "Front", "Left", "Bottom", "Back"}[end] + " view", drag: c.navigate,
			// The end that faces the viewer already hides its opposite, so it stands for that.
			click: func() { c.Face(axis, negative != (d.Dot(lens.Forward) < -0.999)) },
		})
	}
	return handles
}
