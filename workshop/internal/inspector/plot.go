package inspector

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/editstate"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// plotInset leaves room for the handles at a plot's edges, in Fyne's units.
const plotInset = 7

// plot is a drawing with handles to drag. Its points run from 0 to 1 on both axes, with y up.
type plot struct {
	widget.BaseWidget
	state  *editstate.State
	name   string
	height float32
	// draw paints inside an area of a picture, which has scale pixels for each of Fyne's units.
	draw func(picture *image.RGBA, area geom.Rect, scale float64)
	// grab takes hold at a point, and returns the edit that dragging to another makes.
	grab func(at geom.Point) func(to geom.Point) draft.Edit
	// secondary answers a right click, and may be nil.
	secondary func(at geom.Point)

	drag func(to geom.Point) draft.Edit
	last geom.Point
}

func (p *plot) part() form.Part {
	p.ExtendBaseWidget(p)
	return form.Part{View: p, Update: p.Refresh}
}

func (p *plot) AccessibleName() string { return p.name }

// extent is the size of the unit square, in Fyne's units.
func (p *plot) extent() geom.Point {
	return geom.Point{float64(p.Size().Width) - 2*plotInset, float64(p.Size().Height) - 2*plotInset}
}

func (p *plot) pointAt(at fyne.Position) geom.Point {
	return geom.Point{(float64(at.X) - plotInset) / p.extent()[0], 1 - (float64(at.Y)-plotInset)/p.extent()[1]}
}

// pixelOf returns where a point of a plot lies in its area.
func pixelOf(area geom.Rect, p geom.Point) geom.Point {
	return geom.Point{area.Min[0] + p[0]*area.Size()[0], area.Max[1] - p[1]*area.Size()[1]}
}

func (p *plot) Tapped(event *fyne.PointEvent) {
	at := p.pointAt(event.Position)
	p.state.Apply(p.grab(at)(at))
}

func (p *plot) TappedSecondary(event *fyne.PointEvent) {
	if p.secondary != nil {
		p.secondary(p.pointAt(event.Position))
	}
}

func (p *plot) Dragged(event *fyne.DragEvent) {
	if p.drag == nil {
		p.drag = p.grab(p.pointAt(event.Position.Subtract(event.Dragged)))
	} else if !p.state.Draft().Trying() {
		return // Escape has ended it.
	}
	p.last = p.pointAt(event.Position)
	p.state.Try(p.drag(p.last))
}

func (p *plot) DragEnd() {
	if p.drag != nil && p.state.Draft().Trying() {
		p.state.Apply(p.drag(p.last))
	}
	p.drag = nil
}

func (p *plot) CreateRenderer() fyne.WidgetRenderer {
	drawing := canvas.NewRaster(func(width, height int) image.Image {
		picture, scale := image.NewRGBA(image.Rect(0, 0, width, height)), float64(height)/float64(p.height)
		raster.Fill(picture, raster.Area(picture.Rect), 4*scale, shades.Fade(theme.Adapt(theme.Well), 1))
		p.draw(picture, raster.Area(picture.Rect).Grown(-plotInset*scale), scale)
		return picture
	})
	drawing.SetMinSize(fyne.NewSize(100, p.height))
	return widget.NewSimpleRenderer(drawing)
}
