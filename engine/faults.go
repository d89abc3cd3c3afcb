package engine

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/state"
)

// FaultKind is a way to break a worker on purpose.
type FaultKind string

// The faults.
const (
	Stall             FaultKind = "stall"
	Freeze            FaultKind = "freeze"
	Crash             FaultKind = "crash"
	Kill              FaultKind = "kill"
	CorruptCheckpoint FaultKind = "corrupt-checkpoint"
	DropDelta         FaultKind = "drop-delta"
	WithholdAck       FaultKind = "withhold-ack"
	RendererKill      FaultKind = "renderer-kill"
	RendererStall     FaultKind = "renderer-stall"
	DeviceLost        FaultKind = "device-lost"
	CompileFail       FaultKind = "compile-fail"
	CompileHang       FaultKind = "compile-hang"
)

type faultFacts struct {
	kind     FaultKind
	graphics bool
	help     string
}

var faultTable = []faultFacts{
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
func (FaultKind) Values() []string {
	names := make([]string, len(faultTable))
	for i, facts := range faultTable {
		names[i] = string(facts.kind)
	}
	return names
}

func (k FaultKind) facts() faultFacts {
	if i := slices.IndexFunc(faultTable, func(f faultFacts) bool { return f.kind == k }); i >= 0 {
		return faultTable[i]
	}
	return faultFacts{}
}

// Help says in one sentence what the fault does.
func (k FaultKind) Help() string { return k.facts().help }

// NeedsPlay reports whether the fault strikes the simulation; the others can strike while editing.
func (k FaultKind) NeedsPlay() bool { return !k.facts().graphics }

// Condition is a circumstance that a fault can wait for: a state.Condition, or Revising.
type Condition string

// Revising holds while the simulation prepares an edit.
const Revising Condition = "revising"

// Values lists the conditions.
func (Condition) Values() []string {
	return append(state.Condition("").Values(), string(Revising))
}

// Fault is a fault and when it strikes: after Tick is complete, the first time When holds, both, or with
// neither, now.
type Fault struct {
	Kind FaultKind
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

func (f Fault) immediate() bool { return f.Tick == nil && f.When == "" }

func (f Fault) from() state.Tick {
	if f.Tick == nil {
		return 0
	}
	return state.Tick(*f.Tick)
}
