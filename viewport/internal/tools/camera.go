package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

// Camera returns where the editing camera is, or will come to rest.
func (c *Controller) Camera() presentation.Camera { return c.flight.Goal.Camera() }

// SetCamera cuts to a viewpoint.
func (c *Controller) SetCamera(to presentation.Camera) {
	c.Cancel()
	c.cutTo(camera.OrbitOf(to))
}

// Reframe cuts to the opening view of the place, and keeps that fitted to the viewport until a picture arrives.
func (c *Controller) Reframe() {
	c.Cancel()
	c.unframed, c.framedFor, c.presented = true, nil, nil
}

func (c *Controller) orbit() camera.Orbit {
	orbit, _ := c.flight.At(c.now())
	return orbit
}

func (c *Controller) cutTo(to camera.Orbit) { c.setFlight(camera.Flight{Goal: to}) }

func (c *Controller) glide(to camera.Orbit) {
	if c.settings.ReducedMotion {
		c.cutTo(to)
	} else {
		c.setFlight(c.flight.Glide(to, c.now()))
	}
}

func (c *Controller) setFlight(flight camera.Flight) {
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

// opening shows all of a small place. A large one is cropped, to show its middle from nearer.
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
	if !c.editable() || len(c.selectedTrees()) == 0 {
		c.FrameAll()
		return
	}
	box, drawn := c.bounds(c.selectedTrees())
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
