package quickjs

import (
	"math"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/atelier/atelier/scripting/data"
)

// pollInterval is how many steps pass between two calls of the interrupt handler. A step is a call, a branch,
// or a step of a regular expression.
const pollInterval = lib.MJS_INTERRUPT_COUNTER_INIT

// reportingRoom is the memory that is left for making the error once the limit has been passed.
const reportingRoom = 1 << 20

// Overrun names the budget that was passed.
type Overrun int

// The budgets.
const (
	WithinBudget Overrun = iota
	OutOfSteps
	OutOfMemory
)

type meter struct {
	polls, maxPolls int
	overrun         Overrun
}

// Meter gives what runs next a budget of steps, and of bytes by which the heap may grow. The engine's step
// counter starts afresh, so that what ran before has no bearing on where this is stopped.
func (c *Context) Meter(steps, bytes int) {
	c.meter = meter{maxPolls: steps / pollInterval}
	c.context().Finterrupt_counter = pollInterval
	c.heap.limit = c.heap.used + bytes
}

// Unmetered ends a budget, and returns how many steps were taken and whether it was passed, even if the script
// caught the error.
func (c *Context) Unmetered() (steps int, overrun Overrun) {
	steps, overrun = (c.meter.polls+1)*pollInterval-int(c.context().Finterrupt_counter), c.meter.overrun
	c.meter, c.heap.limit = meter{maxPolls: math.MaxInt}, math.MaxInt
	return steps, overrun
}

func (c *Context) poll() int32 {
	if c.meter.polls++; c.meter.polls >= c.meter.maxPolls && c.meter.overrun == WithinBudget {
		c.meter.overrun = OutOfSteps
	}
	if c.meter.overrun == WithinBudget {
		return 0
	}
	// A built-in may swallow the interruption, so the very next step is interrupted too.
	c.context().Finterrupt_counter = 0
	return 1
}

// heap is the engine's allocator. It counts, and links its blocks so that they can all be freed.
type heap struct {
	first       uintptr
	used, limit int
}

type block struct {
	previous, next uintptr
	size           int
	_              int
}

const header = unsafe.Sizeof(block{})

func blockAt(at uintptr) *block { return (*block)(pointer(at)) }

func (c *Context) installAllocator(functions *lib.TJSMallocFunctions) {
	resize := func(tls *libc.TLS, state, old uintptr, size lib.Tsize_t) uintptr {
		if size > math.MaxInt32 || int(size)-sizeOf(old) > max(c.heap.limit-c.heap.used, 0) {
			if c.meter.overrun == WithinBudget {
				c.meter.overrun, c.heap.limit = OutOfMemory, c.heap.used+reportingRoom
				c.context().Finterrupt_counter = 0
			}
			return 0
		}
		moved := c.heap.allocate(tls, old, int(size))
		// The engine collects cycles by this figure.
		(*lib.TJSMallocState)(pointer(state)).Fmalloc_size = lib.Tsize_t(c.heap.used)
		return moved
	}
	*functions = lib.TJSMallocFunctions{
		Fjs_malloc:             c.callback(func(tls *libc.TLS, state uintptr, size lib.Tsize_t) uintptr { return resize(tls, state, 0, size) }),
		Fjs_free:               c.callback(func(tls *libc.TLS, state, old uintptr) { resize(tls, state, old, 0) }),
		Fjs_realloc:            c.callback(resize),
		Fjs_malloc_usable_size: c.callback(func(_ *libc.TLS, at uintptr) lib.Tsize_t { return lib.Tsize_t(sizeOf(at)) }),
	}
}

func sizeOf(at uintptr) int {
	if at == 0 {
		return 0
	}
	return blockAt(at - header).size
}

// allocate is C's realloc.
func (h *heap) allocate(tls *libc.TLS, old uintptr, size int) uintptr {
	if old != 0 {
		old -= header
		h.unlink(blockAt(old))
	}
	if size == 0 {
		libc.Xfree(tls, old)
		return 0
	}
	at := libc.Xrealloc(tls, old, libc.Tsize_t(size)+libc.Tsize_t(header))
	if at == 0 {
		panic("the system has no memory left for scripts")
	}
	*blockAt(at) = block{next: h.first, size: size}
	if h.first != 0 {
		blockAt(h.first).previous = at
	}
	h.first, h.used = at, h.used+size
	return at + header
}

func (h *heap) unlink(b *block) {
	if b.previous == 0 {
		h.first = b.next
	} else {
		blockAt(b.previous).next = b.next
	}
	if b.next != 0 {
		blockAt(b.next).previous = b.previous
	}
	h.used -= b.size
}

func (h *heap) freeAll(tls *libc.TLS) {
	for h.first != 0 {
		h.allocate(tls, h.first+header, 0)
	}
}

// BuildUnmetered is Build, at no cost to the budget of memory.
func (c *Context) BuildUnmetered(v data.Value, frozen bool) Value {
	left := c.heap.limit - c.heap.used
	c.heap.limit = math.MaxInt
	built := c.Build(v, frozen)
	c.heap.limit = c.heap.used + left
	return built
}

// Spend adds steps to those taken. If that passes the budget, the next step is interrupted.
func (c *Context) Spend(steps int) {
	counter := &c.context().Finterrupt_counter
	left := int(*counter) - steps
	for ; left <= 0 && c.meter.polls+1 < c.meter.maxPolls; left += pollInterval {
		c.meter.polls++
	}
	*counter = int32(max(left, 0))
}
