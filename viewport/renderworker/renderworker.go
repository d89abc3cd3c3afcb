// Package renderworker is the main of the renderer's child process. One goroutine takes requests and submits
// frames, and another collects the pixels.
package renderworker

import (
	"errors"

	"github.com/atelier/atelier/internal/mailbox"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/viewport/render"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/renderproto"
)

// Link is the worker's connection to the engine.
type Link = worker.Link[renderproto.Request, renderproto.Reply]

type loop struct {
	link      *Link
	renderer  *render.Renderer
	shared    []byte
	assets    assets
	heartbeat heartbeat
	canvases  map[uint64]*canvas
	// tasks run on the loop. Each of afterFrames runs beside it, once the frames before it have been sent.
	tasks, afterFrames *mailbox.Mailbox[func()]
	// ending is why the worker is to exit.
	ending error
}

// Main serves one engine until it hangs up. It frees nothing on the way out: the process ends with it.
func Main(link *Link) error {
	memory, err := worker.SharedMemory(renderproto.MemoryBytes)
	if err != nil {
		return err
	}
	l := &loop{
		link: link, shared: memory.Bytes, canvases: map[uint64]*canvas{},
		tasks: mailbox.New[func()](), afterFrames: mailbox.New[func()](),
	}
	l.assets.use("")
	l.renderer, err = render.Open(func() { l.tasks.Put(l.backgroundSettled) })
	if missing, ok := errors.AsType[*prereq.Error](err); ok {
		return link.Send(renderproto.Reply{Opened: &renderproto.Opened{Missing: missing}})
	} else if err != nil {
		return err
	}
	adapter := l.renderer.Adapter()
	l.heartbeat.software, l.heartbeat.alive = adapter.Software, func() { l.send(renderproto.Reply{Alive: true}) }
	l.send(renderproto.Reply{Opened: &renderproto.Opened{Adapter: adapter.Name, Software: adapter.Software, Preset: adapter.Preset}})

	go l.receive()
	go l.collect()
	for l.ending == nil {
		<-l.tasks.Ready()
		for _, task := range l.tasks.Take() {
			if l.ending == nil {
				l.heartbeat.enter()
				task()
				l.failOn(l.renderer.Err())
			}
		}
		l.heartbeat.leave()
	}
	return l.ending
}

func (l *loop) receive() {
	for {
		request, err := l.link.Receive()
		if err != nil {
			l.tasks.Put(func() { l.ending = err })
			return
		}
		if request.Probe {
			l.heartbeat.probe()
		}
		l.tasks.Put(func() { l.handle(request) })
	}
}

func (l *loop) collect() {
	for range l.afterFrames.Ready() {
		for _, job := range l.afterFrames.Take() {
			job()
		}
	}
}

// send is safe from any goroutine. A link that has broken is noticed by receive.
func (l *loop) send(reply renderproto.Reply) { _ = l.link.Send(reply) }

// failOn asks for the worker to be replaced, unless the cause is nil.
func (l *loop) failOn(cause error) {
	if cause != nil {
		l.send(renderproto.Reply{Broken: cause.Error()})
		l.ending = cause
	}
}

func (l *loop) handle(r renderproto.Request) {
	switch {
	case r.Probe:
		l.heartbeat.answer()
	case r.Assets != nil:
		l.assets.refresh(r.Assets)
	case r.Textures != nil:
		l.assets.changeTextures(*r.Textures)
	case r.Scene != nil:
		l.takeScene(r.Scene)
	case r.Draw != nil:
		l.draw(r.Draw)
	case r.Close != 0:
		l.close(r.Close)
	case r.Fault == renderproto.Stall:
		l.heartbeat.leave()
		worker.Stall()
	case r.Fault != 0:
		l.renderer.Inject(faults[r.Fault])
	}
}

var faults = map[renderproto.Fault]render.Fault{
	renderproto.DeviceLost:  render.LoseDevice,
	renderproto.CompileFail: render.FailBuild,
	renderproto.CompileHang: render.HangBuild,
}

func (l *loop) backgroundSettled() {
	for _, c := range l.canvases {
		l.advance(c, false)
	}
	l.sendChanged(l.renderer.Notices())
}

// sendChanged queues behind the frames, so that the engine gets an incomplete frame before the message
// that completes it.
func (l *loop) sendChanged(notices []render.Notice) {
	changed := new(renderproto.Changed)
	for _, notice := range notices {
		changed.Notices = append(changed.Notices, renderproto.Notice(notice))
	}
	l.afterFrames.Put(func() { l.send(renderproto.Reply{Changed: changed}) })
}

func (l *loop) sendNotices() {
	if notices := l.renderer.Notices(); len(notices) > 0 {
		l.sendChanged(notices)
	}
}
