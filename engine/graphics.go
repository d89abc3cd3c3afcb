package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/atelier/atelier/internal/mailbox"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/renderproto"
)

// The renderer shares its process with a driver's threads, so it is never held to less than this.
const leastRendererTimeout = 2 * time.Second

var errNoGraphics = errors.New("graphics are switched off")

// client is something that has the renderer draw: the viewport, a canvas, the snapshots or a warmed place.
type client interface {
	// link is the client's connection to its canvas in the worker.
	link() *hop
	// advance sends whatever is wanted and there is room for. Each client has little outstanding and the
	// worker takes requests in order, so none can starve another.
	advance()
	drawn(request drawing, frame *renderproto.Frame)
	// unavailable says that there will be no pictures until the user asks for them.
	unavailable(cause error)
}

// graphics supervises the renderer worker and shares it among its clients.
type graphics struct {
	*board
	Graphics
	options    Options
	epoch      time.Time
	stillTime  *float64
	folder     string
	worker     *child[renderproto.Request]
	opened     bool
	generation uint64
	supervisor recovery.Supervisor
	deadline   alarm
	// onIncident hears of every loss of the worker.
	onIncident func()
	sabotage   *sabotage

	clients   map[uint64]client
	canvases  uint64
	viewport  *viewport
	snapshots *snapshots
	warmed    []*warmer
	troubles  troubles
	// callbacks runs the users' functions in order, off the loop, so that they may call the engine.
	callbacks *mailbox.Mailbox[func()]
}

func newGraphics(b *board, options Options) *graphics {
	g := &graphics{board: b, options: options, epoch: b.now(), clients: map[uint64]client{}, callbacks: mailbox.New[func()]()}
	g.viewport = &viewport{hop: g.newHop(renderproto.Staged)}
	g.snapshots = &snapshots{hop: g.newHop(renderproto.Direct)}
	g.enlist(g.viewport)
	g.enlist(g.snapshots)
	go g.runCallbacks()
	return g
}

func (g *graphics) runCallbacks() {
	for {
		select {
		case <-g.stopped:
			return
		case <-g.callbacks.Ready():
		}
		for _, callback := range g.callbacks.Take() {
			callback()
		}
	}
}

func (g *graphics) enlist(c client) { g.clients[c.link().canvas] = c }

func (g *graphics) dismiss(c client) {
	delete(g.clients, c.link().canvas)
	if g.opened {
		g.worker.Send(renderproto.Request{Close: c.link().canvas})
	}
}

func (g *graphics) describe() Graphics {
	description := g.Graphics
	description.PID = g.worker.pid()
	return description
}

// down returns why there will be no pictures, or nil when there are or soon will be.
func (g *graphics) down() error {
	if g.Status == GraphicsFailed || g.Status == GraphicsMissing {
		return g.Err
	}
	return nil
}

func (g *graphics) setStatus(status GraphicsStatus, cause error) {
	g.Status, g.Err = status, cause
	g.mark(GraphicsChanged)
}

func (g *graphics) start() {
	if g.options.NoGraphics {
		g.giveUp(GraphicsMissing, errNoGraphics)
		return
	}
	g.setStatus(GraphicsStarting, nil)
	g.deadline.set(g.loop, recovery.AttemptDeadline, func() {
		g.giveUp(GraphicsFailed, errors.New("the renderer did not start within 45 seconds"))
	})
	g.spawn()
}

func (g *graphics) spawn() {
	memory, err := g.viewport.frames.memory()
	if err == nil {
		g.worker, err = spawn[renderproto.Request](g.loop, worker.Spec{Kind: worker.Renderer, Shared: memory.File}, g.handle, g.lost)
	}
	if err != nil {
		g.failAttempt(err)
		return
	}
	g.generation++
	g.mark(GraphicsChanged)
}

func (g *graphics) handle(reply renderproto.Reply) {
	switch {
	case reply.Alive:
		g.worker.answered()
	case reply.Opened != nil:
		g.open(reply.Opened)
	case reply.Broken != "":
		g.lost(failure{name: "graphics loss", cause: errors.New(reply.Broken)})
	case reply.Changed != nil:
		g.changed(reply.Changed.Notices)
	case reply.Receipt != nil:
		if c := g.clients[reply.Receipt.Canvas]; c != nil {
			c.link().acknowledged(reply.Receipt)
		}
	case reply.Staging != nil:
		if c := g.clients[reply.Staging.Canvas]; c != nil {
			c.link().staged(reply.Staging)
		}
		if reply.Staging.Canvas == g.viewport.canvas {
			g.viewport.restaged(reply.Staging)
		}
	case reply.Frame != nil:
		if c := g.clients[reply.Frame.Canvas]; c != nil {
			c.drawn(c.link().delivered(reply.Frame), reply.Frame)
		}
	}
}

