package quickjs

import (
	"math"
	"strings"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/atelier/atelier/scripting/data"
)

// references returns the count of references to a value that lives on the heap.
func references(v Value) *int32 { return (*int32)(pointer(address(v) - 4)) }

// Retain returns another reference to a value.
func Retain(v Value) Value {
	if v.Ftag < 0 {
		*references(v)++
	}
	return v
}

// Free gives up a reference.
func (c *Context) Free(v Value) {
	if v.Ftag >= 0 {
		return
	}
	if count := references(v); *count > 1 {
		*count--
	} else {
		lib.XFreeValue(c.tls, c.ctx, v)
	}
}

// Number returns a number.
func Number(number float64) Value {
	if whole := int32(number); float64(whole) == number {
		return Value{Fu: lib.TJSValueUnion{Fuint641: uint64(uint32(whole))}, Ftag: lib.EJS_TAG_INT}
	}
	return Value{Fu: lib.TJSValueUnion{Fuint641: math.Float64bits(number)}, Ftag: lib.EJS_TAG_FLOAT64}
}

// Bool returns true or false.
func Bool(truth bool) Value {
	return Value{Fu: lib.TJSValueUnion{Fuint641: uint64(libc.BoolInt32(truth))}, Ftag: lib.EJS_TAG_BOOL}
}

// ToNumber returns a number's value, and false for any other type.
func ToNumber(v Value) (float64, bool) {
	switch v.Ftag {
	case lib.EJS_TAG_INT:
		return float64(int32(v.Fu.Fuint641)), true
	case lib.EJS_TAG_FLOAT64:
		return math.Float64frombits(v.Fu.Fuint641), true
	}
	return 0, false
}

// IsUndefined reports whether a value is undefined.
func IsUndefined(v Value) bool { return v.Ftag == lib.EJS_TAG_UNDEFINED }

// IsObject reports whether a value is an object, an array or a function.
func IsObject(v Value) bool { return v.Ftag == lib.EJS_TAG_OBJECT }

// IsString reports whether a value is a string.
func IsString(v Value) bool { return v.Ftag == lib.EJS_TAG_STRING || v.Ftag == lib.EJS_TAG_STRING_ROPE }

// String returns a string.
func (c *Context) String(text string) Value {
	return withText(c, text, func(chars uintptr) Value { return lib.XJS_NewStringLen(c.tls, c.ctx, chars, lib.Tsize_t(len(text))) })
}

// Describe returns a string as it is, and any other value as a debugger would print it. It runs no script.
func (c *Context) Describe(v Value) string {
	if IsString(v) {
		text, _ := c.appendText(nil, v)
		return string(text)
	}
	if c.printer == 0 {
		c.printer = c.callback(func(_ *libc.TLS, _, chars uintptr, size lib.Tsize_t) {
			c.printed = append(c.printed, unsafe.Slice((*byte)(pointer(chars)), size)...)
		})
	}
	c.printed = c.printed[:0]
	lib.XJS_PrintValue(c.tls, c.ctx, c.printer, 0, v, 0)
	return strings.ToValidUTF8(string(c.printed), "\uFFFD")
}

func (c *Context) atom(name string) lib.TJSAtom {
	key := c.String(name)
	defer c.Free(key)
	return lib.XJS_ValueToAtom(c.tls, c.ctx, key)
}

// NewObject returns {}.
func (c *Context) NewObject() Value { return lib.XJS_NewObject(c.tls, c.ctx) }

// Define gives an object a property, and takes over the reference to its value.
func (c *Context) Define(object Value, name string, value Value) {
	key := c.atom(name)
	lib.XJS_DefinePropertyValue(c.tls, c.ctx, object, key, value, lib.MJS_PROP_C_W_E)
	lib.XJS_FreeAtom(c.tls, c.ctx, key)
}

// DefineAccessor gives an object a getter and a setter, and takes over the references to them.
func (c *Context) DefineAccessor(object Value, name string, get, set Value) {
	key := c.atom(name)
	lib.XJS_DefinePropertyGetSet(c.tls, c.ctx, object, key, get, set, 0)
	lib.XJS_FreeAtom(c.tls, c.ctx, key)
}

// Item returns an item of an array that the host made.
func (c *Context) Item(array Value, index int) Value {
	return lib.XJS_GetPropertyUint32(c.tls, c.ctx, array, uint32(index))
}

// OwnText returns an object's own property if that holds a string. It runs no script.
func (c *Context) OwnText(v Value, name string) string {
	if !IsObject(v) {
		return ""
	}
	keys, slots := properties(object(v))
	for i, key := range keys {
		if key.Fatom != 0 && flags(key)&lib.MJS_PROP_TMASK == 0 && IsString(slots[i]) && c.keyName(key.Fatom) == name {
			return c.Describe(slots[i])
		}
	}
	return ""
}

// Numbers returns an array of numbers.
func (c *Context) Numbers(numbers ...float64) Value {
	array := lib.XJS_NewArray(c.tls, c.ctx)
	for i := 0; i < len(numbers) && !Threw(array); i++ {
		lib.XJS_DefinePropertyValueUint32(c.tls, c.ctx, array, uint32(i), Number(numbers[i]), lib.MJS_PROP_C_W_E)
	}
	return array
}

// Build makes a script's value from data. A frozen one cannot be changed at any depth.
func (c *Context) Build(v data.Value, frozen bool) Value {
	switch v.Kind() {
	case data.None:
		return Undefined
	case data.True, data.False:
		return Bool(v.Kind() == data.True)
	case data.Number:
		return Number(v.Number())
	case data.String:
		return c.String(v.Text())
	case data.Array, data.Object:
		return c.buildContainer(v, frozen)
	default:
		return Null
	}
}

func (c *Context) buildContainer(v data.Value, frozen bool) Value {
	create, attributes := lib.XJS_NewObject, int32(lib.MJS_PROP_C_W_E)
	if v.Kind() == data.Array {
		create = lib.XJS_NewArray
	}
	if frozen {
		attributes = lib.MJS_PROP_ENUMERABLE
	}
	built := create(c.tls, c.ctx)
	// Running out of memory leaves the value incomplete, and is noted by the meter.
	add := func(key, item Value) {
		if !Threw(built) && !Threw(key) && !Threw(item) {
			lib.XJS_DefinePropertyValueValue(c.tls, c.ctx, built, key, item, attributes)
		}
	}
	for name, member := range v.Members() {
		add(c.String(name), c.Build(member, frozen))
	}
	if v.Kind() == data.Array {
		count := 0.0
		for item := range v.Items() {
			add(Number(count), c.Build(item, frozen))
			count++
		}
		if frozen && !Threw(built) {
			lib.XJS_DefineProperty(c.tls, c.ctx, built, lib.EJS_ATOM_length, Undefined, Undefined, Undefined, lib.MJS_PROP_HAS_WRITABLE)
		}
	}
	if frozen && !Threw(built) {
		lib.XJS_PreventExtensions(c.tls, c.ctx, built)
	}
	return built
}
