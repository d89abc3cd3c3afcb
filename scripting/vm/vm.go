// Package vm runs compiled scripts, with budgets that are counted and never timed. Only a worker may import it.
//
// The host keeps all that lasts, as data in Slots. The engine's heap is only a cache of that, which can be thrown
// away between any two calls, so a restored run cannot differ from one that went on.
package vm

import (
	"cmp"
	_ "embed"
	"errors"
	"slices"

	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/internal/quickjs"
)

//go:embed prelude.js
var prelude string

// trialBytes is the memory that a call gets in a heap that has been in use. How far such a heap grows depends on
// what ran before, so a call that needs more is undone and judged in a new one, where every run agrees.
const trialBytes = api.HookBytes / 4

// Host is what scripts act on.
type Host struct {
	// Members lists what is on the object that each call is passed first. The VM itself provides props, state and
	// shared, and Functions has the rest. Its "random" and "log" also serve as Math.random and console.log.
	// A property that has a function under its name and "=" can be assigned to.
	Members   []api.Entry
	Functions map[string]Function
	// Undo takes back all that the functions have done in the call under way, which has failed or is to be made again.
	Undo func(again bool)
	// Generator lets arguments be as large as a mesh and hold typed arrays, and words faults for a generator.
	Generator bool
	// Name, if set, is what faults call the object.
	Name string
}

// Machine runs scripts for one host. It is not safe for goroutines.
type Machine struct {
	host Host
	// These differ between behaviours and generators.
	objectName, stepsAdvice string
	argumentBytes           int
	// context is nil until something runs. Generation counts the contexts, from 1.
	context    *quickjs.Context
	generation int
	object     quickjs.Value
	modules    map[*scripting.Program]*module

	// call is the one under way, or nil while a module loads.
	call    *Call
	request Request
	capture quickjs.Capture
}

// Slot is a value that scripts can reach, such as an object's state.
type Slot struct {
	data data.Value
	// live is the engine's copy, if generation is the machine's.
	live       quickjs.Value
	generation int
	// used marks a slot that the call under way has reached, and next is what it has left there.
	used bool
	next data.Value
}

// NewSlot returns a slot that holds a value.
func NewSlot(value data.Value) Slot { return Slot{data: value} }

// Data returns the value as the last call that succeeded left it.
func (s *Slot) Data() data.Value { return s.data }

// Call is a call of something that a script exports.
type Call struct {
	Program *scripting.Program
	// Export is the function's name. An empty one only loads the script.
	Export string
	// Arguments follow the host's object. The script gets its own copies.
	Arguments []data.Value
	// Props cannot be changed. State and Shared hold objects, and are changed only by a call that succeeds.
	Props, State, Shared *Slot
	// Steps is the budget, and Room the bytes by which State and Shared may grow together.
	Steps, Room int
	// WantResult asks for what the function returns, which must then be data.
	WantResult bool
}

// Result is how a call ended.
type Result struct {
	Value data.Value
	Steps int
	Fault *Fault
}

// New returns a machine. It panics if the host lacks one of its members, which is a mistake in the program.
func New(host Host) *Machine {
	for _, member := range host.Members {
		if host.Functions[member.Name] == nil && !slices.Contains(slotNames[:], member.Name) {
			panic("vm: the host has no function for " + member.Name)
		}
	}
	m := &Machine{host: host, generation: 1, objectName: "api", argumentBytes: api.ArgumentBytes, stepsAdvice: "spread the work over ticks"}
	if host.Generator {
		m.objectName, m.argumentBytes, m.stepsAdvice, m.capture.TypedArrays = "g", api.MeshBytes, "make less", true
	}
	m.objectName = cmp.Or(host.Name, m.objectName)
	return m
}

// Close frees the engine. The machine may be used again, and then starts a new one.
func (m *Machine) Close() {
	if m.context != nil {
		m.context.Close()
		m.context, m.modules = nil, nil
		m.generation++
	}
}

// Release frees the engine's copy of a slot's value. A slot is released before it is dropped.
func (m *Machine) Release(s *Slot) {
	if s.generation == m.generation {
		m.context.Free(s.live)
	}
	s.generation, s.used = 0, false
}

// Forget frees a program that is no longer played.
func (m *Machine) Forget(program *scripting.Program) {
	if loaded := m.modules[program]; loaded != nil {
		for _, export := range loaded.exports {
			m.context.Free(export)
		}
		delete(m.modules, program)
	}
}

// Run makes a call. One that fails has changed nothing.
func (m *Machine) Run(call *Call) Result {
	result := m.attempt(call, trialBytes)
	if result.Fault != nil && result.Fault.outOfMemory {
		m.host.Undo(true)
		m.Close()
		result = m.attempt(call, api.HookBytes)
		m.Close()
	}
	if result.Fault != nil {
		m.host.Undo(false)
	}
	return result
}

