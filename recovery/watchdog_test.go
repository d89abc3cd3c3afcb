package recovery

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

var epoch = time.Unix(1_000_000, 0)

// observer polls a watchdog at its interval, on a clock of its own.
type observer struct {
	Watchdog
	now time.Time
}

func newObserver(timeout time.Duration) *observer {
	o := &observer{Watchdog: Watchdog{Timeout: timeout}, now: epoch}
	o.Poll(o.now)
	return o
}

// stallsWithin polls for a while, answering nothing.
func (o *observer) stallsWithin(period time.Duration) bool {
	for end := o.now.Add(period); o.now.Before(end); {
		o.now = o.now.Add(o.Interval())
		if o.Poll(o.now) == Stalled {
			return true
		}
	}
	return false
}

func TestSilenceIsAStallJustAfterTheTimeout(t *testing.T) {
	for _, timeout := range []time.Duration{50 * time.Millisecond, 500 * time.Millisecond, 3 * time.Second} {
		o := newObserver(timeout)
		if o.stallsWithin(timeout) {
			t.Errorf("with %v the alarm came after %v", timeout, o.Silence(o.now))
		}
		if !o.stallsWithin(o.Interval()) {
			t.Errorf("with %v there is no alarm after %v", timeout, o.Silence(o.now))
		}
	}
}

func TestAnAnswerOnItsWayAtTheDeadlineCounts(t *testing.T) {
	o := newObserver(time.Second)
	o.stallsWithin(time.Second)
	o.Answer()
	if verdict := o.Poll(o.now.Add(o.Interval())); verdict != Probe {
		t.Errorf("the verdict is %d, not a new probe", verdict)
	}
}

func TestAnObserverThatWasAwayGrantsANewDeadline(t *testing.T) {
	o := newObserver(3 * time.Second)
	o.stallsWithin(2900 * time.Millisecond)
	o.now = o.now.Add(8 * time.Hour)
	if o.stallsWithin(3 * time.Second) {
		t.Fatal("waking from a suspend raised the alarm")
	}
	if !o.stallsWithin(time.Second) {
		t.Error("a worker that stays silent afterwards is never noticed")
	}
}

func TestAProbeKeepsTheLongestTimeoutItHad(t *testing.T) {
	o := newObserver(10 * time.Second)
	o.Timeout = time.Second
	if o.stallsWithin(10*time.Second) || !o.stallsWithin(time.Second) {
		t.Errorf("the alarm came after %v, not after the ten seconds that the probe was sent with", o.Silence(o.now))
	}
}

func TestAStarvedWorkerIsExcusedButNotForEver(t *testing.T) {
	o := newObserver(time.Second)
	o.Starved = func() bool { return true }
	if o.stallsWithin((starvationLimit-1)*time.Second) || !o.stallsWithin(2*time.Second) {
		t.Errorf("the alarm came after %v", o.Silence(o.now))
	}
}

func TestAWorkerThatWasStarvedGetsTimeToBeHeard(t *testing.T) {
	o, starved := newObserver(time.Second), true
	o.Starved = func() bool { return starved }
	o.stallsWithin(2 * time.Second)
	starved = false
	if o.stallsWithin(250*time.Millisecond) || !o.stallsWithin(250*time.Millisecond) {
		t.Errorf("the alarm came after %v", o.Silence(o.now))
	}
}

func TestAWorkerThatAnswersInTimeIsNeverCalledStalled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := newObserver(time.Duration(rapid.IntRange(20, 5000).Draw(t, "timeout")) * time.Millisecond)
		for range 20 {
			if rapid.Bool().Draw(t, "suspend") {
				o.now = o.now.Add(time.Hour)
			}
			if o.stallsWithin(time.Duration(rapid.Int64Range(0, int64(o.Timeout)).Draw(t, "delay"))) {
				t.Fatalf("a false alarm after %v", o.Silence(o.now))
			}
			if o.Answer(); o.Silence(o.now) != 0 || o.Poll(o.now) != Probe {
				t.Fatal("an answer did not end the probe")
			}
		}
	})
}
