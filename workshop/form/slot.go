package form

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/atelier/atelier/internal/fields"
)

// Subject says what a form edits, and where its edits go.
type Subject[T any] struct {
	// Values returns the values as they are shown now.
	Values func() []*T
	// Commit makes one change to a copy of each value. The values' name completes the verb: "Add a light to".
	Commit func(verb string, change func(*T))
	// Amend, which may be nil, is called in place of Commit for a typed component of the vector that the last
	// Commit typed another component of.
	Amend func(verb string, change func(*T))
	// Preview shows a change until the next Preview, Commit or Cancel.
	Preview func(change func(*T))
	Cancel  func()
	// Refuse tells the user why typed text was not taken.
	Refuse func(title string, err error)
	// Pickers makes the control for a string that names something, by its "ref" tag.
	Pickers map[string]func(Slot) Part
	// Suggest returns what a new reference that cannot be empty names at first.
	Suggest func(fields.Field) string
	// Marked, which may be nil, reports whether the row of a field stands out. The field is given by its path of names.
	Marked func(field []string) bool
}

// subject is a Subject without its type.
type subject struct {
	each    func(yield func(reflect.Value) bool)
	commit  func(verb string, change func(reflect.Value))
	amend   func(verb string, change func(reflect.Value))
	preview func(change func(reflect.Value))
	cancel  func()
	refuse  func(title string, err error)
	pickers map[string]func(Slot) Part
	suggest func(fields.Field) string
	marked  func(field []string) bool
	// typed lists the components of one vector that the latest edits were typed into.
	typed []*numberField
	// committer is the slot of the binding that made the latest edit, if one did.
	committer *Slot
}

// step leads from a value to an addressable part of it, or to an invalid Value where a nil, a short list or a
// missing key is in the way.
type step struct {
	into func(whole reflect.Value) reflect.Value
	// store is set where into returns a copy, and writes that back.
	store func(whole, part reflect.Value)
}

// Slot is one position within each of a subject's values.
type Slot struct {
	subject *subject
	field   fields.Field
	label   string
	path    []step
	// names holds those of the fields and keys on the path.
	names []string
}

// Root returns the slot that holds the subject's whole values.
func Root[T any](of Subject[T]) Slot {
	reflected := func(change func(reflect.Value)) func(*T) {
		return func(value *T) { change(reflect.ValueOf(value).Elem()) }
	}
	if of.Amend == nil {
		of.Amend = of.Commit
	}
	erased := &subject{
		each: func(yield func(reflect.Value) bool) {
			for _, value := range of.Values() {
				if !yield(reflect.ValueOf(value).Elem()) {
					return
				}
			}
		},
		commit:  func(verb string, change func(reflect.Value)) { of.Commit(verb, reflected(change)) },
		amend:   func(verb string, change func(reflect.Value)) { of.Amend(verb, reflected(change)) },
		preview: func(change func(reflect.Value)) { of.Preview(reflected(change)) },
		cancel:  of.Cancel, refuse: of.Refuse, pickers: of.Pickers, suggest: of.Suggest, marked: of.Marked,
	}
	layout := fields.LayoutOf(reflect.TypeFor[T]())
	return Slot{subject: erased, field: fields.Field{Type: layout.Type, Layout: layout}}
}

// descend returns a slot within this one.
func (s Slot) descend(field fields.Field, next step) Slot {
	s.field, s.path = field, append(slices.Clip(s.path), next)
	return s
}

// in returns the slot within one whole value, or an invalid Value.
func (s Slot) in(value reflect.Value) reflect.Value {
	for _, next := range s.path {
		if value = next.into(value); !value.IsValid() {
			break
		}
	}
	return value
}

// element describes what a pointer, list or map holds. The field's tags apply to it too.
func (s Slot) element() fields.Field {
	field := s.field
	field.Layout = field.Layout.Elem
	field.Type, field.Values = field.Layout.Type, field.Layout.Values
	return field
}

// Inner returns what an optional slot points to, and any other slot as it is.
func (s Slot) Inner() Slot {
	if s.field.Type.Kind() != reflect.Pointer {
		return s
	}
	return s.descend(s.element(), step{into: reflect.Value.Elem})
}

// At returns a struct's field by its name in files. A wrong name is a mistake in the program, and panics.
func (s Slot) At(name string) Slot {
	s = s.Inner()
	all := s.field.Layout.Fields
	field := all[slices.IndexFunc(all, func(f fields.Field) bool { return f.Name == name })]
	s.names = append(slices.Clip(s.names), name)
	if s.label = field.Label; s.label == "" {
		s.label = Label(name)
	}
	return s.descend(field, step{into: func(value reflect.Value) reflect.Value { return field.In(value) }})
}

// Item returns one item of a list or an array.
func (s Slot) Item(index int) Slot {
	return s.descend(s.element(), step{into: func(list reflect.Value) reflect.Value {
		if index < list.Len() {
			return list.Index(index)
		}
		return reflect.Value{}
	}})
}

// member returns a map's value for a key.
func (s Slot) member(name string) Slot {
	key := reflect.ValueOf(name).Convert(s.field.Type.Key())
	s.names = append(slices.Clip(s.names), name)
	return s.descend(s.element(), step{
		into: func(m reflect.Value) reflect.Value {
			stored := m.MapIndex(key)
			if !stored.IsValid() {
				return stored
			}
			value := reflect.New(stored.Type()).Elem() // A map's values are not addressable.
			value.Set(stored)
			return value
		},
		store: func(m, value reflect.Value) { m.SetMapIndex(key, value) },
	}).As(name)
}

// As returns the slot under another label.
func (s Slot) As(label string) Slot {
	s.label = label
	return s
}

// In returns the slot of a number in another unit, which a drag changes by another step.
func (s Slot) In(unit string, step float64) Slot {
	s.field.Unit, s.field.Step = unit, step
	return s
}

// Field describes what the slot holds.
func (s Slot) Field() fields.Field { return s.field }

// Label spells a field's name or an enumeration's value for people: "fogColor" is "Fog colour".
func Label(name string) string {
	if special, ok := specialLabels[name]; ok {
		return special
	}
	var words strings.Builder
	for _, letter := range name {
		if unicode.IsUpper(letter) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(letter))
	}
	text := strings.TrimSpace(strings.NewReplacer("color", "colour", "-", " ").Replace(words.String()))
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

var specialLabels = map[string]string{"": "None", "id": "ID", "pbr": "PBR", "npc": "NPC"}

// values visits the slot in each value that has it.
func (s Slot) values(yield func(reflect.Value) bool) {
	for root := range s.subject.each {
		if value := s.in(root); value.IsValid() && !yield(value) {
			return
		}
	}
}

// Present reports whether the subject has values, and an optional slot is set in all of them.
func (s Slot) Present() (present bool) {
	inner := s.Inner()
	for root := range s.subject.each {
		if present = inner.in(root).IsValid(); !present {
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
