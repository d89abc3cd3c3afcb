package prefabs

import (
	"path"
	"strings"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// mountFrame draws a border around the viewport while a prefab is being edited, with its name and the way out.
func mountFrame(s *session.Session) {
	title, note := widgets.NewLabel("", theme.Text).Bold(), widgets.Caption("")
	done := widgets.NewButton(theme.Icon("check"), "Done", func() { s.Run("prefab.leave") }).With(widgets.Primary)
	done.SetTip("Finish editing the prefab. Escape does too, once nothing is selected.")
	bar := widgets.Backed(theme.Panel, widgets.Backed(theme.Fade(theme.Good, 0x38),
		widgets.Inset(4, 8, container.NewBorder(nil, nil, widgets.Inset(0, 3, widgets.NewIcon(icon())), widgets.Line(10, note, done), title))))
	// The bar stops short of the viewport's compass.
	top := container.NewBorder(nil, nil, nil, widgets.Gap(96, 0), bar)
	frame := container.NewStack(container.NewBorder(top, nil, nil, nil), &canvas.Rectangle{StrokeColor: theme.Good, StrokeWidth: 2})
	frame.Hide()
	s.AddOverlay(frame)
	s.OnChange(func(change session.Change) {
		inside := s.View().Inside
		shown := inside != "" && !s.State().Play.Phase.Active()
		if shown && change.World && s.World() == s.State().Document.World {
			var trail []string
			for id := inside; id != "."; id = path.Dir(id) {
				trail = append([]string{s.Place().Objects.Get(id).Prefab}, trail...)
			}
			title.Set("Editing the prefab "+strings.Join(trail, " › "), theme.Text)
			note.Text = counted(instanceCount(s.World(), trail[len(trail)-1]), "instance")
			bar.Refresh()
		}
		if shown != frame.Visible() {
			widgets.SetVisible(frame, shown)
			s.ViewportArea().Refresh()
		}
	})
}
