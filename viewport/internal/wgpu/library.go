// Package wgpu binds the part of wgpu-native 27 that the renderer uses. The library is loaded at run
// time, so building needs neither it nor its headers.
//
// wgpu-native aborts the process on several kinds of misuse. The methods here keep clear of those:
// invalid commands are never submitted, and nothing is submitted to a lost device.
package wgpu

import (
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/atelier/atelier/internal/nativelib"
)

// version is what wgpuGetVersion returns for 27.0.4.0. Struct layouts change between major versions.
const version = 0x1b000400

// function is a C function whose arguments and result all fit in integer registers.
type function struct {
	name    string
	address uintptr
}

var functions []*function

func declare(name string) *function {
	f := &function{name: "wgpu" + name}
	functions = append(functions, f)
	return f
}

//go:uintptrescapes
func (f *function) call(args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(f.address, args...)
	return result
}

// The functions that pass structs by value or return a float or a pointer need purego's slower, typed calls.
var (
	requestAdapter  func(instance uintptr, options *requestAdapterOptions, done callbackInfo) uint64
	requestDevice   func(adapter uintptr, descriptor *deviceDescriptor, done callbackInfo) uint64
	freeAdapterInfo func(info adapterInfo)
	mapAsync        func(buffer uintptr, mode uint64, offset, size uintptr, done callbackInfo) uint64
	mappedRange     func(buffer, offset, size uintptr) *byte
	timestampPeriod func(queue uintptr) float32
	currentThread   func() uintptr
)

// load opens the first usable wgpu-native, once, and returns its path.
func load() (string, error) { return nativelib.WGPU.Open(bind) }

func bind(path string) error {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return err
	}
	getVersion, err := purego.Dlsym(handle, "wgpuGetVersion")
	if err != nil {
		return fmt.Errorf("%s is not wgpu-native: %w", path, err)
	}
	if found, _, _ := purego.SyscallN(getVersion); uint32(found) != version {
		return fmt.Errorf("%s is version %s, not %s", path, dotted(uint32(found)), dotted(version))
	}
	for _, f := range functions {
		if f.address, err = purego.Dlsym(handle, f.name); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	purego.RegisterLibFunc(&requestAdapter, handle, "wgpuInstanceRequestAdapter")
	purego.RegisterLibFunc(&requestDevice, handle, "wgpuAdapterRequestDevice")
	purego.RegisterLibFunc(&freeAdapterInfo, handle, "wgpuAdapterInfoFreeMembers")
	purego.RegisterLibFunc(&mapAsync, handle, "wgpuBufferMapAsync")
	purego.RegisterLibFunc(&mappedRange, handle, "wgpuBufferGetConstMappedRange")
	purego.RegisterLibFunc(&timestampPeriod, handle, "wgpuQueueGetTimestampPeriod")
	purego.RegisterLibFunc(&currentThread, purego.RTLD_DEFAULT, "pthread_self")
	makeCallbacks()
	return nil
}

func dotted(v uint32) string {
	return fmt.Sprintf("%d.%d.%d.%d", v>>24, v>>16&0xff, v>>8&0xff, v&0xff)
}

// Bytes returns the memory of values, which must hold no pointers.
func Bytes[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// BytesOf returns the memory of one value, which must hold no pointers.
func BytesOf[T any](value *T) []byte {
	return Bytes(unsafe.Slice(value, 1))
}
