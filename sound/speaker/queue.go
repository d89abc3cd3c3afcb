package speaker

import (
	"sync"

	"github.com/atelier/atelier/worker/soundproto"
)

// Play starts, and starts again after running dry, once leadTicks are waiting. Past mostTicks it skips ahead to that.
const leadTicks, mostTicks = 2, 8

// queue evens out the ticks' timing, and the drift between their clock and the device's.
type queue struct {
	mutex   sync.Mutex
	samples []byte
	playing bool
}

func (q *queue) add(samples []byte) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.samples = append(q.samples, samples...); len(q.samples) > mostTicks*soundproto.TickBytes {
		q.samples = q.samples[len(q.samples)-leadTicks*soundproto.TickBytes:]
	}
	q.playing = q.playing || len(q.samples) >= leadTicks*soundproto.TickBytes
}

func (q *queue) take(out []byte) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	taken := 0
	if q.playing {
		taken = copy(out, q.samples)
		q.samples, q.playing = q.samples[taken:], taken == len(out)
	}
	clear(out[taken:])
}
