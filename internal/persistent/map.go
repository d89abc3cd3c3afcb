// Package persistent is an immutable sorted map, a treap. A change copies one path and shares the rest, and the
// tree's shape depends on its keys alone, so two versions are compared in the time of their difference.
package persistent

import (
	"hash/maphash"
	"iter"
	"slices"
)

// Key is what a map is sorted by.
type Key[K any] interface {
	comparable
	Compare(other K) int
}

// Map is a sorted map. Its zero value is empty.
type Map[K Key[K], V comparable] struct{ root *node[K, V] }

// Entry is a key with its value.
type Entry[K, V any] struct {
	Key   K
	Value V
}

type node[K Key[K], V comparable] struct {
	Entry[K, V]
	left, right *node[K, V]
	priority    uint64
}

// seed differs in each process, so that no file can be made to unbalance a tree.
var seed = maphash.MakeSeed()

// From builds a map from entries with distinct keys, which it sorts in place.
func From[K Key[K], V comparable](entries []Entry[K, V]) Map[K, V] {
	return Map[K, V]{}.WithAll(entries)
}

// build makes a tree of sorted entries, of which there is at least one.
func build[K Key[K], V comparable](entries []Entry[K, V]) *node[K, V] {
	nodes := make([]node[K, V], len(entries))
	var rightEdge []*node[K, V]
	for i, entry := range entries {
		n := &nodes[i]
		n.Entry, n.priority = entry, maphash.Comparable(seed, entry.Key)
		for len(rightEdge) > 0 && rightEdge[len(rightEdge)-1].priority < n.priority {
			n.left, rightEdge = rightEdge[len(rightEdge)-1], rightEdge[:len(rightEdge)-1]
		}
		if len(rightEdge) > 0 {
			rightEdge[len(rightEdge)-1].right = n
		}
		rightEdge = append(rightEdge, n)
	}
	return rightEdge[0]
}

// Get returns the key's value, or the zero value.
func (m Map[K, V]) Get(key K) (value V) {
	for n := m.root; n != nil; {
		switch order := key.Compare(n.Key); {
		case order < 0:
			n = n.left
		case order > 0:
			n = n.right
		default:
			return n.Value
		}
	}
	return value
}

// With returns the map with the key set.
func (m Map[K, V]) With(key K, value V) Map[K, V] {
	return Map[K, V]{m.root.with(&node[K, V]{Entry: Entry[K, V]{key, value}, priority: maphash.Comparable(seed, key)})}
}

// WithAll returns the map with entries set, which have distinct keys and which it sorts in place. It copies each
// node at most once.
func (m Map[K, V]) WithAll(entries []Entry[K, V]) Map[K, V] {
	slices.SortFunc(entries, func(a, b Entry[K, V]) int { return a.Key.Compare(b.Key) })
	return Map[K, V]{m.root.withAll(entries)}
}

// Without returns the map with the key removed.
func (m Map[K, V]) Without(key K) Map[K, V] {
	below, _, above := m.root.split(key)
	return Map[K, V]{below.join(above)}
}

// WithoutAll returns the map with keys removed, which it sorts in place. It copies each node at most once.
func (m Map[K, V]) WithoutAll(keys []K) Map[K, V] {
	slices.SortFunc(keys, K.Compare)
	return Map[K, V]{m.root.withoutAll(keys)}
}

// Ascend visits the entries from a key onwards, in order.
func (m Map[K, V]) Ascend(from K) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { m.root.ascend(from, yield) }
}

// Before returns the last entry whose key is less than the given one, or the zero entry.
func (m Map[K, V]) Before(key K) (last Entry[K, V]) {
	for n := m.root; n != nil; {
		if n.Key.Compare(key) < 0 {
			last, n = n.Entry, n.right
		} else {
			n = n.left
		}
	}
	return last
}

