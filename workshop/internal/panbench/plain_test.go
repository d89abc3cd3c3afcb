package panbench

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/thumbs"
	"github.com/atelier/atelier/world/surface"
)

func middleOf(graph *draft.Graph) geom.Point { return graph.Bounds(graph.Cards()).Centre() }

// plainCanvas is the baseline: the same graph in an area of the same size, with each card made of Fyne's
// primitives, and all the wires in one picture that is drawn again for every frame.
type plainCanvas struct {
	sheet  *fyne.Container
	wires  *canvas.Raster
	cards  []*fyne.Container
	offset geom.Point
}

func newPlainCanvas(recipe *surface.Recipe, zoom float64) *plainCanvas {
	graph, size := draft.New(recipe, draft.View{}, nil).Graph(), fyne.NewSize(0.73*windowSize.Width, windowSize.Height-28)
	p := &plainCanvas{offset: geom.Point{float64(size.Width), float64(size.Height)}.Times(0.5).Sub(middleOf(graph).Times(zoom))}
	var ends [][2]geom.Point
	for _, wire := range graph.Wires() {
		from, to := graph.Rect(wire.From).Min.Add(graph.Shape(wire.From).Result(0)), graph.Rect(wire.To.Card).Min.Add(graph.Shape(wire.To.Card).Input(wire.To.Port))
		ends = append(ends, [2]geom.Point{from.Times(zoom), to.Times(zoom)})
	}
	picture := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	p.wires = canvas.NewRaster(func(int, int) image.Image { return p.drawWires(picture, ends) })
	p.wires.Resize(size)
	area := container.NewWithoutLayout(p.wires)
	pictures := thumbs.Draw(thumbs.Job{Graph: draft.New(recipe, draft.View{}, nil).Flat(), Incoming: surface.DefaultInputs(), Density: 1}, nil)
	for _, id := range graph.Cards() {
		card := plainCard(id, graph.Shape(id), pictures[id], float32(zoom))
		at := graph.Rect(id).Min.Times(zoom).Add(p.offset)
		card.Move(fyne.NewPos(float32(at[0]), float32(at[1])))
		p.cards, area.Objects = append(p.cards, card), append(area.Objects, card)
	}
	clip := container.NewClip(area)
	clip.Resize(size)
	p.sheet = container.NewWithoutLayout(clip)
	return p
}

func plainCard(title string, shape draft.Shape, thumbnail image.Image, zoom float32) *fyne.Container {
	card := container.NewWithoutLayout()
	put := func(o fyne.CanvasObject, x, y, width, height float64) {
		widgets.Put(o, float32(x)*zoom, float32(y)*zoom, float32(width)*zoom, float32(height)*zoom)
		card.Add(o)
	}
	label := func(text string, y float64) {
		put(&canvas.Text{Text: text, TextSize: 12 * zoom, Color: color.White}, 8, y, draft.CardWidth-16, draft.RowHeight)
	}
	port := func(at geom.Point) { put(canvas.NewCircle(color.White), at[0]-4, at[1]-4, 8, 8) }
	put(&canvas.Rectangle{FillColor: color.Gray{Y: 50}, CornerRadius: 6 * zoom}, 0, 0, draft.CardWidth, shape.Size()[1])
	put(&canvas.Rectangle{FillColor: color.Gray{Y: 90}, CornerRadius: 6 * zoom}, 0, 0, draft.CardWidth, draft.HeaderHeight)
	put(&canvas.Image{Image: thumbnail, ScaleMode: canvas.ImageScaleFastest}, 0, draft.HeaderHeight, draft.CardWidth, shape.Thumbnail)
	label(title, 0)
	port(shape.Result(0))
	for i, each := range shape.Ports {
		label(each.Label, shape.Row(i).Min[1])
		port(shape.Input(each.Name))
	}
	return card
}

func (p *plainCanvas) drawWires(picture *image.RGBA, ends [][2]geom.Point) image.Image {
	raster.Clear(picture, color.NRGBA{R: 22, G: 22, B: 22})
	var points [24]geom.Point
	for _, wire := range ends {
		span := wire[1].Sub(wire[0])
		for i := range points {
			t := float64(i) / float64(len(points)-1)
			points[i] = wire[0].Add(p.offset).Add(geom.Point{span[0] * t, span[1] * t * t * (3 - 2*t)})
		}
		raster.Polyline(picture, points[:], 2, color.NRGBA{R: 180, G: 150, B: 240, A: 255})
	}
	return picture
}

func (p *plainCanvas) pan(by float32) {
	p.offset[0] += float64(by)
	for _, card := range p.cards {
		card.Move(card.Position().AddXY(by, 0))
	}
	p.wires.Refresh()
}
