// Package data is the values that pass between scripts and the rest of the program: JSON's, in a binary form
// that costs little to make after every hook. Keys keep their order, since a script can observe it.
package data

import (
	"encoding/binary"
	"iter"
	"math"
)

// MaxDepth is how deeply arrays and objects may nest. It leaves room for the files that hold such values.
const MaxDepth = 32

// Value is one encoded value. The zero Value stands for none, which a script sees as undefined.
type Value string

// Kind is a value's type, and the first byte of its encoding.
type Kind byte

// The kinds. A number is followed by its bits, a string by its length and its UTF-8, and an array or an
// object by its items or its keys and values, up to End.
const (
	None   Kind = 0
	Null   Kind = 'n'
	False  Kind = 'f'
	True   Kind = 't'
	Number Kind = '0'
	String Kind = '"'
	Array  Kind = '['
	Object Kind = '{'
	End    Kind = ';'
)

// EmptyObject is {}, and NullValue is null.
const (
	EmptyObject Value = "{;"
	NullValue   Value = "n"
)

const numberSize, stringHeader = 9, 5

// AppendNumber encodes a finite number. It turns −0 into 0, as JSON does.
func AppendNumber(out []byte, number float64) []byte {
	if number == 0 {
		number = 0
	}
	return binary.LittleEndian.AppendUint64(append(out, byte(Number)), math.Float64bits(number))
}

// AppendString encodes a string, or an object's key.
func AppendString[Text string | []byte](out []byte, text Text) []byte {
	return append(binary.LittleEndian.AppendUint32(append(out, byte(String)), uint32(len(text))), text...)
}

// OfNumber returns a finite number.
func OfNumber(number float64) Value { return Value(AppendNumber(nil, number)) }

// OfString returns a string.
func OfString(text string) Value { return Value(AppendString(nil, text)) }

// OfStrings returns an array of strings.
func OfStrings(texts []string) Value {
	out := []byte{byte(Array)}
	for _, text := range texts {
		out = AppendString(out, text)
	}
	return Value(append(out, byte(End)))
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v == "" {
		return None
	}
	return Kind(v[0])
}

// Number returns a number's value.
func (v Value) Number() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(v[1:numberSize])))
}

// Text returns a string's value.
func (v Value) Text() string {
	return string(v[stringHeader : stringHeader+binary.LittleEndian.Uint32([]byte(v[1:stringHeader]))])
}

// size returns the length of the value that v begins with.
func (v Value) size() int {
	switch v.Kind() {
	case Number:
		return numberSize
	case String:
		return stringHeader + len(v.Text())
	case Array, Object:
		at := 1
		for Kind(v[at]) != End {
			at += v[at:].size()
		}
		return at + 1
	default:
		return 1
	}
}

// Items visits an array's items.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for rest := v[1:]; rest.Kind() != End; {
			size := rest.size()
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// Members visits an object's keys and values, in order. Any other value has none.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		var key Value
		for item := range v.Items() {
			if key == "" {
				key = item
			} else if !yield(key.Text(), item) {
				return
			} else {
				key = ""
			}
		}
	}
}

// Get returns an object's member, or none.
func (v Value) Get(key string) Value {
	for name, member := range v.Members() {
		if name == key {
			return member
		}
	}
	return ""
}

// With returns an object with a member replaced, added at the end, or, for none, left out.
func (v Value) With(key string, value Value) Value {
	out := []byte{byte(Object)}
	for name, member := range v.Members() {
		if name == key {
			member, value = value, ""
		}
		if member != "" {
			out = append(AppendString(out, name), member...)
		}
	}
	if value != "" {
		out = append(AppendString(out, key), value...)
	}
	return Value(append(out, byte(End)))
}

// Vector returns an array of three numbers, and false for any other value.
func (v Value) Vector() (vector [3]float64, valid bool) {
	if v.Kind() != Array || len(v) != 2+len(vector)*numberSize {
		return vector, false
	}
	for i := range vector {
		item := v[1+i*numberSize:]
		if item.Kind() != Number {
			return vector, false
		}
		vector[i] = item.Number()
	}
	return vector, true
}
