// Package fault names the ways to break a worker on purpose, and when they strike.
package fault

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/state"
)

// Kind is a way to break a worker on purpose.
type Kind string

// The faults.
const (
	Stall             Kind = "stall"
	Freeze            Kind = "freeze"
	Crash             Kind = "crash"
	Kill              Kind = "kill"
	CorruptCheckpoint Kind = "corrupt-checkpoint"
	DropDelta         Kind = "drop-delta"
	WithholdAck       Kind = "withhold-ack"
	RendererKill      Kind = "renderer-kill"
	RendererStall     Kind = "renderer-stall"
	DeviceLost        Kind = "device-lost"
	CompileFail       Kind = "compile-fail"
	CompileHang       Kind = "compile-hang"
)

type facts struct {
	kind     Kind
	graphics bool
	help     string
}

var kinds = []facts{
	{Stall, false, "The simulation spins in a busy loop."},
	{Freeze, false, "The simulation's process is stopped."},
	{Crash, false, "The simulation panics."},
	{Kill, false, "The simulation's process is killed."},
	{CorruptCheckpoint, false, "The retained checkpoint is damaged; a fault before the next one ends in Try again."},
	{DropDelta, true, "The renderer misses one revision of the scene."},
	{WithholdAck, false, "A frame of the simulation goes unacknowledged for longer than the watchdog waits."},
	{RendererKill, true, "The renderer's process is killed."},
	{RendererStall, true, "The renderer spins in a busy loop."},
	{DeviceLost, true, "The graphics device is destroyed."},
	{CompileFail, true, "A shader fails to build."},
	{CompileHang, true, "A shader build never ends; after 15 seconds the renderer is replaced."},
}

// Values lists the faults.
func (Kind) Values() []string {
	names := make([]string, len(kinds))
	for i, f := range kinds {
		names[i] = string(f.kind)
	}
	return names
}

func (k Kind) lookUp() facts {
	if i := slices.IndexFunc(kinds, func(f facts) bool { return f.kind == k }); i >= 0 {
		return kinds[i]
	}
	return facts{}
}

// Help says in one sentence what the fault does.
func (k Kind) Help() string { return k.lookUp().help }

// NeedsPlay reports whether the fault strikes the simulation; the others can strike while editing.
func (k Kind) NeedsPlay() bool { return !k.lookUp().graphics }

// Condition is a circumstance that a fault can wait for: a state.Condition, or one of the engine's own.
type Condition string

const (
	// Revising holds while the simulation prepares an edit.
	Revising Condition = "revising"
	// Recovering holds while the worker that the fault does not strike is being recovered.
	Recovering Condition = "recovering"
)

// Values lists the conditions.
func (Condition) Values() []string {
	return append(state.Condition("").Values(), string(Revising), string(Recovering))
}

// Fault is a fault and when it strikes: after Tick is complete, the first time When holds, both, or with
// neither, now.
type Fault struct {
	Kind Kind
	Tick *uint64
	When Condition
}

func (f Fault) String() string {
	text := string(f.Kind)
	switch {
	case f.Tick != nil && f.When != "":
		return fmt.Sprintf("%s when %s, from tick %d", text, f.When, *f.Tick)
	case f.Tick != nil:
		return fmt.Sprintf("%s at tick %d", text, *f.Tick)
	case f.When != "":
		return fmt.Sprintf("%s when %s", text, f.When)
	}
	return text
}

// Immediate reports whether the fault waits for neither a tick nor a condition.
func (f Fault) Immediate() bool { return f.Tick == nil && f.When == "" }

// From is the first tick at which the fault may strike.
func (f Fault) From() state.Tick {
	if f.Tick == nil {
		return 0
	}
	return state.Tick(*f.Tick)
}
