// Package form builds controls for authored values from their struct tags. One form edits any number of values
// at once: a field that differs among them shows as mixed, and an edit touches that field alone.
package form

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/edit"
)

// Subject says what a form edits.
type Subject[T any] struct {
	Session *session.Session
	// Values returns them as they are shown now, and Name what the history calls them.
	Values func() []*T
	Name   func() string
	// Edit returns the operations that make one change to each value.
	Edit func(change func(*T)) []edit.Op
	// Pickers makes the control for a string that names something, by its "ref" tag.
	Pickers map[string]func(Slot) Part
	// Settled is called after each edit, so that a control whose edit was refused shows the true value again.
	Settled func()
}

type subject struct {
	session *session.Session
	each    func(yield func(reflect.Value) bool)
	name    func() string
	edit    func(change func(reflect.Value)) []edit.Op
	pickers map[string]func(Slot) Part
	settled func()
}

// Slot is one position within each of a subject's values.
type Slot struct {
	subject *subject
	field   fields.Field
	label   string
	// reach returns the slot within one value, or an invalid Value where a nil or a short list is in the way.
	reach func(root reflect.Value) reflect.Value
}

// Root returns the slot that holds the subject's whole values.
func Root[T any](of Subject[T]) Slot {
	erased := &subject{session: of.Session, name: of.Name, pickers: of.Pickers, settled: of.Settled}
	erased.each = func(yield func(reflect.Value) bool) {
		for _, value := range of.Values() {
			if !yield(reflect.ValueOf(value).Elem()) {
				return
			}
		}
	}
	erased.edit = func(change func(reflect.Value)) []edit.Op {
		return of.Edit(func(value *T) { change(reflect.ValueOf(value).Elem()) })
	}
	return Slot{subject: erased, field: fields.Field{Type: reflect.TypeFor[T]()}, reach: func(root reflect.Value) reflect.Value { return root }}
}

// descend returns a slot of another type within this one.
func (s Slot) descend(field fields.Field, step func(reflect.Value) reflect.Value) Slot {
	outer := s.reach
	s.field = field
	s.reach = func(root reflect.Value) reflect.Value {
		if value := outer(root); value.IsValid() {
			return step(value)
		}
		return reflect.Value{}
	}
	return s
}

// Inner returns what an optional slot points to, and any other slot as it is.
func (s Slot) Inner() Slot {
	if s.field.Type.Kind() != reflect.Pointer {
		return s
	}
	field := s.field
	field.Type = field.Type.Elem()
	return s.descend(field, reflect.Value.Elem)
}

// At returns a struct's field by its name in files. A wrong name is a mistake in the program, and panics.
func (s Slot) At(name string) Slot {
	s = s.Inner()
	all := fields.Of(s.field.Type)
	field := all[slices.IndexFunc(all, func(f fields.Field) bool { return f.Name == name })]
	return s.descend(field, func(value reflect.Value) reflect.Value { return value.Field(field.Index) }).As(Label(name))
}

// Item returns one item of a list or an array.
func (s Slot) Item(index int) Slot {
	field := s.field
	field.Type = field.Type.Elem()
	return s.descend(field, func(list reflect.Value) reflect.Value {
		if index < list.Len() {
			return list.Index(index)
		}
		return reflect.Value{}
	})
}

// As returns the slot under another label.
func (s Slot) As(label string) Slot {
	s.label = label
	return s
}

// Session returns the session that the slot's edits go to.
func (s Slot) Session() *session.Session { return s.subject.session }

// Label spells a field's name for people: "fogColor" is "Fog colour".
func Label(name string) string {
	var words strings.Builder
	for _, letter := range name {
		if unicode.IsUpper(letter) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(letter))
	}
	if special, ok := specialLabels[name]; ok {
		return special
	}
	return session.Capitalize(strings.NewReplacer("color", "colour", "-", " ").Replace(words.String()))
}

var specialLabels = map[string]string{
	"": "None", "id": "ID", "pbr": "PBR", "graph": "Recipe", "sets": "Sets flag", "receiveShadow": "Take shadow", "$schema": "Schema",
}

