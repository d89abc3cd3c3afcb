package graphics

// Flush returns once the frames that have been drawn have been delivered.
func (c *Controller) Flush() {
	delivered := make(chan struct{})
	c.graphics.callbacks.Put(func() { close(delivered) })
	<-delivered
}

// Preloaded counts the places that the renderer has finished building ahead.
func (c *Controller) Preloaded() (count int) {
	c.loop.Do(func() {
		for _, p := range c.graphics.preloads.active {
			if p.settled > 0 {
				count++
			}
		}
	})
	return count
}
