package status

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const noticeWidth = 390

// MountGraphicsNotice says, over the viewport, why there is no new picture and what to do about it.
func MountGraphicsNotice(s *session.Session) {
	holder := container.NewCenter()
	s.AddOverlay(holder)
	loading := false
	s.OnChange(func(change session.Change) {
		// Play then shows a card like this one, in the same spot.
		widgets.SetVisible(holder, !s.State().Play.Missing())
		if renderer := s.State().Graphics; change.Opened || renderer.Status != change.Before.Graphics.Status || loading != s.Loading() {
			holder.Objects, loading = nil, s.Loading()
			if renderer.Status != graphics.Ready || loading {
				holder.Objects = []fyne.CanvasObject{widgets.Card(theme.Panel, theme.Line, widgets.Inset(12, 16, graphicsNotice(s, renderer)))}
			}
			widgets.Arrange(holder)
		}
	})
}

func graphicsNotice(s *session.Session, renderer graphics.State) fyne.CanvasObject {
	title := "The renderer has stopped"
	switch renderer.Status {
	case graphics.Starting:
		return widgets.Caption("Starting the renderer…")
	case graphics.Ready:
		return widgets.Caption("Loading the world…")
	case graphics.Recovering:
		return widgets.Caption("Restarting the renderer…")
	case graphics.Missing:
		title = "This machine cannot draw the world yet"
	default:
	}
	why := ""
	if renderer.Err != nil {
		why = session.Capitalize(renderer.Err.Error())
	}
	comfort := widgets.Caption("You can still edit and save.")
	widgets.SetVisible(comfort, s.Command("file.save") != nil)
	return widgets.Column(10,
		widgets.Line(8, widgets.NewIcon(theme.Tint(theme.Icon("warning"), theme.Warn)), widgets.Heading(title)),
		widgets.Lines(why, noticeWidth),
		comfort,
		widgets.Line(8,
			widgets.NewButton(nil, "Try again", s.Graphics.Retry).With(widgets.Primary),
			widgets.NewButton(theme.Icon("copy"), "Copy the message", func() { fyne.CurrentApp().Clipboard().SetContent(why) })),
	)
}