// values visits the slot in each value that has it.
func (s Slot) values(yield func(reflect.Value) bool) {
	for root := range s.subject.each {
		if value := s.reach(root); value.IsValid() && !yield(value) {
			return
		}
	}
}

// Present reports whether the subject has values, and an optional slot is set in all of them.
func (s Slot) Present() (present bool) {
	inner := s.Inner()
	for root := range s.subject.each {
		if present = inner.reach(root).IsValid(); !present {
			break
		}
	}
	return present
}

// Len returns the length of the shortest of a slot's lists.
func (s Slot) Len() int {
	shortest := -1
	for list := range s.values {
		if shortest < 0 || list.Len() < shortest {
			shortest = list.Len()
		}
	}
	return max(shortest, 0)
}

// common reads the slot in each value, and returns the first reading and whether any other differs.
func common[T comparable](s Slot, read func(reflect.Value) T) (first T, mixed bool) {
	seen := false
	for value := range s.values {
		if next := read(value); !seen {
			first, seen = next, true
		} else if next != first {
			return first, true
		}
	}
	return first, false
}

// Common is what read finds in the slot, which holds a T, and whether that differs among the values.
func Common[T any, R comparable](s Slot, read func(*T) R) (first R, mixed bool) {
	return common(s, func(value reflect.Value) R { return read(value.Addr().Interface().(*T)) })
}

// Text returns the slot's string, and whether that differs among the values.
func (s Slot) Text() (first string, mixed bool) { return common(s, reflect.Value.String) }

// SetText commits a string.
func (s Slot) SetText(text string) {
	s.commit(s.changing(), func(value reflect.Value) { value.SetString(text) })
}

func (s Slot) changing() string { return "Change " + strings.ToLower(s.label) + " of" }

// transaction makes one change wherever the slot exists. The subject's name completes the verb.
func (s Slot) transaction(verb string, change func(reflect.Value)) edit.Transaction {
	return edit.New(verb+" "+s.subject.name(), s.subject.edit(func(root reflect.Value) {
		if value := s.reach(root); value.IsValid() {
			change(value)
		}
	})...)
}

func (s Slot) commit(verb string, change func(reflect.Value)) {
	s.Session().Apply(s.transaction(verb, change))
	s.subject.settled()
}

func (s Slot) preview(change func(reflect.Value)) {
	// A value that is refused on the way, such as a scale of 0, leaves the last preview up.
	_ = s.Session().Document.Preview(s.transaction(s.changing(), change))
}

func (s Slot) cancel() {
	s.Session().Document.EndPreview()
	s.Session().Sync()
	s.subject.settled()
}

func typed[T any](change func(*T)) func(reflect.Value) {
	return func(value reflect.Value) { change(value.Addr().Interface().(*T)) }
}

// Change commits an edit of a slot that holds a T. The subject's name completes the verb: "Add a light to".
func Change[T any](s Slot, verb string, change func(*T)) { s.commit(verb, typed(change)) }

// Remove empties an optional slot.
func (s Slot) Remove() { s.commit("Remove "+strings.ToLower(s.label)+" from", reflect.Value.SetZero) }

// Add gives an optional slot its defaults, wherever it is empty.
func (s Slot) Add() {
	s.commit("Add "+strings.ToLower(s.label)+" to", func(value reflect.Value) {
		if value.IsNil() {
			value.Set(fields.DefaultOf(s.field.Type.Elem()).Addr())
		}
	})
}

// Gesture returns the three callbacks of a control that changes a slot, which holds a T, to values of V.
func Gesture[T, V any](s Slot, set func(*T, V)) (live, commit func(V), cancel func()) {
	setting := func(value V) func(reflect.Value) { return typed(func(target *T) { set(target, value) }) }
	return func(value V) { s.preview(setting(value)) }, func(value V) { s.commit(s.changing(), setting(value)) }, s.cancel
}

// Refuse says why a typed value was not taken.
func (s Slot) Refuse(err error) {
	s.Session().Refuse("The "+strings.ToLower(s.label)+" is unchanged", err)
}
