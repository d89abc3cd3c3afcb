// Package graphics is the part of the engine that supervises the renderer worker, and has it draw the viewport,
// canvases and snapshots.
package graphics

import (
	"context"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/presentation"
)

// Options configures the part.
type Options struct {
	// Off starts no renderer.
	Off bool
	// Unpaced draws the frames that a director asks for as fast as the adapter can.
	Unpaced bool
}

// Controller asks for pictures, from any goroutine.
type Controller struct {
	loop     *loop.Loop
	graphics *Supervisor
}

// New returns the part: a Controller for callers, and a Supervisor for the loop. OnFailure hears of each loss
// of the worker.
func New(s *shared.Shared, options Options, onFailure func()) (*Controller, *Supervisor) {
	g := newSupervisor(s, options)
	g.onFailure = onFailure
	return &Controller{loop: s.Loop, graphics: g}, g
}

// SetDirector says who chooses the viewport's view, and draws a frame.
func (c *Controller) SetDirector(director Director) {
	c.loop.Post(func() { c.graphics.viewport.director, c.graphics.viewport.stale = director, true })
}

// SetView draws the viewport from one fixed view. The engine fills in its Time.
func (c *Controller) SetView(view presentation.View) {
	c.SetDirector(func(*presentation.Scene) (presentation.View, bool) { return view, false })
}

// Redraw says that the director's view has changed. Requests that outrun the adapter are merged.
func (c *Controller) Redraw() {
	c.loop.Post(func() { c.graphics.viewport.stale = true })
}

// OnFrame sets the function that receives the viewport's frames, in order, on a goroutine of the engine's.
// It must not be nil, and must see that each frame is released.
func (c *Controller) OnFrame(receive func(*Frame)) {
	c.loop.Post(func() { c.graphics.viewport.onFrame, c.graphics.viewport.stale = receive, true })
}

// AwaitFrame blocks until the renderer has drawn a complete frame of the scene as it is now.
func (c *Controller) AwaitFrame(ctx context.Context) error {
	result := make(chan error, 1)
	c.loop.Post(func() { c.graphics.viewport.verify(func(err error) { result <- err }) })
	return c.loop.Await(ctx, result)
}

// PresentationTime returns the time, in seconds, that a picture asked for now would be drawn at.
func (c *Controller) PresentationTime() (seconds float64) {
	c.loop.Do(func() { seconds = c.graphics.presentationTime() })
	return seconds
}

// Retry starts the renderer again after it has failed or was missing, with all its attempts.
func (c *Controller) Retry() {
	c.loop.Do(func() {
		if c.graphics.Unavailable() != nil {
			c.graphics.Retry()
		}
	})
}

// SetReducedMotion holds presentation time still, in every picture, or lets it run.
func (c *Controller) SetReducedMotion(reduced bool) {
	c.loop.Do(func() {
		g := c.graphics
		if reduced == (g.stillTime != nil) {
			return
		}
		if reduced {
			g.stillTime = new(g.presentationTime())
		} else {
			g.stillTime = nil
		}
		for _, each := range g.clients {
			each.link().stale = true
		}
	})
}

// SetPreset sets the viewport's quality. Other pictures are drawn as their views ask.
func (c *Controller) SetPreset(preset presentation.Preset) {
	c.loop.Do(func() {
		c.graphics.Preset, c.graphics.viewport.stale = preset, true
		c.graphics.Mark(shared.GraphicsChanged)
	})
}
