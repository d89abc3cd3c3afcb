package renderworker

import (
	"sync/atomic"
	"time"
)

const (
	// A software driver makes the loop wait for whole frames and shader builds, which can outlast the
	// watchdog. One such wait is excused for longestDriverWait, from excuseAfter into a probe.
	longestDriverWait = 30 * time.Second
	excuseAfter       = 500 * time.Millisecond
)

// heartbeat answers the watchdog's probes.
type heartbeat struct {
	alive    func()
	software bool
	probed   atomic.Bool
	// entered is when the loop began its present piece of work with the renderer, or nil.
	entered atomic.Pointer[time.Time]
}

// probe notes a probe, which the loop is to answer in its turn.
func (p *heartbeat) probe() {
	p.probed.Store(true)
	if p.software {
		time.AfterFunc(excuseAfter, p.answerIfInDriver)
	}
}

func (p *heartbeat) answer() {
	if p.probed.Swap(false) {
		p.alive()
	}
}

func (p *heartbeat) answerIfInDriver() {
	if entered := p.entered.Load(); entered != nil && time.Since(*entered) < longestDriverWait {
		p.answer()
	}
}

func (p *heartbeat) enter() { p.entered.Store(new(time.Now())) }

func (p *heartbeat) leave() { p.entered.Store(nil) }
