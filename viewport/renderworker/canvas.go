package renderworker

import (
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render"
	"github.com/atelier/atelier/worker/renderproto"
)

// canvas is the worker's end of one of the engine's scene links.
type canvas struct {
	*render.Canvas
	receiver presentation.Receiver
	reader   *presentation.Reader
	// newest is the serial of the last scene that the renderer was given.
	newest  uint64
	staging renderproto.Staging
	use     renderproto.Use
	playout presentation.Playout
}

func (l *loop) canvasFor(scene *renderproto.Scene) *canvas {
	c := l.canvases[scene.Canvas]
	if c == nil {
		c = &canvas{Canvas: l.renderer.NewCanvas(&l.assets), use: scene.Use, staging: renderproto.Staging{Canvas: scene.Canvas}}
		c.receiver.CheckMeshes(l.assets.describe)
		_ = c.receiver.ReserveActors(rig.BuiltInJoints()) // There is no scene yet to lack the room.
		c.reader = presentation.NewReader(scene.Epoch, &c.receiver)
		l.canvases[scene.Canvas] = c
	}
	return c
}

func (l *loop) takeScene(scene *renderproto.Scene) {
	c := l.canvasFor(scene)
	read := c.reader.Read
	if scene.Drop {
		read = c.reader.Drop
	}
	ack, err := read(scene.Transfer)
	receipt := &renderproto.Receipt{Canvas: scene.Canvas, Ack: ack}
	if err != nil {
		receipt.Error = err.Error()
	} else if !scene.Drop && !ack.Baseline {
		c.newest = scene.Serial
		c.take(c.receiver.Scene())
		c.sampleRemotes() // The playout judges a link by when its samples arrive.
		l.advance(c, true)
		l.sendNotices()
	}
	l.send(renderproto.Reply{Receipt: receipt})
}

func (c *canvas) take(scene *presentation.Scene) {
	switch c.use {
	case renderproto.Direct:
		c.Show(scene)
	case renderproto.Staged:
		c.Stage(scene)
	case renderproto.Warming:
		c.Warm(scene)
	}
}

// advance tells the engine a canvas's staging state, if it has changed or news is set.
func (l *loop) advance(c *canvas, news bool) {
	if staging := c.progress(c.Advance(), news); staging != nil {
		l.send(renderproto.Reply{Staging: staging})
	}
}

// progress records whether the newest scene is building, accepted or rejected. It returns nil if nothing has changed.
func (c *canvas) progress(now render.Staging, news bool) *renderproto.Staging {
	staging := c.staging
	staging.Building, staging.Bytes = now.Building, now.Bytes
	if !now.Building && staging.Settled < c.newest {
		staging.Settled = c.newest
		if now.Rejection == nil {
			staging.Accepted = c.newest
		}
	}
	if !news && staging == c.staging && now.Rejection == nil {
		return nil
	}
	c.staging = staging
	staging.Rejection = (*renderproto.Notice)(now.Rejection)
	return &staging
}

func (l *loop) close(id uint64) {
	if c := l.canvases[id]; c != nil {
		delete(l.canvases, id)
		l.afterFrames.Put(func() { l.tasks.Put(c.Close) })
	}
}
