package scripts

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
)

// callSteps is what a call costs of the tick's budget before it does anything.
const callSteps = 20

// transaction is the hook under way.
type transaction struct {
	in   *instance
	call vm.Call
	// sequence names the sequence whose step this is, if it is one.
	sequence string
	// These say how things stood before.
	progress progress
	quota    quota
	mark     int
	// moves and undo take back what the hook has done at once. Effects is what it will do if it succeeds.
	moves   []move
	undo    []func()
	effects []func()
	// intended holds what the effects will have made true, so that the hook reads what it wrote.
	intended map[intention]any
	logs     []string
}

type intention struct{ kind, name string }

// tickWork is what the hooks of this tick have used, and have left to do.
type tickWork struct {
	steps, deliveries int
	// queue holds the hooks that others have caused, which run before the phase ends.
	queue       []func()
	afterSpawns []func()
	// Of several trips, speeches or endings in a tick, the last trip and speech count, and the first ending.
	trip, speech func()
	ending       *state.Ending
}

// quota counts what an object has done in a tick.
type quota struct {
	tick           state.Tick
	spawns, events int
}

// run calls a hook, if the instance has it and is running.
func (s *System) run(in *instance, hook string, arguments ...data.Value) (succeeded bool) {
	if in == nil || in.entity == nil || !in.started || in.parked != nil || in.destroyed && hook != api.OnDestroy || s.Run.ended() {
		return false
	}
	if hook == api.Update || in.program.Has(hook) {
		_, succeeded = s.call(in, hook, false, arguments...)
		return succeeded
	}
	return true
}

func (s *System) call(in *instance, export string, wantResult bool, arguments ...data.Value) (result data.Value, succeeded bool) {
	if s.parkIfLogged(in) {
		return "", false
	}
	if in.quota.tick != s.kernel.Tick {
		in.quota = quota{tick: s.kernel.Tick}
	}
	h := &s.hook
	h.in, h.progress, h.quota, h.mark = in, in.progress, in.quota, s.kernel.Mark()
	h.call = vm.Call{
		Program: in.program, Export: export, Arguments: append(h.call.Arguments[:0], arguments...), WantResult: wantResult,
		Props: &in.props, State: &in.state, Shared: &s.shared, Steps: api.HookSteps, Room: api.AllStateBytes - s.bytes,
	}
	if s.tick.steps > api.TickSteps {
		h.call.Steps = api.LateHookSteps
	}
	if s.Observer != nil {
		s.Observer.Enter(s.kernel.Tick, state.ScriptCall{File: in.program.Path, Hash: in.program.Hash, Object: in.id, Hook: export})
	}
	size, began := in.size()+len(s.shared.Data()), s.meter.start(export)
	outcome := s.machine.Run(&h.call)
	s.meter.stop(in.cost, export, began, outcome.Steps)
	if s.Observer != nil {
		s.Observer.Leave()
	}
	if s.bytes += in.size() + len(s.shared.Data()) - size; in.program.Has(export) {
		s.tick.steps += callSteps + outcome.Steps
	}
	for _, text := range h.logs {
		s.meter.log(state.Log{Tick: s.kernel.Tick, Place: s.here.id, Object: in.id, File: in.program.Path, Text: text})
	}
	effects := h.effects
	h.moves, h.undo, h.effects, h.intended, h.logs = h.moves[:0], nil, nil, nil, nil
	if outcome.Fault != nil {
		s.park(in, outcome.Fault.Position, outcome.Fault.Message)
	}
	for _, effect := range effects {
		effect()
	}
	return outcome.Value, outcome.Fault == nil
}

// undo takes back the hook under way.
func (s *System) undo(again bool) {
	h := &s.hook
	h.in.progress, h.in.quota = h.progress, h.quota
	s.kernel.Undo(h.mark)
	for _, undo := range slices.Backward(h.undo) {
		undo()
	}
	for _, m := range slices.Backward(h.moves) {
		m.placement.pose = m.before
		s.drive(s.kernel.Entity(m.id), m.placement)
	}
	if h.moves, h.undo, h.effects, h.intended = h.moves[:0], nil, nil, nil; again {
		h.logs = nil
	}
}

// later does something once the hook has succeeded.
func (s *System) later(effect func()) error {
	s.hook.effects = append(s.hook.effects, effect)
	return nil
}

func (s *System) intend(kind, name string, value any) {
	if s.hook.intended == nil {
		s.hook.intended = map[intention]any{}
	}
	s.hook.intended[intention{kind, name}] = value
}

// intendedOr returns what the hook has asked something to become, or else what it is.
func intendedOr[T any](s *System, kind, name string, actual T) T {
	if value, asked := s.hook.intended[intention{kind, name}].(T); asked {
		return value
	}
	return actual
}

// enqueue runs some hooks after this one, if it succeeds.
func (s *System) enqueue(work func()) error {
	return s.later(func() { s.tick.queue = append(s.tick.queue, work) })
}

// tell runs an object's hook in the scripts' own turn, for a system whose turn is earlier in the tick.
func (s *System) tell(object, hook string, arguments ...data.Value) {
	if in := s.here.instances[object]; in != nil && in.entity != nil && !s.Run.ended() {
		s.tick.queue = append(s.tick.queue, func() { s.run(in, hook, arguments...) })
	}
}

func (s *System) drain() {
	for len(s.tick.queue) > 0 {
		work := s.tick.queue[0]
		s.tick.queue = s.tick.queue[1:]
		work()
	}
}

func (s *System) park(in *instance, at scripting.Position, message string) {
	k := s.kernel
	in.parked = &state.Parked{Tick: k.Tick, Place: s.here.id, Object: in.id, File: cmp.Or(at.File, string(in.file)), Line: at.Line, Message: message}
	s.meter.parked = nil
	s.meter.log(state.Log{Tick: k.Tick, Place: s.here.id, Object: in.id, File: in.parked.File, Line: at.Line, Text: message, Fault: true})
	k.Events.EmitData(state.ScriptParked, in.id, fmt.Sprintf("%s:%d", in.parked.File, at.Line), in.parked)
}