func (g *graphics) open(opened *renderproto.Opened) {
	if opened.Missing != nil {
		if g.supervisor.Phase() != recovery.Idle {
			g.failAttempt(opened.Missing)
		}
		g.giveUp(GraphicsMissing, opened.Missing)
		return
	}
	g.opened, g.Adapter, g.Software = true, opened.Adapter, opened.Software
	g.useFolder(g.folder)
	g.worker.watch(renderproto.Request{Probe: true}, func() time.Duration { return max(g.policy.Watchdog, leastRendererTimeout) })
	if g.supervisor.Phase() == recovery.Restoring {
		g.verifyReplacement()
		return
	}
	g.deadline.cancel()
	g.setStatus(GraphicsReady, nil)
}

func (g *graphics) changed(notices []renderproto.Notice) {
	for _, notice := range notices {
		g.report(notice)
	}
	for _, c := range g.clients {
		c.link().backgroundSettled()
	}
}

func (g *graphics) useFolder(folder string) {
	g.folder = folder
	g.forget(nil)
}

// forget has the worker read some files again, or with none, all of them.
func (g *graphics) forget(paths []string) {
	if g.opened {
		g.worker.Send(renderproto.Request{Assets: &renderproto.Assets{Folder: g.folder, Forget: paths}})
	}
}

func (g *graphics) show(scene *presentation.Scene, guides []presentation.Line, ticking bool) {
	if scene != g.viewport.scene && g.troubles.prune(scene) {
		g.mark(ProblemsChanged)
	}
	g.viewport.show(scene, guides, ticking)
}

func (g *graphics) advance() {
	if !g.opened {
		return
	}
	g.viewport.advance()
	if g.Status != GraphicsReady {
		return
	}
	for _, c := range g.clients {
		c.advance()
	}
}

// presentationTime is the time that cosmetic movement is drawn at.
func (g *graphics) presentationTime() float64 {
	if g.stillTime != nil {
		return *g.stillTime
	}
	return g.now().Sub(g.epoch).Seconds()
}

// PresentationTime returns the time, in seconds, that a picture asked for now would be drawn at.
func (e *Engine) PresentationTime() (seconds float64) {
	e.do(func() { seconds = e.graphics.presentationTime() })
	return seconds
}

// retire fences the worker. The clients keep what they want, for the next one.
func (g *graphics) retire(then func()) {
	g.opened, g.Building = false, false
	g.viewport.abandonFrames()
	for _, c := range g.clients {
		c.link().reset()
	}
	g.troubles = nil
	g.mark(GraphicsChanged | ProblemsChanged)
	g.worker.retire(then)
}

func (g *graphics) giveUp(status GraphicsStatus, cause error) {
	g.deadline.cancel()
	g.sabotage = nil
	g.retire(nil)
	g.setStatus(status, cause)
	for _, c := range g.clients {
		c.unavailable(cause)
	}
}

func (g *graphics) close() {
	g.options.NoGraphics = true
	g.giveUp(GraphicsMissing, ErrClosed)
	g.viewport.frames.close()
}

// RetryGraphics starts the renderer again after it has failed or was missing, with all its attempts.
func (e *Engine) RetryGraphics() {
	e.do(func() {
		if e.graphics.down() != nil {
			e.graphics.retry()
		}
	})
}

func (g *graphics) retry() {
	g.supervisor.ResetAttempts()
	g.start()
}

// SetReducedMotion holds presentation time still, in every picture, or lets it run.
func (e *Engine) SetReducedMotion(reduced bool) {
	e.do(func() {
		g := e.graphics
		if reduced == (g.stillTime != nil) {
			return
		}
		if reduced {
			g.stillTime = new(g.presentationTime())
		} else {
			g.stillTime = nil
		}
		for _, c := range g.clients {
			c.link().stale = true
		}
	})
}

func checkSize(view presentation.View) error {
	if view.Width <= 0 || view.Height <= 0 || view.Width > renderproto.MaxPixels/view.Height {
		return fmt.Errorf("cannot draw %d×%d pixels; the most is 7680×4320", view.Width, view.Height)
	}
	return nil
}
