package renderworker

import (
	"errors"
	"time"

	"github.com/atelier/atelier/viewport/render"
	"github.com/atelier/atelier/worker/renderproto"
)

// longestFrame is how long the adapter may take over one frame. The watchdog cannot see a hung adapter,
// because the loop goes on answering.
const longestFrame = time.Minute

var (
	errNoScene     = errors.New("there is no scene to draw")
	errAdapterHung = errors.New("the graphics adapter did not finish a frame within a minute")
)

// draw submits a frame. Its pixels are collected beside the loop, while the next is being drawn.
func (l *loop) draw(request *renderproto.Draw) {
	reply := &renderproto.Frame{Canvas: request.Canvas}
	frame, err := l.submit(request, reply)
	l.afterFrames.Put(func() {
		if err == nil {
			err = l.read(frame, request, reply)
		}
		if err == nil {
			l.send(renderproto.Reply{Frame: reply})
			return
		}
		l.failFrame(request.Canvas, err)
	})
	l.sendNotices()
}

// failFrame answers a request in its turn, unless the cause is a lost device: that ends the worker instead.
func (l *loop) failFrame(canvas uint64, cause error) {
	broken := make(chan error)
	l.tasks.Put(func() { broken <- l.renderer.Err() })
	if <-broken == nil {
		l.send(renderproto.Reply{Frame: &renderproto.Frame{Canvas: canvas, Error: cause.Error()}})
	}
}

func (l *loop) submit(request *renderproto.Draw, reply *renderproto.Frame) (*render.Frame, error) {
	c := l.canvases[request.Canvas]
	if c == nil || c.newest == 0 {
		return nil, errNoScene
	}
	moving := l.smoothRemotes(c)
	frame, err := c.Draw(request.View)
	if err != nil {
		return nil, err
	}
	reply.Settled, reply.Incomplete, reply.Animated = c.staging.Settled, frame.Incomplete, frame.Animated || moving
	reply.Unsettled = frame.Unsettled
	if request.Count {
		reply.Counts = new(renderproto.Counts(l.renderer.Counts()))
	}
	return frame, nil
}

func (l *loop) read(frame *render.Frame, request *renderproto.Draw, reply *renderproto.Frame) error {
	deadline := time.AfterFunc(longestFrame, func() { l.send(renderproto.Reply{Broken: errAdapterHung.Error()}) })
	defer deadline.Stop()
	var pixels []byte
	if view := request.View; request.Slot == renderproto.NoSlot {
		reply.Pixels = make([]byte, 4*view.Width*view.Height)
		pixels = reply.Pixels
	} else {
		pixels = renderproto.SlotPixels(l.shared, request.Slot, view)
	}
	timing, err := frame.Read(pixels)
	reply.Took, reply.Incomplete = timing.Took, frame.Incomplete
	for _, pass := range timing.Passes {
		reply.Passes = append(reply.Passes, renderproto.Pass(pass))
	}
	return err
}
