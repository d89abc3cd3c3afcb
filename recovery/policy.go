// Package recovery decides when a worker has failed and how it is brought back.
//
// It holds three state machines: a [Watchdog] that notices silence, a [Keeper] that retains the checkpoint
// to return to, and a [Supervisor] that counts attempts and orders the phases of each one. None of them
// starts a goroutine, reads a clock or touches a process: the caller passes in the time and carries out
// what they answer. They are not safe for use from several goroutines.
package recovery

import "time"

// Mode says how play resumes after a checkpoint is restored.
type Mode string

// The modes.
const (
	// Replay reapplies the input recorded since the checkpoint, so that no play is lost.
	Replay Mode = "replay"
	// Rollback continues from the checkpoint with input cleared.
	Rollback Mode = "rollback"
)

// Values lists the modes.
func (Mode) Values() []string { return []string{string(Replay), string(Rollback)} }

// Policy is what QA and drills may set.
type Policy struct {
	// Watchdog is how long a probe may go unanswered.
	Watchdog time.Duration
	// Attempts is how many recoveries are made unasked, successful ones included.
	Attempts int
	Resume   Mode
}

// DefaultPolicy returns a three-second watchdog, two attempts and replay.
func DefaultPolicy() Policy {
	return Policy{Watchdog: 3 * time.Second, Attempts: 2, Resume: Replay}
}

// The fixed bounds.
const (
	// CaptureInterval is the least time between two requests for a checkpoint.
	CaptureInterval = 2 * time.Second
	// CaptureDeadline is how long a request for a checkpoint stays pending.
	CaptureDeadline = 10 * time.Second
	// MaxCheckpointBytes is the size of the largest checkpoint that is retained.
	MaxCheckpointBytes = 16 << 20
	// AttemptDeadline is how long one recovery may take before the caller fails it with ErrDeadline.
	AttemptDeadline = 45 * time.Second
)
