package graphics

import (
	"errors"
	"fmt"
	"time"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/mailbox"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/renderproto"
)

// The renderer shares its process with a driver's threads, so it is never held to less than this.
const leastRendererTimeout = 2 * time.Second

var errNoGraphics = errors.New("graphics are switched off")

// client is something that has the renderer draw: the viewport, a canvas, the snapshots or a preloaded place.
type client interface {
	// link is the client's connection to its canvas in the worker.
	link() *sceneLink
	// advance sends whatever is wanted and there is room for. Each client has little outstanding and the
	// worker takes requests in order, so none can starve another.
	advance()
	drawn(request drawRequest, frame *renderproto.Frame)
	// unavailable says that there will be no pictures until the user asks for them.
	unavailable(cause error)
}

// Supervisor runs the renderer worker and shares it among its clients. It is used on the loop only.
type Supervisor struct {
	*shared.Shared
	State
	options    Options
	epoch      time.Time
	stillTime  *float64
	folder     string
	textures   product.Set
	worker     *child.Child[renderproto.Request]
	opened     bool
	generation uint64
	attempts   recovery.Supervisor
	deadline   loop.Timer
	onFailure  func()
	injection  *child.Injection

	clients      map[uint64]client
	canvases     uint64
	viewport     *viewport
	snapshots    *snapshots
	preloads     preloads
	drawProblems drawProblems
	// callbacks runs the users' functions in order, off the loop, so that they may call the engine.
	callbacks *mailbox.Mailbox[func()]
}

func newSupervisor(s *shared.Shared, options Options) *Supervisor {
	g := &Supervisor{Shared: s, options: options, epoch: s.Now(), clients: map[uint64]client{}, callbacks: mailbox.New[func()]()}
	g.viewport = &viewport{sceneLink: g.newSceneLink(renderproto.Staged)}
	g.snapshots = &snapshots{sceneLink: g.newSceneLink(renderproto.Direct)}
	g.addClient(g.viewport)
	g.addClient(g.snapshots)
	go g.runCallbacks()
	return g
}

func (g *Supervisor) runCallbacks() {
	for {
		select {
		case <-g.Stopped():
			return
		case <-g.callbacks.Ready():
		}
		for _, callback := range g.callbacks.Take() {
			callback()
		}
	}
}

func (g *Supervisor) addClient(c client) { g.clients[c.link().canvas] = c }

func (g *Supervisor) removeClient(c client) {
	delete(g.clients, c.link().canvas)
	if g.opened {
		g.worker.Send(renderproto.Request{Close: c.link().canvas})
	}
}

// Describe returns the renderer's condition.
func (g *Supervisor) Describe() State {
	description := g.State
	description.PID = g.worker.LivePID()
	return description
}

// Unavailable returns why there will be no pictures, or nil when there are or soon will be.
func (g *Supervisor) Unavailable() error {
	if g.Status == Failed || g.Status == Missing {
		return g.Err
	}
	return nil
}

func (g *Supervisor) setStatus(status Status, cause error) {
	g.Status, g.Err = status, cause
	g.Mark(shared.GraphicsChanged)
}

// Start starts the renderer.
func (g *Supervisor) Start() {
	if g.options.Off {
		g.giveUp(Missing, errNoGraphics)
		return
	}
	g.setStatus(Starting, nil)
	g.deadline.Set(g.Loop, recovery.AttemptDeadline, func() {
		g.giveUp(Failed, errors.New("the renderer did not start within 45 seconds"))
	})
	g.spawn()
}

func (g *Supervisor) spawn() {
	memory, err := g.viewport.frames.memory()
	if err == nil {
		g.worker, err = child.Spawn[renderproto.Request](g.Loop, worker.Spec{Kind: worker.Renderer, Shared: memory.File}, g.handle, g.failed)
	}
	if err != nil {
		g.failAttempt(err)
		return
	}
	g.generation++
	g.Mark(shared.GraphicsChanged)
}

func (g *Supervisor) handle(reply renderproto.Reply) {
	switch {
	case reply.Alive:
		g.worker.Answered()
	case reply.Opened != nil:
		g.open(reply.Opened)
	case reply.Broken != "":
		g.failed(child.Failure{Name: "graphics loss", Cause: errors.New(reply.Broken)})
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
			g.viewport.stagingChanged(reply.Staging)
		}
	case reply.Frame != nil:
		if c := g.clients[reply.Frame.Canvas]; c != nil {
			c.drawn(c.link().delivered(reply.Frame), reply.Frame)
		}
	}
}