// Diff calls changed, in order of keys, for each key whose value differs. An absent key has the zero value.
func (m Map[K, V]) Diff(next Map[K, V], changed func(before, after V)) {
	diff(m.root, next.root, changed)
}

func (n *node[K, V]) above(left, right *node[K, V]) *node[K, V] {
	if left == n.left && right == n.right {
		return n
	}
	return &node[K, V]{n.Entry, left, right, n.priority}
}

func (n *node[K, V]) with(added *node[K, V]) *node[K, V] {
	if n == nil || added.priority > n.priority {
		added.left, _, added.right = n.split(added.Key)
		return added
	}
	switch order := added.Key.Compare(n.Key); {
	case order < 0:
		return n.above(n.left.with(added), n.right)
	case order > 0:
		return n.above(n.left, n.right.with(added))
	}
	added.left, added.right = n.left, n.right
	return added
}

func (n *node[K, V]) split(key K) (below *node[K, V], value V, above *node[K, V]) {
	if n == nil {
		return nil, value, nil
	}
	switch order := key.Compare(n.Key); {
	case order < 0:
		below, value, above = n.left.split(key)
		return below, value, n.above(above, n.right)
	case order > 0:
		below, value, above = n.right.split(key)
		return n.above(n.left, below), value, above
	}
	return n.left, n.Value, n.right
}

func (n *node[K, V]) withAll(sorted []Entry[K, V]) *node[K, V] {
	switch {
	case len(sorted) == 0:
		return n
	case n == nil:
		return build(sorted)
	}
	own := &node[K, V]{Entry: n.Entry, priority: n.priority}
	at, found := slices.BinarySearchFunc(sorted, n.Key, func(e Entry[K, V], key K) int { return e.Key.Compare(key) })
	left := n.left.withAll(sorted[:at])
	if found {
		own.Value = sorted[at].Value
		at++
	}
	right := n.right.withAll(sorted[at:])
	if left != n.left && left.priority > n.priority || right != n.right && right.priority > n.priority {
		return left.join(own).join(right)
	}
	own.left, own.right = left, right
	return own
}

func (n *node[K, V]) withoutAll(sorted []K) *node[K, V] {
	if n == nil || len(sorted) == 0 {
		return n
	}
	at, found := slices.BinarySearchFunc(sorted, n.Key, K.Compare)
	left, right := n.left.withoutAll(sorted[:at]), n.right.withoutAll(sorted[at:])
	if found {
		return left.join(right)
	}
	return n.above(left, right)
}

// join merges with a tree whose keys are all greater.
func (n *node[K, V]) join(greater *node[K, V]) *node[K, V] {
	switch {
	case n == nil:
		return greater
	case greater == nil:
		return n
	case n.priority > greater.priority:
		return n.above(n.left, n.right.join(greater))
	}
	return greater.above(n.join(greater.left), greater.right)
}

func (n *node[K, V]) ascend(from K, yield func(K, V) bool) bool {
	if n == nil {
		return true
	}
	if n.Key.Compare(from) >= 0 && (!n.left.ascend(from, yield) || !yield(n.Key, n.Value)) {
		return false
	}
	return n.right.ascend(from, yield)
}

func diff[K Key[K], V comparable](old, next *node[K, V], changed func(before, after V)) {
	if old == next {
		return
	}
	if old != nil && next != nil && old.priority == next.priority && old.Key == next.Key {
		diff(old.left, next.left, changed)
		if old.Value != next.Value {
			changed(old.Value, next.Value)
		}
		diff(old.right, next.right, changed)
		return
	}
	pivot := old
	if old == nil || next != nil && next.priority > old.priority {
		pivot = next
	}
	oldBelow, before, oldAbove := old.split(pivot.Key)
	nextBelow, after, nextAbove := next.split(pivot.Key)
	diff(oldBelow, nextBelow, changed)
	if before != after {
		changed(before, after)
	}
	diff(oldAbove, nextAbove, changed)
}
