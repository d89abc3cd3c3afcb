// Package parts has the plain widgets that the workshop's inspector and status bar are made of.
// None of them keeps the keyboard focus, which belongs to the canvas.
package parts

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/workshop/internal/paint"
)

// RowHeight is the height of a one-line control.
const RowHeight = 24

const (
	inset     = 8
	arrowSize = 16
)

// Button is a line of text to click. As a drop-down it has an arrow, and shortens its text to fit.
type Button struct {
	widget.BaseWidget
	text     string
	ink      color.Color
	tapped   func()
	dropDown bool
	hovered  bool
}

// NewButton returns a button as wide as its text.
func NewButton(text string, tapped func()) *Button {
	b := &Button{text: text, tapped: tapped, ink: theme.Color(theme.ColorNameForeground)}
	b.ExtendBaseWidget(b)
	return b
}

// NewDropDown returns a button that opens a menu, made when it is clicked.
func NewDropDown(text string, items func() []*fyne.MenuItem) *Button {
	b := NewButton(text, nil)
	b.dropDown = true
	b.tapped = func() {
		ShowMenu(paint.CanvasOf(b), fyne.CurrentApp().Driver().AbsolutePositionForObject(b).AddXY(0, b.Size().Height), items())
	}
	return b
}

// ShowMenu opens a menu at a point of the window.
func ShowMenu(on fyne.Canvas, at fyne.Position, items []*fyne.MenuItem) {
	if on != nil && len(items) > 0 {
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), on, at)
	}
}

// Set changes the text and its colour.
func (b *Button) Set(text string, ink color.Color) {
	if text != b.text || ink != b.ink {
		b.text, b.ink = text, ink
		b.Refresh()
	}
}

// AccessibleName is the whole text.
func (b *Button) AccessibleName() string { return b.text }

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(*fyne.PointEvent) { b.tapped() }

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(*desktop.MouseEvent) {
	b.hovered = true
	b.Refresh()
}

// MouseMoved implements desktop.Hoverable.
func (b *Button) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	b.hovered = false
	b.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	plate := &canvas.Rectangle{CornerRadius: theme.Size(theme.SizeNameInputRadius)}
	text, arrow := &canvas.Text{TextSize: theme.TextSize(), Alignment: fyne.TextAlignCenter}, canvas.NewImageFromResource(theme.MenuDropDownIcon())
	r := &Renderer{Widget: b, Parts: []fyne.CanvasObject{plate, text}}
	if b.dropDown {
		r.Parts, text.Alignment = append(r.Parts, arrow), fyne.TextAlignLeading
	}
	r.Min = func() fyne.Size {
		if b.dropDown {
			return fyne.NewSize(4*arrowSize, RowHeight)
		}
		return fyne.NewSize(fyne.MeasureText(b.text, text.TextSize, text.TextStyle).Width+2*inset+1, RowHeight)
	}
	r.Draw = func(size fyne.Size) {
		plate.FillColor, text.Color = theme.Color(theme.ColorNameButton), b.ink
		if b.hovered {
			plate.FillColor = paint.Blend(plate.FillColor, theme.Color(theme.ColorNameForeground), 0.1)
		}
		plate.Resize(size)
		width := size.Width - 2*inset
		if b.dropDown {
			width -= arrowSize - inset/2
			paint.Place(arrow, size.Width-arrowSize-3, (size.Height-arrowSize)/2, arrowSize, arrowSize)
		}
		paint.Place(text, inset, 0, width, size.Height)
		paint.Fit(text, b.text)
	}
	return r
}

// Renderer draws a widget whose parts one function both updates and places.
type Renderer struct {
	Widget fyne.Widget
	Parts  []fyne.CanvasObject
	Min    func() fyne.Size
	Draw   func(fyne.Size)
}

func (r *Renderer) Destroy()                     {}
func (r *Renderer) Layout(size fyne.Size)        { r.Draw(size) }
func (r *Renderer) MinSize() fyne.Size           { return r.Min() }
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

func (r *Renderer) Refresh() {
	r.Draw(r.Widget.Size())
	canvas.Refresh(r.Widget)
}
