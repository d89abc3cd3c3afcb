package renderworker

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyABoundedWaitForASoftwareDriverIsExcused(t *testing.T) {
	for name, c := range map[string]struct {
		software, inDriver bool
		waited             time.Duration
		answers            int
	}{
		"a slow frame":         {true, true, 10 * time.Second, 1},
		"a hung driver":        {true, true, longestDriverWait, 0},
		"a stalled loop":       {true, false, 0, 0},
		"a hung graphics card": {false, true, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			answers := make(chan struct{}, 2)
			p := &heartbeat{software: c.software, alive: func() { answers <- struct{}{} }}
			if c.inDriver {
				p.enter()
			}
			time.Sleep(c.waited)
			p.probe()
			if time.Sleep(time.Minute); len(answers) != c.answers {
				t.Errorf("%s: %d answers while the loop was away", name, len(answers))
			}
			if p.answer(); len(answers) != 1 {
				t.Errorf("%s: one probe had %d answers", name, len(answers))
			}
		})
	}
}
