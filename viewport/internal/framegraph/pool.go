package framegraph

import "slices"

// idleFrames is how many frames an unused resource is kept for, in case the frame's shape changes back.
const idleFrames = 3

type pooled[Spec comparable, R any] struct {
	spec  Spec
	value R
	lent  bool
	idle  int
}

type pool[Spec comparable, R any] struct {
	create  func(Spec) R
	destroy func(R)
	items   []*pooled[Spec, R]
}

func (p *pool[Spec, R]) borrow(spec Spec) *pooled[Spec, R] {
	i := slices.IndexFunc(p.items, func(item *pooled[Spec, R]) bool { return !item.lent && item.spec == spec })
	if i < 0 {
		i, p.items = len(p.items), append(p.items, &pooled[Spec, R]{spec: spec, value: p.create(spec)})
	}
	p.items[i].lent, p.items[i].idle = true, 0
	return p.items[i]
}

func (p *pool[Spec, R]) endFrame() {
	p.evict(idleFrames)
	for _, item := range p.items {
		item.idle++
	}
}

func (p *pool[Spec, R]) evict(idle int) {
	p.items = slices.DeleteFunc(p.items, func(item *pooled[Spec, R]) bool {
		if item.idle >= idle {
			p.destroy(item.value)
		}
		return item.idle >= idle
	})
}
