package draft

import (
	"slices"

	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

// A card is a header, then a thumbnail, then a row for each named result, port and setting.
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
	Ports    []surface.Port
	Settings []surface.Setting
	// Results lists the named results, which have rows. A sole one leaves from the header.
	Results   []surface.Port
	Thumbnail float64
}

// Shape returns a card's geometry.
func (g *Graph) Shape(card string) Shape {
	if card == Output {
		return Shape{Ports: g.Recipe.OutputPorts(), Thumbnail: ThumbnailHeight}
	}
	node, _ := g.Node(card)
	return g.shapeOf(node)
}

func (g *Graph) shapeOf(node surface.Node) Shape {
	operation := g.Describe(node)
	shape := Shape{Ports: operation.Ports, Results: operation.Results, Thumbnail: ThumbnailHeight}
	for _, setting := range operation.Settings {
		if setting.Kind == surface.ValueSetting && node.Op != surface.GroupInput {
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

// Row returns the area of a row. Ports come first, then settings; named results lie above row 0.
func (s Shape) Row(index int) geom.Rect {
	top := HeaderHeight + s.Thumbnail + rowsMargin + float64(len(s.Results)+index)*RowHeight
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

// ResultIndex returns the position among the card's results of the one that a wire leaves.
func (s Shape) ResultIndex(source string) int {
	name := surface.ParseLink(source).Output
	return max(slices.IndexFunc(s.Results, func(p surface.Port) bool { return p.Name == name }), 0)
}

// Result returns where the wires that leave one of the card's results begin.
func (s Shape) Result(index int) geom.Point {
	if len(s.Results) == 0 {
		return geom.Point{CardWidth, HeaderHeight / 2}
	}
	return geom.Point{CardWidth, s.Row(index - len(s.Results)).Centre()[1]}
}
