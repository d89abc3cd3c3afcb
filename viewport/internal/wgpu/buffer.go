package wgpu

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

var (
	createBuffer    = declare("DeviceCreateBuffer")
	bufferRelease   = declare("BufferRelease")
	bufferUnmap     = declare("BufferUnmap")
	queueWrite      = declare("QueueWriteBuffer")
	createQuerySet  = declare("DeviceCreateQuerySet")
	querySetRelease = declare("QuerySetRelease")
)

// Buffer is memory on the device.
type Buffer struct {
	handle uintptr
	Size   int
}

// NewBuffer returns a zeroed buffer that can also be written and copied to. A failure surfaces at the
// next Submit.
func (d *Device) NewBuffer(usage BufferUsage, size int) Buffer {
	descriptor := bufferDescriptor{usage: usage | copyTarget, size: uint64(size)}
	return Buffer{createBuffer.call(d.handle, uintptr(unsafe.Pointer(&descriptor))), size}
}

// Upload returns a buffer holding data.
func (d *Device) Upload(usage BufferUsage, data []byte) Buffer {
	buffer := d.NewBuffer(usage, max(len(data), 4))
	d.Write(buffer, 0, data)
	return buffer
}

// Write queues a change to a buffer, which takes effect before the next submission runs.
func (d *Device) Write(buffer Buffer, offset int, data []byte) {
	if len(data) > 0 {
		queueWrite.call(d.queue, buffer.handle, uintptr(offset), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)))
	}
}

// Release frees the buffer once the work that uses it is done.
func (b Buffer) Release() { release(bufferRelease, b.handle) }

// Readback is a buffer that commands copy into and the program reads.
type Readback struct {
	Buffer
}

// NewReadback returns a buffer to read results through.
func (d *Device) NewReadback(size int) Readback {
	return Readback{d.NewBuffer(mapRead, size)}
}

const pollNanoseconds = 50_000

// Read waits for the submission that filled the buffer, and lends the first size bytes to use.
func (d *Device) Read(buffer Readback, filled Submission, size int, use func(data []byte)) error {
	d.alive.RLock()
	defer d.alive.RUnlock()
	if d.Lost() {
		return ErrLost
	}
	// Whichever goroutine next polls or submits may be the one that runs the callback.
	var outcome atomic.Pointer[error]
	id := listen(func(status uint32, _ uintptr, message string) {
		var err error
		if status != statusSuccess {
			err = fmt.Errorf("reading from the graphics device: %s", message)
		}
		outcome.Store(&err)
	})
	defer listeners.Delete(id)
	mapAsync(buffer.handle, mapModeRead, 0, uintptr(size), callbackInfo{mode: callbackSpontaneous, callback: mapCallback, userdata1: id})
	for outcome.Load() == nil && !d.Lost() {
		if d.Software {
			devicePoll.call(d.handle, 1, uintptr(unsafe.Pointer(&filled)))
		} else if devicePoll.call(d.handle, 0, 0); outcome.Load() == nil {
			// A poll that waits keeps the next frame from being submitted, and so leaves a GPU idle between frames.
			// Go's own timers are too coarse for this.
			_ = unix.Nanosleep(new(unix.NsecToTimespec(pollNanoseconds)), nil)
		}
	}
	if d.Lost() {
		return ErrLost
	}
	if err := *outcome.Load(); err != nil {
		return errors.Join(err, d.takeStray())
	}
	defer bufferUnmap.call(buffer.handle)
	use(unsafe.Slice(mappedRange(buffer.handle, 0, uintptr(size)), size))
	return nil
}

// Timestamps is a set of slots that passes write the device's clock into.
type Timestamps uintptr

// NewTimestamps returns a set of slots, or the zero set on an adapter that has no timestamps.
func (d *Device) NewTimestamps(count int) Timestamps {
	if d.TickNanoseconds == 0 {
		return 0
	}
	descriptor := querySetDescriptor{kind: queryTimestamp, count: uint32(count)}
	return Timestamps(createQuerySet.call(d.handle, uintptr(unsafe.Pointer(&descriptor))))
}

// Release frees the set.
func (t Timestamps) Release() { release(querySetRelease, t) }
