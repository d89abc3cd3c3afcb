package simworker

import (
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
)

var yard = simproto.Document{World: []byte(`{"format": 1, "places": [{"id": "yard", "objects": [
	{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60]},
	{"id": "crate", "shape": "box", "position": [0, 0.5, -2], "body": "dynamic"}]}]}`)}

var walkAndJump = simproto.InputLog{
	Entries: state.InputLog{{Tick: 1, Input: state.Input{Move: [2]float64{0, -1}}}, {Tick: 30, Input: state.Input{Jump: true}}},
	Until:   90, Checkpoints: []state.Tick{35}, Every: 60,
}

// client is the engine's end of a worker that runs in this process.
type client struct {
	t       *testing.T
	link    *worker.Link[simproto.Reply, simproto.Request]
	replies chan simproto.Reply
	// heard is every reply that has been waited past.
	heard []simproto.Reply
}

func connect(t *testing.T) *client {
	requestsIn, requestsOut := io.Pipe()
	repliesIn, repliesOut := io.Pipe()
	c := &client{t: t, link: worker.NewLink[simproto.Reply, simproto.Request](repliesIn, requestsOut), replies: make(chan simproto.Reply, 1024)}
	go func() {
		link := worker.NewLink[simproto.Request, simproto.Reply](requestsIn, repliesOut)
		repliesOut.CloseWithError(serve(&loop{link: link, marker: make([]byte, simproto.CallMarkerBytes), folders: func(folder string) fs.FS { return loader.Dir(folder) }}))
	}()
	go func() {
		defer close(c.replies)
		for reply, err := c.link.Receive(); err == nil; reply, err = c.link.Receive() {
			c.replies <- reply
		}
	}()
	t.Cleanup(func() { _ = requestsOut.Close() })
	return c
}

func (c *client) send(request simproto.Request) {
	if err := c.link.Send(request); err != nil {
		c.t.Fatal(err)
	}
}

// ask sends a request and waits for the next Done.
func (c *client) ask(request simproto.Request) *simproto.Done {
	c.send(request)
	for reply := range c.replies {
		if c.heard = append(c.heard, reply); reply.Done != nil {
			return reply.Done
		}
	}
	c.t.Fatal("the worker hung up")
	return nil
}

func (c *client) play(from []byte) *simproto.Done {
	if done := c.ask(simproto.Request{Start: &simproto.Start{Document: yard, Generation: 1, Checkpoint: from}}); done.Error != "" {
		c.t.Fatal(done.Error)
	}
	c.send(simproto.Request{InputLog: &walkAndJump})
	return c.ask(simproto.Request{Run: &simproto.Run{Until: walkAndJump.Until, Fast: true}})
}

func TestAScriptReportsEveryTickBeforeItsCheckpoints(t *testing.T) {
	c := connect(t)
	end := c.play(nil)
	var reported state.Tick
	var captured []state.Tick
	frames := 0
	for _, reply := range c.heard {
		switch {
		case reply.Progress != nil:
			for _, step := range reply.Progress.Steps {
				if reported++; step.Tick != reported || step.Input != walkAndJump.Entries.At(reported) {
					t.Fatalf("after tick %d came %+v", reported-1, step)
				}
			}
		case reply.Checkpoint != nil:
			captured = append(captured, reply.Checkpoint.Tick)
			if reply.Checkpoint.Tick > reported {
				t.Errorf("checkpoint %s came before its tick", reply.Checkpoint.Tick)
			}
			if again := connect(t).play(reply.Checkpoint.Sealed); again.Digest != end.Digest {
				t.Errorf("from checkpoint %s another worker ended at %+v, not %+v", reply.Checkpoint.Tick, again.Status, end.Status)
			}
		case reply.Frame != nil:
			frames++
		}
	}
	if reported != 90 || !slices.Equal(captured, []state.Tick{35, 60}) || frames != 1 {
		t.Errorf("%d ticks, checkpoints at %v and %d unacknowledged frames", reported, captured, frames)
	}
}

func TestARefusalLeavesTheRunningSimulationAlone(t *testing.T) {
	c := connect(t)
	if done := c.ask(simproto.Request{Run: &simproto.Run{ID: 1}}); !strings.Contains(done.Error, "no simulation") {
		t.Errorf("running before starting gave %+v", done)
	}
	before := c.play(nil)
	for _, request := range []simproto.Request{
		{Start: &simproto.Start{Document: yard, Checkpoint: []byte(`{"format":1}`)}},
		{Start: &simproto.Start{Document: yard, Journey: []byte(`{}`)}},
		{Start: &simproto.Start{Document: yard, Place: "attic"}},
		{Adopt: &simproto.Adopt{Document: simproto.Document{World: []byte(`{"format": 1}`)}}},
	} {
		refused := c.ask(request)
		if after := c.ask(simproto.Request{Pause: &simproto.Pause{ID: 1}}); refused.Error == "" || after.Digest != before.Digest {
			t.Errorf("the answer was %+v, and the state became %+v", refused, after.Status)
		}
	}
}

func TestATrapHoldsTheFirstTickOfItsCondition(t *testing.T) {
	c := connect(t)
	c.send(simproto.Request{Traps: &simproto.Traps{Armed: []simproto.Trap{{ID: 7, Condition: state.Airborne, Effect: simproto.Hold}}}})
	end := c.play(nil)
	sprung := slices.ContainsFunc(c.heard, func(r simproto.Reply) bool { return r.Sprung != nil && *r.Sprung == simproto.Sprung{ID: 7, Tick: 30} })
	if !sprung || end.Status.Tick != 30 || !end.Status.Paused {
		t.Errorf("sprung is %t, and the run ended at %+v", sprung, end.Status)
	}
}
