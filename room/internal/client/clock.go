package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/atelier/atelier/room/protocol"
)

const clockSamples = 8

// epoch lets a ping carry the time at which it was sent.
var epoch = time.Now()

func pingAt(now time.Time) uint64 { return uint64(now.Sub(epoch)) + 1 }

// clock estimates the room's clock from the recent ping with the shortest round trip.
type clock struct {
	// zero is when the room was made, on this machine's clock.
	zero    time.Time
	samples []clockSample
}

type clockSample struct {
	zero      time.Time
	roundTrip time.Duration
}

func before(now time.Time, ms float64) time.Time {
	return now.Add(-time.Duration(ms * float64(time.Millisecond)))
}

func (c *clock) restart(clockMs float64, now time.Time) { *c = clock{zero: before(now, clockMs)} }

func (c *clock) measure(pong protocol.Pong, now time.Time) {
	roundTrip := time.Duration(pingAt(now) - pong.Ping)
	sample := clockSample{before(now.Add(-roundTrip/2), pong.ClockMs), roundTrip}
	c.samples = append(c.samples[max(len(c.samples)-clockSamples+1, 0):], sample)
	c.zero = slices.MinFunc(c.samples, func(a, b clockSample) int { return cmp.Compare(a.roundTrip, b.roundTrip) }).zero
}
