package recovery

import (
	"errors"
	"fmt"
	"time"
)

// ErrCaptureExpired is the issue left by a request for a checkpoint that was never answered.
var ErrCaptureExpired = errors.New("a checkpoint was not captured within ten seconds")

// Checkpoint is a sealed state and the source it was taken from, which restoring it needs.
type Checkpoint[Source any] struct {
	Tick   uint64
	Sealed []byte
	Source Source
	// Capture is how long taking it took, and Received is when it arrived.
	Capture  time.Duration
	Received time.Time
}

// Keeper paces requests for checkpoints and retains the newest good one. The zero value is ready.
type Keeper[Source any] struct {
	// Verify, when set, must accept a checkpoint before it replaces the retained one.
	Verify func(sealed []byte) error

	retained  *Checkpoint[Source]
	issue     error
	requests  uint64
	pending   bool
	requested time.Time
}

// Request returns the ID of a new request when one is due: none is pending and the last is old enough.
func (k *Keeper[Source]) Request(now time.Time) (id uint64, due bool) {
	k.expire(now)
	if k.pending || (!k.requested.IsZero() && now.Sub(k.requested) < CaptureInterval) {
		return 0, false
	}
	k.requests++
	k.pending, k.requested = true, now
	return k.requests, true
}

// Settle ends the pending request, and reports whether id names it. The answer to an expired or
// abandoned request is to be dropped.
func (k *Keeper[Source]) Settle(now time.Time, id uint64) bool {
	k.expire(now)
	if !k.pending || id != k.requests {
		return false
	}
	k.pending = false
	return true
}

// Abandon forgets the pending request, as when its worker is retired. The next is due at once.
func (k *Keeper[Source]) Abandon() {
	k.pending, k.requested = false, time.Time{}
}

// Offer retains a checkpoint if it is sound. Otherwise the previous one stays, and the error is the issue.
func (k *Keeper[Source]) Offer(checkpoint Checkpoint[Source]) error {
	k.issue = k.check(checkpoint.Sealed)
	if k.issue == nil {
		k.retained = &checkpoint
	}
	return k.issue
}

// Unavailable records why a capture gave nothing. The previous checkpoint stays.
func (k *Keeper[Source]) Unavailable(cause error) { k.issue = cause }

// Retained returns the checkpoint to recover from, or nil.
func (k *Keeper[Source]) Retained() *Checkpoint[Source] { return k.retained }

// Issue says why the latest capture was not retained, or is nil if it was.
func (k *Keeper[Source]) Issue() error { return k.issue }

func (k *Keeper[Source]) check(sealed []byte) error {
	switch {
	case len(sealed) == 0:
		return errors.New("the checkpoint is empty")
	case len(sealed) > MaxCheckpointBytes:
		return fmt.Errorf("the checkpoint is %d bytes; the limit is %d", len(sealed), MaxCheckpointBytes)
	case k.Verify != nil:
		return k.Verify(sealed)
	}
	return nil
}

func (k *Keeper[Source]) expire(now time.Time) {
	if k.pending && now.Sub(k.requested) >= CaptureDeadline {
		k.pending, k.issue = false, ErrCaptureExpired
	}
}
