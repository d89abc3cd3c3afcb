package fields

import (
	"maps"
	"reflect"
	"slices"
)

// Mask names some of the fields of a struct, or some of the keys of a map. Each has a mask of its own, which is nil
// where the value is named whole. Naming a key that the map lacks, or a pointer that is nil, stands for removing it.
type Mask map[string]Mask

// masked is a struct of a pointer to some other struct and the Mask of those of its fields that count.
type masked interface {
	// FixedFields lists the fields that the mask cannot name.
	FixedFields() []string
}

// Unmask returns the two halves of a value whose form is Masked.
func Unmask(v reflect.Value) (pointer reflect.Value, mask Mask) {
	mask, _ = reflect.TypeAssert[Mask](v.Field(1))
	return v.Field(0), mask
}

// Divisible reports whether a mask can name a part of the type: it is a struct, a pointer to one, or a map.
func (l *Layout) Divisible() bool {
	kind := l.Type.Kind()
	return l.Form == Plain && (kind == reflect.Struct || kind == reflect.Map || kind == reflect.Pointer && l.Elem.Divisible())
}

// Equal reports whether two masks name the same.
func (m Mask) Equal(other Mask) bool {
	return (m == nil) == (other == nil) && maps.EqualFunc(m, other, Mask.Equal)
}

// Union returns a new mask that names what either does.
func (m Mask) Union(other Mask) Mask {
	both := Mask{}
	for _, mask := range []Mask{m, other} {
		for name, inner := range mask {
			if earlier, named := both[name]; inner != nil && (!named || earlier != nil) {
				both[name] = earlier.Union(inner)
			} else {
				both[name] = nil
			}
		}
	}
	return both
}

// Minus returns a new mask that names nothing which other touches.
func (m Mask) Minus(other Mask) Mask {
	rest := Mask{}
	for name, inner := range m {
		switch taken, touched := other[name]; {
		case !touched:
			rest[name] = inner
		case taken != nil:
			if left := inner.Minus(taken); len(left) > 0 {
				rest[name] = left
			}
		}
	}
	return rest
}

// Paths lists the ends of the mask's branches, sorted.
func (m Mask) Paths() (paths [][]string) {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if len(m[name]) == 0 {
			paths = append(paths, []string{name})
		}
		for _, rest := range m[name].Paths() {
			paths = append(paths, append([]string{name}, rest...))
		}
	}
	return paths
}

// Within returns what the mask names at or below a path.
func (m Mask) Within(path ...string) Mask {
	if len(path) == 0 || m == nil {
		return m
	}
	inner, named := m[path[0]]
	if below := inner.Within(path[1:]...); named && (len(below) > 0 || len(inner) == 0) {
		return Mask{path[0]: below}
	}
	return Mask{}
}

// Difference returns the mask of all that must be taken from one struct to make the other equal to it.
func Difference[T any](before, after *T) Mask {
	return LayoutOf(reflect.TypeFor[*T]()).difference(reflect.ValueOf(before), reflect.ValueOf(after))
}

func (l *Layout) difference(before, after reflect.Value) Mask {
	if !l.Divisible() {
		return nil
	}
	mask := Mask{}
	switch after.Kind() {
	case reflect.Pointer:
		switch {
		case after.IsNil():
			return nil
		case before.IsNil():
			return l.Elem.difference(l.Elem.Default, after.Elem())
		}
		return l.Elem.difference(before.Elem(), after.Elem())
	case reflect.Map:
		for _, key := range append(before.MapKeys(), after.MapKeys()...) {
			if was, now := before.MapIndex(key), after.MapIndex(key); !was.IsValid() || !now.IsValid() || !l.Elem.Equal(was, now) {
				mask[key.String()] = nil
			}
		}
	default:
		for i := range l.Fields {
			if f := &l.Fields[i]; !f.Layout.Equal(f.In(before), f.In(after)) {
				mask[f.Name] = f.Layout.difference(f.In(before), f.In(after))
			}
		}
	}
	return mask
}

// Overlay returns a copy of base with what the mask names taken from values. It shares the rest with both.
func Overlay[T any](base, values *T, mask Mask) *T {
	if len(mask) == 0 {
		return new(*base)
	}
	LayoutOf(reflect.TypeFor[*T]()).overlay(reflect.ValueOf(&base).Elem(), reflect.ValueOf(values), mask)
	return base
}

// overlay changes v, and nothing that v points to.
func (l *Layout) overlay(v, values reflect.Value, mask Mask) {
	switch kind := v.Kind(); {
	case mask == nil, kind == reflect.Pointer && values.IsNil():
		v.Set(values)
	case kind == reflect.Pointer:
		own := reflect.New(l.Elem.Type)
		if own.Elem().Set(l.Elem.Default); !v.IsNil() {
			own.Elem().Set(v.Elem())
		}
		l.Elem.overlay(own.Elem(), values.Elem(), mask)
		v.Set(own)
	case kind == reflect.Map:
		own := reflect.MakeMap(l.Type)
		for key, item := range v.Seq2() {
			own.SetMapIndex(key, item)
		}
		for name := range mask {
			key := reflect.ValueOf(name).Convert(l.Type.Key())
			own.SetMapIndex(key, values.MapIndex(key))
		}
		if v.SetZero(); own.Len() > 0 {
			v.Set(own)
		}
	default:
		for name, inner := range mask {
			f := &l.Fields[l.byName[name]]
			f.Layout.overlay(f.In(v), f.In(values), inner)
		}
	}
}
