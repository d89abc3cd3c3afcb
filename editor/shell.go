package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/arrangements"
	"github.com/atelier/atelier/editor/internal/browser"
	"github.com/atelier/atelier/editor/internal/console"
	"github.com/atelier/atelier/editor/internal/dock"
	"github.com/atelier/atelier/editor/internal/documents"
	"github.com/atelier/atelier/editor/internal/heightmaps"
	"github.com/atelier/atelier/editor/internal/help"
	"github.com/atelier/atelier/editor/internal/history"
	"github.com/atelier/atelier/editor/internal/inspector"
	"github.com/atelier/atelier/editor/internal/layouts"
	"github.com/atelier/atelier/editor/internal/models"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/outliner"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/prefabs"
	"github.com/atelier/atelier/editor/internal/scripts"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/sounds"
	"github.com/atelier/atelier/editor/internal/status"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// mountAll fills the window. Commands and panels appear in the order in which they are mounted.
func mountAll(s *session.Session) {
	documents.Mount(s)
	history.RegisterUndo(s)
	objects.RegisterEdits(s)
	objects.RegisterAdd(s)
	layouts.RegisterAdd(s)
	models.Register(s)
	heightmaps.Register(s)
	places.Register(s)
	outline := outliner.New(s)
	status.RegisterBudget(s)
	registerPlay(s)
	mountViewport(s)
	sounds.Mount(s)
	sounds.MountEditing(s)
	status.MountGraphicsNotice(s)
	assets := browser.Mount(s)
	arrangements.Mount(s, assets)
	prefabs.Mount(s, assets)
	mountMaterials(s)
	scripts.Mount(s)
	console.Mount(s)
	status.MountProblems(s)
	history.MountPanel(s)
	mountQA(s)
	mountRooms(s)
	registerView(s)
	documents.RegisterQuit(s)
	help.Mount(s)

	s.Window.SetMainMenu(s.MainMenu())
	s.Show(s.Assemble(dock.Fixtures{
		Toolbar:   func(tools fyne.CanvasObject) fyne.CanvasObject { return toolbar(s, tools) },
		Status:    status.Bar(s),
		Outliner:  outline,
		Inspector: inspector.New(s),
	}))
}

func toolbar(s *session.Session, tools fyne.CanvasObject) fyne.CanvasObject {
	add := widgets.NewButton(theme.Icon("add"), "Add", nil).With(widgets.Flat)
	add.OnTapped = func() { widgets.DropMenu(add, s.MenuItems(session.AddMenu)...) }
	left := widgets.Line(1, s.Button("file.open"), saveButton(s), widgets.Divider(), s.Button("edit.undo"), s.Button("edit.redo"), widgets.Divider(), add)
	right := widgets.Line(6, s.Button("help.palette"), widgets.Sized(78, 0, playButton(s)))
	return widgets.Inset(4, 6, container.NewBorder(nil, nil, left, right, container.NewHScroll(tools)))
}

// saveButton lights up while there are unsaved changes.
func saveButton(s *session.Session) *widgets.ToolButton {
	button, saved, unsaved := s.Button("file.save"), theme.Icon("save"), theme.Tint(theme.Icon("save"), theme.Accent)
	s.OnChange(func(session.Change) {
		if s.State().Document.Dirty {
			button.SetIcon(unsaved)
		} else {
			button.SetIcon(saved)
		}
	})
	return button
}

func playing(s *session.Session) bool { return s.State().Play.Phase.Active() }

func registerPlay(s *session.Session) {
	toggle := func() {
		if playing(s) {
			s.Play.Stop()
		} else if err := s.Play.Start(play.Options{Place: s.State().Place}); err != nil {
			s.Fail("Cannot play", err)
		}
	}
	s.Register(session.Command{ID: "play.toggle", Title: "Play or stop", Menu: session.PlayMenu, Keys: "F5", Icon: theme.Icon("play"), Run: toggle})
}

func playButton(s *session.Session) *widgets.ToolButton {
	button := widgets.NewButton(nil, "", func() { s.Run("play.toggle") })
	button.Keys = "F5"
	s.OnChange(func(session.Change) {
		text, icon, tip, emphasis := "Play", "play", "Play this place", widgets.Primary
		if playing(s) {
			text, icon, tip, emphasis = "Stop", "stop", "Back to editing", widgets.Danger
		}
		button.With(emphasis).SetIcon(theme.Icon(icon))
		button.SetText(text)
		button.SetTip(tip)
	})
	return button
}

const reducedMotionKey = "reducedMotion"

func registerView(s *session.Session) {
	s.Register(session.Command{ID: "view.panels", Title: "Show or hide the panel", Menu: session.ViewMenu, Group: "panels", Keys: "Ctrl+J", Run: s.TogglePanels})
	for _, panel := range s.Panels() {
		s.Register(session.Command{
			ID: "view.panel." + panel.ID, Title: panel.Title, Menu: session.ViewMenu + "/Panels", Group: "panels", Icon: panel.Icon,
			Run: func() { s.ShowPanel(panel.ID) },
		})
	}
	registerComfort(s)
}

// registerComfort adds the settings that a player has too.
func registerComfort(s *session.Session) {
	registerQuality(s)
	preferences := fyne.CurrentApp().Preferences()
	s.SetReducedMotion(preferences.Bool(reducedMotionKey))
	s.Register(session.Command{
		ID: "view.reducedMotion", Title: "Reduce motion", Menu: session.ViewMenu, Group: "panels", Checked: s.ReducedMotion, Anywhere: true,
		Run: func() {
			s.SetReducedMotion(!s.ReducedMotion())
			preferences.SetBool(reducedMotionKey, s.ReducedMotion())
		},
	})
}
