// Package persistent has an immutable map whose versions share what they have in common, so that
// changing one key, and finding what differs between two versions, both cost what changed.
package persistent

import (
	"hash/maphash"
	"iter"
	"slices"
)

const (
	bitsPerLevel = 5
	fanOut       = 1 << bitsPerLevel
	levels       = 3
)

var seed = maphash.MakeSeed()

// Map is a hash trie of fixed depth, sized for up to some hundred thousand keys. The zero Map is empty.
type Map[V comparable] struct {
	root *node[V]
	size int
}

// A node has children, or at the last level, entries.
type node[V comparable] struct {
	children *[fanOut]*node[V]
	entries  []entry[V]
	// owner is the editor that made the node, and so may still change it in place.
	owner *byte
}

type entry[V comparable] struct {
	key   string
	value V
}

// Len returns the number of keys.
func (m Map[V]) Len() int { return m.size }

// Get returns the value of key, or the zero value.
func (m Map[V]) Get(key string) (V, bool) {
	at, hash := m.root, maphash.String(seed, key)
	for range levels {
		at = at.child(int(hash % fanOut))
		hash >>= bitsPerLevel
	}
	return at.find(key)
}

// Values yields every value, in no particular order.
func (m Map[V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		for _, added := range Changes(Map[V]{}, m) {
			if !yield(added) {
				return
			}
		}
	}
}

// Changes yields the old and new value of each key that differs, in no particular order.
// An absent key counts as the zero value.
func Changes[V comparable](from, to Map[V]) iter.Seq2[V, V] {
	return func(yield func(V, V) bool) { compare(from.root, to.root, 0, yield) }
}

func compare[V comparable](from, to *node[V], level int, yield func(V, V) bool) bool {
	if from == to {
		return true
	}
	if level == levels {
		return compareEntries(from, to, yield)
	}
	for i := range fanOut {
		if a, b := from.child(i), to.child(i); a != b && !compare(a, b, level+1, yield) {
			return false
		}
	}
	return true
}

func compareEntries[V comparable](from, to *node[V], yield func(V, V) bool) bool {
	for _, e := range from.bucket() {
		if now, _ := to.find(e.key); now != e.value && !yield(e.value, now) {
			return false
		}
	}
	for _, e := range to.bucket() {
		if absent, had := from.find(e.key); !had && !yield(absent, e.value) {
			return false
		}
	}
	return true
}

func (n *node[V]) child(i int) *node[V] {
	if n == nil {
		return nil
	}
	return n.children[i]
}

func (n *node[V]) bucket() []entry[V] {
	if n == nil {
		return nil
	}
	return n.entries
}

func (n *node[V]) find(key string) (V, bool) {
	for _, e := range n.bucket() {
		if e.key == key {
			return e.value, true
		}
	}
	var absent V
	return absent, false
}

// Editor makes a new version of a map, copying each node at most once.
type Editor[V comparable] struct {
	version Map[V]
	token   *byte
}

// Edit starts a new version. The map itself never changes.
func (m Map[V]) Edit() *Editor[V] { return &Editor[V]{version: m, token: new(byte)} }

// Done returns the version so far. Later edits leave it alone.
func (e *Editor[V]) Done() Map[V] {
	e.token = new(byte)
	return e.version
}

// Set gives key a value.
func (e *Editor[V]) Set(key string, value V) {
	leaf, i := e.locate(key)
	if i >= 0 {
		leaf.entries[i].value = value
		return
	}
	leaf.entries = append(leaf.entries, entry[V]{key, value})
	e.version.size++
}

// Delete removes key, if it is there.
func (e *Editor[V]) Delete(key string) {
	if leaf, i := e.locate(key); i >= 0 {
		leaf.entries = slices.Delete(leaf.entries, i, i+1)
		e.version.size--
	}
}

// locate takes ownership of the path to key's leaf, and returns the leaf and key's index in it, or -1.
func (e *Editor[V]) locate(key string) (*node[V], int) {
	link, hash := &e.version.root, maphash.String(seed, key)
	for range levels {
		if old := *link; old == nil || old.owner != e.token {
			*link = &node[V]{children: new([fanOut]*node[V]), owner: e.token}
			if old != nil {
				*(*link).children = *old.children
			}
		}
		link = &(*link).children[hash%fanOut]
		hash >>= bitsPerLevel
	}
	if old := *link; old == nil || old.owner != e.token {
		*link = &node[V]{entries: slices.Clone(old.bucket()), owner: e.token}
	}
	return *link, slices.IndexFunc((*link).entries, func(x entry[V]) bool { return x.key == key })
}
