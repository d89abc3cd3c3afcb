// Package physics is rigid bodies in three dimensions, with Jolt behind a small C++ shim that is loaded at run
// time. Nothing else in Atelier calls Jolt.
//
// Jolt aborts or corrupts its state on a bad number, so every call here refuses one first. A saved state restores
// bit for bit into a world that has the same bodies, under the same IDs, and the same constraints in the same order.
package physics

import (
	"embed"
	"fmt"
	"io/fs"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"github.com/atelier/atelier/internal/nativelib"
)

//go:embed shim
var shim embed.FS

// function is one of the shim's. Its arguments and its result all fit in integer registers.
type function struct {
	name    string
	address uintptr
}

var functions []*function

func declare(name string) *function {
	f := &function{name: "atelier_" + name}
	functions = append(functions, f)
	return f
}

//go:uintptrescapes
func (f *function) call(args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(f.address, args...)
	return result
}

// pointer returns an address of native memory as a pointer, which the garbage collector leaves alone.
func pointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

var (
	shimVersion = declare("version")
	initialise  = declare("init")
)

// Library is Jolt with this package's shim.
func Library() nativelib.Library {
	sources, _ := fs.Sub(shim, "shim") // It fails only for a bad path.
	return nativelib.Jolt.WithShim(sources)
}

// Load opens the library, once, or returns a *prereq.Error. Nothing else in the package may be called until it
// has succeeded.
func Load() error {
	_, err := Library().Open(bind)
	return err
}

func bind(path string) error {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return err
	}
	for _, f := range functions {
		if f.address, err = purego.Dlsym(handle, f.name); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if unix.BytePtrToString(pointer[byte](shimVersion.call())) != Library().ShimVersion() {
		return fmt.Errorf("%s was built for another version of Atelier", path)
	}
	if initialise.call() == 0 {
		return fmt.Errorf("%s was built against another Jolt than the one beside it", path)
	}
	return nil
}
