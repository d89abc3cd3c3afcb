package controls

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// Color is a swatch of an sRGB colour that opens a picker. The whole time that the picker is open is
// one gesture: closing it commits, and Escape cancels.
type Color struct {
	widget.BaseWidget
	OnLive, OnCommit func(srgb [3]uint8)
	OnCancel         func()

	value  [3]uint8
	mixed  bool
	picker *picker
}

// NewColor returns a swatch of the colour.
func NewColor(srgb [3]uint8) *Color {
	c := &Color{value: srgb}
	c.ExtendBaseWidget(c)
	return c
}

// Value returns the colour shown.
func (c *Color) Value() [3]uint8 { return c.value }

// SetValue shows a colour.
func (c *Color) SetValue(srgb [3]uint8) { c.set(srgb, false) }

// SetMixed shows that several colours differ. The picker starts from first.
func (c *Color) SetMixed(first [3]uint8) { c.set(first, true) }

func (c *Color) set(srgb [3]uint8, mixed bool) {
	if c.picker == nil && (srgb != c.value || mixed != c.mixed) {
		c.value, c.mixed = srgb, mixed
		c.Refresh()
	}
}

// Cursor shows that the swatch can be clicked.
func (c *Color) Cursor() desktop.Cursor { return desktop.PointerCursor }

// Tapped opens the picker.
func (c *Color) Tapped(*fyne.PointEvent) {
	on := widgets.CanvasOf(c)
	if on == nil || c.picker != nil {
		return
	}
	start, wasMixed, live := c.value, c.mixed, false
	c.picker = newPicker(start, func(srgb [3]uint8) {
		c.value, c.mixed, live = srgb, false, true
		c.Refresh()
		report(c.OnLive, srgb)
	})
	below := fyne.CurrentApp().Driver().AbsolutePositionForObject(c).AddXY(0, c.Size().Height+4)
	c.picker.popover = widgets.ShowPopover(on, c.picker.content(), below, func(escaped bool) {
		c.picker = nil
		switch {
		case !live:
		case escaped || (c.value == start && !wasMixed):
			c.set(start, wasMixed)
			notify(c.OnCancel)
		default:
			rememberColor(c.value)
			report(c.OnCommit, c.value)
		}
	})
}

// CreateRenderer implements fyne.Widget.
func (c *Color) CreateRenderer() fyne.WidgetRenderer {
	c.ExtendBaseWidget(c)
	r := &colorRenderer{field: c}
	r.Refresh()
	return r
}

type colorRenderer struct {
	field *Color
	back  canvas.Rectangle
	hex   canvas.Text
}

func (r *colorRenderer) Destroy()                     {}
func (r *colorRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{&r.back, &r.hex} }

func (r *colorRenderer) MinSize() fyne.Size {
	widest := fyne.MeasureText("#dddddd", r.hex.TextSize, r.hex.TextStyle).Width
	return fyne.NewSize(widest+2*fieldInset, fieldHeight(r.field))
}

func (r *colorRenderer) Layout(size fyne.Size) {
	r.back.Resize(size)
	r.hex.Resize(size)
}

func (r *colorRenderer) Refresh() {
	c := r.field
	styleField(&r.back, c, false)
	r.hex.Alignment, r.hex.TextSize = fyne.TextAlignCenter, theme.SizeForWidget(theme.SizeNameText, c)
	r.hex.Text, r.hex.Color = mixedText, theme.ColorForWidget(theme.ColorNamePlaceHolder, c)
	if !c.mixed {
		r.back.FillColor, r.hex.Text, r.hex.Color = shades.Opaque(c.value), hexText(c.value), inkOn(c.value)
	}
	canvas.Refresh(c)
}

// inkOn returns black or white, whichever reads better on the colour.
func inkOn(srgb [3]uint8) color.Color {
	if 0.3*float64(srgb[0])+0.59*float64(srgb[1])+0.11*float64(srgb[2]) > 135 {
		return color.NRGBA{A: 215}
	}
	return color.NRGBA{R: 255, G: 255, B: 255, A: 235}
}
