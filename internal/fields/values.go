package fields

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Equal reports whether two values would be written alike. Nil and empty lists are equal; 0 and −0 are not.
func Equal[T any](a, b T) bool {
	return LayoutOf(reflect.TypeFor[T]()).Equal(reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem())
}

// Equal compares two values of the layout's type, as the function Equal does.
func (l *Layout) Equal(a, b reflect.Value) bool {
	// Most fields are untouched copies of a default or of an earlier version, and need no walk.
	if a.CanAddr() && b.CanAddr() && memoryOf(a) == memoryOf(b) {
		return true
	}
	switch l.Form {
	case Substituted:
		return l.Elem.Equal(l.Store(a), l.Store(b))
	case Masked:
		values, mask := Unmask(a)
		otherValues, otherMask := Unmask(b)
		return mask.Equal(otherMask) && l.Elem.Equal(values, otherValues)
	case Text, Raw:
		return sameContent(a, b)
	case Plain:
	}
	switch a.Kind() {
	case reflect.Struct:
		for i := range l.Fields {
			if field := &l.Fields[i]; !field.Layout.Equal(field.In(a), field.In(b)) {
				return false
			}
		}
		return !slices.ContainsFunc(l.derived, func(index []int) bool { return hashOf(a.FieldByIndex(index)) != hashOf(b.FieldByIndex(index)) })
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return sameItems(a, b, l.Elem.Equal)
	default:
		return sameContent(a, b)
	}
}

func memoryOf(v reflect.Value) string {
	return unsafe.String((*byte)(unsafe.Pointer(v.UnsafeAddr())), v.Type().Size())
}

func hashOf(derived reflect.Value) string {
	if derived.IsNil() {
		return ""
	}
	value, _ := reflect.TypeAssert[interface{ Hash() string }](derived)
	return value.Hash()
}

// sameContent compares values without a layout, through every field whether authored or not.
func sameContent(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case reflect.String:
		return a.String() == b.String()
	case reflect.Struct:
		for i := range a.NumField() {
			if !sameContent(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return sameItems(a, b, sameContent)
	default:
		return a.Equal(b)
	}
}

func sameItems(a, b reflect.Value, same func(a, b reflect.Value) bool) bool {
	kind := a.Kind()
	if kind == reflect.Pointer {
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && same(a.Elem(), b.Elem())
	}
	if a.Len() != b.Len() {
		return false
	}
	if kind != reflect.Array && a.Pointer() == b.Pointer() {
		return true
	}
	if kind == reflect.Map {
		for key, item := range a.Seq2() {
			if other := b.MapIndex(key); !other.IsValid() || !same(item, other) {
				return false
			}
		}
		return true
	}
	for i := range a.Len() {
		if !same(a.Index(i), b.Index(i)) {
			return false
		}
	}
	return true
}

// Clone returns a copy that shares no pointer, list or map with the value. Types that write
// themselves or are stored as another are taken to be immutable, and are shared.
func Clone[T any](value T) T {
	LayoutOf(reflect.TypeFor[T]()).detach(reflect.ValueOf(&value).Elem())
	return value
}

// detach replaces everything that v points to with a copy.
func (l *Layout) detach(v reflect.Value) {
	if l.Form == Masked {
		values, mask := Unmask(v)
		l.Elem.detach(values)
		v.Field(1).Set(reflect.ValueOf(mask.Union(nil)))
	}
	if l.Form != Plain {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range l.Fields {
			l.Fields[i].Layout.detach(l.Fields[i].In(v))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(l.Elem.copyOf(v.Elem()).Addr())
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(l.Type, 0, v.Len()), v))
		}
		for i := range v.Len() {
			l.Elem.detach(v.Index(i))
		}
	case reflect.Map:
		if !v.IsNil() {
			copied := reflect.MakeMapWithSize(l.Type, v.Len())
			for key, item := range v.Seq2() {
				copied.SetMapIndex(key, l.Elem.copyOf(item))
			}
			v.Set(copied)
		}
	default:
	}
}

func (l *Layout) copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(l.Type).Elem()
	copied.Set(v)
	l.detach(copied)
	return copied
}

// SortedKeys returns the keys of a map from strings, in order.
func SortedKeys(m reflect.Value) []reflect.Value {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	return keys
}
