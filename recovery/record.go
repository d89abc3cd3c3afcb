package recovery

import "time"

// Phase is one step of a recovery.
type Phase uint8

// The phases, in the order they run. The last picture stays up through all of them.
const (
	// Idle means that no recovery is under way.
	Idle Phase = iota
	// Retiring releases input, fences the old worker's messages, then kills and reaps it.
	Retiring
	// Restoring starts a replacement, which verifies and restores the checkpoint.
	Restoring
	// Replaying reapplies the input recorded since the checkpoint.
	Replaying
	// Adopting switches to the document as it is now, if it has changed.
	Adopting
	// Rejoining waits for the room's baseline.
	Rejoining
	// Presenting waits for the replacement's scene.
	Presenting
	// Verifying waits for a complete frame of that scene.
	Verifying
)

func (p Phase) String() string {
	return [...]string{"idle", "retire", "restore", "replay", "adopt", "room baseline", "scene baseline", "verify frame"}[p]
}

// Span is the time that one phase took.
type Span struct {
	Phase    Phase
	Duration time.Duration
}

// Record is the account of one recovery, or of one that was refused.
type Record struct {
	// Fault names what went wrong, and Began is when that was noticed.
	Fault string
	Began time.Time
	// Culprit names what caused it and was set aside, if anything was.
	Culprit string
	// Graphics marks a recovery of the renderer, which leaves the simulation alone.
	Graphics bool
	// Mode is how play resumed, which is Rollback after a fallback.
	Mode                      Mode
	RestoredTick, ResumedTick uint64
	// Detect is the time from the fault to Began, and Recover the time from Began to the end.
	Detect, Recover time.Duration
	FrameVerified   bool
	Phases          []Span
	// Err says why the recovery failed, and is empty when it succeeded.
	Err string
}
