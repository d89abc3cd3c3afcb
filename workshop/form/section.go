package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// Section is a titled part of a form that folds.
type Section struct {
	Title, Icon string
	Folded      bool
	// Remove, when set, gives the title a button.
	Remove func()
}

// Around returns the section with its content, which is built when it is first unfolded.
func (s Section) Around(build func() Part) Part {
	title := &sectionTitle{Section: s}
	title.ExtendBaseWidget(title)
	var bar fyne.CanvasObject = title
	if s.Remove != nil {
		remove := widgets.NewToolButton(theme.Icon("close"), "Remove "+s.Title, s.Remove).With(widgets.Quiet)
		bar = container.NewBorder(nil, nil, nil, widgets.Inset(2, 6, remove), title)
	}
	body := When(func() bool { return !title.Folded }, func() Part {
		content := build()
		return Part{widgets.Inset(6, 10, content.View), content.Update}
	})
	whole := Spaced(0, Fixed(widgets.Backed(theme.Header, bar)), body)
	title.toggled = whole.Update
	return whole
}

type sectionTitle struct {
	widget.BaseWidget
	Section
	toggled func()
}

func (t *sectionTitle) Tapped(*fyne.PointEvent) {
	t.Folded = !t.Folded
	t.Refresh()
	t.toggled()
}

func (t *sectionTitle) CreateRenderer() fyne.WidgetRenderer {
	arrow, icon, text := widgets.NewIcon(nil), widgets.NewIcon(nil), widgets.Heading("")
	draw := func(size fyne.Size) {
		chevron := "chevron-down"
		if t.Folded {
			chevron = "chevron-right"
		}
		widgets.PlaceIcon(arrow, theme.Tint(theme.Icon(chevron), theme.Muted), 4, size.Height)
		widgets.PlaceIcon(icon, theme.Tint(theme.Icon(t.Icon), theme.Muted), 22, size.Height)
		widgets.PlaceText(text, t.Title, 44, size.Width-44, size.Height)
	}
	minSize := func() fyne.Size { return fyne.NewSize(120, theme.RowHeight+2) }
	return &widgets.Renderer{Widget: t, Parts: []fyne.CanvasObject{arrow, icon, text}, Min: minSize, Draw: draw}
}
