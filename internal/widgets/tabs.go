package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

const tabMargin = 10

// Tab is one title in a row of tabs.
type Tab struct {
	widget.BaseWidget
	tapped          func()
	icon            fyne.Resource
	title, badge    string
	active, compact bool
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
	const height = 28
	plate, rule, icon := canvas.NewRectangle(theme.Panel), canvas.NewRectangle(theme.Accent), NewIcon(nil)
	title, badge := &canvas.Text{Text: t.title, TextSize: theme.TextSize}, Heading("")
	badge.Color = theme.Warn
	draw := func(size fyne.Size) {
		ink, picture, start := theme.Muted, t.icon, float32(tabMargin+theme.IconSize+iconGap)
		if t.compact || t.icon == nil {
			picture, start = nil, tabMargin
		}
		if t.active {
			ink = theme.Text
		}
		plate.Resize(size)
		Put(rule, 0, 0, size.Width, 2)
		SetVisible(plate, t.active)
		SetVisible(rule, t.active)
		PlaceIcon(icon, theme.Tint(picture, ink), tabMargin, size.Height)
		title.Color = ink
		width := title.MinSize().Width
		PlaceText(title, t.title, start, width, size.Height)
		PlaceText(badge, t.badge, start+width+iconGap, 60, size.Height)
	}
	minSize := func() fyne.Size {
		width := title.MinSize().Width + 2*tabMargin
		if t.badge != "" {
			width += iconGap + badge.MinSize().Width
		}
		return fyne.NewSize(width, height)
	}
	return &Renderer{Widget: t, Parts: []fyne.CanvasObject{plate, rule, icon, title, badge}, Min: minSize, Draw: draw}
}

// TabBar returns an empty row for tabs, which leaves their icons out when it is short of room.
func TabBar() *fyne.Container { return container.New(tabBarLayout{}) }

type tabBarLayout struct{}

func (l tabBarLayout) Layout(tabs []fyne.CanvasObject, size fyne.Size) {
	const iconRoom = theme.IconSize + iconGap
	compact := l.MinSize(tabs).Width+float32(len(tabs))*iconRoom > size.Width
	var x float32
	for _, o := range tabs {
		tab, width := o.(*Tab), o.MinSize().Width
		if update(tab, &tab.compact, compact); !compact && tab.icon != nil {
			width += iconRoom
		}
		Put(tab, x, 0, width, size.Height)
		x += width
	}
}

func (tabBarLayout) MinSize(tabs []fyne.CanvasObject) (size fyne.Size) {
	for _, tab := range tabs {
		size = fyne.NewSize(size.Width+tab.MinSize().Width, tab.MinSize().Height)
	}
	return size
}
