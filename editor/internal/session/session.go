// Package session is what every panel of the editor is given: the engine, its state as the UI thread sees it,
// the selection, the commands, notices and the slots of the window. Use it on the UI thread only.
package session

import (
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/dock"
	"github.com/atelier/atelier/editor/internal/toast"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/inject"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Panel is one tab of the dock.
type Panel = dock.Panel

// Session is one window on one engine.
type Session struct {
	*dock.Layout
	// A panel uses the parts of the engine that it needs. Engine is for what spans them: rooms, capsules, waiting.
	Document *document.Controller
	Graphics *graphics.Controller
	Play     *play.Controller
	Faults   *inject.Controller
	Engine   *engine.Engine
	Window   fyne.Window
	// DropPoint returns a point on the ground, or on a floor, in the middle of the view.
	DropPoint func() world.Vec3
	// SeekPreview shows what moves as it is some seconds into play.
	SeekPreview func(seconds float64)
	// Eye returns where the viewport looks from.
	Eye func() world.Vec3
	// SurfaceAt returns what lies under a point of the window, if that is in the viewport of a place being edited.
	SurfaceAt func(at fyne.Position) (Surface, bool)
	// OpenScript shows a script, by its path from the world's folder. A line, unless it is 0, gets the cursor.
	OpenScript func(path string, line, column int)
	// ProvideScript writes a ready-made script into the world's folder, unless it is there, and reports whether it now is.
	ProvideScript func(path string, text []byte) bool

	state         *engine.State
	view          edit.View
	viewed        *world.World
	listeners     []func(Change)
	pending       *Change
	notifying     bool
	queued        atomic.Bool
	selection     selection
	commands      registry
	toasts        *toast.Stack
	notice        uint64
	pages         *fyne.Container
	files         files
	closers       []func()
	guards        []func(proceed func())
	reducedMotion bool
	playInput     PlayInput
	firstFrame    firstFrame
}

// Surface is where something that is dropped on the viewport rests, and the object that it was dropped on, if any.
type Surface struct {
	Point  world.Vec3
	Object string
}

// Change says what differs since listeners were last called. With nothing set, only status changed.
type Change struct {
	// Opened means another document; Place, another place of it; World, any edit or preview, or other parts in view.
	Opened, World, Place   bool
	Selection, Preferences bool
	Before                 *engine.State
}

// New returns a session that follows the engine until Close.
func New(e *engine.Engine, window fyne.Window) *Session {
	s := &Session{
		Document: e.Document, Graphics: e.Graphics, Play: e.Play, Faults: e.Faults,
		Engine: e, Window: window, state: e.State(), toasts: toast.New(), pages: container.NewStack(),
		DropPoint: func() world.Vec3 { return world.Vec3{} }, OpenScript: func(string, int, int) {},
		SeekPreview:   func(float64) {},
		Eye:           func() world.Vec3 { return world.Vec3{} },
		SurfaceAt:     func(fyne.Position) (Surface, bool) { return Surface{}, false },
		ProvideScript: func(string, []byte) bool { return false },
	}
	s.followView(true)
	s.Layout = dock.New(func() { s.publish(Change{}) })
	s.toasts.Anchor = s.toastAnchor
	s.AddOverlay(s.toasts.Follower())
	s.OnClose(e.Subscribe(func(*engine.State, shared.Change) {
		if !s.queued.Swap(true) {
			fyne.Do(func() {
				s.queued.Store(false)
				s.Sync()
			})
		}
	}))
	window.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) { s.HandleKey(event) })
	s.OnClose(s.firstFrame.stop)
	window.SetOnDropped(s.Drop)
	return s
}

// Show makes content the window's own, under the toasts and tooltips, and tells the listeners that everything changed.
func (s *Session) Show(content fyne.CanvasObject) {
	s.pages.Objects = []fyne.CanvasObject{content}
	s.Window.SetPadded(false)
	s.Window.SetContent(widgets.WithTips(container.NewStack(s.pages, s.toasts.Layer)))
	everything := Change{Opened: true, World: true, Place: true, Selection: true, Preferences: true, Before: s.state}
	s.followFirstFrame(everything)
	s.publish(everything)
}

