// Package engine sequences four parts on one loop, with no UI: the document, graphics, play and injected faults.
// The editor and headless drills drive the same engine.
//
// Its methods and its parts' are safe from any goroutine. Those that take a context, and those that save, block; no other
// waits for a worker or the disk.
package engine

import (
	"cmp"
	"os"
	"slices"
	"sync"

	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/inject"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/engine/sound"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world/store"
)

// Options configures an engine. The zero value has a renderer, and no sound.
type Options struct {
	// Store keeps history, autosaves and locks; nil is the user's own.
	Store *store.Store
	// NoGraphics starts no renderer.
	NoGraphics bool
	// Audible plays sounds on the system's device, unless the environment has ATELIER_SOUND=off.
	Audible bool
	// Unpaced draws the frames that a director asks for as fast as the adapter can, for benchmarks.
	Unpaced bool
	// Clock times deadlines and animation; nil is real time.
	Clock clockwork.Clock
}

// Engine owns a world while it is edited and played. Whatever needs one part should be given that part alone.
type Engine struct {
	Document *document.Controller
	Graphics *graphics.Controller
	Play     *play.Controller
	Faults   *inject.Controller
	// Sound is nil, which is silent, in an engine that is not Audible.
	Sound *sound.Player

	// These are the same parts, as the loop uses them.
	workspace  *document.Workspace
	renderer   *graphics.Supervisor
	simulation *play.Supervisor
	injector   *inject.Injector

	shared    *shared.Shared
	publisher publisher
	closing   sync.Once
}

// New starts an engine with no world open.
func New(options Options) *Engine {
	if options.Clock == nil {
		options.Clock = clockwork.NewRealClock()
	}
	if options.Store == nil {
		options.Store = store.Default()
	}
	s := &shared.Shared{Loop: loop.New(options.Clock), Policy: recovery.DefaultPolicy(), Changes: shared.Everything}
	e := &Engine{shared: s}
	e.Graphics, e.renderer = graphics.New(s, graphics.Options{Off: options.NoGraphics, Unpaced: options.Unpaced}, func() { e.simulation.GraphicsFailed() })
	e.Document, e.workspace = document.New(s, options.Store.WithLoader(loader.Folders{}), document.Hooks{
		Replacing: func() { e.simulation.Forget() }, AssetsChanged: e.renderer.ReloadAssets, TexturesChanged: e.renderer.SetTextures,
	})
	if options.Audible && os.Getenv("ATELIER_SOUND") != "off" {
		e.Sound = sound.NewPlayer(options.Clock, func(text string) { s.Post(func() { s.Notify(text) }) })
	}
	e.Play, e.simulation = play.New(s, e.workspace, e.renderer, e.Sound)
	e.Faults, e.injector = inject.New(s, e.workspace, e.renderer, e.simulation)
	e.publisher.subscribers = map[*subscriber]struct{}{}
	e.publisher.current.Store(new(State))
	s.Start(e.update)
	s.Do(e.renderer.Start)
	return e
}

// Close ends the workers and closes the world. Unsaved work is discarded.
func (e *Engine) Close() { e.shutDown((*store.Document).Close) }

// Abandon is Close for when the user could not be asked: unsaved work is kept, to be offered next time.
func (e *Engine) Abandon() { e.shutDown((*store.Document).Abandon) }

func (e *Engine) shutDown(closeFile func(*store.Document) error) {
	e.closing.Do(func() {
		e.shared.Do(func() {
			e.simulation.Stop()
			e.renderer.Close()
			e.workspace.Close(closeFile)
		})
		e.Sound.Close()
		e.shared.Stop()
	})
}

// update lets each part act on what the others have done, then publishes.
func (e *Engine) update() {
	e.injector.Advance()
	e.simulation.Advance()
	scene := cmp.Or(e.simulation.Scene(), e.workspace.Scene())
	e.renderer.Show(scene, e.simulation.GhostLines(scene), e.simulation.InRealTime())
	e.renderer.Advance()
	e.publish(scene)
}

func (e *Engine) publish(scene *presentation.Scene) {
	s, previous := e.shared, e.State()
	atRest := e.simulation.AtRest() && !e.injector.Busy()
	if scene != previous.Scene {
		s.Mark(shared.SceneChanged)
	}
	if atRest != previous.Play.AtRest {
		s.Mark(shared.PlayChanged)
	}
	if s.Changes == 0 {
		return
	}
	first, last := e.simulation.Extent()
	next := &State{
		Document: previous.Document, Place: e.workspace.Place(), Effective: e.workspace.Effective(), Scene: scene, Library: e.workspace.Library(),
		Problems: previous.Problems, Graphics: e.renderer.Describe(), Play: e.simulation.Describe(), Notices: s.Notices,
		QA: QA{
			Policy: s.Policy, Armed: previous.QA.Armed, Fired: e.injector.Fired(), Timeline: s.Timeline,
			FirstTick: uint64(first), LastTick: uint64(last), Ghost: e.simulation.GhostPath(),
		},
	}
	next.Play.AtRest = atRest
	if s.Changes.Has(shared.WorldChanged | shared.FileChanged) {
		next.Document = e.workspace.Publish()
	}
	if s.Changes.Has(shared.ProblemsChanged) {
		next.Problems = slices.Concat(e.workspace.Problems(), e.renderer.Problems())
	}
	if s.Changes.Has(shared.QAChanged) {
		next.QA.Armed = e.injector.Armed()
	}
	e.publisher.publish(next, s.Changes)
	s.Changes = 0
}
