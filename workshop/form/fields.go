package form

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world"
)

const mixedText = "mixed"

// Row returns a slot's label and control. A struct, a list, a map or an optional value may take several rows.
func Row(s Slot) Part {
	if control := controlFor(s); control != nil {
		return Labelled(s, control(s))
	}
	switch kind := s.field.Type.Kind(); {
	case s.field.Layout.Form != fields.Plain:
	case kind == reflect.Pointer:
		return optionalRows(s)
	case kind == reflect.Struct:
		return group(s, Rest(s))
	case kind == reflect.Array:
		return arrayRows(s)
	case kind == reflect.Slice:
		return listRows(s)
	case kind == reflect.Map:
		return mapRows(s)
	}
	panic(fmt.Sprintf("form: no control edits the field %s, a %s", s.field.Name, s.field.Type))
}

// Rows returns a row for each named field of a struct, or with no names, for all of its fields.
func Rows(s Slot, names ...string) Part {
	if len(names) == 0 {
		return Rest(s)
	}
	parts := make([]Part, len(names))
	for i, name := range names {
		parts[i] = Row(s.At(name))
	}
	return Stack(parts...)
}

// Rest returns a row for each field of a struct but those that the caller places itself. A form that lays a struct
// out by hand ends with it, so that a new field appears without further code.
func Rest(s Slot, placed ...string) Part {
	var parts []Part
	for _, name := range Unplaced(s, placed...) {
		parts = append(parts, Row(s.At(name)))
	}
	return Stack(parts...)
}

// Unplaced names the fields that Rest shows.
func Unplaced(s Slot, placed ...string) []string {
	return slices.DeleteFunc(s.Inner().field.Layout.Names(), func(name string) bool { return slices.Contains(placed, name) })
}

// Control returns the control, without a label, of a slot that takes one row.
func Control(s Slot) Part { return controlFor(s)(s) }

// controlFor returns what makes a slot's control, or nil if it takes several rows.
func controlFor(s Slot) func(Slot) Part {
	t := s.field.Type
	switch picker := s.subject.pickers[s.field.Ref]; {
	case t == reflect.TypeFor[world.Color]():
		return colour
	case picker != nil && t.Kind() == reflect.String:
		return picker
	case s.field.Layout.Form == fields.Text, s.field.Layout.Form == fields.Raw:
		return encoded
	case isNumber(t):
		return func(s Slot) Part { return number(s, false).Part }
	case t.Kind() == reflect.Array && isNumber(t.Elem()) && t.Len() <= len(axisNames):
		return vector
	case t.Kind() == reflect.Bool:
		return check
	case len(s.field.Values) > 0:
		return enumeration
	case t.Kind() == reflect.String:
		return func(s Slot) Part { return Entry(s, "", s.SetText) }
	case t == reflect.TypeFor[[]string]() && picker == nil:
		return func(s Slot) Part { return Lines(s, "One to a line") }
	}
	return nil
}

func colour(s Slot) Part {
	return Color(Bind(s, func(c *world.Color) [3]uint8 { return *c }, func(c *world.Color, srgb [3]uint8) { *c = srgb }))
}

func check(s Slot) Part {
	box := widgets.NewCheck("", func(on bool) { s.set(func(value reflect.Value) { value.SetBool(on) }) })
	return Part{box, func() { box.Set(common(s, reflect.Value.Bool)) }}
}

// encoded edits a type that has its own form in files, as that text.
func encoded(s Slot) Part {
	marshal, unmarshal := func(v any) ([]byte, error) { return json.Marshal(v) }, func(text []byte, v any) error { return json.Unmarshal(text, v) }
	if s.field.Layout.Form == fields.Text {
		marshal = func(v any) ([]byte, error) { return v.(encoding.TextMarshaler).MarshalText() }
		unmarshal = func(text []byte, v any) error { return v.(encoding.TextUnmarshaler).UnmarshalText(text) }
	}
	var part Part
	part = textEntry("", func() (string, bool) {
		return common(s, func(value reflect.Value) string {
			text, _ := marshal(value.Addr().Interface()) // An unset value may have no text.
			return string(text)
		})
	}, func(text string) {
		parsed := reflect.New(s.field.Type)
		if err := unmarshal([]byte(text), parsed.Interface()); err != nil {
			s.refuse(err)
			part.Update()
			return
		}
		s.set(func(value reflect.Value) { value.Set(parsed.Elem()) })
	})
	return part
}

// Switch returns a check box that gives an optional slot a value, through add, or takes it away.
func Switch(s Slot, text string, add func()) Part {
	box := widgets.NewCheck(text, func(on bool) {
		if on {
			add()
		} else {
			s.Remove()
		}
	})
	return Part{box, func() {
		absent, mixed := common(s, reflect.Value.IsNil)
		box.Set(!absent, mixed)
	}}
}

// Entry returns a text field for a string. commit gets what was typed, without spaces around it.
func Entry(s Slot, placeholder string, commit func(string)) Part {
	return textEntry(placeholder, s.Text, commit)
}

func textEntry(placeholder string, get func() (text string, mixed bool), commit func(string)) Part {
	entry := widgets.NewEntry(placeholder)
	entry.OnCommit = func(text string) { commit(strings.TrimSpace(text)) }
	return Part{entry, func() {
		text, mixed := get()
		hint := placeholder
		if mixed {
			text, hint = "", mixedText
		}
		if entry.PlaceHolder != hint {
			entry.SetPlaceHolder(hint)
		}
		entry.Settle(text)
	}}
}

// Lines returns a text area for a list of strings, one to a line.
func Lines(s Slot, placeholder string) Part {
	area := widgets.NewTextArea(placeholder, 4)
	area.OnCommit = func(text string) {
		lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		s.set(func(list reflect.Value) { list.Set(reflect.ValueOf(slices.Clone(lines))) })
	}
	return Part{area, func() {
		text, mixed := Common(s, func(list *[]string) string { return strings.Join(*list, "\n") })
		if mixed {
			text = ""
		}
		area.Settle(text)
	}}
}
