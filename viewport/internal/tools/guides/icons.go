package guides

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/sketch"
	"github.com/atelier/atelier/world"
)

// IconRadius is the size of an icon's badge, in units of the screen.
const IconRadius = 10

type point = mgl64.Vec2

func badge(selected bool, glyph ...sketch.Shape) []sketch.Shape {
	shapes := []sketch.Shape{sketch.Disc(sketch.Fade(sketch.Ink, 0.6), point{}, IconRadius)}
	if selected {
		shapes = append(shapes, sketch.Loop(sketch.Amber, 1.6, sketch.Circle(point{}, IconRadius)...))
	}
	return append(shapes, glyph...)
}

// Icon returns the picture of an object that draws nothing.
func Icon(o *world.Object, selected bool) []sketch.Shape {
	switch {
	case o.Light != nil:
		return badge(selected, lamp(o.Light)...)
	case o.Gateway != nil:
		arch := append(append([]point{{4, 5}}, sketch.Arc(point{0, -1}, point{4, 0}, point{0, -4}, 0, math.Pi)...), point{-4, 5})
		return badge(selected, sketch.Line(sketch.Violet, 1.8, arch...))
	}
	return badge(selected, sketch.Loop(sketch.White, 1.4, point{0, -5}, point{5, 0}, point{0, 5}, point{-5, 0}))
}

func lamp(light *world.Light) []sketch.Shape {
	// The lamp's own colour, pale enough to read on the badge.
	c := color.NRGBA{R: 90 + uint8(int(light.Color[0])*165/255), G: 90 + uint8(int(light.Color[1])*165/255), B: 90 + uint8(int(light.Color[2])*165/255), A: 0xff}
	if light.Kind == world.Spot {
		return []sketch.Shape{
			sketch.Polygon(sketch.Fade(c, 0.45), point{-2.5, -2}, point{2.5, -2}, point{5.5, 5.5}, point{-5.5, 5.5}),
			sketch.Disc(c, point{0, -3.5}, 3),
		}
	}
	shapes := []sketch.Shape{sketch.Disc(c, point{}, 2.8)}
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		shapes = append(shapes, sketch.Line(c, 1.2, point{cos, sin}.Mul(5), point{cos, sin}.Mul(6.8)))
	}
	return shapes
}

// SpawnHeight is how far above the feet the middle of the spawn's icon stands, in units of the screen.
const SpawnHeight = 20

// Spawn returns a pin that stands on the traveler's starting point.
func Spawn() []sketch.Shape {
	head := point{0, -SpawnHeight}
	pin := append(sketch.Arc(head, point{IconRadius, 0}, point{0, -IconRadius}, -math.Pi/6, 7*math.Pi/6), point{})
	return append(sketch.Rimmed(sketch.Polygon(sketch.Green, pin...)),
		sketch.Disc(sketch.Ink, head.Add(point{0, -3.5}), 2.6),
		sketch.Polygon(sketch.Ink, sketch.Arc(head.Add(point{0, 5.5}), point{4.8, 0}, point{0, -5.2}, 0, math.Pi)...))
}

// Heading returns an arrow from the spawn to a point of the screen, given relative to it.
func Heading(tip mgl64.Vec2) []sketch.Shape {
	along := tip.Normalize()
	across, base := point{-along[1], along[0]}.Mul(4.5), tip.Sub(along.Mul(9))
	return sketch.Rimmed(sketch.Line(sketch.Green, 1.6, along.Mul(6), base), sketch.Polygon(sketch.Green, tip, base.Add(across), base.Sub(across)))
}

// Waypoint returns the handle of one stop of a route.
func Waypoint(active bool) []sketch.Shape {
	c := sketch.Violet
	if active {
		c = sketch.Amber
	}
	return sketch.Rimmed(sketch.Polygon(c, point{0, -8}, point{8, 0}, point{0, 8}, point{-8, 0}))
}

// NewWaypoint returns the handle that adds a stop to a route.
func NewWaypoint() []sketch.Shape {
	return []sketch.Shape{
		sketch.Disc(sketch.Fade(sketch.Ink, 0.7), point{}, 7),
		sketch.Line(sketch.Violet, 1.6, point{-3.5, 0}, point{3.5, 0}), sketch.Line(sketch.Violet, 1.6, point{0, -3.5}, point{0, 3.5}),
	}
}

var letters = [3][][]point{
	{{{-2.5, -3}, {2.5, 3}}, {{2.5, -3}, {-2.5, 3}}},
	{{{-2.5, -3}, {0, 0}, {2.5, -3}}, {{0, 0}, {0, 3}}},
	{{{-2.4, -3}, {2.4, -3}, {-2.4, 3}, {2.4, 3}}},
}

// AxisEnd returns one end of an axis of the compass, at a point relative to its middle.
func AxisEnd(axis int, negative bool, at mgl64.Vec2) []sketch.Shape {
	c := sketch.Axes[axis]
	if negative {
		return []sketch.Shape{sketch.Disc(sketch.Fade(c, 0.3), at, 6), sketch.Loop(sketch.Fade(c, 0.9), 1.2, sketch.Circle(at, 6)...)}
	}
	shapes := []sketch.Shape{sketch.Line(c, 2, at.Mul(0.1), at), sketch.Disc(c, at, 8)}
	for _, stroke := range letters[axis] {
		points := make([]point, len(stroke))
		for i, each := range stroke {
			points[i] = each.Add(at)
		}
		shapes = append(shapes, sketch.Line(sketch.Ink, 1.4, points...))
	}
	return shapes
}
