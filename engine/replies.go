package engine

import (
	"errors"
	"fmt"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

const (
	maxPlayEvents = 16
	// asideBit sets apart the IDs of captures that are not the keeper's.
	asideBit = 1 << 63
)

func (p *player) handle(reply simproto.Reply) {
	if p.options.Room != nil && !p.seeking {
		p.options.Room.Observe(reply)
	}
	switch {
	case reply.Alive != nil:
		p.sim.answered()
	case reply.Done != nil:
		p.sim.done(reply.Done)
	case reply.Progress != nil:
		p.progressed(reply.Progress.Steps)
	case reply.Frame != nil:
		p.framed(reply.Frame)
	case reply.Checkpoint != nil:
		p.captured(reply.Checkpoint)
	case reply.Sprung != nil:
		p.traps.sprung(reply.Sprung.ID)
	}
}

func (p *player) progressed(steps []simproto.Step) {
	if p.seeking {
		return
	}
	for _, step := range steps {
		p.log.step(step)
	}
	p.tick, p.future = p.log.last, nil
	p.mark(Ticked)
}

func (p *player) framed(frame *simproto.Frame) {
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
	p.scene, p.status, p.unshown = p.receiver.Scene(), &frame.Status, false
	p.events = appendBounded(p.events, maxPlayEvents, frame.Events...)
	p.mark(Ticked)
	if then := p.afterScene; then != nil {
		p.afterScene = nil
		then()
	}
}

// uncaptured reports whether the simulation has moved on from the retained checkpoint.
func (p *player) uncaptured() bool {
	retained := p.keeper.Retained()
	return retained == nil || state.Tick(retained.Tick) != p.tick || retained.Source != len(p.log.adoptions)-1
}

// capture asks for a checkpoint if the keeper says that one is due.
func (p *player) capture() {
	if id, due := p.keeper.Request(p.now()); due {
		p.sim.Send(simproto.Request{Capture: &simproto.Capture{ID: id}})
	}
}

func (p *player) captureAside(then func(*simproto.Checkpoint)) {
	p.sim.requests++
	id := p.sim.requests | asideBit
	p.asides[id] = then
	p.sim.Send(simproto.Request{Capture: &simproto.Capture{ID: id}})
}

func (p *player) captured(checkpoint *simproto.Checkpoint) {
	if then := p.asides[checkpoint.ID]; then != nil {
		delete(p.asides, checkpoint.ID)
		then(checkpoint)
		return
	}
	if scripted := checkpoint.ID == 0 && !p.seeking; !scripted && !p.keeper.Settle(p.now(), checkpoint.ID) {
		return
	}
	if err := p.retain(checkpoint); err != nil {
		p.noteAt(checkpoint.Tick, CheckpointEvent, checkpoint.Capture, "Not captured: "+err.Error())
	} else {
		size := float64(len(checkpoint.Sealed)) / 1000
		p.noteAt(checkpoint.Tick, CheckpointEvent, checkpoint.Capture+checkpoint.Seal, fmt.Sprintf("Checkpoint, %.1f KB", size))
	}
	if then := p.afterCapture; then != nil {
		p.afterCapture = nil
		then()
	}
}

func (p *player) retain(checkpoint *simproto.Checkpoint) error {
	if checkpoint.Error != "" {
		p.keeper.Unavailable(errors.New(checkpoint.Error))
		return p.keeper.Issue()
	}
	taken := point{
		Tick: uint64(checkpoint.Tick), Sealed: checkpoint.Sealed, Source: len(p.log.adoptions) - 1,
		Capture: checkpoint.Capture, Received: p.now(),
	}
	if err := p.keeper.Offer(taken); err != nil {
		return err
	}
	p.log.keep(taken)
	p.releaseEncodings()
	if p.phase.live() || p.phase == Starting {
		p.journey.save(p.board, checkpoint.Journey)
	}
	return nil
}

func (p *player) releaseEncodings() {
	if retained := p.keeper.Retained(); retained != nil {
		p.log.releaseEncodings(retained.Source)
	}
}