func (m *Machine) attempt(call *Call, bytes int) (result Result) {
	if m.context == nil {
		m.start()
	}
	loaded := m.modules[call.Program]
	if loaded == nil {
		loaded = m.load(call.Program, bytes)
		m.modules[call.Program] = loaded
	}
	index := slices.IndexFunc(call.Program.Exports, func(export scripting.Name) bool { return export.Name == call.Export })
	if loaded.fault != nil || index < 0 {
		return Result{Fault: loaded.fault}
	}
	c := m.context
	var room [6]quickjs.Value
	arguments := append(room[:0], m.object)
	for _, argument := range call.Arguments {
		arguments = append(arguments, c.Build(argument, false))
	}
	m.call = call
	c.Meter(call.Steps, bytes)
	returned := c.Call(loaded.exports[index], arguments...)
	result.Steps, result.Fault = m.outcome(call, returned)
	m.call = nil
	if result.Fault == nil && call.WantResult {
		if refusal := m.capture.Read(c, returned, api.StateBytes); refusal != nil {
			result.Fault = refused(call, "the result", refusal)
		}
		result.Value = data.Value(m.capture.Data)
	}
	c.Free(returned)
	for _, argument := range arguments[1:] {
		c.Free(argument)
	}
	result.Fault = m.settle(call, result.Fault)
	return result
}

var slotNames = [...]string{"state", "shared", "props"}

func (c *Call) slots() [3]*Slot { return [...]*Slot{c.State, c.Shared, c.Props} }

// settle keeps what a call has left in its slots, if it succeeded and all of that can be kept.
func (m *Machine) settle(call *Call, fault *Fault) *Fault {
	room := call.Room
	slots := [...]*Slot{call.State, call.Shared}
	for i, slot := range slots {
		if slot == nil || !slot.used || fault != nil {
			continue
		}
		if refusal := m.capture.Read(m.context, slot.live, api.StateBytes); refusal != nil {
			fault = refused(call, "api."+slotNames[i], refusal)
		} else if len(m.capture.Data) == 0 || data.Kind(m.capture.Data[0]) != data.Object {
			fault = refused(call, "api."+slotNames[i], &quickjs.Refusal{Reason: "must be an object"})
		} else if slot.next = slot.data; string(m.capture.Data) != string(slot.data) {
			slot.next = data.Value(m.capture.Data)
		}
		// The script gets the normalised value next time.
		if room -= len(slot.next) - len(slot.data); !m.capture.Exact {
			m.Release(slot)
		}
	}
	if fault == nil && room < min(call.Room, 0) {
		fault = refused(call, "the state of all scripts together", &quickjs.Refusal{Reason: allStateLimit})
	}
	for _, slot := range slots {
		switch {
		case slot == nil:
			continue
		case fault != nil && slot.used:
			m.Release(slot)
		case fault == nil && slot.next != "":
			slot.data = slot.next
		}
		slot.used, slot.next = false, ""
	}
	return fault
}

func (m *Machine) start() {
	c := quickjs.New(api.StackDepth)
	m.context, m.modules, m.object = c, map[*scripting.Program]*module{}, c.NewObject()
	for _, member := range m.host.Members {
		switch slot := slices.Index(slotNames[:], member.Name); {
		case slot >= 0 && api.IsWritable(member):
			c.DefineAccessor(m.object, member.Name, m.slotGetter(slot), m.slotSetter(slot))
		case slot >= 0:
			c.DefineAccessor(m.object, member.Name, m.slotGetter(slot), quickjs.Undefined)
		case member.IsFunction():
			c.Define(m.object, member.Name, m.hostFunction(member.Name))
		case m.host.Functions[member.Name+"="] != nil:
			c.DefineAccessor(m.object, member.Name, m.hostFunction(member.Name), m.hostFunction(member.Name+"="))
		default:
			c.DefineAccessor(m.object, member.Name, m.hostFunction(member.Name), quickjs.Undefined)
		}
	}
	hidden := c.Call(c.Eval(prelude, "prelude"), c.Build(data.OfStrings(api.Globals), true), m.hostFunction("random"), m.hostFunction("log"))
	if quickjs.Threw(hidden) {
		panic("vm: the prelude failed: " + c.Describe(c.TakeException()))
	}
	c.Lock(m.object, hidden)
}

var errLoading = errors.New("it can only be used while a hook runs, not while the script loads")

func (m *Machine) slotGetter(index int) quickjs.Value {
	return m.context.NewFunction(slotNames[index], func([]quickjs.Value) quickjs.Value {
		slot := m.call.slots()[index]
		if slot.generation != m.generation {
			// The copy may or may not be there already, so making it must not count against the call.
			slot.live, slot.generation = m.context.BuildUnmetered(slot.data, slot == m.call.Props), m.generation
		}
		slot.used = true
		return quickjs.Retain(slot.live)
	})
}

func (m *Machine) slotSetter(index int) quickjs.Value {
	return m.context.NewFunction(slotNames[index], func(arguments []quickjs.Value) quickjs.Value {
		slot := m.call.slots()[index]
		m.Release(slot)
		slot.live, slot.generation, slot.used = quickjs.Retain(append(slices.Clip(arguments), quickjs.Undefined)[0]), m.generation, true
		return quickjs.Undefined
	})
}
