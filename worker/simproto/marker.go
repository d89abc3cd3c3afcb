package simproto

import (
	"encoding/binary"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/atelier/atelier/play/state"
)

// CallMarker is memory that the worker shares with the engine. It names the script that is running, which a
// worker that has hung or died cannot say in a message.
//
// It holds a counter, which is odd during a call, the tick, and the call's strings, each after its length.
type CallMarker []byte

// CallMarkerBytes is the size of a CallMarker.
const CallMarkerBytes = markerHeader + 4*(2+longestMarked)

const (
	markerHeader  = 16
	longestMarked = 4096
)

func (m CallMarker) counter() *atomic.Uint64 { return (*atomic.Uint64)(unsafe.Pointer(&m[0])) }

// Enter says that a call begins, in the step that produces a tick.
func (m CallMarker) Enter(tick state.Tick, call state.ScriptCall) {
	text := binary.LittleEndian.AppendUint64(m[:8], uint64(tick))
	for _, field := range [...]string{call.File, call.Hash, call.Object, call.Hook} {
		field = field[:min(len(field), longestMarked)]
		text = append(binary.LittleEndian.AppendUint16(text, uint16(len(field))), field...)
	}
	m.counter().Add(1)
}

// Leave says that it has returned.
func (m CallMarker) Leave() { m.counter().Add(1) }

// Progress changes whenever a call begins or ends.
func (m CallMarker) Progress() uint64 { return m.counter().Load() }

// Running returns the call under way, if there is one. The worker may have left any bytes here.
func (m CallMarker) Running() (tick state.Tick, call state.ScriptCall, running bool) {
	before, rest := m.Progress(), m[markerHeader:]
	for _, field := range [...]*string{&call.File, &call.Hash, &call.Object, &call.Hook} {
		length := min(int(binary.LittleEndian.Uint16(rest)), longestMarked)
		*field, rest = strings.ToValidUTF8(string(rest[2:2+length]), "?"), rest[2+length:]
	}
	tick = state.Tick(binary.LittleEndian.Uint64(m[8:]))
	return tick, call, before%2 == 1 && m.Progress() == before
}
