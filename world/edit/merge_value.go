package edit

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const (
	changedTwice      = "two edits changed this in different ways"
	removedAndChanged = "one edit removed this, and another changed it"
	addedTwice        = "two edits added this in different ways"
)

// mergeSwap makes a swap's change to a value that may have changed in other ways too.
func mergeSwap[T any](m *merger, path string, current T, s swap[T]) T {
	s = directed(m, s)
	merged := reflect.ValueOf(&current).Elem()
	m.value(path, fields.LayoutOf(merged.Type()), merged, reflect.ValueOf(s.Before), reflect.ValueOf(s.After))
	return current
}

// value makes the change from base to theirs in ours, without altering anything that ours points to.
func (m *merger) value(path string, layout *fields.Layout, ours, base, theirs reflect.Value) {
	switch {
	case layout.Equal(base, theirs), layout.Equal(ours, theirs):
	case layout.Equal(ours, base):
		ours.Set(theirs)
	case layout.Type == reflect.TypeFor[world.Grid]():
		m.grid(path, ours, base, theirs)
	case layout.Form != fields.Plain, layout.Type == reflect.TypeFor[surface.Recipe]():
		// Half of each of two graphs is nobody's graph.
		m.conflicts.Addf(path, changedTwice)
	default:
		m.parts(path, layout, ours, base, theirs)
	}
}

func (m *merger) parts(path string, layout *fields.Layout, ours, base, theirs reflect.Value) {
	switch ours.Kind() {
	case reflect.Struct:
		for _, f := range layout.Fields {
			m.value(diag.Join(path, f.Name), f.Layout, f.In(ours), f.In(base), f.In(theirs))
		}
	case reflect.Array:
		for i := range ours.Len() {
			m.value(diag.Join(path, strconv.Itoa(i)), layout.Elem, ours.Index(i), base.Index(i), theirs.Index(i))
		}
	case reflect.Slice:
		m.layers(path, layout, ours, base, theirs)
	case reflect.Pointer:
		switch {
		case base.IsNil():
			m.conflicts.Addf(path, addedTwice)
		case ours.IsNil(), theirs.IsNil():
			m.conflicts.Addf(path, removedAndChanged)
		default:
			own := reflect.New(layout.Elem.Type)
			own.Elem().Set(ours.Elem())
			m.value(path, layout.Elem, own.Elem(), base.Elem(), theirs.Elem())
			ours.Set(own)
		}
	case reflect.Map:
		m.entries(path, layout, ours, base, theirs)
	default:
		m.conflicts.Addf(path, changedTwice)
	}
}

// layers merges the layers of foliage one by one, if neither side added or removed any. Any other list is one value.
func (m *merger) layers(path string, layout *fields.Layout, ours, base, theirs reflect.Value) {
	count := ours.Len()
	if layout.Elem.Type != reflect.TypeFor[world.Foliage]() || base.Len() != count || theirs.Len() != count {
		m.conflicts.Addf(path, changedTwice)
		return
	}
	own := reflect.MakeSlice(layout.Type, count, count)
	reflect.Copy(own, ours)
	for i := range count {
		m.value(diag.Join(path, strconv.Itoa(i)), layout.Elem, own.Index(i), base.Index(i), theirs.Index(i))
	}
	ours.Set(own)
}

func (m *merger) entries(path string, layout *fields.Layout, ours, base, theirs reflect.Value) {
	same := func(a, b reflect.Value) bool {
		return a.IsValid() == b.IsValid() && (!a.IsValid() || layout.Elem.Equal(a, b))
	}
	merged := reflect.MakeMap(layout.Type)
	for key, item := range ours.Seq2() {
		merged.SetMapIndex(key, item)
	}
	added := slices.DeleteFunc(fields.SortedKeys(theirs), func(key reflect.Value) bool { return base.MapIndex(key).IsValid() })
	for _, key := range append(fields.SortedKeys(base), added...) {
		switch our, was, their := ours.MapIndex(key), base.MapIndex(key), theirs.MapIndex(key); {
		case same(was, their), same(our, their):
		case same(our, was):
			merged.SetMapIndex(key, their)
		default:
			m.conflicts.Addf(diag.Join(path, key.String()), changedTwice)
		}
	}
	ours.Set(merged)
}

// grid merges sample by sample, so that two strokes conflict only where they overlap.
func (m *merger) grid(path string, oursValue, baseValue, theirsValue reflect.Value) {
	ours, _ := reflect.TypeAssert[world.Grid](oursValue)
	base, _ := reflect.TypeAssert[world.Grid](baseValue)
	theirs, _ := reflect.TypeAssert[world.Grid](theirsValue)
	side := max(len(ours), len(base), len(theirs))
	if slices.ContainsFunc([]world.Grid{ours, base, theirs}, func(g world.Grid) bool { return len(g) != 0 && len(g) != side }) {
		m.conflicts.Addf(path, changedTwice)
		return
	}
	merged := make(world.Grid, side)
	copy(merged, ours)
	for row := range side {
		own := false
		for column := range side {
			was, our, their := base.At(column, row), ours.At(column, row), theirs.At(column, row)
			if was == their || our == their {
				continue
			}
			if our != was {
				m.conflicts.Addf(path, changedTwice)
				return
			}
			if !own {
				shared := merged[row]
				merged[row], own = make([]int16, side), true
				copy(merged[row], shared)
			}
			merged[row][column] = their
		}
	}
	oursValue.Set(reflect.ValueOf(merged.Compact()))
}
