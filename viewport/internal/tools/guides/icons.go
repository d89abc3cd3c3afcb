package guides

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world"
)

// IconRadius is the size of an icon's badge, in units of the screen.
const IconRadius = 10

type point = mgl64.Vec2

func badge(selected bool, glyph ...overlay.Shape) []overlay.Shape {
	shapes := []overlay.Shape{overlay.Disc(overlay.Fade(overlay.Ink, 0.6), point{}, IconRadius)}
	if selected {
		shapes = append(shapes, overlay.Loop(overlay.Amber, 1.6, overlay.Circle(point{}, IconRadius)...))
	}
	return append(shapes, glyph...)
}

// Icon returns the picture of an object that draws nothing.
func Icon(o *world.Object, selected bool) []overlay.Shape {
	if o.Cut {
		return badge(selected, overlay.Line(overlay.Amber, 1.4, point{-5.5, 4.5}, point{-3, 4.5}, point{-3, -4.5}, point{3, -4.5}, point{3, 4.5}, point{5.5, 4.5}))
	}
	switch {
	case o.Light != nil:
		return badge(selected, lamp(o.Light)...)
	case o.Sound != nil:
		return badge(selected, overlay.Polygon(overlay.Green, point{-5.5, -2}, point{-3, -2}, point{0.5, -5}, point{0.5, 5}, point{-3, 2}, point{-5.5, 2}),
			overlay.Line(overlay.Green, 1.3, overlay.Arc(point{0.5, 0}, point{5, 0}, point{0, 5}, -0.9, 0.9)...))
	case o.Gateway != nil:
		arch := append(append([]point{{4, 5}}, overlay.Arc(point{0, -1}, point{4, 0}, point{0, -4}, 0, math.Pi)...), point{-4, 5})
		return badge(selected, overlay.Line(overlay.Violet, 1.8, arch...))
	}
	return badge(selected, overlay.Loop(overlay.White, 1.4, point{0, -5}, point{5, 0}, point{0, 5}, point{-5, 0}))
}

func lamp(light *world.Light) []overlay.Shape {
	// The lamp's own colour, pale enough to read on the badge.
	c := color.NRGBA{R: 90 + uint8(int(light.Color[0])*165/255), G: 90 + uint8(int(light.Color[1])*165/255), B: 90 + uint8(int(light.Color[2])*165/255), A: 0xff}
	if light.Kind == world.Spot {
		return []overlay.Shape{
			overlay.Polygon(overlay.Fade(c, 0.45), point{-2.5, -2}, point{2.5, -2}, point{5.5, 5.5}, point{-5.5, 5.5}),
			overlay.Disc(c, point{0, -3.5}, 3),
		}
	}
	shapes := []overlay.Shape{overlay.Disc(c, point{}, 2.8)}
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		shapes = append(shapes, overlay.Line(c, 1.2, point{cos, sin}.Mul(5), point{cos, sin}.Mul(6.8)))
	}
	return shapes
}

// SpawnHeight is how far above the feet the middle of the spawn's icon stands, in units of the screen.
const SpawnHeight = 20

// Spawn returns a pin that stands on the traveler's starting point.
func Spawn() []overlay.Shape {
	head := point{0, -SpawnHeight}
	pin := append(overlay.Arc(head, point{IconRadius, 0}, point{0, -IconRadius}, -math.Pi/6, 7*math.Pi/6), point{})
	return append(overlay.Outlined(overlay.Polygon(overlay.Green, pin...)),
		overlay.Disc(overlay.Ink, head.Add(point{0, -3.5}), 2.6),
		overlay.Polygon(overlay.Ink, overlay.Arc(head.Add(point{0, 5.5}), point{4.8, 0}, point{0, -5.2}, 0, math.Pi)...))
}

// Heading returns an arrow from the spawn to a point of the screen, given relative to it.
func Heading(tip mgl64.Vec2) []overlay.Shape {
	along := tip.Normalize()
	across, base := point{-along[1], along[0]}.Mul(4.5), tip.Sub(along.Mul(9))
	return overlay.Outlined(overlay.Line(overlay.Green, 1.6, along.Mul(6), base), overlay.Polygon(overlay.Green, tip, base.Add(across), base.Sub(across)))
}

// Waypoint returns the handle of one stop of a route.
func Waypoint(active bool) []overlay.Shape {
	c := overlay.Violet
	if active {
		c = overlay.Amber
	}
	return overlay.Outlined(overlay.Polygon(c, point{0, -8}, point{8, 0}, point{0, 8}, point{-8, 0}))
}

// NewWaypoint returns the handle that adds a stop to a route.
func NewWaypoint() []overlay.Shape {
	return []overlay.Shape{
		overlay.Disc(overlay.Fade(overlay.Ink, 0.7), point{}, 7),
		overlay.Line(overlay.Violet, 1.6, point{-3.5, 0}, point{3.5, 0}), overlay.Line(overlay.Violet, 1.6, point{0, -3.5}, point{0, 3.5}),
	}
}

var letters = [3][][]point{
	{{{-2.5, -3}, {2.5, 3}}, {{2.5, -3}, {-2.5, 3}}},
	{{{-2.5, -3}, {0, 0}, {2.5, -3}}, {{0, 0}, {0, 3}}},
	{{{-2.4, -3}, {2.4, -3}, {-2.4, 3}, {2.4, 3}}},
}

// AxisEnd returns one end of an axis of the compass, at a point relative to its middle.
func AxisEnd(axis int, negative bool, at mgl64.Vec2) []overlay.Shape {
	c := overlay.Axes[axis]
	if negative {
		return []overlay.Shape{overlay.Disc(overlay.Fade(c, 0.3), at, 6), overlay.Loop(overlay.Fade(c, 0.9), 1.2, overlay.Circle(at, 6)...)}
	}
	shapes := []overlay.Shape{overlay.Line(c, 2, at.Mul(0.1), at), overlay.Disc(c, at, 8)}
	for _, stroke := range letters[axis] {
		points := make([]point, len(stroke))
		for i, each := range stroke {
			points[i] = each.Add(at)
		}
		shapes = append(shapes, overlay.Line(overlay.Ink, 1.4, points...))
	}
	return shapes
}

// Anchor returns the handle of a joint's anchor.
func Anchor(active bool) []overlay.Shape {
	c := overlay.Cyan
	if active {
		c = overlay.Amber
	}
	return append(overlay.Outlined(overlay.Disc(c, point{}, 6)), overlay.Disc(overlay.Ink, point{}, 2.2))
}

// AxisKnob returns the handle at the tip of a joint's axis.
func AxisKnob() []overlay.Shape { return overlay.Outlined(overlay.Disc(overlay.Cyan, point{}, 5)) }

// LimitKnob returns the handle of a joint's limit.
func LimitKnob() []overlay.Shape {
	return overlay.Outlined(overlay.Polygon(overlay.Amber, point{0, -7}, point{7, 0}, point{0, 7}, point{-7, 0}))
}
