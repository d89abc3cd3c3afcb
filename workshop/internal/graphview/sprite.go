package graphview

import (
	"image"
	"image/color"
	"image/draw"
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

// lettering is the texts of one card or note. Those that its typesetter can set are printed into the owner's
// picture. The others are Fyne's objects, which are reused from one drawing to the next.
type lettering struct {
	typesetter *typesetter
	prints     []imprint

	texts       []*canvas.Text
	offsets     []fyne.Position
	count       int
	zoom, scale float64
}

// imprint is a text that waits to be printed, with the middle of its left edge at a pixel of the picture.
type imprint struct {
	mask  *image.Alpha
	at    image.Point
	color color.NRGBA
}

func (p imprint) drawOn(picture *image.RGBA) {
	draw.DrawMask(picture, p.mask.Rect.Add(p.at), image.NewUniform(p.color), image.Point{}, p.mask, p.mask.Rect.Min, draw.Over)
}

// textStyle is how a text looks at full size.
type textStyle struct {
	size  float64
	color color.NRGBA
	bold  bool
	align fyne.TextAlign
	// least is the size that the text keeps as the cards shrink around it.
	least float64
	// object leaves the text to Fyne, which can shape any script and lets tools read it.
	object bool
}

func (s textStyle) sizeAt(zoom float64) float32 {
	return float32(math.Round(max(s.size*zoom, s.least)*2) / 2)
}

func (l *lettering) reset(zoom, scale float64) {
	l.count, l.prints, l.zoom, l.scale = 0, nil, zoom, scale
}

// write fits text into an area given in graph units from the owner's corner, and returns the width taken.
func (l *lettering) write(text string, area geom.Rect, style textStyle) float64 {
	area = area.Times(l.zoom)
	size, face := style.sizeAt(l.zoom), fyne.TextStyle{Bold: style.bold}
	if text = widgets.Elide(text, float32(area.Size()[0]), size, face); text == "" {
		return 0
	}
	extent := fyne.MeasureText(text, size, face)
	spare := positionOf(area.Size()).Subtract(extent)
	share := map[fyne.TextAlign]float32{fyne.TextAlignCenter: 0.5, fyne.TextAlignTrailing: 1}[style.align]
	corner := positionOf(area.Min).AddXY(spare.X*share, spare.Y/2)
	var mask *image.Alpha
	if !style.object {
		mask = l.typesetter.set(text, float64(size)*l.scale, style.bold)
	}
	if mask != nil {
		l.prints = append(l.prints, imprint{mask, pixelOf(geom.Point{float64(corner.X), area.Centre()[1]}.Times(l.scale)), style.color})
		return float64(extent.Width) / l.zoom
	}
	if l.count == len(l.texts) {
		l.texts, l.offsets = append(l.texts, &canvas.Text{}), append(l.offsets, fyne.Position{})
	}
	object := l.texts[l.count]
	object.Text, object.TextSize, object.TextStyle, object.Color = text, size, face, style.color
	object.Resize(extent)
	l.offsets[l.count] = corner
	l.count++
	return float64(extent.Width) / l.zoom
}

func pixelOf(p geom.Point) image.Point { return image.Pt(int(math.Round(p[0])), int(math.Round(p[1]))) }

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
