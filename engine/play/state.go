package play

import (
	"errors"

	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
)

// Phase is where a Play run stands.
type Phase uint8

// The phases.
const (
	Stopped Phase = iota
	Starting
	Running
	Paused
	Recovering
	// Recovered waits for Continue.
	Recovered
	// Failed waits for TryAgain.
	Failed
)

func (p Phase) String() string {
	return [...]string{"stopped", "starting", "running", "paused", "recovering", "recovered", "failed"}[p]
}

// Active reports whether there is a Play run.
func (p Phase) Active() bool { return p != Stopped }

// live reports whether there is a simulation that takes requests.
func (p Phase) live() bool { return p == Running || p == Paused || p == Recovered }

// State is the Play run.
type State struct {
	Phase Phase
	// State is the simulation's newest state, or nil before the first.
	State *simproto.Status
	// Events holds the latest things that happened in the simulation, oldest first.
	Events []state.Event
	// Console holds the scripts' latest lines and faults, oldest first. It outlasts the run.
	Console []state.Log
	// Step is what is being done while Recovering.
	Step recovery.Phase
	// Err says why the run has Failed.
	Err error
	// Recoveries lists this run's recoveries of either worker, refused and failed ones too.
	Recoveries   []recovery.Record
	AttemptsLeft int
	PID          int
	// Unconfined is set while the world has scripts that may be another person's, and says why they cannot be
	// confined. The run does not start, or goes on without the edit that brought them, until AllowScripts or Stop.
	Unconfined error
	// AtRest means that the run is Paused, Recovered or Failed, with no edit, rewind, fault or scene still on its way.
	AtRest bool
	// Digest is that of the simulation's state while AtRest.
	Digest string
}

// Missing reports whether the run has Failed for something that the machine lacks. Err then includes the remedy.
func (s State) Missing() bool {
	_, missing := errors.AsType[*prereq.Error](s.Err)
	return missing
}
