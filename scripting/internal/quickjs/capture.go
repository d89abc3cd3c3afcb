package quickjs

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lib "modernc.org/libquickjs"

	"github.com/atelier/atelier/scripting/data"
)

// Refusal says why a value cannot be kept.
type Refusal struct {
	// Path leads to the part that is at fault.
	Path []string
	// Reason follows the path in a sentence.
	Reason string
}

// Sentence says what is wrong with the value that a script knows as name.
func (r *Refusal) Sentence(name string) string {
	const longest = 8
	return strings.Join(append([]string{name}, r.Path[:min(len(r.Path), longest)]...), ".") + " " + r.Reason
}

func (r *Refusal) under(key string) *Refusal {
	r.Path = slices.Insert(r.Path, 0, key)
	return r
}

// Capture turns scripts' values into data, normalised as JSON would. It runs no script.
type Capture struct {
	// Data is the last value read.
	Data []byte
	// Exact reports whether building Data would give a value that no script can tell from the one read, and
	// nothing else refers to any part of that.
	Exact bool
	// TypedArrays has those read as lists, and not refused.
	TypedArrays bool

	context *Context
	limit   int
}

// Read captures a value whose data may take limit bytes.
func (w *Capture) Read(c *Context, v Value, limit int) *Refusal {
	w.Data, w.Exact, w.context, w.limit = w.Data[:0], true, c, limit
	if IsUndefined(v) {
		return nil
	}
	refusal := w.value(v, 0)
	if len(w.Data) > limit {
		return &Refusal{Reason: fmt.Sprintf("is larger than the limit of %d KiB", limit>>10)}
	}
	return refusal
}

func (w *Capture) value(v Value, depth int) *Refusal {
	switch v.Ftag {
	case lib.EJS_TAG_INT, lib.EJS_TAG_FLOAT64:
		number, _ := ToNumber(v)
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return &Refusal{Reason: "is " + w.context.Describe(v) + ", and only finite numbers can be kept"}
		}
		w.Data, w.Exact = data.AppendNumber(w.Data, number), w.Exact && (number != 0 || !math.Signbit(number))
	case lib.EJS_TAG_BOOL:
		w.Data = append(w.Data, byte([]data.Kind{data.False, data.True}[v.Fu.Fuint641&1]))
	case lib.EJS_TAG_NULL, lib.EJS_TAG_UNDEFINED:
		w.Data, w.Exact = append(w.Data, byte(data.Null)), w.Exact && !IsUndefined(v)
	case lib.EJS_TAG_STRING, lib.EJS_TAG_STRING_ROPE:
		w.Data = data.AppendString(w.Data, "")
		w.endString(w.context.appendText(w.Data, v))
	case lib.EJS_TAG_OBJECT:
		return w.container(v, depth+1)
	default:
		return &Refusal{Reason: "is a symbol or a BigInt, which cannot be kept: use a string or a number"}
	}
	if len(w.Data) > w.limit {
		return &Refusal{}
	}
	return nil
}

// endString takes Data with text after an empty string, and makes the text that string's.
func (w *Capture) endString(out []byte, exact bool) {
	binary.LittleEndian.PutUint32(out[len(w.Data)-4:], uint32(len(out)-len(w.Data)))
	w.Data, w.Exact = out, w.Exact && exact
}

func (w *Capture) container(v Value, depth int) (refusal *Refusal) {
	o := object(v)
	proto := shape(o).Fproto
	w.Exact = w.Exact && *references(v) == 1 && o.F__ccgo16&extensibleBit != 0 && proto != 0
	switch {
	case len(w.Data) > w.limit:
		return &Refusal{}
	case depth > data.MaxDepth:
		return &Refusal{Reason: fmt.Sprintf("nests more than %d deep, or holds itself", data.MaxDepth)}
	case o.Fclass_id == lib.EJS_CLASS_ARRAY && proto == w.context.arrayProto:
		w.Data = append(w.Data, byte(data.Array))
		refusal = w.items(o, depth)
	case o.Fclass_id == lib.EJS_CLASS_OBJECT && (proto == w.context.objectProto || proto == 0):
		w.Data = append(w.Data, byte(data.Object))
		refusal = w.members(o, depth)
	case w.TypedArrays && o.Fclass_id >= lib.EJS_CLASS_UINT8C_ARRAY && o.Fclass_id <= lib.EJS_CLASS_FLOAT64_ARRAY:
		w.Data, w.Exact = append(w.Data, byte(data.Array)), false
		refusal = w.typedItems(v, depth)
	case lib.XJS_IsFunction(w.context.tls, w.context.ctx, v) != 0:
		return &Refusal{Reason: "is a function, which cannot be kept: keep a name that says what to do, or use api.after or a sequence"}
	default:
		return &Refusal{Reason: "is " + kindOf(o) + ", which cannot be kept: use a plain object or an array"}
	}
	w.Data = append(w.Data, byte(data.End))
	return refusal
}

