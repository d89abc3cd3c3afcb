package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/ui"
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
		remove := ui.NewToolButton(look.Icon("close"), "Remove "+s.Title, s.Remove).With(ui.Quiet)
		bar = container.NewBorder(nil, nil, nil, ui.Inset(2, 6, remove), title)
	}
	body := When(func() bool { return !title.Folded }, func() Part {
		content := build()
		return Part{ui.Inset(6, 10, content.View), content.Update}
	})
	whole := Spaced(0, Fixed(ui.Backed(look.Header, bar)), body)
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
	arrow, icon, text := ui.NewIcon(nil), ui.NewIcon(nil), ui.Heading("")
	draw := func(size fyne.Size) {
		chevron := "chevron-down"
		if t.Folded {
			chevron = "chevron-right"
		}
		ui.PlaceIcon(arrow, look.Tint(look.Icon(chevron), look.Muted), 4, size.Height)
		ui.PlaceIcon(icon, look.Tint(look.Icon(t.Icon), look.Muted), 22, size.Height)
		ui.PlaceText(text, t.Title, 44, size.Width-44, size.Height)
	}
	minSize := func() fyne.Size { return fyne.NewSize(120, look.RowHeight+2) }
	return &ui.Renderer{Widget: t, Parts: []fyne.CanvasObject{arrow, icon, text}, Min: minSize, Draw: draw}
}
