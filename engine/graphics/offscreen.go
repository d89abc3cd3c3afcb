package graphics

import (
	"context"
	"errors"
	"image"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
)

// Canvas is a live picture of any scene, such as the workshop's preview. It takes turns with the viewport,
// animates by itself, and is drawn again after the renderer has been replaced.
type Canvas struct{ live *liveCanvas }

// liveCanvas is a Canvas as the loop sees it.
type liveCanvas struct {
	*sceneLink
	scene   *presentation.Scene
	view    presentation.View
	receive func(*image.RGBA, error)
}

// NewCanvas returns a blank canvas. Receive gets each picture, which is its to keep, or why there is none,
// on a goroutine of the engine's. A recipe that fails to build gives diag.Problems that name its node.
func (c *Controller) NewCanvas(receive func(*image.RGBA, error)) *Canvas {
	l := &liveCanvas{receive: receive, sceneLink: &sceneLink{Supervisor: c.graphics}}
	c.loop.Do(func() {
		l.sceneLink = c.graphics.newSceneLink(renderproto.Direct)
		c.graphics.addClient(l)
	})
	return &Canvas{live: l}
}

// Show asks for a picture, in place of any that has not been started. The engine fills in the view's Time.
func (c *Canvas) Show(scene *presentation.Scene, view presentation.View) {
	l := c.live
	l.Post(func() {
		l.scene, l.view, l.stale = scene, view, true
		if cause := l.Unavailable(); cause != nil {
			l.unavailable(cause)
		}
	})
}

// Close releases what the renderer holds for the canvas.
func (c *Canvas) Close() {
	l := c.live
	l.Post(func() {
		l.animation.Cancel()
		l.removeClient(l)
	})
}

func (l *liveCanvas) advance() {
	if !l.stale || l.scene == nil || len(l.pending) > 0 || !l.sync(l.scene) {
		return
	}
	if err := errors.Join(l.sendErr, checkSize(l.view)); err != nil {
		l.stale = false
		l.unavailable(err)
		return
	}
	view := l.view
	view.Time = l.presentationTime()
	l.draw(view, renderproto.NoSlot, false)
}

func (l *liveCanvas) drawn(request drawRequest, frame *renderproto.Frame) {
	switch {
	case frame.Error != "":
		l.unavailable(errors.New(frame.Error))
	case !frame.Incomplete:
		l.callbacks.Put(func() { l.receive(picture(frame.Pixels, request.view), nil) })
		l.animate(request, frame)
	}
}

func (l *liveCanvas) unavailable(cause error) {
	l.callbacks.Put(func() { l.receive(nil, cause) })
}

type snapshot struct {
	scene     *presentation.Scene
	view      presentation.View
	abandoned func() bool
	finish    func(*image.RGBA, error)
}

// snapshots draws single pictures, one at a time, in the order asked.
type snapshots struct {
	*sceneLink
	queue []snapshot
}

// Snapshot blocks until a scene has been drawn once, completely, at the view's own Time.
func (c *Controller) Snapshot(ctx context.Context, scene *presentation.Scene, view presentation.View) (*image.RGBA, error) {
	if err := checkSize(view); err != nil {
		return nil, err
	}
	result := make(chan error, 1)
	var drawn *image.RGBA
	c.loop.Post(func() {
		s := c.graphics.snapshots
		s.stale = s.stale || len(s.queue) == 0
		s.queue = append(s.queue, snapshot{
			scene: scene, view: view,
			abandoned: func() bool { return ctx.Err() != nil },
			finish: func(picture *image.RGBA, err error) {
				drawn = picture
				result <- err
			},
		})
		if cause := s.Unavailable(); cause != nil {
			s.unavailable(cause)
		}
	})
	if err := c.loop.Await(ctx, result); err != nil {
		return nil, err
	}
	return drawn, nil
}

func (s *snapshots) advance() {
	for len(s.queue) > 0 && len(s.pending) == 0 {
		switch next := s.queue[0]; {
		case next.abandoned():
			s.finishFirst(nil, context.Canceled)
		case !s.stale || !s.sync(next.scene):
			return
		case s.sendErr != nil:
			s.finishFirst(nil, s.sendErr)
		default:
			s.draw(next.view, renderproto.NoSlot, false)
		}
	}
}

func (s *snapshots) drawn(request drawRequest, frame *renderproto.Frame) {
	switch {
	case frame.Error != "":
		s.finishFirst(nil, errors.New(frame.Error))
	case !frame.Incomplete && !frame.Unsettled:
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
