package draft

import (
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// A card is a header, then a thumbnail, then a row for each port and setting.
const (
	CardWidth    = 140
	HeaderHeight = 22
	RowHeight    = 20
	// ThumbnailHeight is the most that a thumbnail takes. A value that is the same everywhere needs only a band.
	ThumbnailHeight = 44
	bandHeight      = 12
	rowsMargin      = 4
)

// Shape is the geometry of a card, measured from its top left corner.
type Shape struct {
	Ports     []surface.Port
	Settings  []surface.Setting
	Thumbnail float64
}

// Shape returns a card's geometry.
func (g *Graph) Shape(card string) Shape {
	if card == Output {
		return Shape{Ports: surface.OutputPorts(), Thumbnail: ThumbnailHeight}
	}
	node, _ := g.Node(card)
	return ShapeOf(node.Op)
}

// ShapeOf returns the geometry of an operation's cards.
func ShapeOf(op surface.Op) Shape {
	operation, _ := surface.Describe(op)
	shape := Shape{Ports: operation.Ports, Thumbnail: ThumbnailHeight}
	for _, setting := range operation.Settings {
		if setting.Kind == surface.ValueSetting {
			shape.Thumbnail = bandHeight
		}
		if setting.Kind != surface.RangeSetting {
			shape.Settings = append(shape.Settings, setting)
		}
	}
	return shape
}

// Size returns the card's width and height.
func (s Shape) Size() geom.Point {
	return geom.Point{CardWidth, s.Row(len(s.Ports) + len(s.Settings)).Min[1] + rowsMargin}
}

// Row returns the area of a row. Ports come first, then settings.
func (s Shape) Row(index int) geom.Rect {
	top := HeaderHeight + s.Thumbnail + rowsMargin + float64(index)*RowHeight
	return geom.Rect{Min: geom.Point{0, top}, Max: geom.Point{CardWidth, top + RowHeight}}
}

// Input returns where the wire into a port ends.
func (s Shape) Input(port string) geom.Point {
	for i, candidate := range s.Ports {
		if candidate.Name == port {
			return geom.Point{0, s.Row(i).Centre()[1]}
		}
	}
	return geom.Point{}
}

// Result returns where the wires that leave the card begin.
func (Shape) Result() geom.Point { return geom.Point{CardWidth, HeaderHeight / 2} }
