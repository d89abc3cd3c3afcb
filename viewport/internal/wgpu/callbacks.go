package wgpu

import (
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
)

// listener receives what any of the library's callbacks reports. The subject is the adapter or device
// that a request produced, and otherwise 0.
type listener func(status uint32, subject uintptr, message string)

// purego never frees a callback, so there is one for each signature, dispatching on its user data.
var (
	requestCallback, mapCallback, deviceCallback uintptr

	listeners    sync.Map
	lastListener atomic.Uintptr
)

func makeCallbacks() {
	requestCallback = purego.NewCallback(func(status uint32, subject uintptr, text, length, id, _ uintptr) {
		dispatch(id, status, subject, libraryText{text, length})
	})
	mapCallback = purego.NewCallback(func(status uint32, text, length, id, _ uintptr) {
		dispatch(id, status, 0, libraryText{text, length})
	})
	deviceCallback = purego.NewCallback(func(_ uintptr, kind uint32, text, length, id, _ uintptr) {
		dispatch(id, kind, 0, libraryText{text, length})
	})
}

func listen(l listener) uintptr {
	id := lastListener.Add(1)
	listeners.Store(id, l)
	return id
}

func dispatch(id uintptr, status uint32, subject uintptr, message libraryText) {
	found, _ := listeners.Load(id)
	if l, ok := found.(listener); ok {
		l(status, subject, message.String())
	}
}

// request runs one of the library's requests, which all answer before they return.
func request(start func(done callbackInfo)) (subject uintptr, message string) {
	id := listen(func(status uint32, made uintptr, text string) {
		message = text
		if status == statusSuccess {
			subject = made
		}
	})
	defer listeners.Delete(id)
	start(callbackInfo{mode: callbackSpontaneous, callback: requestCallback, userdata1: id})
	return subject, message
}

func viewOf(text string) stringView {
	if text == "" {
		return stringView{}
	}
	return stringView{unsafe.StringData(text), uintptr(len(text))}
}

// libraryText is a stringView that the library made. An empty one has the address 1, which must never be
// held as a pointer: Go aborts on finding it when it moves a stack.
type libraryText struct{ address, length uintptr }

// String copies the text out of the library's memory.
func (t libraryText) String() string {
	if t.address == 0 || t.length == 0 || t.length == ^uintptr(0) {
		return ""
	}
	return strings.Clone(unsafe.String(*(**byte)(unsafe.Pointer(&t.address)), t.length))
}
