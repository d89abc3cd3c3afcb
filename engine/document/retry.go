package document

import "time"

// retryDelays are the waits before each attempt at the assets that failed. The last one repeats.
var retryDelays = [...]time.Duration{2 * time.Second, 8 * time.Second, time.Minute}

// retryAssets stands in for the watcher, which a world that is opened to be played does not have.
func (c *Controller) retryAssets(attempt int) {
	w := c.workspace
	library := w.library
	if w.closed || !library.Failed() {
		return
	}
	w.retry.Set(c.loop, retryDelays[min(attempt, len(retryDelays)-1)], func() {
		c.loop.Go(func() {
			improved := library.Retry()
			c.loop.Post(func() {
				if w.library != library || w.closed {
					return
				}
				if len(improved) > 0 {
					w.assetsChanged(improved)
					c.hooks.AssetsChanged(w.folder, improved)
				}
				c.retryAssets(attempt + 1)
			})
		})
	})
}
