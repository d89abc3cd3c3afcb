package quickjs

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// This file reads the engine's objects in place. That is many times faster than its C interface, and runs no
// getter. The translation to Go has lost the names of bit fields and unions, so they are given here.

const (
	extensibleBit = 1 << 1
	fastArrayBit  = 1 << 4
	// indexAtomBit marks a key that is an array index.
	indexAtomBit = 1 << 31
	wideBit      = 1 << 31
	// The bits of a closure variable.
	closureKindMask, closureConstBit = 0x7, 0x10
)

type fastArray struct {
	capacity uintptr
	values   uintptr
	count    uint32
}

type closure struct{ bytecode, variables, homeObject uintptr }

func object(v Value) *lib.TJSObject { return (*lib.TJSObject)(pointer(address(v))) }

func shape(o *lib.TJSObject) *lib.TJSShape { return (*lib.TJSShape)(pointer(o.Fshape)) }

// properties returns an object's keys in the order they were added, with their slots. A deleted key is 0.
func properties(o *lib.TJSObject) ([]lib.TJSShapeProperty, []Value) {
	s := shape(o)
	keys := o.Fshape + unsafe.Sizeof(*s) + 4*uintptr(s.Fprop_hash_mask+1)
	return unsafe.Slice((*lib.TJSShapeProperty)(pointer(keys)), s.Fprop_count), unsafe.Slice((*Value)(pointer(o.Fprop)), s.Fprop_count)
}

func flags(key lib.TJSShapeProperty) int { return int(key.F__ccgo0 >> 26) }

// elements returns the items of an array that has no holes and no special attributes.
func elements(o *lib.TJSObject) []Value {
	if o.F__ccgo16&fastArrayBit == 0 {
		return nil
	}
	array := (*fastArray)(unsafe.Pointer(&o.Fu))
	return unsafe.Slice((*Value)(pointer(array.values)), array.count)
}

// captures returns the variables that a function written in JavaScript closes over, and the cell of each.
func captures(o *lib.TJSObject) ([]lib.TJSClosureVar, []uintptr) {
	function := (*closure)(unsafe.Pointer(&o.Fu))
	code := (*lib.TJSFunctionBytecode)(pointer(function.bytecode))
	return unsafe.Slice((*lib.TJSClosureVar)(pointer(code.Fclosure_var)), code.Fclosure_var_count),
		unsafe.Slice((*uintptr)(pointer(function.variables)), code.Fclosure_var_count)
}

// homeObject returns the object through which a method finds super, or 0.
func homeObject(o *lib.TJSObject) uintptr { return (*closure)(unsafe.Pointer(&o.Fu)).homeObject }

func cellValue(cell uintptr) Value {
	return *(*Value)(pointer((*lib.TJSVarRef)(pointer(cell)).Fpvalue))
}

// atomString returns the string behind a key that is not an index.
func (c *Context) atomString(atom lib.TJSAtom) uintptr {
	return *(*uintptr)(pointer((*lib.TJSRuntime)(pointer(c.runtime)).Fatom_array + uintptr(atom)*unsafe.Sizeof(uintptr(0))))
}

func (c *Context) isSymbol(atom lib.TJSAtom) bool {
	return atom&indexAtomBit == 0 && (*lib.TJSString)(pointer(c.atomString(atom))).F__ccgo4>>30 != lib.EJS_ATOM_TYPE_STRING
}

func (c *Context) appendKey(out []byte, atom lib.TJSAtom) ([]byte, bool) {
	if atom&indexAtomBit != 0 {
		return strconv.AppendUint(out, uint64(atom&^indexAtomBit), 10), true
	}
	return appendUTF8(out, c.atomString(atom))
}

func (c *Context) keyName(atom lib.TJSAtom) string {
	name, _ := c.appendKey(nil, atom)
	return string(name)
}

// appendText appends a string as UTF-8, and reports whether that is exact. Half a surrogate pair is replaced.
func (c *Context) appendText(out []byte, v Value) ([]byte, bool) {
	if v.Ftag == lib.EJS_TAG_STRING {
		return appendUTF8(out, address(v))
	}
	flat := lib.XJS_ToString(c.tls, c.ctx, v)
	if Threw(flat) {
		return out, false
	}
	defer c.Free(flat)
	out, _ = appendUTF8(out, address(flat))
	return out, false
}

func appendUTF8(out []byte, at uintptr) (_ []byte, exact bool) {
	text := (*lib.TJSString)(pointer(at))
	length, chars := text.F__ccgo0&^wideBit, pointer(at+unsafe.Sizeof(*text))
	if text.F__ccgo0&wideBit == 0 {
		for _, latin1 := range unsafe.Slice((*byte)(chars), length) {
			out = utf8.AppendRune(out, rune(latin1))
		}
		return out, true
	}
	exact = true
	for _, char := range utf16.Decode(unsafe.Slice((*uint16)(chars), length)) {
		out, exact = utf8.AppendRune(out, char), exact && char != utf8.RuneError
	}
	return out, exact
}