// Cover hides the editor behind a page until the returned function is called.
func (s *Session) Cover(page fyne.CanvasObject) (uncover func()) {
	turn := func() {
		s.Window.Canvas().Unfocus()
		widgets.HideTip()
		widgets.IgnoreSecondClick()
		for i, each := range s.pages.Objects {
			widgets.SetVisible(each, i == len(s.pages.Objects)-1)
		}
		widgets.Repaint()
		s.publish(Change{})
	}
	s.pages.Add(page)
	turn()
	return func() {
		s.pages.Remove(page)
		turn()
	}
}

// Covered reports whether a page hides the editor.
func (s *Session) Covered() bool { return s.page() != nil }

// page returns what covers the editor, or nil.
func (s *Session) page() fyne.CanvasObject {
	if count := len(s.pages.Objects); count > 1 {
		return s.pages.Objects[count-1]
	}
	return nil
}

// State returns the newest state delivered to the UI thread.
func (s *Session) State() *engine.State { return s.state }

// World returns the world on show, with any preview; nil while there is no document.
func (s *Session) World() *world.World { return s.state.Document.Shown }

// OnChange adds a listener.
func (s *Session) OnChange(listener func(Change)) { s.listeners = append(s.listeners, listener) }

// Sync takes the engine's newest state at once, for use after calling the engine directly.
func (s *Session) Sync() {
	before, now := s.state, s.Engine.State()
	if now == before {
		return
	}
	s.state = now
	change := Change{Before: before, Opened: now.Document.Serial != before.Document.Serial}
	change.Place = change.Opened || now.Place != before.Place
	change.World = change.Place || now.Document.Shown != before.Document.Shown
	shown := s.Place()
	if change.World {
		s.followView(change.Place)
	}
	switch {
	case change.Place:
		change.Selection = s.selection.set(nil)
	case change.World:
		change.Selection = s.selection.prune(shown, s.Place())
	}
	s.showNotices()
	s.followFirstFrame(change)
	s.publish(change)
}

// publish calls the listeners. A change that one of them causes is delivered after the current round.
func (s *Session) publish(change Change) {
	if s.pending == nil {
		s.pending = &Change{Before: s.state}
		if change.Before != nil {
			s.pending.Before = change.Before
		}
	}
	s.pending.merge(change)
	if s.notifying {
		return
	}
	s.notifying = true
	defer func() { s.notifying = false }()
	for s.pending != nil {
		next := *s.pending
		s.pending = nil
		for _, listener := range s.listeners {
			listener(next)
		}
	}
	s.Refresh()
	s.toasts.Arrange()
}

func (c *Change) merge(later Change) {
	c.Opened = c.Opened || later.Opened
	c.World = c.World || later.World
	c.Place = c.Place || later.Place
	c.Selection = c.Selection || later.Selection
	c.Preferences = c.Preferences || later.Preferences
}

// ReducedMotion reports whether the user has asked for a still picture.
func (s *Session) ReducedMotion() bool { return s.reducedMotion }

// SetReducedMotion holds cosmetic time still, or lets it run.
func (s *Session) SetReducedMotion(on bool) {
	s.reducedMotion = on
	s.Graphics.SetReducedMotion(on)
	s.publish(Change{Preferences: true})
}

// Guard adds a question to ask before the document is closed or replaced. It calls proceed once nothing would be lost.
func (s *Session) Guard(ask func(proceed func())) { s.guards = append(s.guards, ask) }

// PassGuards asks each guard in turn, and then calls proceed.
func (s *Session) PassGuards(proceed func()) {
	for _, ask := range s.guards {
		next := proceed
		proceed = func() { ask(next) }
	}
	proceed()
}

// OnClose adds something to do when the window closes.
func (s *Session) OnClose(closer func()) { s.closers = append(s.closers, closer) }

// Close runs what OnClose was given, newest first. It leaves the engine open.
func (s *Session) Close() {
	for len(s.closers) > 0 {
		last := s.closers[len(s.closers)-1]
		s.closers = s.closers[:len(s.closers)-1]
		last()
	}
	s.listeners = nil
}
