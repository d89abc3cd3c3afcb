package simworker

import (
	"slices"
	"time"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/simproto"
)

const (
	tickPeriod = time.Second / state.TicksPerSecond
	// longestCatchUp is how far behind the clock the play hurries to make up. Past it, the time is let go.
	longestCatchUp = 5 * tickPeriod
	// fastSlice is how long a fast run ticks between two looks at its requests.
	fastSlice = 5 * time.Millisecond
)

func (l *loop) beginRun(run *simproto.Run) {
	l.endRun()
	l.run, l.nextTick = run, time.Now()
	l.play.SetPaused(false)
	if l.arrived() {
		l.endRun()
		return
	}
	l.due.Reset(0)
}

func (l *loop) arrived() bool { return l.run.Until != 0 && l.play.Tick() >= l.run.Until }

func (l *loop) endRun() {
	if l.run == nil {
		return
	}
	id := l.run.ID
	l.run = nil
	l.due.Stop()
	l.play.SetPaused(true)
	l.answer(id, "")
	l.show()
}

// advance makes one tick in real time, or a slice of them when fast.
func (l *loop) advance() {
	for began := time.Now(); l.run != nil && l.failure == nil; {
		l.tick()
		if l.run == nil || !l.run.Fast || time.Since(began) > fastSlice {
			break
		}
	}
	l.flush()
	switch {
	case l.run == nil:
	case l.run.Fast:
		l.due.Reset(0)
	default:
		l.show()
		if l.nextTick = l.nextTick.Add(tickPeriod); time.Since(l.nextTick) > longestCatchUp {
			l.nextTick = time.Now()
		}
		l.due.Reset(time.Until(l.nextTick))
	}
}

func (l *loop) tick() {
	logged := l.play.Tick() < l.inputs.Until
	step, err := l.step(logged)
	if l.check(err); err != nil {
		return
	}
	l.progress = append(l.progress, step)
	if intents := l.play.Intents(); len(intents) > 0 {
		l.send(simproto.Reply{Intents: &simproto.Intents{Made: intents}})
	}
	if logged && (slices.Contains(l.inputs.Checkpoints, step.Tick) || (l.inputs.Every > 0 && step.Tick%l.inputs.Every == 0)) {
		l.capture(0)
	}
	l.springTraps()
	if l.run != nil && l.arrived() {
		l.endRun()
	}
}

func (l *loop) step(logged bool) (step simproto.Step, err error) {
	if logged {
		step.Input, err = l.play.StepLogged(l.inputs.Entries)
	} else {
		step.Input, err = l.play.StepHeld()
	}
	if err == nil && l.run.Digests {
		step.Digest, err = l.play.Digest()
	}
	if err == nil && (l.run.Sounds || !l.run.Fast) {
		step.Sound = l.play.Soundscape()
	}
	traveler := l.play.Traveler()
	step.Tick, step.Place = l.play.Tick(), l.play.Place()
	step.Position, step.Yaw, step.Grounded = traveler.Position, traveler.Yaw, traveler.Grounded
	step.Vehicle, step.Layers = traveler.Vehicle, l.play.TravelerLayers()
	step.Events, step.Logs, step.Stored = l.play.TakeLoggedEvents(), l.play.TakeLogs(), l.play.TakeStored()
	return step, err
}

// springTraps springs each trap that is due, in order. A trap that holds leaves the later ones armed.
func (l *loop) springTraps() {
	for l.play != nil {
		due := slices.IndexFunc(l.traps, func(t simproto.Trap) bool {
			return l.play.Tick() >= t.Tick && (t.Condition == "" || l.play.Holds(t.Condition))
		})
		if due < 0 {
			return
		}
		trap := l.traps[due]
		l.traps = slices.Delete(l.traps, due, due+1)
		l.sealing.Wait()
		l.send(simproto.Reply{Sprung: &simproto.Sprung{ID: trap.ID, Tick: l.play.Tick()}})
		switch trap.Effect {
		case simproto.Notify:
		case simproto.Hold:
			l.endRun()
			return
		case simproto.Stall:
			worker.Stall()
		case simproto.Crash:
			worker.Crash()
		case simproto.StallInAdopt:
			l.stallInAdopt = true
		}
	}
}

// capture copies the state on the tick loop and seals it beside the loop, one capture at a time.
func (l *loop) capture(id uint64) {
	l.sealing.Wait()
	l.flush()
	began := time.Now()
	captured, err := l.play.Capture()
	reply := &simproto.Checkpoint{ID: id, Tick: l.play.Tick(), Capture: time.Since(began)}
	// The journey save does not depend on the checkpoint, which may be too large or may fail its checks.
	reply.Journey, _ = l.play.Journey()
	l.sealing.Go(func() {
		if err == nil {
			err = seal(captured, reply)
		}
		if err != nil {
			reply.Error, reply.Sealed = err.Error(), nil
		}
		_ = l.link.Send(simproto.Reply{Checkpoint: reply}) // The loop notices a broken link by itself.
	})
}

func seal(captured *simulation.Capture, into *simproto.Checkpoint) error {
	began := time.Now()
	point, err := captured.Checkpoint()
	if err != nil {
		return err
	}
	if into.Sealed, err = point.Seal(); err != nil {
		return err
	}
	into.Seal, into.Digest = time.Since(began), point.Play.Digest()
	return captured.Verify(into.Sealed)
}
