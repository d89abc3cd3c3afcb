package jsonfile

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

func (d *decoder) expect(first byte, wanted string) bool {
	return d.peek() == first || d.mistyped(wanted)
}

// mistyped refuses the value at the cursor and passes over it.
func (d *decoder) mistyped(wanted string) bool {
	at := d.at
	text := d.skip()
	problem := diag.Problem{Message: "expected " + wanted + ", found "}
	switch text[0] {
	case '{':
		problem.Message += "an object"
	case '[':
		problem.Message += "a list"
	case '"':
		problem.Message += "the text " + strconv.Quote(shorten(string(unquote(text))))
		if inner := unquote(text); jsontext.Value(inner).IsValid() {
			problem.Suggestion = "remove the quotes"
		}
	default:
		problem.Message += shorten(string(text))
	}
	d.refuse(at, problem)
	return false
}

func shorten(text string) string {
	const longest = 60
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

func (d *decoder) scalar(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	first := d.peek()
	switch v.Kind() {
	case reflect.String:
		return d.expect('"', "text") && d.word(v, layout, rules)
	case reflect.Bool:
		if first != 't' && first != 'f' {
			return d.mistyped("true or false")
		}
		d.skip()
		v.SetBool(first == 't')
		return true
	default:
		if first != '-' && (first < '0' || first > '9') {
			return d.mistyped("a number")
		}
		return d.number(v, rules)
	}
}

func (d *decoder) word(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	at := d.at
	text := unquote(d.skip())
	if layout.Values == nil {
		if !d.admit(at, rules.LengthFault(utf8.RuneCount(text), "characters")) {
			return false
		}
		v.SetString(string(text))
		return true
	}
	choice := slices.IndexFunc(layout.Values, func(value string) bool { return strings.EqualFold(value, string(text)) })
	if choice < 0 {
		d.refuse(at, layout.ChoiceFault(string(text)))
		return false
	}
	v.SetString(layout.Values[choice])
	return true
}

func (d *decoder) number(v reflect.Value, rules *fields.Field) bool {
	at := d.at
	text := d.skip()
	number, _ := strconv.ParseFloat(string(text), 64) // Too large a number becomes infinite, and is refused below.
	if !d.admit(at, rules.NumberFault(number)) {
		return false
	}
	if v.CanFloat() {
		if v.OverflowFloat(number) {
			return d.admit(at, "is too large a number")
		}
		v.SetFloat(number)
		return true
	}
	if number != math.Trunc(number) {
		return d.admit(at, "expected a whole number, found "+shorten(string(text)))
	}
	digits := string(text)
	if strings.ContainsAny(digits, ".eE") {
		digits = strconv.FormatFloat(number, 'f', 0, 64)
	}
	return setWhole(v, digits) || d.admit(at, shorten(string(text))+" is out of range")
}

func setWhole(v reflect.Value, digits string) bool {
	if v.CanUint() {
		whole, err := strconv.ParseUint(digits, 10, v.Type().Bits())
		if err == nil {
			v.SetUint(whole)
		}
		return err == nil
	}
	whole, err := strconv.ParseInt(digits, 10, v.Type().Bits())
	if err == nil {
		v.SetInt(whole)
	}
	return err == nil
}

// ownForm decodes a type that says for itself how it is written.
func (d *decoder) ownForm(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	at := d.at
	var err error
	switch target := v.Addr().Interface().(type) {
	case json.Unmarshaler:
		err = target.UnmarshalJSON(d.skip())
		if large, ok := target.(expanding); ok {
			d.spend(large.MemorySize())
		}
	case encoding.TextUnmarshaler:
		if !d.expect('"', "text") {
			return false
		}
		err = target.UnmarshalText(unquote(d.skip()))
	default:
		stored, ok := d.fresh(layout.Elem, rules)
		if !ok || d.stopped {
			return false
		}
		stored, err = layout.Load(stored)
		v.Set(stored)
	}
	for _, problem := range diag.From(err) {
		d.refuse(at, problem)
	}
	return err == nil
}
