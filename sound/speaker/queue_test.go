package speaker

import (
	"bytes"
	"testing"

	"github.com/atelier/atelier/worker/soundproto"
)

func TestTheQueueWaitsForALeadAndSkipsABacklog(t *testing.T) {
	var q queue
	add := func(ticks ...byte) {
		for _, tick := range ticks {
			q.add(bytes.Repeat([]byte{tick}, soundproto.TickBytes))
		}
	}
	want := func(ticks ...byte) {
		t.Helper()
		for _, tick := range ticks {
			out := bytes.Repeat([]byte{99}, soundproto.TickBytes)
			if q.take(out); bytes.Count(out, []byte{tick}) != len(out) {
				t.Fatalf("got tick %d, want %d", out[0], tick)
			}
		}
	}
	add(1)
	want(0)
	add(2)
	want(1, 2, 0)
	add(3)
	want(0)
	add(4, 5, 6, 7, 8, 9, 10, 11)
	want(10, 11, 0)
}
