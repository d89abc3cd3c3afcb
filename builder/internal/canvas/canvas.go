// Package canvas is a small 2D canvas after the HTML one: paths, strokes, text and gradients, blended in sRGB.
package canvas

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/vector"
)

// Point is a position in pixels, with y down.
type Point = mgl64.Vec2

// Blend is how paint meets the image, by its name in CSS.
type Blend string

// The blends.
const (
	Over     Blend = "source-over"
	Erase    Blend = "destination-out"
	Atop     Blend = "source-atop"
	Multiply Blend = "multiply"
	Lighter  Blend = "lighter"
)

// Style is the settings that drawing follows.
type Style struct {
	Fill, Stroke      Paint
	LineWidth, Alpha  float64
	LineCap, LineJoin string
	Blend             Blend
	Font              Font
	Align, Baseline   string
	// Wrap repeats what crosses an edge at the opposite one.
	Wrap      bool
	Transform mgl64.Mat3
}

// Canvas is an image, a style and a path.
type Canvas struct {
	Style
	Path Path
	// Work counts the pixels and points that have been handled. The caller takes from it.
	Work int

	size image.Point
	// pixels is premultiplied.
	pixels []Color
	filler vector.Rasterizer
	mask   []uint8
}

// New returns a transparent canvas.
func New(size image.Point) *Canvas {
	black := Paint{Stops: []Stop{{Color: Color{0, 0, 0, 1}}}}
	c := &Canvas{Style: Style{
		Fill: black, Stroke: black, LineWidth: 1, Alpha: 1, LineCap: "butt", LineJoin: "miter", Blend: Over,
		Font: Font{Size: 10}, Align: "left", Baseline: "alphabetic", Transform: mgl64.Ident3(),
	}}
	c.Resize(size)
	return c
}

// Size returns the width and the height.
func (c *Canvas) Size() image.Point { return c.size }

// Resize gives the canvas a new, transparent image.
func (c *Canvas) Resize(size image.Point) {
	c.size, c.pixels = size, make([]Color, size.X*size.Y)
	c.Work += len(c.pixels)
}

// Image returns the picture.
func (c *Canvas) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: c.size})
	for i, pixel := range c.pixels {
		if alpha := pixel[3]; alpha > 0 {
			for channel, value := range [4]float32{pixel[0] / alpha, pixel[1] / alpha, pixel[2] / alpha, alpha} {
				picture.Pix[4*i+channel] = uint8(min(value, 1)*255 + 0.5)
			}
		}
	}
	return picture
}

// PutPixels replaces a rectangle of some width with straight RGBA values from 0 to 255.
func (c *Canvas) PutPixels(rgba []float64, at image.Point, width int) {
	for i := range len(rgba) / 4 {
		if p := at.Add(image.Pt(i%width, i/width)); p.In(image.Rectangle{Max: c.size}) {
			c.pixels[p.Y*c.size.X+p.X] = premultiplied(rgba[4*i]/255, rgba[4*i+1]/255, rgba[4*i+2]/255, rgba[4*i+3]/255)
		}
	}
}

// FillPath paints the inside of a path.
func (c *Canvas) FillPath(path Path) { c.paint(path, c.Fill) }

// StrokePath paints along a path.
func (c *Canvas) StrokePath(path Path) {
	outline := path.outline(c.LineWidth*math.Sqrt(math.Abs(c.Transform.Det())), c.LineCap, c.LineJoin)
	c.Work += pointWork * path.Points()
	c.paint(outline, c.Stroke)
}

// ClearPath makes the inside of a path transparent.
func (c *Canvas) ClearPath(path Path) {
	style := c.Style
	c.Blend, c.Alpha = Erase, 1
	c.paint(path, Paint{Stops: []Stop{{Color: Color{1, 1, 1, 1}}}})
	c.Style = style
}

// pointWork is what a point of a path costs beside a pixel.
const pointWork = 16

func (c *Canvas) paint(path Path, paint Paint) {
	low, high := path.bounds()
	size := Point{float64(c.size.X), float64(c.size.Y)}
	if !c.Wrap {
		c.paintShifted(path, paint, Point{}, low, high)
		return
	}
	// A shape far wider than the image is repeated only near its middle.
	const reach = 2
	home := Point{math.Floor((low[0] + high[0]) / 2 / size[0]), math.Floor((low[1] + high[1]) / 2 / size[1])}
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			c.paintShifted(path, paint, Point{(float64(x) - home[0]) * size[0], (float64(y) - home[1]) * size[1]}, low, high)
		}
	}
}

func (c *Canvas) paintShifted(path Path, paint Paint, shift, low, high Point) {
	low, high = low.Add(shift), high.Add(shift)
	area := image.Rectangle{
		image.Pt(int(math.Floor(low[0])), int(math.Floor(low[1]))), image.Pt(int(math.Ceil(high[0])), int(math.Ceil(high[1]))),
	}.Intersect(image.Rectangle{Max: c.size})
	if area.Empty() {
		return
	}
	coverage, toPaint := c.cover(path, shift, area), c.Transform.Inv()
	source, alpha := paint.Stops[0].Color, float32(c.Alpha)/255
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i, covered := range coverage[(y-area.Min.Y)*area.Dx():][:area.Dx()] {
			if covered == 0 {
				continue
			}
			x := area.Min.X + i
			if len(paint.Stops) > 1 {
				source = paint.at(toPaint.Mul3x1(Point{float64(x) + 0.5, float64(y) + 0.5}.Sub(shift).Vec3(1)).Vec2())
			}
			c.Blend.apply(&c.pixels[y*c.size.X+x], source.Mul(float32(covered)*alpha))
		}
	}
}

// cover returns how much of each pixel of an area a shifted path covers.
func (c *Canvas) cover(path Path, shift Point, area image.Rectangle) []uint8 {
	corner, size := Point{float64(area.Min.X), float64(area.Min.Y)}.Sub(shift), area.Size()
	c.filler.Reset(size.X, size.Y)
	c.filler.DrawOp = draw.Src
	for _, part := range path {
		points := clip(part.points, corner, corner.Add(Point{float64(size.X), float64(size.Y)}))
		for i, p := range points {
			if p = p.Sub(corner); i == 0 {
				c.filler.MoveTo(float32(p[0]), float32(p[1]))
			} else {
				c.filler.LineTo(float32(p[0]), float32(p[1]))
				c.Work += int(points[i].Sub(points[i-1]).Len())
			}
		}
		c.filler.ClosePath()
		c.Work += pointWork * len(part.points)
	}
	if len(c.mask) < size.X*size.Y {
		c.mask = make([]uint8, size.X*size.Y)
	}
	mask := &image.Alpha{Pix: c.mask[:size.X*size.Y], Stride: size.X, Rect: image.Rectangle{Max: size}}
	c.filler.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	c.Work += len(mask.Pix)
	return mask.Pix
}

func (b Blend) apply(to *Color, from Color) {
	switch under := *to; b {
	case Over:
		*to = from.Add(under.Mul(1 - from[3]))
	case Erase:
		*to = under.Mul(1 - from[3])
	case Atop:
		*to = from.Mul(under[3]).Add(under.Mul(1 - from[3]))
	case Multiply:
		for i := range to {
			to[i] = from[i]*under[i] + from[i]*(1-under[3]) + under[i]*(1-from[3])
		}
	case Lighter:
		for i := range to {
			to[i] = min(from[i]+under[i], 1)
		}
	}
}
