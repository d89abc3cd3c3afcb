package renderworker

import (
	"sync/atomic"
	"time"
)

const (
	// A software driver makes the loop wait for whole frames and shader builds, which can outlast the
	// watchdog. One such wait is excused for longestDriverWait, from vouchAfter into a probe.
	longestDriverWait = 30 * time.Second
	vouchAfter        = 500 * time.Millisecond
)

// pulse answers the watchdog's probes.
type pulse struct {
	alive    func()
	software bool
	probed   atomic.Bool
	// entered is when the loop began its present piece of work with the renderer, or nil.
	entered atomic.Pointer[time.Time]
}

// probe notes a probe, which the loop is to answer in its turn.
func (p *pulse) probe() {
	p.probed.Store(true)
	if p.software {
		time.AfterFunc(vouchAfter, p.vouch)
	}
}

func (p *pulse) answer() {
	if p.probed.Swap(false) {
		p.alive()
	}
}

func (p *pulse) vouch() {
	if entered := p.entered.Load(); entered != nil && time.Since(*entered) < longestDriverWait {
		p.answer()
	}
}

func (p *pulse) enter() { p.entered.Store(new(time.Now())) }

func (p *pulse) leave() { p.entered.Store(nil) }
