// Package engine sequences the document, the two workers and their recovery on one goroutine, with no UI.
// The editor and headless drills drive the same engine.
//
// Its methods are safe from any goroutine. Those that take a context, and those that save, block; no other
// waits for a worker or the disk.
package engine

import (
	"slices"
	"sync"

	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world/store"
)

// Options configures an engine. The zero value suits the editor.
type Options struct {
	// Store keeps history, autosaves and locks; nil is the user's own.
	Store *store.Store
	// NoGraphics starts no renderer.
	NoGraphics bool
	// Unpaced draws the frames that a director asks for as fast as the adapter can, for benchmarks.
	Unpaced bool
	// Clock times deadlines and animation; nil is real time.
	Clock clockwork.Clock
}

// Engine owns a world while it is edited and played.
type Engine struct {
	*board
	store     *store.Store
	publisher publisher
	workspace *workspace
	graphics  *graphics
	player    *player
	injector  *injector
	// room, if set, is where Play runs take place.
	room    RoomLink
	closing sync.Once
}

// New starts an engine with no world open.
func New(options Options) *Engine {
	if options.Clock == nil {
		options.Clock = clockwork.NewRealClock()
	}
	if options.Store == nil {
		options.Store = store.Default()
	}
	b := &board{loop: newLoop(options.Clock), policy: recovery.DefaultPolicy(), changes: Everything}
	e := &Engine{board: b, store: options.Store, workspace: &workspace{board: b}, graphics: newGraphics(b, options)}
	e.player = &player{board: b, graphics: e.graphics, workspace: e.workspace}
	e.injector = &injector{board: b, player: e.player, graphics: e.graphics}
	e.player.traps = e.injector
	e.graphics.onIncident = e.player.graphicsFailed
	e.publisher.subscribers = map[*subscriber]struct{}{}
	e.publisher.current.Store(new(State))
	b.settle = e.advance
	go b.run()
	e.do(e.graphics.start)
	return e
}

// Close ends the workers and closes the world. Unsaved work is discarded.
func (e *Engine) Close() { e.shutDown((*store.Document).Close) }

// Abandon is Close for when the user could not be asked: unsaved work is kept, to be offered next time.
func (e *Engine) Abandon() { e.shutDown((*store.Document).Abandon) }

func (e *Engine) shutDown(closeFile func(*store.Document) error) {
	e.closing.Do(func() {
		e.do(func() {
			e.player.stop()
			e.graphics.close()
			e.workspace.closed = true
			e.workspace.closeFile(closeFile)
		})
		e.background.Wait()
		close(e.quit)
		<-e.stopped
	})
}

// Store returns the store, which knows the recent files and the work that a crash left behind.
func (e *Engine) Store() *store.Store { return e.store }

// advance lets each part act on what the others have done, then publishes.
func (e *Engine) advance() {
	e.injector.advance()
	e.player.advance()
	scene := e.workspace.scene
	if e.player.scene != nil {
		scene = e.player.scene
	}
	e.graphics.show(scene, e.player.ghost.lines(scene), e.player.inRealTime())
	e.graphics.advance()

	previous := e.State()
	atRest := e.player.atRest() && !e.injector.busy()
	if scene != previous.Scene {
		e.mark(SceneChanged)
	}
	if atRest != previous.Play.AtRest {
		e.mark(PlayChanged)
	}
	if e.changes == 0 {
		return
	}
	next := &State{
		Document: previous.Document, Place: e.workspace.place, Scene: scene, Library: e.workspace.library,
		Problems: previous.Problems, Graphics: e.graphics.describe(), Play: e.player.describe(), QA: e.describeQA(), Notices: e.notices,
	}
	next.Play.AtRest = atRest
	if e.changes.Has(WorldChanged | FileChanged) {
		next.Document = e.workspace.describe()
	}
	if e.changes.Has(ProblemsChanged) {
		next.Problems = slices.Concat(e.workspace.problems(), e.graphics.troubles.problems())
	}
	e.publisher.publish(next, e.changes)
	e.changes = 0
}
