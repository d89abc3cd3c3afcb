package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Renderer draws a widget made of a fixed list of parts, which one function both updates and places.
type Renderer struct {
	Widget fyne.Widget
	Parts  []fyne.CanvasObject
	Min    func() fyne.Size
	Draw   func(size fyne.Size)
}

// Layout implements fyne.WidgetRenderer.
func (r *Renderer) Layout(size fyne.Size) { r.Draw(size) }

// Refresh implements fyne.WidgetRenderer.
func (r *Renderer) Refresh() { r.Draw(r.Widget.Size()) }

// MinSize implements fyne.WidgetRenderer.
func (r *Renderer) MinSize() fyne.Size { return r.Min() }

// Objects implements fyne.WidgetRenderer.
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

// Destroy implements fyne.WidgetRenderer.
func (*Renderer) Destroy() {}

// Put moves and resizes an object.
func Put(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// Plate returns a rounded rectangle.
func Plate(fill color.Color) *canvas.Rectangle {
	return &canvas.Rectangle{FillColor: fill, CornerRadius: theme.Radius}
}

// Fill recolours a rectangle.
func Fill(plate *canvas.Rectangle, fill color.Color) {
	if plate.FillColor != fill {
		plate.FillColor = fill
		plate.Refresh()
	}
}

// NewIcon returns an icon at the usual size.
func NewIcon(icon fyne.Resource) *canvas.Image {
	image := &canvas.Image{Resource: icon, FillMode: canvas.ImageFillContain}
	image.SetMinSize(fyne.NewSquareSize(theme.IconSize))
	return image
}

// PlaceIcon shows icon, or nothing if it is nil, at x and centred in height.
func PlaceIcon(image *canvas.Image, icon fyne.Resource, x, height float32) {
	SetVisible(image, icon != nil)
	if icon == nil {
		return
	}
	Put(image, x, float32(int(height-theme.IconSize)/2), theme.IconSize, theme.IconSize)
	if image.Resource != icon {
		image.Resource = icon
		image.Refresh()
	}
}
