// Package weakmap caches a value for each pointer, for as long as something else keeps the pointer.
package weakmap

import (
	"runtime"
	"sync"
	"weak"
)

// Map is safe for goroutines, and its zero value is empty. A value must not point to its key.
type Map[K, V any] struct{ entries sync.Map }

type entry[V any] struct {
	once  sync.Once
	value V
}

// Get returns the value for a key, and makes it the first time.
func (m *Map[K, V]) Get(key *K, create func() V) V {
	id := weak.Make(key)
	found, known := m.entries.Load(id)
	if !known {
		if found, known = m.entries.LoadOrStore(id, new(entry[V])); !known {
			runtime.AddCleanup(key, func(id weak.Pointer[K]) { m.entries.Delete(id) }, id)
		}
	}
	e, _ := found.(*entry[V])
	e.once.Do(func() { e.value = create() })
	return e.value
}
