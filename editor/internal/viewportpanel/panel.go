// Package viewportpanel puts the viewport in the editor's window: it joins it to the engine, and adds its commands and controls.
package viewportpanel

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/editor/internal/gamepad"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
)

// panel is one viewport in one session.
type panel struct {
	*session.Session
	view       *viewport.Viewport
	cameras    cameras
	navigation navigation
	steered    state.Input
	// menuAt is where the open context menu was asked for.
	menuAt *fyne.Position
	// followers show the settings.
	followers []func(viewport.Settings)
}

// Mount fills the middle of the window.
func Mount(s *session.Session) { mount(s, gamepad.System{}) }

func mount(s *session.Session, device gamepad.Device) *playInput {
	vp := &panel{Session: s}
	vp.view = viewport.New(host{vp})
	vp.view.SetSettings(rememberedSettings())
	vp.cameras = cameras{document: s.Document, view: vp.view}
	s.SetViewport(widgets.NewNamed("Viewport", vp.view))
	s.DropPoint = func() world.Vec3 { return vp.here().Position }
	s.Eye = func() world.Vec3 { return world.Vec3(vp.view.Camera().Eye) }
	s.SurfaceAt = vp.surfaceAt
	input := vp.mountPlayInput(device)
	s.OnChange(vp.follow)

	vp.registerTools()
	vp.registerView()
	vp.registerPlacing()
	vp.Register(session.Command{
		ID: session.ControlsCommand, Title: "Controls…", Menu: session.PlayMenu, Group: "controls", Icon: theme.Icon("keyboard"), Run: input.showDialog,
	})
	vp.describeGestures()
	vp.mountToolbar()
	vp.mountBrushes()
	vp.mountToolCard()
	vp.mountScrubber()
	learned := vp.mountHint()

	s.Graphics.SetDirector(vp.view.Direct)
	s.Graphics.OnFrame(func(frame *graphics.Frame) {
		fyne.Do(func() {
			vp.view.Present(viewport.Frame{Image: frame.Image, View: frame.View, Took: frame.Took, Software: frame.Software, Release: frame.Release})
			vp.followNavigation()
			ahead := mgl64.Vec3(frame.View.Camera.Target).Sub(mgl64.Vec3(frame.View.Camera.Eye))
			s.Engine.Sound.Face(mgl64.RadToDeg(math.Atan2(-ahead[0], -ahead[2])))
			if !frame.View.Draft && !vp.playing() && vp.cameras.remember() {
				learned()
			}
		})
	})
	s.OnClose(func() {
		vp.cameras.remember()
		vp.closeNavigation()
		vp.view.Close()
	})
	// A click on any button takes the keyboard from the viewport, and the player should not have to give it back.
	if c, ok := s.Window.Canvas().(desktop.Canvas); ok {
		c.SetOnKeyDown(func(event *fyne.KeyEvent) {
			if vp.playing() && vp.takeKeyboard() {
				vp.view.KeyDown(event)
			}
		})
	}
	return input
}

func (vp *panel) playing() bool { return vp.State().Play.Phase.Active() }

func (vp *panel) paused() bool { return vp.State().Play.Phase == play.Paused }

func (vp *panel) editing() bool { return vp.Place() != nil && !vp.playing() }

// obscured reports whether a dialog, a menu or a page is in front of the viewport.
func (vp *panel) obscured() bool {
	return vp.Window.Canvas().Overlays().Top() != nil || vp.Covered() || vp.Expanded()
}

func (vp *panel) takeKeyboard() bool {
	free := !vp.obscured() && !vp.Typing()
	if free {
		vp.Window.Canvas().Focus(vp.view)
	}
	return free
}

func (vp *panel) content() viewport.Content {
	now := vp.State()
	content := viewport.Content{
		World: vp.World(), Place: vp.Place(), Effective: now.Effective, Scene: now.Scene, Selection: vp.Selection(), Inside: vp.View().Inside,
		Playing: vp.playing(), Running: now.Play.Phase == play.Running, Paused: vp.paused(), Covered: vp.Covered() || vp.Expanded(),
	}
	if now.Library != nil {
		content.Assets = now.Library
	}
	if content.Survey = vp.navigation.shown; now.Play.State != nil {
		content.NPCs, content.Shot = now.Play.State.NPCs, now.Play.State.Story.Camera
	}
	return content
}

func (vp *panel) follow(change session.Change) {
	now := vp.State()
	if change.Place && !change.Opened {
		vp.cameras.remember()
	}
	vp.followNavigation()
	content := vp.content()
	vp.view.SetContent(content)
	if change.Place {
		vp.cameras.recall(now)
	}
	if change.Preferences {
		vp.set(func(s *viewport.Settings) { s.ReducedMotion = vp.ReducedMotion() })
	}
	if content.Running && (change.Opened || change.Before.Play.Phase != play.Running) {
		// The engine drops the input at a pause or a fault, but the keys may still be down.
		vp.takeKeyboard()
		vp.Play.SetInput(vp.steered)
		if vp.PlayInput().AutoCapture {
			vp.view.CapturePointer()
		}
	}
}

// here returns the spot under the open context menu, or else in the middle of the view.
func (vp *panel) here() world.Spawn {
	if vp.menuAt != nil {
		return vp.view.SpawnAt(*vp.menuAt)
	}
	size := vp.view.Size()
	return vp.view.SpawnAt(fyne.NewPos(size.Width/2, size.Height/2))
}

func (vp *panel) surfaceAt(inWindow fyne.Position) (session.Surface, bool) {
	at, size := inWindow.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(vp.view)), vp.view.Size()
	if !vp.editing() || vp.obscured() || at.X < 0 || at.Y < 0 || at.X >= size.Width || at.Y >= size.Height {
		return session.Surface{}, false
	}
	return session.Surface{Point: vp.view.SurfaceAt(at), Object: vp.view.ObjectAt(at)}, true
}

func (vp *panel) showMenu(at fyne.Position) {
	ids := []string{"play.here", "play.spawnHere", ""}
	if vp.HasSelection() {
		ids = append(ids, objects.ContextCommands...)
	} else {
		ids = append(ids, "edit.paste", "view.all")
	}
	add := &fyne.MenuItem{Label: "Add here", Icon: theme.Icon("add"), ChildMenu: fyne.NewMenu("", vp.MenuItems(session.AddMenu)...)}
	items := append([]*fyne.MenuItem{add}, vp.ContextItems(ids...)...)
	vp.aim(items, at)
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(vp.view)
	widgets.ShowMenu(vp.Window.Canvas(), origin.Add(at), items)
}

// aim makes menu items act at a point of the viewport.
func (vp *panel) aim(items []*fyne.MenuItem, at fyne.Position) {
	for _, item := range items {
		if item.ChildMenu != nil {
			vp.aim(item.ChildMenu.Items, at)
		} else if action := item.Action; action != nil {
			item.Action = func() {
				vp.menuAt = &at
				action()
				vp.menuAt = nil
			}
		}
	}
}
