package bake

import "sync"

// progress counts work from many goroutines.
type progress struct {
	lock        sync.Mutex
	report      func(done, total int)
	done, total int
}

func (p *progress) advance(units int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.done = min(p.done+units, p.total)
	if p.report != nil {
		p.report(p.done, p.total)
	}
}