func kindOf(o *lib.TJSObject) string {
	switch o.Fclass_id {
	case lib.EJS_CLASS_OBJECT, lib.EJS_CLASS_ARRAY:
		return "an instance of a class"
	case lib.EJS_CLASS_MAP, lib.EJS_CLASS_WEAKMAP:
		return "a Map"
	case lib.EJS_CLASS_SET, lib.EJS_CLASS_WEAKSET:
		return "a Set"
	case lib.EJS_CLASS_REGEXP:
		return "a regular expression"
	case lib.EJS_CLASS_BOUND_FUNCTION, lib.EJS_CLASS_C_FUNCTION_DATA:
		return "a bound function"
	case lib.EJS_CLASS_ERROR:
		return "an error"
	default:
		return "a typed array, an iterator or the like"
	}
}

const accessorRefused = "is a getter or a setter, which cannot be kept: store its value"

func (w *Capture) members(o *lib.TJSObject, depth int) *Refusal {
	keys, slots := properties(o)
	for i, key := range keys {
		switch {
		case key.Fatom == 0:
			continue
		case w.context.isSymbol(key.Fatom):
			return &Refusal{Reason: "has a symbol for a key, which cannot be kept: use a string"}
		case flags(key)&lib.MJS_PROP_TMASK != 0:
			return (&Refusal{Reason: accessorRefused}).under(w.context.keyName(key.Fatom))
		case IsUndefined(slots[i]) || flags(key)&lib.MJS_PROP_ENUMERABLE == 0:
			w.Exact = false
			continue
		}
		w.Data, w.Exact = data.AppendString(w.Data, ""), w.Exact && flags(key) == lib.MJS_PROP_C_W_E
		out, exact := w.context.appendKey(w.Data, key.Fatom)
		if !exact {
			// Replacing the character could make two keys one.
			return &Refusal{Reason: "has a key with a broken character in it"}
		}
		w.endString(out, true)
		if refusal := w.value(slots[i], depth); refusal != nil {
			return refusal.under(w.context.keyName(key.Fatom))
		}
	}
	return nil
}

func (w *Capture) items(o *lib.TJSObject, depth int) *Refusal {
	keys, slots := properties(o)
	items := elements(o)
	length, _ := ToNumber(slots[0])
	if len(keys) > 1 || len(items) != int(length) || flags(keys[0])&lib.MJS_PROP_WRITABLE == 0 || o.F__ccgo16&fastArrayBit == 0 {
		// Holes become null, and named properties are dropped.
		w.Exact = false
		dense := slices.Repeat([]Value{Undefined}, min(int(length), w.limit+1))
		copy(dense, items)
		for i, key := range keys {
			if index := int(key.Fatom &^ indexAtomBit); key.Fatom&indexAtomBit != 0 && index < len(dense) {
				if flags(key)&lib.MJS_PROP_TMASK != 0 {
					return (&Refusal{Reason: accessorRefused}).under(strconv.Itoa(index))
				}
				dense[index] = slots[i]
			}
		}
		items = dense
	}
	for i, item := range items {
		if refusal := w.value(item, depth); refusal != nil {
			return refusal.under(strconv.Itoa(i))
		}
	}
	return nil
}

func (w *Capture) typedItems(array Value, depth int) *Refusal {
	for i := 0; ; i++ {
		item := w.context.Item(array, i)
		if IsUndefined(item) {
			return nil
		}
		refusal := w.value(item, depth)
		if w.context.Free(item); refusal != nil {
			return refusal.under(strconv.Itoa(i))
		}
	}
}
