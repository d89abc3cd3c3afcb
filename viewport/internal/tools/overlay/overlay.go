// Package overlay is flat vector drawing for handles and icons. The shapes that are drawn are also the ones
// that the pointer is tested against, so the two cannot disagree.
package overlay

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Shape is a line through some points with round joints, or a filled polygon when it has no width.
type Shape struct {
	Points []mgl64.Vec2
	Width  float64
	Color  color.NRGBA
}

// Line returns a stroke through some points.
func Line(c color.NRGBA, width float64, points ...mgl64.Vec2) Shape { return Shape{points, width, c} }

// Loop returns a stroke that returns to its first point.
func Loop(c color.NRGBA, width float64, points ...mgl64.Vec2) Shape {
	return Line(c, width, append(slices.Clip(points), points[0])...)
}

// Polygon returns a filled outline.
func Polygon(c color.NRGBA, points ...mgl64.Vec2) Shape { return Shape{Points: points, Color: c} }

// Disc returns a filled circle.
func Disc(c color.NRGBA, centre mgl64.Vec2, radius float64) Shape { return Line(c, 2*radius, centre) }

// Circle returns points around a centre.
func Circle(centre mgl64.Vec2, radius float64) []mgl64.Vec2 {
	points := Arc(centre, mgl64.Vec2{radius, 0}, mgl64.Vec2{0, radius}, 0, 2*math.Pi)
	return points[:len(points)-1]
}

// Arc returns points along an ellipse, at angles from the radius u towards the radius v.
func Arc(centre, u, v mgl64.Vec2, from, to float64) []mgl64.Vec2 {
	steps := int(math.Abs(to-from)*math.Sqrt(max(u.Len(), v.Len(), 4))) + 1
	points := make([]mgl64.Vec2, steps+1)
	for i := range points {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/float64(steps))
		points[i] = centre.Add(u.Mul(cos)).Add(v.Mul(sin))
	}
	return points
}

// Fade returns a colour with some opacity.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}

// Distance returns how far a point is from the shape, and 0 inside it.
func (s Shape) Distance(at mgl64.Vec2) float64 {
	nearest, inside := math.Inf(1), false
	for i, b := range s.Points {
		a := s.Points[max(i-1, 0)]
		if i == 0 && s.Width == 0 {
			a = s.Points[len(s.Points)-1]
		}
		edge, along := b.Sub(a), 0.0
		if edge.LenSqr() > 0 {
			along = mgl64.Clamp(at.Sub(a).Dot(edge)/edge.LenSqr(), 0, 1)
		}
		nearest = min(nearest, at.Sub(a.Add(edge.Mul(along))).Len())
		if (a[1] > at[1]) != (b[1] > at[1]) && at[0] < a[0]+edge[0]*(at[1]-a[1])/edge[1] {
			inside = !inside
		}
	}
	if inside && s.Width == 0 {
		return 0
	}
	return max(nearest-s.Width/2, 0)
}

// Figure is shapes, back to front, placed relative to a point of the screen.
type Figure struct {
	At     mgl64.Vec2
	Shapes []Shape
}

// Distance returns how far a point of the screen is from the nearest shape.
func (f Figure) Distance(at mgl64.Vec2) float64 {
	nearest := math.Inf(1)
	for _, shape := range f.Shapes {
		nearest = min(nearest, shape.Distance(at.Sub(f.At)))
	}
	return nearest
}

// Alike reports whether two figures differ at most in where they are.
func (f Figure) Alike(other Figure) bool {
	return slices.EqualFunc(f.Shapes, other.Shapes, func(a, b Shape) bool {
		return a.Width == b.Width && a.Color == b.Color && slices.Equal(a.Points, b.Points)
	})
}

// Highlighted returns the figure as it looks under the pointer.
func (f Figure) Highlighted() Figure {
	f.Shapes = slices.Clone(f.Shapes)
	for i := range f.Shapes {
		c := &f.Shapes[i].Color
		lift := func(channel uint8) uint8 {
			return channel + uint8(float64(255-channel)*float64(max(c.R, c.G, c.B))/255*0.6)
		}
		*c = color.NRGBA{R: lift(c.R), G: lift(c.G), B: lift(c.B), A: c.A + min(c.A/2, 255-c.A)}
	}
	return f
}

// Outlined returns shapes over a dark edge, which keeps them readable against any picture.
func Outlined(shapes ...Shape) []Shape {
	const rim = 2
	outlined := make([]Shape, 0, 2*len(shapes))
	for _, shape := range shapes {
		dark := color.NRGBA{A: shape.Color.A / 3}
		if shape.Width == 0 {
			outlined = append(outlined, Loop(dark, rim, shape.Points...))
		} else {
			outlined = append(outlined, Line(dark, shape.Width+rim, shape.Points...))
		}
	}
	return append(outlined, shapes...)
}
