package jsonfile

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/fields"
)

// Encode writes a value in canonical form: fields in the order of their declaration, map keys sorted,
// defaults left out, and numbers in the fewest digits that read back exactly. It writes nothing that is too
// large to be read again: what indenting would take past MaxBytes stays compact, and what is larger still fails.
func Encode(value any) ([]byte, error) {
	compact, err := Compact(value)
	if err != nil {
		return nil, err
	}
	if len(compact) >= MaxBytes {
		return nil, errTooLargeToWrite
	}
	if indented := Indent(compact); len(indented) <= MaxBytes {
		return indented, nil
	}
	return append(compact, '\n'), nil
}

// Compact writes what Encode does, without whitespace.
func Compact(value any) ([]byte, error) {
	given := reflect.ValueOf(value)
	layout := fields.LayoutOf(given.Type())
	var e encoder
	e.value(given, layout, layout.Default)
	return e.out, e.err
}

// withSchema adds a "$schema" to an object that Encode has written, unless it has one or schema is "".
func withSchema(encoded []byte, schema string) []byte {
	c := cursor{text: encoded}
	if schema == "" || c.textOf(schemaKey) != "" {
		return encoded
	}
	e := encoder{out: []byte("{\n  \"" + schemaKey + "\": ")}
	e.text(schema)
	if c.enter(); c.peek() != '}' {
		e.out = append(e.out, ',')
	}
	return append(e.out, encoded[1:]...)
}

type encoder struct {
	out []byte
	err error
	// spent is the memory that reading the text will take, counted as the decoder counts it.
	spent uintptr
}

func (e *encoder) spend(bytes uintptr) {
	if e.spent += bytes; e.spent > maxDecodedBytes {
		e.fail(errTooManyItems)
	}
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// value writes v. A struct leaves out the fields that equal those of unwritten.
func (e *encoder) value(v reflect.Value, layout *fields.Layout, unwritten reflect.Value) {
	if layout.Form != fields.Plain {
		e.ownForm(v, layout)
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		e.members(v, layout, unwritten)
	case reflect.Map:
		e.entries(v, layout.Elem)
	case reflect.Slice, reflect.Array:
		e.items(v, layout.Elem, unwritten)
	case reflect.Pointer:
		if v.IsNil() {
			e.out = append(e.out, "null"...)
			return
		}
		e.spend(layout.Elem.Type.Size())
		e.value(v.Elem(), layout.Elem, layout.Elem.Default)
	default:
		e.scalar(v)
	}
}

func (e *encoder) scalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.String:
		e.text(v.String())
	case v.Kind() == reflect.Bool:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case v.CanInt():
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case v.CanUint():
		e.out = strconv.AppendUint(e.out, v.Uint(), 10)
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		e.out = jsontext.AppendFloat(e.out, v.Float(), v.Type().Bits())
	default:
		e.fail(fmt.Errorf("cannot write %v (%s) as JSON", v, v.Type()))
	}
}

func (e *encoder) text(text string) {
	var err error
	e.out, err = jsontext.AppendQuote(e.out, text)
	e.fail(err)
}

// separate writes the comma before any member or item but the first.
func (e *encoder) separate() {
	if last := e.out[len(e.out)-1]; last != '{' && last != '[' {
		e.out = append(e.out, ',')
	}
}

func (e *encoder) key(name string) {
	e.separate()
	e.text(name)
	e.out = append(e.out, ':')
}

func (e *encoder) members(v reflect.Value, layout *fields.Layout, unwritten reflect.Value) {
	e.out = append(e.out, '{')
	for i := range layout.Fields {
		field := &layout.Fields[i]
		member, fallback := field.In(v), field.In(unwritten)
		if field.Required || !field.Layout.Equal(member, fallback) {
			e.key(field.Name)
			e.value(member, field.Layout, fallback)
		}
	}
	e.out = append(e.out, '}')
}

func (e *encoder) entries(v reflect.Value, item *fields.Layout) {
	e.out = append(e.out, '{')
	for _, key := range fields.SortedKeys(v) {
		e.spend(key.Type().Size())
		e.spend(item.Type.Size())
		e.key(key.String())
		e.value(v.MapIndex(key), item, item.Default)
	}
	e.out = append(e.out, '}')
}

func (e *encoder) items(v reflect.Value, item *fields.Layout, unwritten reflect.Value) {
	e.out = append(e.out, '[')
	for i := range v.Len() {
		fallback := item.Default
		if v.Kind() == reflect.Array {
			fallback = unwritten.Index(i)
		} else {
			e.spend(item.Type.Size())
		}
		e.separate()
		e.value(v.Index(i), item, fallback)
	}
	e.out = append(e.out, ']')
}

func (e *encoder) ownForm(v reflect.Value, layout *fields.Layout) {
	if layout.Form == fields.Masked {
		values, mask := fields.Unmask(v)
		e.named(values, layout.Elem, mask)
		return
	}
	if layout.Form == fields.Substituted {
		e.spend(layout.Elem.Type.Size())
		e.value(layout.Store(v), layout.Elem, layout.Elem.Default)
		return
	}
	if large, ok := reflect.TypeAssert[expanding](v); ok {
		e.spend(large.MemorySize())
	}
	if !v.CanAddr() {
		addressable := reflect.New(layout.Type).Elem()
		addressable.Set(v)
		v = addressable
	}
	switch source := v.Addr().Interface().(type) {
	case json.Marshaler:
		raw, err := source.MarshalJSON()
		e.fail(err)
		e.out, err = jsontext.AppendFormat(e.out, raw)
		e.fail(err)
	case encoding.TextMarshaler:
		text, err := source.MarshalText()
		e.fail(err)
		e.text(string(text))
	default:
		e.fail(fmt.Errorf("%s can be read but not written", layout.Type))
	}
}
