// Package stage puts the viewport in the editor's window: it joins it to the engine, and adds its commands and controls.
package stage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
)

// stage is one viewport in one session.
type stage struct {
	*session.Session
	view    *viewport.Viewport
	cameras cameras
	steered state.Input
	// menuAt is where the open context menu was asked for.
	menuAt *fyne.Position
	// followers show the settings.
	followers []func(viewport.Settings)
}

// Mount fills the middle of the window.
func Mount(s *session.Session) {
	st := &stage{Session: s}
	st.view = viewport.New(host{st})
	st.view.SetSettings(rememberedSettings())
	st.cameras = cameras{engine: s.Engine, view: st.view}
	s.SetViewport(ui.NewNamed("Viewport", st.view))
	s.DropPoint = func() world.Vec3 { return st.here().Position }
	s.OnChange(st.follow)

	st.registerTools()
	st.registerView()
	st.registerPlacing()
	st.describeGestures()
	st.mountToolbar()
	st.mountBrushes()
	st.mountScrubber()
	learned := st.mountHint()

	s.Engine.SetDirector(st.view.Direct)
	s.Engine.OnFrame(func(frame *engine.Frame) {
		fyne.Do(func() {
			st.view.Present(viewport.Frame{Image: frame.Image, View: frame.View, Took: frame.Took, Release: frame.Release})
			if !frame.View.Draft && !st.playing() && st.cameras.remember() {
				learned()
			}
		})
	})
	s.OnClose(func() {
		st.cameras.remember()
		st.view.Close()
	})
	// A click on any button takes the keyboard from the viewport, and the player should not have to give it back.
	if c, ok := s.Window.Canvas().(desktop.Canvas); ok {
		c.SetOnKeyDown(func(event *fyne.KeyEvent) {
			if st.playing() && st.takeKeyboard() {
				st.view.KeyDown(event)
			}
		})
	}
}

func (st *stage) playing() bool { return st.State().Play.Phase.Active() }

func (st *stage) editing() bool { return st.Place() != nil && !st.playing() }

func (st *stage) takeKeyboard() bool {
	c := st.Window.Canvas()
	free := c.Overlays().Top() == nil && !st.Covered()
	if free {
		c.Focus(st.view)
	}
	return free
}

func (st *stage) follow(change session.Change) {
	now := st.State()
	if change.Place && !change.Opened {
		st.cameras.remember()
	}
	content := viewport.Content{
		World: st.World(), Place: st.Place(), Scene: now.Scene, Selection: st.Selection(),
		Playing: st.playing(), Running: now.Play.Phase == engine.Running, Covered: st.Covered(),
	}
	if now.Library != nil {
		content.Assets = now.Library
	}
	st.view.SetContent(content)
	if change.Place {
		st.cameras.recall(now)
	}
	if change.Preferences {
		st.set(func(s *viewport.Settings) { s.ReducedMotion = st.ReducedMotion() })
	}
	if content.Running && (change.Opened || change.Before.Play.Phase != engine.Running) {
		// The engine drops the input at a pause or a fault, but the keys may still be down.
		st.takeKeyboard()
		st.Engine.SetInput(st.steered)
	}
}

// here returns the spot under the open context menu, or else in the middle of the view.
func (st *stage) here() world.Spawn {
	if st.menuAt != nil {
		return st.view.SpawnAt(*st.menuAt)
	}
	size := st.view.Size()
	return st.view.SpawnAt(fyne.NewPos(size.Width/2, size.Height/2))
}

func (st *stage) showMenu(at fyne.Position) {
	ids := []string{"play.here", "play.spawnHere", ""}
	if st.HasSelection() {
		ids = append(ids, objects.ContextCommands...)
	} else {
		ids = append(ids, "edit.paste", "view.all")
	}
	add := &fyne.MenuItem{Label: "Add here", Icon: look.Icon("add"), ChildMenu: fyne.NewMenu("", st.MenuItems(session.AddMenu)...)}
	items := append([]*fyne.MenuItem{add}, st.ContextItems(ids...)...)
	st.aim(items, at)
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(st.view)
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), st.Window.Canvas(), origin.Add(at))
}

// aim makes menu items act at a point of the viewport.
func (st *stage) aim(items []*fyne.MenuItem, at fyne.Position) {
	for _, item := range items {
		if item.ChildMenu != nil {
			st.aim(item.ChildMenu.Items, at)
		} else if action := item.Action; action != nil {
			item.Action = func() {
				st.menuAt = &at
				action()
				st.menuAt = nil
			}
		}
	}
}
