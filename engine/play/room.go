package play

import "github.com/atelier/atelier/worker/simproto"

// RoomLink connects a Play run to a shared room. Its methods are called on the engine's goroutine: they
// must not block, nor call the engine. Revisions from the room arrive like any edit, through the document.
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
	supervisor *Supervisor
	sim        *simulation
	ready      func()
}

func (port *RoomPort) whileCurrent(task func()) {
	port.supervisor.Post(func() {
		if port.supervisor.sim == port.sim {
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
	port.whileCurrent(func() { port.supervisor.fail(cause) })
}

// SetRoom makes later runs take place in a room, unless they are scripted; nil makes them solo again.
// A run in the previous room is stopped.
func (c *Controller) SetRoom(link RoomLink) {
	c.loop.Do(func() {
		if c.supervisor.room != nil && c.supervisor.room != link && c.supervisor.options.Room == c.supervisor.room {
			c.supervisor.Stop()
		}
		if c.supervisor.room = link; link != nil {
			c.supervisor.consent = consent{foreign: true}
		}
	})
}

// followRoom is the goal of a simulation that is paused in a room, where the world goes on.
var followRoom = new(simproto.Run)

func (p *Supervisor) followsRoom() bool { return p.options.Room != nil && p.inputLog == nil }

func (p *Supervisor) joinRoom(then func()) {
	if p.options.Room == nil {
		then()
		return
	}
	p.options.Room.Join(&RoomPort{supervisor: p, sim: p.sim, ready: then})
}

func (p *Supervisor) leaveRoom() {
	if p.options.Room != nil {
		p.options.Room.Leave()
	}
}
