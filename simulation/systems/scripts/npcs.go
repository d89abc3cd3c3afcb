package scripts

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
)

// npc returns the ID that an argument names, or this object's, if that is an NPC.
func (s *System) npc(r *vm.Request, argument int) (string, error) {
	o, err := s.object(r, argument)
	if err != nil {
		return "", err
	}
	if o.NPC == nil {
		return "", fmt.Errorf(`%s is not an NPC: give it "npc": {}`, o.ID)
	}
	return o.ID, nil
}

func (s *System) sendNPC(run bool) vm.Function {
	return func(r *vm.Request) error {
		goal := mgl64.Vec3(r.XYZ(0))
		id, err := s.npc(r, 3)
		if err != nil {
			return err
		}
		if err := checkPosition(goal); err != nil {
			return err
		}
		s.intend("moving", id, true)
		return s.onceSettled(id, func(e *kernel.Entity) { s.with.NPCs.MoveTo(e, goal, run) })
	}
}

func (s *System) stopMoving(r *vm.Request) error {
	id, err := s.npc(r, 0)
	if err != nil {
		return err
	}
	s.intend("moving", id, false)
	return s.onceSettled(id, s.with.NPCs.Halt)
}

func (s *System) moveState(r *vm.Request) error {
	id, err := s.npc(r, 0)
	if err != nil {
		return err
	}
	switch moving, noPath := s.with.NPCs.Moving(s.kernel.Entity(id)); {
	case !intendedOr(s, "moving", id, moving):
		return r.ReturnText("idle")
	case noPath:
		return r.ReturnText("no-path")
	}
	return r.ReturnText("moving")
}

// sense answers for a target that has gone as for one that is out of sight, since a watcher cannot know which it is.
func (s *System) sense(answer func(r *vm.Request, seen bool, awareness float64) error) vm.Function {
	return func(r *vm.Request) error {
		target := r.Text(0)
		if found := s.resolve(target); found != "" {
			target = found
		}
		id, err := s.npc(r, 1)
		if err != nil {
			return err
		}
		r.Spend(querySteps)
		seen, awareness := s.with.NPCs.Sense(s.kernel.Entity(id), target)
		if s.kernel.Entity(target) != nil {
			_ = s.onceSettled(id, func(e *kernel.Entity) { s.with.NPCs.Watch(e, target) }) // It never fails.
		}
		return answer(r, seen, awareness)
	}
}

func returnSeen(r *vm.Request, seen bool, _ float64) error { return r.ReturnBool(seen) }

func returnAwareness(r *vm.Request, _ bool, awareness float64) error {
	return r.ReturnNumber(awareness)
}

func (s *System) makeNoise(r *vm.Request) error {
	radius, at, source := r.Number(0), s.positionOf(s.attached(s.hook.in.entity)), s.hook.in.id
	if r.Has(1) {
		at = r.Vector(1)
	}
	if err := checkPosition(at); err != nil {
		return err
	}
	r.Spend(querySteps)
	return s.later(func() { s.with.NPCs.MakeNoise(at, radius, source) })
}

func (s *System) placeNPC(e *kernel.Entity, to pose) {
	var position *mgl64.Vec3
	var yaw *float64
	if to.Moved {
		position = &to.Position
	}
	if to.Turned {
		yaw = &to.Rotation[1]
		// Past a quarter turn, Euler angles spell a yaw with half turns about the other two axes.
		if to.Rotation[0] == to.Rotation[2] && mgl64.Abs(to.Rotation[0]) == 180 {
			*yaw = 180 - *yaw
		}
	}
	s.with.NPCs.Place(e, position, yaw)
}

// npcHooks passes on what happens to NPCs.
type npcHooks struct{ *System }

func vectorValue(v mgl64.Vec3) data.Value {
	value, _ := data.Of(v) // It fails only for a number that is not finite.
	return value
}

func (s npcHooks) Arrived(npc string) { s.tell(npc, api.OnArrive) }

func (s npcHooks) NoPath(npc string, goal mgl64.Vec3) {
	text := fmt.Sprintf("There is no path to %.1f, %.1f, %.1f. View → Navigation shows where NPCs can walk.", goal[0], goal[1], goal[2])
	s.meter.log(state.Log{Tick: s.kernel.Tick, Place: s.here.id, Object: npc, Text: text})
	s.tell(npc, api.OnNoPath, vectorValue(goal))
}

func (s npcHooks) Heard(npc string, at mgl64.Vec3, source string) {
	s.tell(npc, api.OnNoise, vectorValue(at), data.OfString(source))
}
