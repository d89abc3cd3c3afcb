package passes

import (
	"encoding/binary"
	"image"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

const (
	maxTimers  = 160
	timerBytes = 16
	// A frame reads back up to maxWatches small buffers, of watchBytes each.
	maxWatches, watchBytes = 2, 128
	// copyShare is the fewest bytes that are worth a goroutine of their own.
	copyShare = 1 << 20
)

// waiting is the colour of a picture whose pipelines are not yet built.
var waiting = [4]byte{26, 28, 33, 255}

// Pass is the time that the adapter spent on the steps of one name.
type Pass struct {
	Name string
	Took time.Duration
}

// Report is what is known of a frame once the adapter has drawn it.
type Report struct {
	Passes []Pass
	// Hidden counts the objects in view that were found to lie behind others, if the frame tested for that.
	Hidden int
	// Overflowed says that some transparent fragments found no room. The next frame will have more.
	Overflowed bool
}

type watched = [watchBytes / 4]uint32

// watch is a buffer of counts, and who gets them once the frame is drawn, on the goroutine that collects it.
type watch struct {
	buffer  wgpu.Buffer
	receive func(*watched, *Report)
}

// Readback is the buffer that one frame's pixels and timings are copied into.
type Readback struct {
	gpu        *gpushared.Device
	home       *readbacks
	size       image.Point
	buffer     wgpu.Readback
	timestamps wgpu.Timestamps
	resolved   wgpu.Buffer
	timed      []string
	watches    []watch
	recorded   bool
	submission wgpu.Submission
}

// readbacks holds those that are not in use.
type readbacks struct {
	sync.Mutex
	idle []*Readback
}

func (ts *readbacks) take(gpu *gpushared.Device, size image.Point) (t *Readback) {
	ts.Lock()
	defer ts.Unlock()
	if last := len(ts.idle) - 1; last >= 0 {
		t, ts.idle = ts.idle[last], ts.idle[:last]
	} else {
		t = &Readback{gpu: gpu, home: ts, timestamps: gpu.NewTimestamps(2 * maxTimers), resolved: gpu.NewBuffer(wgpu.QueryResults|wgpu.CopySource, maxTimers*timerBytes)}
	}
	t.size, t.timed, t.watches, t.recorded = size, t.timed[:0], t.watches[:0], false
	if needed := t.timersAt() + maxTimers*timerBytes; t.buffer.Size < needed {
		t.buffer.Release()
		t.buffer = gpu.NewReadback(needed)
	}
	return t
}

func (ts *readbacks) release() {
	for _, t := range ts.idle {
		t.buffer.Release()
		t.timestamps.Release()
		t.resolved.Release()
	}
}

func (t *Readback) giveBack() {
	t.home.Lock()
	defer t.home.Unlock()
	t.home.idle = append(t.home.idle, t)
}

func (t *Readback) pixelBytes() int { return 4 * t.size.X * t.size.Y }

func (t *Readback) timersAt() int { return t.pixelBytes() + maxWatches*watchBytes }

func (t *Readback) watch(buffer wgpu.Buffer, receive func(*watched, *Report)) {
	t.watches = append(t.watches, watch{buffer, receive})
}

func (t *Readback) timer(name string) wgpu.Timer {
	if t.timestamps == 0 || len(t.timed) == maxTimers {
		return wgpu.Timer{}
	}
	t.timed = append(t.timed, name)
	return wgpu.Timer{Set: t.timestamps, Slot: 2 * (len(t.timed) - 1)}
}

func (t *Readback) record(e wgpu.Encoder, pixels wgpu.Buffer) {
	t.recorded = true
	e.Copy(pixels, t.buffer, 0, t.pixelBytes())
	for i, w := range t.watches {
		e.Copy(w.buffer, t.buffer, t.pixelBytes()+i*watchBytes, watchBytes)
	}
	if len(t.timed) > 0 {
		e.Resolve(t.timestamps, 2*len(t.timed), t.resolved)
		e.Copy(t.resolved, t.buffer, t.timersAt(), len(t.timed)*timerBytes)
	}
}

// Collect waits for the frame and copies out as much of it as fits. It ends the readback, and may be called
// from any goroutine.
func (t *Readback) Collect(pixels []byte) (report Report, err error) {
	defer t.giveBack()
	pixels = pixels[:min(len(pixels), t.pixelBytes())]
	if !t.recorded {
		for i := range pixels {
			pixels[i] = waiting[i%4]
		}
		return report, nil
	}
	err = t.gpu.Read(t.buffer, t.submission, t.timersAt()+len(t.timed)*timerBytes, func(data []byte) {
		copyInParallel(pixels, data)
		report.Passes = t.passes(data[t.timersAt():])
		for i, w := range t.watches {
			var counts watched
			copy(wgpu.BytesOf(&counts), data[t.pixelBytes()+i*watchBytes:])
			w.receive(&counts, &report)
		}
	})
	return report, err
}

// copyInParallel spreads a large copy over some cores, since one alone cannot fill the memory bus.
func copyInParallel(to, from []byte) {
	share := max(ceilDiv(len(to), min(runtime.GOMAXPROCS(0), 4)), copyShare)
	var copiers sync.WaitGroup
	for at := share; at < len(to); at += share {
		copiers.Go(func() { copy(to[at:min(at+share, len(to))], from[at:]) })
	}
	copy(to[:min(share, len(to))], from)
	copiers.Wait()
}

func (t *Readback) passes(clocks []byte) (passes []Pass) {
	for i, name := range t.timed {
		began, ended := binary.NativeEndian.Uint64(clocks[i*timerBytes:]), binary.NativeEndian.Uint64(clocks[i*timerBytes+8:])
		at := slices.IndexFunc(passes, func(pass Pass) bool { return pass.Name == name })
		if at < 0 {
			at, passes = len(passes), append(passes, Pass{Name: name})
		}
		passes[at].Took += time.Duration(float64(max(ended, began)-began) * t.gpu.TickNanoseconds)
	}
	return passes
}
