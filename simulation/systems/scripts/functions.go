package scripts

import (
	"fmt"
	"hash/fnv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/splitmix"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/vm"
)

// functions implements the members of package api's table.
func (s *System) functions() map[string]vm.Function {
	k := s.kernel
	return map[string]vm.Function{
		"id":       func(r *vm.Request) error { return r.ReturnText(s.hook.in.id) },
		"tick":     func(r *vm.Request) error { return r.ReturnNumber(float64(k.Tick)) },
		"time":     func(r *vm.Request) error { return r.ReturnNumber(k.Tick.Seconds()) },
		"traveler": func(r *vm.Request) error { return r.ReturnText(state.TravelerID) },
		"place":    func(r *vm.Request) error { return r.ReturnText(s.here.id) },
		"random":   s.random, "log": s.log,

		"position": s.position, "positionOf": s.position, "setPosition": s.setPosition,
		"rotation": s.rotation, "rotationOf": s.rotation, "setRotation": s.setRotation,
		"get": s.get, "set": s.set, "setScale": s.setScale, "setVisible": s.setVisible, "isVisible": s.isVisible,

		"find": s.find, "withTag": s.withTag, "near": s.near, "nearest": s.nearest, "children": s.children, "stateOf": s.stateOf,
		"spawn": s.spawn, "destroy": s.destroy, "preload": s.preload,

		"after": s.after, "every": s.every, "start": s.startSequence, "cancel": s.cancel, "isRunning": s.isRunning,
		"emit": s.emit, "send": s.send,

		"impulse": s.impulse, "setVelocity": s.setVelocity, "velocityOf": s.velocityOf, "raycast": s.raycast,

		"moveTo": s.sendNPC(false), "runTo": s.sendNPC(true), "stopMoving": s.stopMoving, "moveState": s.moveState,
		"canSee": s.sense(returnSeen), "awarenessOf": s.sense(returnAwareness), "makeNoise": s.makeNoise,

		"setCamera": s.setCamera, "getCamera": s.getCamera, "shake": s.shake,
		"playTimeline": s.playTimeline(1), "reverseTimeline": s.playTimeline(-1), "stopTimeline": s.playTimeline(0),
		"seekTimeline": s.seekTimeline, "timelineTime": s.timelineTime,

		"playSound": s.playSound, "playMusic": s.playMusic, "setVolume": s.setVolume,

		"playClip": s.playClip, "stopClip": s.stopClip, "playingClip": s.playingClip, "clips": s.clips,
		"bonePosition": s.bonePosition, "attach": s.attachToBone, "detach": s.detachFromBone,

		"move":    func(r *vm.Request) error { return r.ReturnNumbers(k.Input.Move[:]...) },
		"held":    func(r *vm.Request) error { return action(r, &k.Input) },
		"pressed": func(r *vm.Request) error { return action(r, &k.Pressed) },

		"flag": s.flag, "setFlag": s.setFlag, "inventory": s.inventory, "has": s.has, "give": s.give, "take": s.take,
		"openDoor": s.workDoor(true), "closeDoor": s.workDoor(false), "isOpen": s.isOpen, "say": s.say,

		"teleport": s.teleport, "setSpawn": s.setSpawn, "respawn": s.respawn, "travel": s.travel,
		"status": s.setStatus, "win": s.finish(true, state.Won), "lose": s.finish(false, state.Lost),

		"look": s.look, "setLook": s.setLook,

		"load": s.Run.load, "store": s.Run.store,
	}
}

// random is seeded by the object's place and ID, so that one script's draws do not shift another's.
func (s *System) random(r *vm.Request) error {
	in, seed := s.hook.in, fnv.New64a()
	in.draws++
	seed.Write([]byte(s.here.id + " " + in.id))
	return r.ReturnNumber(splitmix.Share(seed.Sum64(), in.draws))
}

func (s *System) log(r *vm.Request) error {
	if r.Spend(querySteps); len(s.hook.logs) <= mostLogs {
		s.hook.logs = append(s.hook.logs, r.Printed())
	}
	return nil
}

func action(r *vm.Request, in *state.Input) error {
	name := r.Text(0)
	var names []string
	for _, action := range state.Actions {
		if action.Name == name {
			return r.ReturnBool(action.Held(in))
		}
		names = append(names, action.Name)
	}
	return diag.Problem{Message: fmt.Sprintf("there is no action %.48q", name), Suggestion: diag.Suggest(name, names)}
}
