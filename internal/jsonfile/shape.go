package jsonfile

import (
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/fields"
)

// shape is what a format says of one value in a text. It is zero inside a type that writes itself.
type shape struct {
	layout *fields.Layout
	// unwritten holds the defaults of the value's fields.
	unwritten reflect.Value
}

func shapeOf(t reflect.Type) shape {
	layout := fields.LayoutOf(t)
	return newShape(layout, layout.Default)
}

func newShape(layout *fields.Layout, unwritten reflect.Value) shape {
	switch {
	case layout.Form == fields.Substituted, layout.Form == fields.Plain && layout.Type.Kind() == reflect.Pointer:
		return newShape(layout.Elem, layout.Elem.Default)
	case layout.Form != fields.Plain:
		return shape{}
	}
	return shape{layout, unwritten}
}

func (s shape) isTuple() bool { return s.layout != nil && s.layout.Type.Kind() == reflect.Array }

// position orders a struct's fields, after anything else.
func (s shape) position(name string) int {
	if s.layout != nil {
		if position, known := s.layout.Position([]byte(name)); known {
			return position
		}
	}
	return -1
}

// item describes what a list or a map holds.
func (s shape) item() shape {
	if s.layout == nil || s.layout.Elem == nil {
		return shape{}
	}
	return newShape(s.layout.Elem, s.layout.Elem.Default)
}

func (s shape) member(name string) shape {
	if position := s.position(name); position >= 0 {
		field := &s.layout.Fields[position]
		return newShape(field.Layout, field.In(s.unwritten))
	}
	return s.item()
}

func (s shape) child(child *placed, index int) shape {
	if s.isTuple() && index < s.unwritten.Len() {
		return newShape(s.layout.Elem, s.unwritten.Index(index))
	}
	return s.member(child.name)
}

// nullable reports whether null stands for a field that is left out.
func (s shape) nullable(name string) bool {
	position := s.position(name)
	return position >= 0 && takesNull(&s.layout.Fields[position])
}

// spellDefault returns text that means the same as leaving a field out, or nil if only null does, or nothing.
func (s shape) spellDefault(name string) []byte {
	position := s.position(name)
	if position < 0 {
		return nil
	}
	field := &s.layout.Fields[position]
	fallback := field.In(s.unwritten)
	var e encoder
	if e.value(fallback, field.Layout, fallback); e.err != nil || e.out[0] == 'n' {
		return nil
	}
	read := reflect.New(field.Type).Elem()
	read.Set(fallback)
	if !decodePart(e.out, read, field.Layout, field) || !field.Layout.Equal(read, fallback) {
		return nil
	}
	p := printer{cursor: cursor{text: e.out}}
	p.inline(len(e.out))
	return p.out
}

// canonical returns a value's text as Compact would write it.
func (s shape) canonical(text []byte) string {
	if s.layout != nil {
		read := reflect.New(s.layout.Type).Elem()
		read.Set(s.unwritten)
		if decodePart(text, read, s.layout, &fields.Field{}) {
			var e encoder
			e.value(read, s.layout, s.unwritten)
			return string(e.out)
		}
	}
	return string(compacted(text))
}

func decodePart(text []byte, into reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	d := decoder{cursor: cursor{text: text}, source: &Source{clean: text}, root: -1}
	return d.value(into, layout, rules) && len(d.faults) == 0
}

func compacted(text []byte) []byte {
	compact, _ := jsontext.AppendFormat(nil, text) // It returns the text as it is if that is not JSON.
	return compact
}
