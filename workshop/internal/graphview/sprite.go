package graphview

import (
	"image"
	"image/color"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/geom"
)

// plate is a picture on the sheet, one texel to a pixel.
type plate struct {
	raster  *canvas.Raster
	picture *image.RGBA
}

// blank gives the plate a cleared picture with some bounds, to be drawn in before the next frame.
func (p *plate) blank(bounds image.Rectangle, on fyne.Canvas) *image.RGBA {
	if p.raster == nil {
		p.raster = canvas.NewRaster(p.tight)
		p.raster.ScaleMode = canvas.ImageScalePixels
	}
	if p.picture != nil && p.picture.Rect.Size() == bounds.Size() {
		clear(p.picture.Pix)
		p.picture.Rect = bounds
	} else {
		p.picture = image.NewRGBA(bounds)
	}
	// Asking the canvas works for a plate that has long been out of sight too; the raster's own Refresh does not.
	if on != nil {
		on.Refresh(p.raster)
	}
	return p.picture
}

// tight is the picture with its corner at the origin, as Fyne's painters expect.
func (p *plate) tight(int, int) image.Image {
	return &image.RGBA{Pix: p.picture.Pix, Stride: p.picture.Stride, Rect: image.Rectangle{Max: p.picture.Rect.Size()}}
}

// put places the plate, with its picture's origin at a pixel of the sheet.
func (p *plate) put(origin geom.Point, scale float64) {
	corner, size := p.picture.Rect.Min, p.picture.Rect.Size()
	widgets.Put(p.raster, float32((origin[0]+float64(corner.X))/scale), float32((origin[1]+float64(corner.Y))/scale),
		float32(float64(size.X)/scale), float32(float64(size.Y)/scale))
}

// lettering is the texts of one card or note, which are reused from one drawing to the next.
type lettering struct {
	texts   []*canvas.Text
	offsets []fyne.Position
	count   int
	zoom    float64
}

// textStyle is how a text looks at full size.
type textStyle struct {
	size  float64
	color color.NRGBA
	bold  bool
	align fyne.TextAlign
	// least is the size that the text keeps as the cards shrink around it.
	least float64
}

func (s textStyle) sizeAt(zoom float64) float32 {
	return float32(math.Round(max(s.size*zoom, s.least)*2) / 2)
}

func (l *lettering) reset(zoom float64) { l.count, l.zoom = 0, zoom }

// write fits text into an area given in graph units from the owner's corner, and returns the width taken.
func (l *lettering) write(text string, area geom.Rect, style textStyle) float64 {
	area = area.Times(l.zoom)
	size, face := style.sizeAt(l.zoom), fyne.TextStyle{Bold: style.bold}
	if text = widgets.Elide(text, float32(area.Size()[0]), size, face); text == "" {
		return 0
	}
	if l.count == len(l.texts) {
		l.texts, l.offsets = append(l.texts, &canvas.Text{}), append(l.offsets, fyne.Position{})
	}
	object := l.texts[l.count]
	object.Text, object.TextSize, object.TextStyle, object.Color = text, size, face, style.color
	extent := object.MinSize()
	spare := positionOf(area.Size()).Subtract(extent)
	share := map[fyne.TextAlign]float32{fyne.TextAlignCenter: 0.5, fyne.TextAlignTrailing: 1}[style.align]
	l.offsets[l.count] = positionOf(area.Min).AddXY(spare.X*share, spare.Y/2)
	object.Resize(extent)
	l.count++
	return float64(extent.Width) / l.zoom
}

func (l *lettering) put(origin geom.Point, scale float64) {
	for i, text := range l.texts[:l.count] {
		text.Move(positionOf(origin.Add(pointOf(l.offsets[i]).Times(scale).Rounded()).Times(1 / scale)))
	}
}

func (l *lettering) appendTo(objects []fyne.CanvasObject) []fyne.CanvasObject {
	for _, text := range l.texts[:l.count] {
		objects = append(objects, text)
	}
	return objects
}

// wrap breaks text into lines of a width in graph units. What does not fit in most lines stays on the last.
func wrap(text string, width float64, style textStyle, zoom float64, most int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, word := range strings.Fields(paragraph) {
			longer := strings.TrimLeft(line+" "+word, " ")
			if line != "" && len(lines) < most-1 && float64(fyne.MeasureText(longer, style.sizeAt(zoom), fyne.TextStyle{}).Width) > width*zoom {
				lines, longer = append(lines, line), word
			}
			line = longer
		}
		if lines = append(lines, line); len(lines) >= most {
			break
		}
	}
	return lines
}
