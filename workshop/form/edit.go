package form

import (
	"reflect"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
)

// within turns a change of the slot into a change of a whole value.
func (s Slot) within(change func(reflect.Value)) func(reflect.Value) {
	return func(root reflect.Value) { changeAt(root, s.path, change) }
}

func changeAt(value reflect.Value, path []step, change func(reflect.Value)) {
	if unshare(value); len(path) == 0 {
		change(value)
	} else if part := path[0].into(value); part.IsValid() {
		if changeAt(part, path[1:], change); path[0].store != nil {
			path[0].store(value, part)
		}
	}
}

// unshare replaces a pointer, list or map with a shallow copy, so that an edit cannot reach earlier versions.
func unshare(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Pointer && !value.IsNil():
		copied := reflect.New(value.Type().Elem())
		copied.Elem().Set(value.Elem())
		value.Set(copied)
	case kind == reflect.Slice && !value.IsNil():
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
	case kind == reflect.Map && !value.IsNil():
		copied := reflect.MakeMapWithSize(value.Type(), value.Len())
		for key, item := range value.Seq2() {
			copied.SetMapIndex(key, item)
		}
		value.Set(copied)
	}
}

func (s Slot) commit(verb string, change func(reflect.Value)) {
	s.subject.typed, s.subject.committer = nil, nil
	s.subject.commit(verb, s.within(change))
}

func (s Slot) noun() string { return strings.ToLower(s.label) }

// set commits a new value.
func (s Slot) set(change func(reflect.Value)) { s.commit(s.setVerb(), change) }

func (s Slot) setVerb() string { return "Change " + s.noun() + " of" }

func (s Slot) refuse(err error) { s.subject.refuse("The "+s.noun()+" is unchanged", err) }

// SetText commits a string.
func (s Slot) SetText(text string) { s.set(func(value reflect.Value) { value.SetString(text) }) }

// Change commits an edit of a slot that holds a T. The subject's name completes the verb: "Add a light to".
func Change[T any](s Slot, verb string, change func(*T)) {
	s.commit(verb, func(value reflect.Value) { change(value.Addr().Interface().(*T)) })
}

// ChangeEmbedded is Change for a slot whose struct is a T, or begins with one.
func ChangeEmbedded[T any](s Slot, verb string, change func(*T)) {
	s.commit(verb, func(value reflect.Value) {
		for value.Type() != reflect.TypeFor[T]() {
			value = value.Field(0)
		}
		change(value.Addr().Interface().(*T))
	})
}

// Remove empties an optional slot.
func (s Slot) Remove() { s.commit("Remove "+s.noun()+" from", reflect.Value.SetZero) }

// Add gives an optional slot its defaults, wherever it is empty.
func (s Slot) Add() {
	s.commit("Add "+s.noun()+" to", func(value reflect.Value) {
		if value.IsNil() {
			value.Set(s.Inner().initial().Addr())
		}
	})
}

// initial returns a new value for the slot: its type's default, or else the nearest that its tags allow.
func (s Slot) initial() reflect.Value {
	if s.field.Type.Kind() == reflect.Pointer {
		return s.Inner().initial().Addr()
	}
	value := fields.DefaultOf(s.field.Type)
	s.conform(value)
	return value
}

func (s Slot) conform(value reflect.Value) {
	switch field := s.field; {
	case field.Layout.Form != fields.Plain:
	case value.Kind() == reflect.Struct:
		for _, member := range field.Layout.Fields {
			if member.Required {
				s.At(member.Name).conform(member.In(value))
			}
		}
	case field.Ref != "" && value.Kind() == reflect.String && value.Len() == 0:
		value.SetString(s.subject.suggest(field))
	case len(field.Values) > 0 && !slices.Contains(field.Values, value.String()):
		value.SetString(field.Values[0])
	case field.Ranged && isNumber(field.Type):
		setNumber(value, min(max(numberOf(value), field.Min), field.Max))
	}
}

// bind returns the binding of a slot whose values read and write convert to and from V.
func bind[V comparable](s Slot, read func(reflect.Value) V, write func(reflect.Value, V)) Binding[V] {
	setting := func(to V) func(reflect.Value) { return func(value reflect.Value) { write(value, to) } }
	commit := func(to V) {
		s.set(setting(to))
		s.subject.committer = &s
	}
	return Binding[V]{
		Get:     func() (V, bool) { return common(s, read) },
		Preview: func(to V) { s.subject.preview(s.within(setting(to))) },
		Commit:  commit,
		Amend: func(to V) {
			if s.subject.committer == &s {
				s.subject.amend(s.setVerb(), s.within(setting(to)))
			} else {
				commit(to)
			}
		},
		Cancel: s.subject.cancel, Refuse: s.refuse,
	}
}

// Bind returns the binding of a V within a slot that holds a T.
func Bind[T any, V comparable](s Slot, read func(*T) V, write func(*T, V)) Binding[V] {
	typed := func(value reflect.Value) *T { return value.Addr().Interface().(*T) }
	return bind(s, func(value reflect.Value) V { return read(typed(value)) }, func(value reflect.Value, to V) { write(typed(value), to) })
}
