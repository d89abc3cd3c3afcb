package graphview

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

const (
	tileSide = 256
	// spareTiles is how many tiles out of sight are kept, for panning back.
	spareTiles = 64
	gridPitch  = 24
)

// box is a frame or a note, in graph units.
type box struct {
	area            geom.Rect
	frame, selected bool
}

// stamp is a finished picture, such as a card's, with its origin at a pixel of the sheet. The picture never changes.
type stamp struct {
	picture *image.RGBA
	at      image.Point
}

func (s stamp) bounds() image.Rectangle { return s.picture.Rect.Add(s.at) }

// backdrop is the picture of the graph: the grid, frames, wires, notes and cards. It is cut into tiles that
// keep their pictures, so panning draws only the tiles that come into sight, and an edit only those it touches.
type backdrop struct {
	strokes []*stroke
	boxes   []box
	density float64
	// stampsIn returns what lies on top of the wires in an area of the sheet, from the bottom up.
	stampsIn func(geom.Rect) []stamp
	// revision changes whenever what is shown may have.
	revision int
	tiles    map[image.Point]*tile
}

type tile struct {
	plate    plate
	revision int
	density  float64
	curves   []curve
	boxes    []box
	stamps   []stamp
}

// set changes what the backdrop shows.
func (b *backdrop) set(strokes []*stroke, boxes []box, density float64) {
	b.strokes, b.boxes, b.density = strokes, boxes, density
	b.revision++
}

// appendTo adds the tiles in sight to a frame's objects, first bringing them up to date.
func (b *backdrop) appendTo(objects []fyne.CanvasObject, view camera, colors *palette, on fyne.Canvas) []fyne.CanvasObject {
	inSight := raster.Pixels(view.window().Times(1.0 / tileSide))
	for y := inSight.Min.Y; y < inSight.Max.Y; y++ {
		for x := inSight.Min.X; x < inSight.Max.X; x++ {
			at := image.Pt(x, y)
			t := b.tiles[at]
			if t == nil {
				t = b.claim(at, inSight)
			}
			if t.revision != b.revision {
				b.update(t, image.Rect(x*tileSide, y*tileSide, (x+1)*tileSide, (y+1)*tileSide), colors, on)
				t.plate.put(geom.Point{}, view.scale)
			}
			objects = append(objects, t.plate.raster)
		}
	}
	return objects
}

// claim returns a tile for a position. Once there are enough, it takes over one that is out of sight.
func (b *backdrop) claim(at image.Point, inSight image.Rectangle) *tile {
	claimed := &tile{}
	if len(b.tiles) >= inSight.Dx()*inSight.Dy()+spareTiles {
		for position, t := range b.tiles {
			if !position.In(inSight) {
				claimed, t.revision, t.density = t, 0, 0
				delete(b.tiles, position)
				break
			}
		}
	}
	b.tiles[at] = claimed
	return claimed
}

func (b *backdrop) update(t *tile, bounds image.Rectangle, colors *palette, on fyne.Canvas) {
	near := raster.Area(bounds).Grown(3*max(b.density, 1) + 1)
	var strokes []*stroke
	var curves []curve
	for _, s := range b.strokes {
		if s.crosses(near) {
			strokes, curves = append(strokes, s), append(curves, s.curve)
		}
	}
	boxes := slices.DeleteFunc(slices.Clone(b.boxes), func(x box) bool { return !x.area.Times(b.density).Overlaps(near) })
	stamps := slices.DeleteFunc(b.stampsIn(near), func(s stamp) bool { return !s.bounds().Overlaps(bounds) })
	t.revision = b.revision
	if t.density == b.density && slices.Equal(curves, t.curves) && slices.Equal(boxes, t.boxes) && slices.Equal(stamps, t.stamps) {
		return
	}
	t.density, t.curves, t.boxes, t.stamps = b.density, curves, boxes, stamps

	picture := t.plate.blank(bounds, on)
	raster.Clear(picture, colors.ground)
	b.drawGrid(picture, colors.dot)
	b.drawBoxes(picture, boxes, true, colors)
	for _, s := range strokes {
		raster.Polyline(picture, s.points, s.pixelWidth(b.density), s.color)
	}
	b.drawBoxes(picture, boxes, false, colors)
	for _, s := range stamps {
		draw.Draw(picture, s.bounds(), s.picture, s.picture.Rect.Min, draw.Over)
	}
}

func (b *backdrop) drawGrid(picture *image.RGBA, c color.NRGBA) {
	pitch := gridPitch * b.density
	for pitch < 16 {
		pitch *= 2
	}
	side, bounds := max(math.Round(b.density), 1), raster.Area(picture.Rect)
	for row := math.Floor(bounds.Min[1] / pitch); row*pitch < bounds.Max[1]; row++ {
		for column := math.Floor(bounds.Min[0] / pitch); column*pitch < bounds.Max[0]; column++ {
			at := geom.Point{column, row}.Times(pitch).Rounded()
			raster.Fill(picture, geom.Rect{Min: at, Max: at.Add(geom.Point{side, side})}, 0, c)
		}
	}
}

func (b *backdrop) drawBoxes(picture *image.RGBA, boxes []box, frames bool, colors *palette) {
	for _, x := range boxes {
		if x.frame != frames {
			continue
		}
		area, radius := raster.Area(raster.Pixels(x.area.Times(b.density))), cardRadius*b.density
		fill, edge := shades.Blend(colors.ground, colors.warn, 0.17), shades.Fade(colors.warn, 0.35)
		if x.frame {
			fill, edge = shades.Fade(colors.text, 0.045), shades.Fade(colors.text, 0.16)
		}
		if x.selected {
			edge = colors.accent
		}
		raster.Fill(picture, area, radius, fill)
		raster.Outline(picture, area, radius, max(b.density, 1), edge)
		for _, length := range []float64{7, 12} {
			grip := []geom.Point{area.Max.Sub(geom.Point{length, 3}.Times(b.density)), area.Max.Sub(geom.Point{3, length}.Times(b.density))}
			raster.Polyline(picture, grip, max(b.density, 1), edge)
		}
	}
}
