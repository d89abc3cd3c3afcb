package widgets

import (
	"cmp"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Choice is a compact drop-down. It never takes the keyboard focus.
type Choice struct {
	widget.BaseWidget
	Options []string
	// Placeholder is shown, muted, while nothing is selected.
	Placeholder string
	Icon        fyne.Resource
	OnChanged   func(string)
	// Open, when set, is called in place of showing the options.
	Open func()

	selected string
	ink      color.NRGBA
}

// NewChoice returns a drop-down with nothing selected.
func NewChoice(options []string, changed func(string)) *Choice {
	c := &Choice{Options: options, OnChanged: changed}
	c.ExtendBaseWidget(c)
	return c
}

// NewMenuChoice returns a drop-down whose menu is made each time that it opens.
func NewMenuChoice(selected string, items func() []*fyne.MenuItem) *Choice {
	c := NewChoice(nil, nil)
	c.selected, c.Open = selected, func() { DropMenu(c, items()...) }
	return c
}

// SetInk changes the colour of the selected option.
func (c *Choice) SetInk(ink color.NRGBA) { update(c, &c.ink, ink) }

// Selected returns the option on show.
func (c *Choice) Selected() string { return c.selected }

// SetSelected shows an option without calling OnChanged.
func (c *Choice) SetSelected(option string) { update(c, &c.selected, option) }

// Tapped implements fyne.Tappable.
func (c *Choice) Tapped(*fyne.PointEvent) {
	if c.Open != nil {
		c.Open()
		return
	}
	var items []*fyne.MenuItem
	for _, option := range c.Options {
		items = append(items, &fyne.MenuItem{Label: option, Checked: option == c.selected, Action: func() {
			c.SetSelected(option)
			if c.OnChanged != nil {
				c.OnChanged(option)
			}
		}})
	}
	DropMenu(c, items...)
}

// DropMenu opens a menu below owner, at least as wide as it.
func DropMenu(owner fyne.CanvasObject, items ...*fyne.MenuItem) {
	if len(items) == 0 {
		return
	}
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), CanvasOf(owner))
	menu.ShowAtPosition(Below(owner))
	menu.Resize(menu.MinSize().Max(fyne.NewSize(owner.Size().Width, 0)))
}

// ShowMenu opens a menu at a point of a canvas, which may be nil.
func ShowMenu(on fyne.Canvas, at fyne.Position, items []*fyne.MenuItem) {
	if on != nil && len(items) > 0 {
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), on, at)
	}
}

const choiceMargin = 7

func (c *Choice) minSize() fyne.Size {
	var widest float32
	for _, option := range slices.Concat(c.Options, []string{c.Placeholder}) {
		widest = max(widest, fyne.MeasureText(option, theme.TextSize, fyne.TextStyle{}).Width)
	}
	if c.Icon != nil {
		widest += theme.IconSize + iconGap
	}
	return fyne.NewSize(min(widest, 180)+2*choiceMargin+theme.IconSize, theme.RowHeight)
}

// CreateRenderer implements fyne.Widget.
func (c *Choice) CreateRenderer() fyne.WidgetRenderer {
	plate, icon, arrow := Plate(theme.Raised), NewIcon(nil), NewIcon(nil)
	text := &canvas.Text{TextSize: theme.TextSize}
	draw := func(size fyne.Size) {
		Fill(plate, theme.Adapt(theme.Raised))
		plate.Resize(size)
		x, end := float32(choiceMargin), size.Width-theme.IconSize-3
		PlaceIcon(icon, c.Icon, x, size.Height)
		if c.Icon != nil {
			x += theme.IconSize + iconGap
		}
		PlaceIcon(arrow, theme.Tint(theme.Icon("chevron-down"), theme.Muted), end, size.Height)
		shown, ink := c.selected, cmp.Or(c.ink, theme.Text)
		if shown == "" {
			shown, ink = c.Placeholder, theme.Muted
		}
		text.Color = theme.Adapt(ink)
		PlaceText(text, shown, x, end-x, size.Height)
	}
	return &Renderer{Widget: c, Parts: []fyne.CanvasObject{plate, icon, text, arrow}, Min: c.minSize, Draw: draw}
}

// Check is a compact check box that can also show a mixed value. It never takes the keyboard focus.
type Check struct {
	widget.BaseWidget
	OnChanged func(bool)

	text      string
	on, mixed bool
}

// NewCheck returns an unchecked box; text may be empty.
func NewCheck(text string, changed func(bool)) *Check {
	c := &Check{text: text, OnChanged: changed}
	c.ExtendBaseWidget(c)
	return c
}

// Checked reports whether the box is checked.
func (c *Check) Checked() bool { return c.on && !c.mixed }

// Set changes what the box shows without calling OnChanged.
func (c *Check) Set(on, mixed bool) {
	update(c, &c.on, on)
	update(c, &c.mixed, mixed)
}

// Tapped implements fyne.Tappable.
func (c *Check) Tapped(*fyne.PointEvent) {
	c.Set(!c.Checked(), false)
	if c.OnChanged != nil {
		c.OnChanged(c.on)
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Check) CreateRenderer() fyne.WidgetRenderer {
	const side, textStart = theme.IconSize, theme.IconSize + 7
	box, mark, dash := Plate(theme.Well), NewIcon(nil), canvas.NewRectangle(theme.Text)
	box.StrokeWidth = 1
	text := &canvas.Text{Color: theme.Text, TextSize: theme.TextSize}
	draw := func(size fyne.Size) {
		top := float32(int(size.Height-side) / 2)
		var tick fyne.Resource
		box.FillColor, box.StrokeColor = theme.Well, theme.Faint
		if c.Checked() {
			box.FillColor, box.StrokeColor, tick = theme.Accent, color.Transparent, theme.Tint(theme.Icon("check"), theme.OnAccent)
		}
		Put(box, 0, top, side, side)
		box.Refresh()
		PlaceIcon(mark, tick, 0, size.Height)
		Put(dash, 4, top+side/2-1, side-8, 2)
		SetVisible(dash, c.mixed)
		PlaceText(text, c.text, textStart, size.Width-textStart, size.Height)
	}
	minSize := func() fyne.Size {
		return fyne.NewSize(textStart+fyne.MeasureText(c.text, theme.TextSize, fyne.TextStyle{}).Width, theme.RowHeight)
	}
	return &Renderer{Widget: c, Parts: []fyne.CanvasObject{box, mark, dash, text}, Min: minSize, Draw: draw}
}
