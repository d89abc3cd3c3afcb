package controls

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/shades"
)

const markerRadius = 7

// gradientPad is an area of colours with a marker on the one picked. Positions run from 0 to 1.
type gradientPad struct {
	widget.BaseWidget
	colorAt  func(x, y float64) hsv
	onPick   func(hsv)
	gradient *canvas.Raster
	marker   *canvas.Circle
	x, y     float64
}

func newGradientPad(size fyne.Size, colorAt func(x, y float64) hsv, onPick func(hsv)) *gradientPad {
	p := &gradientPad{colorAt: colorAt, onPick: onPick, marker: &canvas.Circle{StrokeColor: color.White, StrokeWidth: 2}}
	p.gradient = canvas.NewRaster(p.draw)
	p.gradient.SetMinSize(size)
	p.ExtendBaseWidget(p)
	return p
}

// draw makes a small picture, which the graphics driver stretches smoothly.
func (p *gradientPad) draw(int, int) image.Image {
	const width, height = 96, 48
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetRGBA(x, y, color.RGBA(shades.Opaque(p.colorAt(float64(x)/(width-1), float64(y)/(height-1)).srgb())))
		}
	}
	return picture
}

func (p *gradientPad) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(padLayout{p}, p.gradient, p.marker))
}

func (p *gradientPad) mark(x, y float64) {
	p.x, p.y = x, y
	p.marker.FillColor = shades.Opaque(p.colorAt(x, y).srgb())
	padLayout{p}.Layout(nil, p.Size())
	p.marker.Refresh()
}

func (p *gradientPad) Tapped(event *fyne.PointEvent) {
	unit := func(at, length float32) float64 { return float64(min(max(at/length, 0), 1)) }
	p.onPick(p.colorAt(unit(event.Position.X, p.Size().Width), unit(event.Position.Y, p.Size().Height)))
}

func (p *gradientPad) Dragged(event *fyne.DragEvent) { p.Tapped(&event.PointEvent) }
func (p *gradientPad) DragEnd()                      {}

type padLayout struct{ pad *gradientPad }

func (l padLayout) MinSize([]fyne.CanvasObject) fyne.Size { return l.pad.gradient.MinSize() }

func (l padLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	p := l.pad
	p.gradient.Resize(size)
	widgets.Put(p.marker, float32(p.x)*size.Width-markerRadius, float32(p.y)*size.Height-markerRadius, 2*markerRadius, 2*markerRadius)
}

// chip is a patch of colour that can be clicked to pick it.
type chip struct {
	widget.BaseWidget
	srgb   [3]uint8
	patch  *canvas.Rectangle
	onPick func([3]uint8)
}

func newChip(srgb [3]uint8, onPick func([3]uint8)) *chip {
	c := &chip{srgb: srgb, onPick: onPick, patch: &canvas.Rectangle{FillColor: shades.Opaque(srgb), CornerRadius: 3}}
	c.patch.SetMinSize(fyne.NewSquareSize(18))
	c.ExtendBaseWidget(c)
	return c
}

func (c *chip) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.patch) }
func (c *chip) Tapped(*fyne.PointEvent)             { report(c.onPick, c.srgb) }

func (c *chip) setColor(srgb [3]uint8) {
	c.srgb, c.patch.FillColor = srgb, shades.Opaque(srgb)
	c.patch.Refresh()
}
