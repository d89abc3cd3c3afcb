package renderworker

import (
	"slices"
	"time"

	"github.com/atelier/atelier/presentation"
)

var started = time.Now()

func (c *canvas) sampleRemotes() (shown []presentation.Actor, moving bool) {
	return c.playout.Sample(c.receiver.Scene().Actors(), time.Since(started).Seconds()*1000)
}

// smoothRemotes puts a room's other travelers where the playout has them at this instant, and reports
// whether they are still on their way.
func (l *loop) smoothRemotes(c *canvas) (moving bool) {
	scene := c.receiver.Scene()
	remote := func(actor presentation.Actor) bool { return actor.Stamp != nil }
	if c.staging.Accepted != c.newest || !slices.ContainsFunc(scene.Actors(), remote) {
		return false
	}
	shown, moving := c.sampleRemotes()
	if smoothed, err := scene.Apply(presentation.Patch{Actors: &shown}); err == nil {
		c.take(smoothed)
		l.advance(c, false)
	}
	return moving
}
