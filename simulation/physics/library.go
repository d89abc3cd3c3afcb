// Package physics is rigid bodies in three dimensions, with Jolt behind a small C++ shim that is loaded at run
// time. Nothing else in Atelier calls Jolt.
//
// Jolt aborts or corrupts its state on a bad number, so every call here refuses one first. A saved state restores
// bit for bit into a world that has the same bodies, under the same IDs, and the same constraints in the same order.
package physics

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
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

// sourceVersion is what a shim built from these sources calls itself.
func sourceVersion() string {
	hash := sha256.New()
	// Embedded files can always be read.
	names, _ := fs.Glob(shim, "shim/*")
	for _, name := range names {
		text, _ := shim.ReadFile(name)
		hash.Write(text)
	}
	return hex.EncodeToString(hash.Sum(nil))[:16]
}

// Load opens the library, once. Nothing else in the package may be called until it has succeeded.
var Load = sync.OnceValue(func() error {
	path := os.Getenv("ATELIER_JOLT_LIB")
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return err
	}
	for _, f := range functions {
		if f.address, err = purego.Dlsym(handle, f.name); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if unix.BytePtrToString(pointer[byte](shimVersion.call())) != sourceVersion() {
		return fmt.Errorf("%s was built for another version of Atelier", path)
	}
	if initialise.call() == 0 {
		return errors.New("the Jolt library is not the one that the shim was built against")
	}
	return nil
})
