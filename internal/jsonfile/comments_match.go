package jsonfile

import (
	"cmp"
	"slices"
)

// maxCompared bounds the work of pairing edited items by likeness.
const maxCompared = 1 << 20

// matcher pairs the items that a list had with those that it has, when they have no IDs.
type matcher struct {
	old   []item
	texts []string
	notes []*note
	// oldTaken and taken mark the items of each side that have a partner.
	oldTaken, taken []bool
}

// matchItems returns the comments of each present item, and the commented items that have no successor.
func matchItems(old []item, present []*placed, s shape) (notes []*note, lost []item) {
	m := matcher{old: old, notes: make([]*note, len(present)), oldTaken: make([]bool, len(old)), taken: make([]bool, len(present))}
	for _, child := range present {
		m.texts = append(m.texts, string(compacted(child.text)))
	}
	m.pairUnmoved(s.isTuple())
	m.pairMoved()
	m.pairEdited()
	for i, each := range old {
		if !m.oldTaken[i] && each.Note != nil {
			lost = append(lost, each)
		}
	}
	return m.notes, lost
}

func (m *matcher) pair(old, now int) {
	m.oldTaken[old], m.taken[now], m.notes[now] = true, true, m.old[old].Note
}

func (m *matcher) pairUnmoved(tuple bool) {
	if len(m.old) != len(m.texts) {
		return
	}
	for i, text := range m.texts {
		if tuple || m.old[i].Text == text {
			m.pair(i, i)
		}
	}
}

func (m *matcher) pairMoved() {
	waiting := map[string][]int{}
	for i, each := range m.old {
		if !m.oldTaken[i] {
			waiting[each.Text] = append(waiting[each.Text], i)
		}
	}
	for i, text := range m.texts {
		if queue := waiting[text]; !m.taken[i] && len(queue) > 0 {
			m.pair(queue[0], i)
			waiting[text] = queue[1:]
		}
	}
}

// pairEdited pairs what is left, the most alike first, and otherwise in order.
func (m *matcher) pairEdited() {
	var olds, nows []int
	for i, each := range m.old {
		if !m.oldTaken[i] && !each.Gone {
			olds = append(olds, i)
		}
	}
	for i := range m.texts {
		if !m.taken[i] {
			nows = append(nows, i)
		}
	}
	type candidate struct{ old, now, likeness int }
	var candidates []candidate
	for i, old := range olds {
		rivals := nows
		if len(olds)*len(nows) > maxCompared {
			rivals = nows[min(i, len(nows)):min(i+1, len(nows))]
		}
		for _, now := range rivals {
			candidates = append(candidates, candidate{old, now, likeness(m.old[old].Text, m.texts[now])})
		}
	}
	inOrder := len(olds) == len(nows)
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(compareBool(inOrder && b.old == b.now, inOrder && a.old == a.now), b.likeness-a.likeness)
	})
	for _, c := range candidates {
		if !m.oldTaken[c.old] && !m.taken[c.now] {
			m.pair(c.old, c.now)
		}
	}
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// likeness counts the bytes that two texts share at their start and at their end.
func likeness(a, b string) (shared int) {
	for ; a != "" && b != "" && a[0] == b[0]; shared++ {
		a, b = a[1:], b[1:]
	}
	for ; a != "" && b != "" && a[len(a)-1] == b[len(b)-1]; shared++ {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return shared
}
