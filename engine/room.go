package engine

import (
	"context"

	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// RoomLink connects a Play run to a shared room. Its methods are called on the engine's goroutine: they
// must not block, nor call the engine. Revisions from the room arrive like any edit, through Apply.
type RoomLink interface {
	// Join is called for each simulation, the first and every replacement, once it has been started or
	// restored. The link sends the room's baseline through the port, then calls Ready. Older ports are dead.
	Join(port *RoomPort)
	// Observe is shown what the current simulation says: its motion, events and interactions.
	Observe(reply simproto.Reply)
	// Leave is called when the run stops, and before Try again joins anew.
	Leave()
}

// RoomPort reaches one simulation. Its methods are safe from any goroutine, take effect in order, and do
// nothing once that simulation has been retired.
type RoomPort struct {
	player *player
	sim    *simulation
	ready  func()
}

func (port *RoomPort) whileCurrent(task func()) {
	port.player.post(func() {
		if port.player.sim == port.sim {
			task()
		}
	})
}

// Send passes a request that is not answered by Done, such as the room's state, to the simulation.
func (port *RoomPort) Send(request simproto.Request) {
	port.whileCurrent(func() { port.sim.Send(request) })
}

// Ready says that the baseline has been sent, which lets the start or the recovery go on.
func (port *RoomPort) Ready() {
	port.whileCurrent(func() {
		if ready := port.ready; ready != nil {
			port.ready = nil
			ready()
		}
	})
}

// Fail ends the run in Try again.
func (port *RoomPort) Fail(cause error) {
	port.whileCurrent(func() { port.player.fail(cause) })
}

// SetRoom makes later runs take place in a room, unless they are scripted; nil makes them solo again.
// A run in the room that is given up is stopped.
func (e *Engine) SetRoom(link RoomLink) {
	e.do(func() {
		if e.room != nil && e.room != link && e.player.options.Room == e.room {
			e.stopPlay()
		}
		e.room = link
	})
}

// Adopt switches a world that was opened read-only to another revision, whose assets are in a folder.
// The world and its assets change together or not at all, and a Play run carries on.
func (e *Engine) Adopt(ctx context.Context, next *world.World, folder string) error {
	transaction, before := edit.New("Revision from the room", edit.Replace(next)), e.State()
	if folder == before.Document.Folder {
		return e.Apply(transaction)
	}
	place := before.Place
	if next.Place(place) == nil {
		place = ""
	}
	staged, err := stage(ctx, next, place, folder, func(*Progress) {})
	if err != nil {
		return err
	}
	if staged.undrawable != nil {
		return staged.undrawable
	}
	return e.call(func() error {
		w := e.workspace
		if w.history == nil || w.serial != before.Document.Serial {
			return ErrNoWorld
		}
		history, err := w.history.Apply(transaction)
		if err != nil {
			return err
		}
		w.folder, w.staging = folder, staged
		w.mark(FileChanged)
		w.show(history, nil)
		e.graphics.useFolder(folder)
		return nil
	})
}

// keepingUp is the goal of a simulation that is paused in a room, where the world goes on.
var keepingUp = new(simproto.Run)

func (p *player) followsRoom() bool { return p.options.Room != nil && p.script == nil }

func (p *player) joinRoom(then func()) {
	if p.options.Room == nil {
		then()
		return
	}
	p.options.Room.Join(&RoomPort{player: p, sim: p.sim, ready: then})
}

func (p *player) leaveRoom() {
	if p.options.Room != nil {
		p.options.Room.Leave()
	}
}
