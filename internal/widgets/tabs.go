package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	tabMargin = 9
	tabHeight = 28
)

// tabForm is how much of itself a tab has room for.
type tabForm uint8

const (
	iconAndTitle tabForm = iota
	titleOnly
	iconOnly
)

// Tab is one title in a row of tabs.
type Tab struct {
	widget.BaseWidget
	tapped       func()
	icon         fyne.Resource
	title, badge string
	active       bool
	form         tabForm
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

// AccessibleName is the title.
func (t *Tab) AccessibleName() string { return t.title }

// MouseIn implements desktop.Hoverable.
func (t *Tab) MouseIn(*desktop.MouseEvent) {
	if t.form == iconOnly {
		ShowTip(t, t.title)
	}
}

// MouseMoved implements desktop.Hoverable.
func (*Tab) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (*Tab) MouseOut() { HideTip() }

// shown returns the icon and the title that a form has. A tab without an icon always has its title.
func (t *Tab) shown(form tabForm) (fyne.Resource, string) {
	switch {
	case t.icon == nil || form == titleOnly:
		return nil, t.title
	case form == iconOnly:
		return t.icon, ""
	}
	return t.icon, t.title
}

func (t *Tab) width(form tabForm) float32 {
	icon, title := t.shown(form)
	width := float32(2*tabMargin - iconGap)
	if icon != nil {
		width += theme.IconSize + iconGap
	}
	if title != "" {
		width += fyne.MeasureText(title, theme.TextSize, fyne.TextStyle{}).Width + iconGap
	}
	if t.badge != "" {
		width += fyne.MeasureText(t.badge, theme.TextSize, fyne.TextStyle{Bold: true}).Width + iconGap
	}
	return width
}

// CreateRenderer implements fyne.Widget.
func (t *Tab) CreateRenderer() fyne.WidgetRenderer {
	plate, rule, icon := canvas.NewRectangle(theme.Panel), canvas.NewRectangle(theme.Accent), NewIcon(nil)
	title, badge := &canvas.Text{TextSize: theme.TextSize}, Heading("")
	badge.Color = theme.Warn
	draw := func(size fyne.Size) {
		ink, x := theme.Muted, float32(tabMargin)
		if t.active {
			ink = theme.Text
		}
		plate.Resize(size)
		Put(rule, 0, 0, size.Width, 2)
		SetVisible(plate, t.active)
		SetVisible(rule, t.active)
		picture, text := t.shown(t.form)
		if PlaceIcon(icon, theme.Tint(picture, ink), x, size.Height); picture != nil {
			x += theme.IconSize + iconGap
		}
		title.Color = ink
		if PlaceText(title, text, x, size.Width, size.Height); text != "" {
			x += title.MinSize().Width + iconGap
		}
		PlaceText(badge, t.badge, x, 60, size.Height)
	}
	minSize := func() fyne.Size { return fyne.NewSize(t.width(titleOnly), tabHeight) }
	return &Renderer{Widget: t, Parts: []fyne.CanvasObject{plate, rule, icon, title, badge}, Min: minSize, Draw: draw}
}

// TabBar returns an empty row for tabs. Short of room, it leaves out their icons, and then the longest titles.
func TabBar() *fyne.Container { return container.New(tabBarLayout{}) }

type tabBarLayout struct{}

func widthOfTabs(tabs []fyne.CanvasObject, form tabForm) (width float32) {
	for _, tab := range tabs {
		width += tab.(*Tab).width(form)
	}
	return width
}

func (tabBarLayout) Layout(tabs []fyne.CanvasObject, size fyne.Size) {
	usual := iconAndTitle
	if widthOfTabs(tabs, usual) > size.Width {
		usual = titleOnly
	}
	forms, excess := map[*Tab]tabForm{}, widthOfTabs(tabs, usual)-size.Width
	longestFirst := func(a, b fyne.CanvasObject) int { return len(b.(*Tab).title) - len(a.(*Tab).title) }
	for _, o := range slices.SortedStableFunc(slices.Values(tabs), longestFirst) {
		tab := o.(*Tab)
		if forms[tab] = usual; excess > 0 {
			forms[tab], excess = iconOnly, excess-tab.width(usual)+tab.width(iconOnly)
		}
	}
	var x float32
	for _, o := range tabs {
		tab := o.(*Tab)
		update(tab, &tab.form, forms[tab])
		Put(tab, x, 0, tab.width(tab.form), size.Height)
		x += tab.width(tab.form)
	}
}

func (tabBarLayout) MinSize(tabs []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(widthOfTabs(tabs, iconOnly), tabHeight)
}
