package engine

import (
	"context"
	"errors"
	"image"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
)

// Canvas is a live picture of any scene, such as the workshop's preview. It takes turns with the viewport,
// animates by itself, and is drawn again after the renderer has been replaced.
type Canvas struct {
	*hop
	scene   *presentation.Scene
	view    presentation.View
	receive func(*image.RGBA, error)
}

// NewCanvas returns a blank canvas. Receive gets each picture, which is its to keep, or why there is none,
// on a goroutine of the engine's. A recipe that fails to build gives diag.Problems that name its node.
func (e *Engine) NewCanvas(receive func(*image.RGBA, error)) *Canvas {
	c := &Canvas{receive: receive, hop: &hop{graphics: e.graphics}}
	e.do(func() {
		c.hop = e.graphics.newHop(renderproto.Direct)
		e.graphics.enlist(c)
	})
	return c
}

// Show asks for a picture, in place of any that has not been started. The engine fills in the view's Time.
func (c *Canvas) Show(scene *presentation.Scene, view presentation.View) {
	c.post(func() {
		c.scene, c.view, c.stale = scene, view, true
		if cause := c.down(); cause != nil {
			c.unavailable(cause)
		}
	})
}

// Close releases what the renderer holds for the canvas.
func (c *Canvas) Close() {
	c.post(func() {
		c.animation.cancel()
		c.dismiss(c)
	})
}

func (c *Canvas) advance() {
	if !c.stale || c.scene == nil || len(c.drawings) > 0 || !c.sync(c.scene) {
		return
	}
	if err := errors.Join(c.unreadable, checkSize(c.view)); err != nil {
		c.stale = false
		c.unavailable(err)
		return
	}
	view := c.view
	view.Time = c.presentationTime()
	c.draw(view, renderproto.NoSlot, false)
}

func (c *Canvas) drawn(request drawing, frame *renderproto.Frame) {
	switch {
	case frame.Error != "":
		c.unavailable(errors.New(frame.Error))
	case !frame.Incomplete:
		c.callbacks.Put(func() { c.receive(picture(frame.Pixels, request.view), nil) })
		c.animate(request, frame)
	}
}

func (c *Canvas) unavailable(cause error) {
	c.callbacks.Put(func() { c.receive(nil, cause) })
}

type snapshot struct {
	scene     *presentation.Scene
	view      presentation.View
	abandoned func() bool
	finish    func(*image.RGBA, error)
}

// snapshots draws single pictures, one at a time, in the order asked.
type snapshots struct {
	*hop
	queue []snapshot
}

// Snapshot blocks until a scene has been drawn once, completely, at the view's own Time.
func (e *Engine) Snapshot(ctx context.Context, scene *presentation.Scene, view presentation.View) (*image.RGBA, error) {
	if err := checkSize(view); err != nil {
		return nil, err
	}
	result := make(chan error, 1)
	var drawn *image.RGBA
	e.post(func() {
		s := e.graphics.snapshots
		s.stale = s.stale || len(s.queue) == 0
		s.queue = append(s.queue, snapshot{
			scene: scene, view: view,
			abandoned: func() bool { return ctx.Err() != nil },
			finish: func(picture *image.RGBA, err error) {
				drawn = picture
				result <- err
			},
		})
		if cause := s.down(); cause != nil {
			s.unavailable(cause)
		}
	})
	if err := e.outcome(ctx, result); err != nil {
		return nil, err
	}
	return drawn, nil
}

func (s *snapshots) advance() {
	for len(s.queue) > 0 && len(s.drawings) == 0 {
		switch next := s.queue[0]; {
		case next.abandoned():
			s.finishFirst(nil, context.Canceled)
		case !s.stale || !s.sync(next.scene):
			return
		case s.unreadable != nil:
			s.finishFirst(nil, s.unreadable)
		default:
			s.draw(next.view, renderproto.NoSlot, false)
		}
	}
}

func (s *snapshots) drawn(request drawing, frame *renderproto.Frame) {
	switch {
	case frame.Error != "":
		s.finishFirst(nil, errors.New(frame.Error))
	case !frame.Incomplete:
		s.finishFirst(picture(frame.Pixels, request.view), nil)
	}
}

func (s *snapshots) finishFirst(picture *image.RGBA, err error) {
	s.queue[0].finish(picture, err)
	s.queue, s.stale = s.queue[1:], true
}

func (s *snapshots) unavailable(cause error) {
	for len(s.queue) > 0 {
		s.finishFirst(nil, cause)
	}
}
