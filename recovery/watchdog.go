package recovery

import "time"

// Verdict is what a Watchdog wants done.
type Verdict uint8

// The verdicts.
const (
	// Wait asks for nothing.
	Wait Verdict = iota
	// Probe asks for a probe to be sent, and its answer to be passed to Answer.
	Probe
	// Stalled says that the worker has stopped answering.
	Stalled
)

// A starved worker is excused for at most this many timeouts.
const starvationLimit = 20

// Watchdog notices a worker that stops answering probes. One probe is outstanding at a time.
type Watchdog struct {
	// Timeout is how long a probe may go unanswered. It may be changed at any time; a probe is allowed
	// the longest timeout that was in force while it was outstanding.
	Timeout time.Duration
	// Starved, when set, is asked before raising the alarm. While it reports that the worker is ready to
	// run but has been given too little of the processor, the alarm waits.
	Starved func() bool

	lastPoll time.Time
	probing  bool
	sent     time.Time
	// counted is when the probe's deadline started, which is after sent once the observer has had a gap.
	counted time.Time
	allowed time.Duration
	missed  bool
	// excused is when the worker was last seen to be starved.
	excused time.Time
}

// Interval is how often Poll should be called.
func (w *Watchdog) Interval() time.Duration {
	return min(max(w.Timeout/20, 10*time.Millisecond), 100*time.Millisecond)
}

// Poll advances the watchdog to now.
//
// A long gap between two polls means that the observer itself was away, as in a system suspend, and
// grants a new deadline. A missed deadline is confirmed by one more poll, so that an answer already on
// its way is not mistaken for silence.
func (w *Watchdog) Poll(now time.Time) Verdict {
	gap := now.Sub(w.lastPoll)
	w.lastPoll = now
	if !w.probing {
		w.probing, w.missed = true, false
		w.sent, w.counted, w.allowed = now, now, w.Timeout
		return Probe
	}
	w.allowed = max(w.allowed, w.Timeout)
	if gap > w.Interval()+max(w.allowed/2, 100*time.Millisecond) {
		w.counted, w.missed = now, false
	}
	waited := now.Sub(w.counted)
	if waited < w.allowed {
		return Wait
	}
	if waited < starvationLimit*w.allowed && w.Starved != nil && w.Starved() {
		w.missed, w.excused = false, now
	}
	// A starved worker that has just answered looks idle while its answer is still on the way.
	if now.Sub(w.excused) < w.allowed/4 {
		return Wait
	}
	if !w.missed {
		w.missed = true
		return Wait
	}
	return Stalled
}

// Answer records that the worker answered the outstanding probe.
func (w *Watchdog) Answer() { w.probing = false }

// Silence is how long the outstanding probe has gone unanswered.
func (w *Watchdog) Silence(now time.Time) time.Duration {
	if !w.probing {
		return 0
	}
	return now.Sub(w.sent)
}
