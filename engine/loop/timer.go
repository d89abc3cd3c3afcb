package loop

import (
	"time"

	"github.com/jonboulle/clockwork"
)

// Timer runs a task on the loop after a delay. It is used on the loop only, and the zero value is idle.
type Timer struct{ timer clockwork.Timer }

// Set replaces the timer's task.
func (t *Timer) Set(l *Loop, delay time.Duration, task func()) {
	t.Cancel()
	var timer clockwork.Timer
	timer = l.clock.AfterFunc(delay, func() {
		l.Post(func() {
			if t.timer == timer {
				t.timer = nil
				task()
			}
		})
	})
	t.timer = timer
}

// Pending reports whether a task has yet to run.
func (t *Timer) Pending() bool { return t.timer != nil }

// Cancel drops the task, even if its time has come and it is already queued.
func (t *Timer) Cancel() {
	if t.timer != nil {
		t.timer.Stop()
		t.timer = nil
	}
}
