package graphics

import (
	"image"
	"slices"
	"sync"
	"time"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/renderproto"
)

// Frame is one picture of the viewport.
type Frame struct {
	// Image is tightly packed and opaque. Its pixels are the shared memory that the renderer wrote, and
	// stay valid until Release, even if the renderer or the engine ends first.
	Image *image.RGBA
	View  presentation.View
	Scene *presentation.Scene
	// Took is the time that the renderer spent on it, and Passes the adapter's share where it is known.
	Took   time.Duration
	Passes []renderproto.Pass
	// Software says that the CPU drew it.
	Software bool

	release func()
}

// Release gives the pixels back, to be drawn over. While too many frames are held none is drawn.
// A nil frame, or a second call, does nothing.
func (f *Frame) Release() {
	if f != nil && f.release != nil {
		f.release()
	}
}

// framePool lends out the slots of the shared memory, and unmaps it once it is closed and every slot is back.
type framePool struct {
	mu     sync.Mutex
	shared *worker.Memory
	lent   [renderproto.Slots]bool
	closed bool
}

func (p *framePool) memory() (*worker.Memory, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	if p.shared == nil {
		p.shared, err = worker.NewMemory(renderproto.MemoryBytes)
	}
	return p.shared, err
}

func (p *framePool) exhausted() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !slices.Contains(p.lent[:], false)
}

// take prefers low slots, so that the pages of the others are never touched.
func (p *framePool) take() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	slot := slices.Index(p.lent[:], false)
	p.lent[slot] = true
	return slot
}

func (p *framePool) give(slot int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if slot != renderproto.NoSlot {
		p.lent[slot] = false
	}
	if p.closed && p.shared != nil && !slices.Contains(p.lent[:], true) {
		_ = p.shared.Close() // The engine is closed, so there is nobody to report to.
		p.shared = nil
	}
}

func (p *framePool) close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.give(renderproto.NoSlot)
}

func (p *framePool) lend(l *loop.Loop, request drawRequest, drawn *renderproto.Frame, scene *presentation.Scene) *Frame {
	return &Frame{
		Image: picture(renderproto.SlotPixels(p.shared.Bytes, request.slot, request.view), request.view),
		View:  request.view, Scene: scene, Took: drawn.Took, Passes: drawn.Passes,
		release: sync.OnceFunc(func() {
			p.give(request.slot)
			l.Post(func() {}) // The loop may be waiting for a slot.
		}),
	}
}

func picture(pixels []byte, view presentation.View) *image.RGBA {
	return &image.RGBA{Pix: pixels, Stride: 4 * view.Width, Rect: image.Rect(0, 0, view.Width, view.Height)}
}
