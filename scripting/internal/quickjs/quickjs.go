// Package quickjs binds the QuickJS engine. It is the only package that knows the engine's C interface and
// the layout of its objects, which the tests of package vm hold to the version in go.mod.
package quickjs

import (
	"math"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// Value is a JavaScript value. Whoever is returned one owns a reference to it, and frees or hands it on.
type Value = lib.TJSValue

// The values that hold no reference.
var (
	Undefined = Value{Ftag: lib.EJS_TAG_UNDEFINED}
	Null      = Value{Ftag: lib.EJS_TAG_NULL}
	exception = Value{Ftag: lib.EJS_TAG_EXCEPTION}
)

// maxArguments is the most that Call passes.
const maxArguments = 8

// Context is an engine with its own heap. It has no clock, promises, weak references, proxies or modules,
// and compiles text only in Eval. It is not safe for goroutines.
type Context struct {
	tls          *libc.TLS
	runtime, ctx uintptr
	heap         heap
	meter        meter
	// compiler is the engine's hook for eval and Function, which is installed only while Eval runs.
	compiler uintptr
	// scratch is C memory for arguments and results.
	scratch   uintptr
	functions []func(arguments []Value) Value
	// callbacks keeps alive the closures that the engine holds the addresses of.
	callbacks   []any
	dispatch    uintptr
	objectProto uintptr
	arrayProto  uintptr
	freeze      Value
	// builtins holds the objects that Lock froze.
	builtins map[uintptr]bool
	// printer collects in printed what the engine prints.
	printer uintptr
	printed []byte
}

// New returns a context whose calls nest at most stackSlots deep. A call takes one slot, or up to nine when it
// passes through a built-in.
func New(stackSlots int) *Context {
	c := &Context{tls: libc.NewTLS()}
	c.heap.limit = math.MaxInt
	c.scratch = c.heap.allocate(c.tls, 0, maxArguments*int(unsafe.Sizeof(Value{})))
	c.installAllocator((*lib.TJSMallocFunctions)(pointer(c.scratch)))
	c.runtime = lib.XJS_NewRuntime2(c.tls, c.scratch, 0)
	lib.XJS_SetMaxStackSize(c.tls, c.runtime, lib.Tsize_t(stackSlots))
	c.ctx = lib.XJS_NewContextRaw(c.tls, c.runtime)
	for _, add := range []func(*libc.TLS, uintptr) int32{
		lib.XJS_AddIntrinsicBaseObjects, lib.XJS_AddIntrinsicEval, lib.XJS_AddIntrinsicStringNormalize, lib.XJS_AddIntrinsicRegExp,
		lib.XJS_AddIntrinsicJSON, lib.XJS_AddIntrinsicMapSet, lib.XJS_AddIntrinsicTypedArrays,
	} {
		add(c.tls, c.ctx)
	}
	c.compiler, c.context().Feval_internal = c.context().Feval_internal, 0
	lib.XJS_SetInterruptHandler(c.tls, c.runtime, c.callback(func(*libc.TLS, uintptr, uintptr) int32 { return c.poll() }), 0)
	c.dispatch = c.callback(func(_ *libc.TLS, _ uintptr, _ Value, count int32, arguments uintptr, function int32) Value {
		return c.functions[function](unsafe.Slice((*Value)(pointer(arguments)), count))
	})
	c.objectProto = address(lib.XJS_GetClassProto(c.tls, c.ctx, lib.EJS_CLASS_OBJECT))
	c.arrayProto = address(lib.XJS_GetClassProto(c.tls, c.ctx, lib.EJS_CLASS_ARRAY))
	c.Unmetered()
	c.freeze = c.Eval("Object.freeze", "")
	return c
}

// Close frees the heap whole, with every value in it.
func (c *Context) Close() {
	c.heap.freeAll(c.tls)
	c.tls.Close()
}

// pointer turns an address in C memory, which Go never moves or collects, into a pointer.
func pointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

func address(v Value) uintptr { return uintptr(v.Fu.Fuint641) }

func (c *Context) context() *lib.TJSContext { return (*lib.TJSContext)(pointer(c.ctx)) }

// callback returns a Go function as the translated C code expects a pointer to one.
func (c *Context) callback(function any) uintptr {
	c.callbacks = append(c.callbacks, function)
	return (*[2]uintptr)(unsafe.Pointer(&function))[1]
}

// withText lends text to the engine as a C string.
func withText[T any](c *Context, text string, use func(chars uintptr) T) T {
	chars := libc.Xmalloc(c.tls, libc.Tsize_t(len(text)+1))
	defer libc.Xfree(c.tls, chars)
	bytes := unsafe.Slice((*byte)(pointer(chars)), len(text)+1)
	bytes[copy(bytes, text)] = 0
	return use(chars)
}

// Eval runs a script in strict mode. Stack traces call it name.
func (c *Context) Eval(code, name string) Value {
	c.context().Feval_internal = c.compiler
	compiled := withText(c, code, func(text uintptr) Value {
		return withText(c, name, func(file uintptr) Value {
			return lib.XJS_Eval(c.tls, c.ctx, text, lib.Tsize_t(len(code)), file, lib.MJS_EVAL_FLAG_STRICT|lib.MJS_EVAL_FLAG_COMPILE_ONLY)
		})
	})
	if c.context().Feval_internal = 0; Threw(compiled) {
		return compiled
	}
	return lib.XJS_EvalFunction(c.tls, c.ctx, compiled)
}

// Call calls a function, and leaves the arguments with the caller. Host functions must not use it.
func (c *Context) Call(function Value, arguments ...Value) Value {
	count := copy(unsafe.Slice((*Value)(pointer(c.scratch)), maxArguments), arguments)
	return lib.XJS_Call(c.tls, c.ctx, function, Undefined, int32(count), c.scratch)
}

// NewFunction returns a function that Go implements. It borrows its arguments.
func (c *Context) NewFunction(name string, function func(arguments []Value) Value) Value {
	c.functions = append(c.functions, function)
	return withText(c, name, func(chars uintptr) Value {
		return lib.XJS_NewCFunction2(c.tls, c.ctx, c.dispatch, chars, 0, lib.EJS_CFUNC_generic_magic, int32(len(c.functions)-1))
	})
}

// Threw reports whether a result stands for an exception, which TakeException returns.
func Threw(result Value) bool { return result.Ftag == lib.EJS_TAG_EXCEPTION }

// TakeException returns what was thrown, and clears it.
func (c *Context) TakeException() Value { return lib.XJS_GetException(c.tls, c.ctx) }

// Throw is the result of a host function that fails. No script can catch a fatal error.
func (c *Context) Throw(message string, fatal bool) Value {
	thrown := lib.XJS_NewError(c.tls, c.ctx)
	if Threw(thrown) {
		return thrown
	}
	c.Define(thrown, "message", c.String(message))
	lib.XJS_Throw(c.tls, c.ctx, thrown)
	lib.XJS_SetUncatchableException(c.tls, c.ctx, libc.BoolInt32(fatal))
	return exception
}
