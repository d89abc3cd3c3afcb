package simworker

import (
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

func (p *presenter) status() simproto.Status {
	s := p.sim
	const shownNPCs = 16
	return simproto.Status{
		Tick: s.Tick(), Place: s.Place(), Traveler: s.Traveler(), Story: s.Story(), Paused: s.Paused(),
		Objects: p.watched(), Scripts: s.Scripts(), NPCs: s.NPCs(shownNPCs),
	}
}

func (p *presenter) watched() map[string]simproto.Object {
	if len(p.watch) == 0 {
		return nil
	}
	objects, place := map[string]simproto.Object{}, p.sim.World().Place(p.sim.Place())
	for _, id := range p.watch {
		matrix, present := p.sim.Pose(id)
		if !present {
			continue
		}
		// Under a parent that shears it, an object's rotation is approximate.
		position, rotation, _, _ := world.Decompose(matrix, place.Objects.Get(id).Scale)
		for axis := range 3 { // Adding zero turns −0 into 0.
			position[axis], rotation[axis] = position[axis]+0, rotation[axis]+0
		}
		objects[id] = simproto.Object{Position: position, Rotation: rotation, State: p.sim.ScriptState(id)}
	}
	return objects
}
