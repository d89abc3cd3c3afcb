package status

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/engine"
)

const noticeWidth = 390

// MountGraphicsNotice says, over the viewport, why there is no new picture and what to do about it.
func MountGraphicsNotice(s *session.Session) {
	holder := container.NewCenter()
	s.AddOverlay(holder)
	s.OnChange(func(change session.Change) {
		if graphics := s.State().Graphics; change.Opened || graphics.Status != change.Before.Graphics.Status {
			holder.Objects = nil
			if graphics.Status != engine.GraphicsReady {
				holder.Objects = []fyne.CanvasObject{ui.Card(look.Panel, look.Line, ui.Inset(12, 16, graphicsNotice(s, graphics)))}
			}
			holder.Refresh()
		}
	})
}

func graphicsNotice(s *session.Session, graphics engine.Graphics) fyne.CanvasObject {
	title := "The renderer has stopped"
	switch graphics.Status {
	case engine.GraphicsStarting:
		return ui.Caption("Starting the renderer…")
	case engine.GraphicsRecovering:
		return ui.Caption("Restarting the renderer…")
	case engine.GraphicsMissing:
		title = "This machine cannot draw the world yet"
	default:
	}
	why := ""
	if graphics.Err != nil {
		why = session.Capitalize(graphics.Err.Error())
	}
	comfort := ui.Caption("You can still edit and save.")
	ui.SetVisible(comfort, s.Command("file.save") != nil)
	return ui.Column(10,
		ui.Line(8, ui.NewIcon(look.Tint(look.Icon("warning"), look.Warn)), ui.Heading(title)),
		ui.Lines(why, noticeWidth),
		comfort,
		ui.Line(8,
			ui.NewButton(nil, "Try again", s.Engine.RetryGraphics).With(ui.Primary),
			ui.NewButton(look.Icon("copy"), "Copy the message", func() { fyne.CurrentApp().Clipboard().SetContent(why) })),
	)
}
