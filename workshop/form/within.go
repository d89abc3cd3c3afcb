package form

import (
	"reflect"

	"github.com/atelier/atelier/internal/fields"
)

// Within returns the slot of a value that is spelled inside a slot's string, such as a prop in a texture's name.
func Within[T any](s Slot, read func(text string) *T, write func(text string, value *T) string) Slot {
	layout := fields.LayoutOf(reflect.TypeFor[T]())
	return s.descend(fields.Field{Type: layout.Type, Layout: layout}, step{
		into: func(text reflect.Value) reflect.Value { return reflect.ValueOf(read(text.String())).Elem() },
		store: func(text, value reflect.Value) {
			typed, _ := reflect.TypeAssert[*T](value.Addr())
			text.SetString(write(text.String(), typed))
		},
	})
}

// Texts visits the slot's string in each of the subject's values.
func (s Slot) Texts(yield func(string) bool) {
	for value := range s.values {
		if !yield(value.String()) {
			return
		}
	}
}
