package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/editor/internal/look"
)

// Tab is one title in a row of tabs.
type Tab struct {
	widget.BaseWidget
	tapped       func()
	icon         fyne.Resource
	title, badge string
	active       bool
}

// NewTab returns an inactive tab; icon may be nil.
func NewTab(icon fyne.Resource, title string, tapped func()) *Tab {
	t := &Tab{icon: icon, title: title, tapped: tapped}
	t.ExtendBaseWidget(t)
	return t
}

// SetActive marks the tab as the one on show.
func (t *Tab) SetActive(active bool) { update(t, &t.active, active) }

// SetBadge shows a short warning, such as a count, after the title.
func (t *Tab) SetBadge(badge string) { update(t, &t.badge, badge) }

// Tapped implements fyne.Tappable.
func (t *Tab) Tapped(*fyne.PointEvent) { t.tapped() }

// CreateRenderer implements fyne.Widget.
func (t *Tab) CreateRenderer() fyne.WidgetRenderer {
	const margin, height = 10, 28
	plate, rule, icon := canvas.NewRectangle(look.Panel), canvas.NewRectangle(look.Accent), NewIcon(nil)
	title, badge := &canvas.Text{Text: t.title, TextSize: look.TextSize}, Heading("")
	badge.Color = look.Warn
	start := float32(margin)
	if t.icon != nil {
		start += look.IconSize + iconGap
	}
	draw := func(size fyne.Size) {
		ink := look.Muted
		if t.active {
			ink = look.Text
		}
		plate.Resize(size)
		Put(rule, 0, 0, size.Width, 2)
		SetVisible(plate, t.active)
		SetVisible(rule, t.active)
		PlaceIcon(icon, look.Tint(t.icon, ink), margin, size.Height)
		title.Color = ink
		width := title.MinSize().Width
		PlaceText(title, t.title, start, width, size.Height)
		PlaceText(badge, t.badge, start+width+iconGap, 60, size.Height)
	}
	minSize := func() fyne.Size {
		width := start + title.MinSize().Width + margin
		if t.badge != "" {
			width += iconGap + badge.MinSize().Width
		}
		return fyne.NewSize(width, height)
	}
	return &Renderer{Widget: t, Parts: []fyne.CanvasObject{plate, rule, icon, title, badge}, Min: minSize, Draw: draw}
}
