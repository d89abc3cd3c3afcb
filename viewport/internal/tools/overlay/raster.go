package overlay

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/vector"
)

// Rasterizer turns figures into pixels. It keeps its buffers between figures.
type Rasterizer struct {
	rasterizer vector.Rasterizer
	scale      float64
	origin     image.Point
}

// Draw draws a figure at some pixels to the unit. The image's bounds are relative to the figure's position,
// and lie within clip.
func (p *Rasterizer) Draw(f Figure, scale float64, clip image.Rectangle) *image.RGBA {
	p.scale = scale
	var whole image.Rectangle
	for _, shape := range f.Shapes {
		whole = whole.Union(p.bounds(shape))
	}
	picture := image.NewRGBA(whole.Intersect(clip))
	for _, shape := range f.Shapes {
		area := p.bounds(shape).Intersect(picture.Rect)
		if area.Empty() {
			continue
		}
		p.origin = area.Min
		p.rasterizer.Reset(area.Dx(), area.Dy())
		p.trace(shape)
		p.rasterizer.Draw(picture, area, image.NewUniform(shape.Color), image.Point{})
	}
	return picture
}

func (p *Rasterizer) bounds(shape Shape) (area image.Rectangle) {
	reach := int(math.Ceil(shape.Width*p.scale/2)) + 2
	for _, point := range shape.Points {
		at := image.Pt(int(point[0]*p.scale), int(point[1]*p.scale))
		area = area.Union(image.Rectangle{Min: at, Max: at}.Inset(-reach))
	}
	return area
}

// trace outlines a stroke as one band with round ends. Overlapping pieces would darken its soft edge.
func (p *Rasterizer) trace(shape Shape) {
	if shape.Width == 0 {
		p.outline(shape.Points)
		return
	}
	var path []mgl64.Vec2
	for _, point := range shape.Points {
		if len(path) == 0 || point.Sub(path[len(path)-1]).Len() > 1e-3 {
			path = append(path, point)
		}
	}
	if len(path) < 2 {
		for _, centre := range path {
			p.outline(Circle(centre, shape.Width/2))
		}
		return
	}
	for i := len(path) - 2; i > 0; i-- {
		path = append(path, path[i])
	}
	p.outline(around(path, shape.Width/2))
}

// around returns the curve at a distance to one side of a closed path, rounded where the path turns away from it.
func around(path []mgl64.Vec2, distance float64) (band []mgl64.Vec2) {
	for i, point := range path {
		in, out := point.Sub(path[(i+len(path)-1)%len(path)]).Normalize(), path[(i+1)%len(path)].Sub(point).Normalize()
		side := mgl64.Vec2{in[1], -in[0]}.Mul(distance)
		turn := math.Atan2(in[0]*out[1]-in[1]*out[0], in.Dot(out))
		if turn < -math.Pi+1e-6 {
			turn = math.Pi
		}
		if math.Abs(turn) < 0.3 {
			sin, cos := math.Sincos(turn / 2)
			band = append(band, point.Add(side.Mul(cos)).Add(in.Mul(distance*sin)))
		} else {
			band = append(band, Arc(point, side, in.Mul(distance), 0, turn)...)
		}
	}
	return band
}

func (p *Rasterizer) outline(points []mgl64.Vec2) {
	for i, point := range points {
		x, y := float32(point[0]*p.scale-float64(p.origin.X)), float32(point[1]*p.scale-float64(p.origin.Y))
		if i == 0 {
			p.rasterizer.MoveTo(x, y)
		} else {
			p.rasterizer.LineTo(x, y)
		}
	}
	p.rasterizer.ClosePath()
}
