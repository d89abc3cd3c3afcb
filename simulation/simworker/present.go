package simworker

import (
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// presenter projects a simulation and sends the result as frames.
type presenter struct {
	sim       *simulation.Simulation
	view      *simulation.View
	assets    *loader.Library
	projector *projection.Projector
	channel   *presentation.Channel
	watch     []string
	// shown says that a frame has been asked for. Outstanding is the acknowledgement that the last one
	// awaits, and lastEvent the newest event that it carried.
	shown       bool
	outstanding presentation.Ack
	lastEvent   uint64
}

func newPresenter(sim *simulation.Simulation, assets *loader.Library, start *simproto.Start, send func(simproto.Reply)) *presenter {
	generation := start.Generation
	p := &presenter{
		sim: sim, view: sim.View(), assets: assets, projector: projection.New(assets), watch: start.Watch,
		outstanding: presentation.Ack{Epoch: generation},
	}
	p.channel = presentation.NewChannel(generation, presentation.NewSource(generation), p.sample, func(transfer []byte) error {
		frame := &simproto.Frame{Scene: transfer, Status: p.status(), Events: sim.Events()}
		if p.outstanding.Delivery++; len(frame.Events) > 0 {
			p.lastEvent = frame.Events[len(frame.Events)-1].Sequence
		}
		send(simproto.Reply{Frame: frame})
		return nil
	})
	return p
}

func (p *presenter) sample() (*presentation.Scene, error) {
	return p.projector.Project(projection.Input{World: p.sim.World(), State: p.view.State()})
}

// check proves that a world can be shown before the simulation takes it on.
func (p *presenter) check(next *world.World, assets *loader.Library, forgotten []string) error {
	projector := p.projector
	if assets != p.assets {
		projector = projection.New(assets)
	}
	for _, path := range forgotten {
		projector.Forget(path)
	}
	if now := p.view.State(); next.Place(now.Place) != nil {
		if _, err := projector.Project(projection.Input{World: next, State: now}); err != nil {
			return err
		}
	}
	p.assets, p.projector = assets, projector
	return nil
}

func (p *presenter) acknowledge(ack presentation.Ack) error {
	if ack.Epoch == p.outstanding.Epoch && ack.Delivery == p.outstanding.Delivery {
		p.sim.AcknowledgeEvents(p.lastEvent)
	}
	return p.channel.Acknowledge(ack)
}

func (l *loop) show() {
	l.play.shown = true
	l.check(l.play.channel.Request())
}

// showIfStill shows a change that no coming tick will.
func (l *loop) showIfStill() {
	if l.run == nil && l.play.shown {
		l.show()
	}
}
