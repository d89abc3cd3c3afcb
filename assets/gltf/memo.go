package gltf

// memo builds each thing once, however many others refer to it.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, build func() (V, error)) (V, error) {
	if value, known := (*m)[key]; known {
		return value, nil
	}
	value, err := build()
	if err == nil {
		if *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = value
	}
	return value, err
}

// once is get for what cannot fail.
func (m *memo[K, V]) once(key K, build func() V) V {
	value, _ := m.get(key, func() (V, error) { return build(), nil })
	return value
}