func (g *Supervisor) open(opened *renderproto.Opened) {
	if opened.Missing != nil {
		if g.attempts.Phase() != recovery.Idle {
			g.failAttempt(opened.Missing)
		}
		g.giveUp(Missing, opened.Missing)
		return
	}
	g.opened, g.Adapter, g.Software, g.Suited = true, opened.Adapter, opened.Software, opened.Preset
	g.ReloadAssets(g.folder, nil)
	g.sendTextures(nil)
	g.worker.Watch(renderproto.Request{Probe: true}, func() time.Duration { return max(g.Policy.Watchdog, leastRendererTimeout) })
	if g.attempts.Phase() == recovery.Restoring {
		g.verifyReplacement()
		return
	}
	g.deadline.Cancel()
	g.setStatus(Ready, nil)
}

func (g *Supervisor) changed(notices []renderproto.Notice) {
	for _, notice := range notices {
		g.report(notice)
	}
	for _, c := range g.clients {
		c.link().backgroundSettled()
	}
}

// ReloadAssets has the worker read some files of a folder again, or with none, all of them.
func (g *Supervisor) ReloadAssets(folder string, paths []string) {
	g.folder = folder
	if g.opened {
		g.worker.Send(renderproto.Request{Assets: &renderproto.Assets{Folder: g.folder, Forget: paths}})
	}
}

// Problems lists what the renderer cannot draw.
func (g *Supervisor) Problems() diag.Problems { return g.drawProblems.problems() }

// Hold keeps the viewport's last picture up, or lets it be drawn again.
func (g *Supervisor) Hold(held bool) { g.viewport.held = held }

// VerifyFrame calls done once a complete frame of the present scene has been drawn, or cannot be.
func (g *Supervisor) VerifyFrame(done func(error)) { g.viewport.verify(done) }

// Show sets the viewport's scene and guide lines. Ticking means that the scene is that of a run in real time.
func (g *Supervisor) Show(scene *presentation.Scene, guides []presentation.Line, ticking bool) {
	if scene != g.viewport.scene && g.drawProblems.prune(scene) {
		g.Mark(shared.ProblemsChanged)
	}
	g.viewport.show(scene, guides, ticking)
}

// Advance sends the worker whatever its clients want and it has room for.
func (g *Supervisor) Advance() {
	if !g.opened {
		return
	}
	g.viewport.advance()
	if g.Status != Ready {
		return
	}
	g.advancePreloads()
	for _, c := range g.clients {
		c.advance()
	}
}

// presentationTime is the time that cosmetic movement is drawn at.
func (g *Supervisor) presentationTime() float64 {
	if g.stillTime != nil {
		return *g.stillTime
	}
	return g.Now().Sub(g.epoch).Seconds()
}

// retire fences the worker. The clients keep what they want, for the next one.
func (g *Supervisor) retire(then func()) {
	g.opened, g.Building = false, false
	g.viewport.abandonFrames()
	for _, c := range g.clients {
		c.link().reset()
	}
	g.drawProblems = nil
	g.Mark(shared.GraphicsChanged | shared.ProblemsChanged)
	g.worker.Retire(then)
}

func (g *Supervisor) giveUp(status Status, cause error) {
	g.deadline.Cancel()
	g.injection = nil
	g.retire(nil)
	g.setStatus(status, cause)
	for _, c := range g.clients {
		c.unavailable(cause)
	}
}

// Close ends the renderer for good.
func (g *Supervisor) Close() {
	g.options.Off = true
	g.giveUp(Missing, loop.ErrClosed)
	g.viewport.frames.close()
}

// ResetAttempts gives the renderer all its recoveries back.
func (g *Supervisor) ResetAttempts() { g.attempts.ResetAttempts() }

// Retry starts a renderer that has failed or was missing.
func (g *Supervisor) Retry() {
	g.ResetAttempts()
	g.Start()
}

func checkSize(view presentation.View) error {
	if view.Width <= 0 || view.Height <= 0 || view.Width > renderproto.MaxPixels/view.Height {
		return fmt.Errorf("cannot draw %d×%d pixels; the most is 7680×4320", view.Width, view.Height)
	}
	return nil
}
