// Package fieldtest fills every field of a struct, so that a test fails when a copy, a comparison, a patch or a
// codec leaves one out. It goes by Go's fields and not by tags, so it also finds a field that lacks its tag.
package fieldtest

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
)

// Special fills the types that Filler cannot. It reports whether it did.
type Special func(f *Filler, path string, v reflect.Value) bool

// Filler gives each leaf of a value one of two settings, which differ from each other and from those of its neighbours.
type Filler struct {
	special Special
	// leaves counts those filled so far. The one numbered altered takes its second setting.
	leaves, altered int
	alteredPath     string
}

// Full returns a T in which no field has its default.
func Full[T any](special Special) *T {
	value, _ := fill[T](special, 0)
	return value
}

// Altered yields, for each leaf of Full's value, its path and a value that differs from Full's in that leaf alone.
func Altered[T any](special Special) iter.Seq2[string, *T] {
	return func(yield func(string, *T) bool) {
		for leaf := 1; ; leaf++ {
			if value, path := fill[T](special, leaf); path == "" || !yield(path, value) {
				return
			}
		}
	}
}

func fill[T any](special Special, altered int) (value *T, alteredPath string) {
	f := Filler{special: special, altered: altered}
	value = new(T)
	f.Fill(reflect.TypeFor[T]().Name(), value)
	return value, f.alteredPath
}

// Fill fills what a pointer points to.
func (f *Filler) Fill(path string, pointer any) { f.fill(path, reflect.ValueOf(pointer).Elem(), "") }

// Leaf returns a number from 1 to 50 for the next leaf. It is odd, unless that leaf is the altered one.
func (f *Filler) Leaf(path string) int {
	f.leaves++
	number := f.leaves%25*2 + 1
	if f.leaves == f.altered {
		f.alteredPath = path
		number++
	}
	return number
}

func (f *Filler) fill(path string, v reflect.Value, tag reflect.StructTag) {
	if tag.Get("derived") == "true" || f.special != nil && f.special(f, path, v) {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Type().Field(i)
			f.fill(path+"."+field.Name, v.Field(i), field.Tag)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(path, v.Elem(), tag)
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		f.fill(path+".key", item, tag)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key").Convert(v.Type().Key()), item)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		for i := range v.Len() {
			f.fill(path+"."+strconv.Itoa(i), v.Index(i), tag)
		}
	case reflect.String:
		f.text(path, v, tag)
	case reflect.Bool:
		v.SetBool((f.Leaf(path)%2 == 1) != (tag.Get("default") == "true"))
	default:
		f.number(path, v, tag)
	}
}

func (f *Filler) text(path string, v reflect.Value, tag reflect.StructTag) {
	leaf := f.Leaf(path)
	choice, enumerated := v.Interface().(interface{ Values() []string })
	if !enumerated {
		v.SetString(fmt.Sprintf("s%d-%d", f.leaves, leaf))
		return
	}
	values := choice.Values()
	first, second := values[0], values[1]
	if first == tag.Get("default") {
		first, second = second, first
	}
	if v.SetString(first); leaf%2 == 0 {
		v.SetString(second)
	}
}

func (f *Filler) number(path string, v reflect.Value, tag reflect.StructTag) {
	low, high := 0.0, 64.0
	if text, ranged := tag.Lookup("range"); ranged {
		if _, err := fmt.Sscanf(text, "%g,%g", &low, &high); err != nil {
			panic(err)
		}
	}
	number := low
	switch {
	case low == high:
	case v.CanFloat():
		number += (high - low) * (float64(f.Leaf(path)) + 0.5) / 64
	default:
		number += float64(f.Leaf(path) % int(high-low+1))
	}
	v.Set(reflect.ValueOf(number).Convert(v.Type()))
}

// Shared lists the paths at which two values of one type hold the same pointer, list or map. It does not look into
// the immutable types.
func Shared(a, b any, immutable ...reflect.Type) (paths []string) {
	var walk func(path string, a, b reflect.Value)
	walk = func(path string, a, b reflect.Value) {
		if !a.IsValid() || !b.IsValid() || slices.Contains(immutable, a.Type()) {
			return
		}
		switch kind := a.Kind(); {
		case (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && !a.IsNil() && a.Pointer() == b.Pointer():
			paths = append(paths, path)
		case kind == reflect.Pointer:
			walk(path, a.Elem(), b.Elem())
		case kind == reflect.Struct:
			for i := range a.NumField() {
				walk(path+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i))
			}
		case kind == reflect.Slice, kind == reflect.Array:
			for i := range min(a.Len(), b.Len()) {
				walk(path+"."+strconv.Itoa(i), a.Index(i), b.Index(i))
			}
		case kind == reflect.Map:
			for key, item := range a.Seq2() {
				walk(path+"."+key.String(), item, b.MapIndex(key))
			}
		}
	}
	walk("", reflect.ValueOf(a), reflect.ValueOf(b))
	return paths
}
