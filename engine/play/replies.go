package play

import (
	"errors"
	"fmt"

	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

const (
	maxPlayEvents = 16
	// extraCaptureBit sets apart the IDs of captures that are not the keeper's.
	extraCaptureBit = 1 << 63
)

func (p *Supervisor) handle(reply simproto.Reply) {
	if p.options.Room != nil && !p.seeking {
		p.options.Room.Observe(reply)
	}
	switch {
	case reply.Alive != nil:
		p.sim.Answered()
	case reply.Done != nil:
		p.sim.done(reply.Done)
	case reply.Progress != nil:
		p.onProgress(reply.Progress.Steps)
	case reply.Frame != nil:
		p.onFrame(reply.Frame)
	case reply.Checkpoint != nil:
		p.onCheckpoint(reply.Checkpoint)
	case reply.Sprung != nil:
		p.traps.Sprung(reply.Sprung.ID)
	}
}

func (p *Supervisor) onProgress(steps []simproto.Step) {
	if p.seeking {
		return
	}
	if p.future != nil {
		p.dropUndoneEvents()
	}
	for _, step := range steps {
		if step.Sound != nil && p.InRealTime() {
			p.sound.Play(p.log.current().folder, *step.Sound)
		}
		if p.inputLog == nil || !p.inputLog.Sounds {
			step.Sound = nil
		}
		p.log.step(step)
		p.addToTimeline(step.Events)
		p.store(step.Tick, step.Stored)
	}
	p.Tick, p.future = p.log.last, nil
	p.Mark(shared.Ticked)
}

func (p *Supervisor) onFrame(frame *simproto.Frame) {
	ack, err := p.reader.Read(frame.Scene)
	if !p.withhold(ack) {
		p.sim.Send(simproto.Request{Ack: &ack})
	}
	if err != nil {
		p.fail(fmt.Errorf("the simulation sent a scene that cannot be drawn: %w", err))
		return
	}
	if p.seeking || ack.Baseline {
		return
	}
	p.scene, p.status, p.scenePending = p.receiver.Scene(), &frame.Status, false
	p.events = shared.AppendBounded(p.events, maxPlayEvents, frame.Events...)
	p.Mark(shared.Ticked)
	if then := p.afterScene; then != nil {
		p.afterScene = nil
		then()
	}
}

// uncaptured reports whether the simulation has moved on from the retained checkpoint.
func (p *Supervisor) uncaptured() bool {
	retained := p.keeper.Retained()
	return retained == nil || state.Tick(retained.Tick) != p.Tick || retained.Source != len(p.log.adoptions)-1
}

// capture asks for a checkpoint if the keeper says that one is due.
func (p *Supervisor) capture() {
	if id, due := p.keeper.Request(p.Now()); due {
		p.sim.Send(simproto.Request{Capture: &simproto.Capture{ID: id}})
	}
}

func (p *Supervisor) captureExtra(then func(*simproto.Checkpoint)) {
	p.sim.requests++
	id := p.sim.requests | extraCaptureBit
	p.extraCaptures[id] = then
	p.sim.Send(simproto.Request{Capture: &simproto.Capture{ID: id}})
}

func (p *Supervisor) onCheckpoint(checkpoint *simproto.Checkpoint) {
	if then := p.extraCaptures[checkpoint.ID]; then != nil {
		delete(p.extraCaptures, checkpoint.ID)
		then(checkpoint)
		return
	}
	// The journey save is good even when the checkpoint beside it is not, or comes too late.
	if p.phase.live() || p.phase == Starting {
		p.journey.save(p.Shared, checkpoint.Journey)
	}
	if scripted := checkpoint.ID == 0 && !p.seeking; !scripted && !p.keeper.Settle(p.Now(), checkpoint.ID) {
		return
	}
	if err := p.retain(checkpoint); err != nil {
		p.AddEventAt(checkpoint.Tick, shared.CheckpointEvent, checkpoint.Capture, "Not captured: "+err.Error())
	} else {
		size := float64(len(checkpoint.Sealed)) / 1000
		p.AddEventAt(checkpoint.Tick, shared.CheckpointEvent, checkpoint.Capture+checkpoint.Seal, fmt.Sprintf("Checkpoint, %.1f KB", size))
	}
	if then := p.afterCapture; then != nil {
		p.afterCapture = nil
		then()
	}
}

func (p *Supervisor) retain(checkpoint *simproto.Checkpoint) error {
	if checkpoint.Error != "" {
		p.keeper.Unavailable(errors.New(checkpoint.Error))
		return p.keeper.Issue()
	}
	taken := keptCheckpoint{
		Tick: uint64(checkpoint.Tick), Sealed: checkpoint.Sealed, Source: len(p.log.adoptions) - 1,
		Capture: checkpoint.Capture, Received: p.Now(),
	}
	if err := p.keeper.Offer(taken); err != nil {
		return err
	}
	p.log.keep(taken)
	return nil
}
