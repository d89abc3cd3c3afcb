package draft

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// pointGap is the least that a curve's neighbouring points differ in x, and what their coordinates are rounded to.
const pointGap = 0.001

// CurvePreset is a curve to start from.
type CurvePreset struct {
	Title  string
	Points [][2]float64
}

// CurvePresets lists the usual curves.
var CurvePresets = []CurvePreset{
	{"Straight", [][2]float64{{0, 0}, {1, 1}}},
	{"Inverted", [][2]float64{{0, 1}, {1, 0}}},
	{"More contrast", [][2]float64{{0, 0}, {0.3, 0.15}, {0.7, 0.85}, {1, 1}}},
	{"Ease in", [][2]float64{{0, 0}, {0.6, 0.25}, {1, 1}}},
	{"Ease out", [][2]float64{{0, 0}, {0.4, 0.75}, {1, 1}}},
	{"Bell", [][2]float64{{0, 0}, {0.2, 0.15}, {0.5, 1}, {0.8, 0.15}, {1, 0}}},
	{"Bevel", [][2]float64{{0, 0}, {0.1, 0.6}, {0.3, 1}, {1, 1}}},
}

func onGrid(x float64) float64 { return math.Round(min(max(x, 0), 1)/pointGap) / (1 / pointGap) }

// SetPoints replaces a curve.
func (g *Graph) SetPoints(id string, points [][2]float64) error {
	return g.Update(id, func(n *surface.Node) { n.Points = slices.Clone(points) })
}

// AddPoint puts a point on a curve, and returns its index.
func (g *Graph) AddPoint(id string, at [2]float64) (int, error) {
	node, _ := g.Node(id)
	at = [2]float64{onGrid(at[0]), onGrid(at[1])}
	index := 0
	for _, point := range node.Points {
		if math.Abs(point[0]-at[0]) < pointGap/2 {
			return 0, errors.New("the curve has a point there already")
		} else if point[0] < at[0] {
			index++
		}
	}
	if len(node.Points) >= surface.MaxStops {
		return 0, fmt.Errorf("a curve has at most %d points", surface.MaxStops)
	}
	return index, g.SetPoints(id, slices.Insert(slices.Clone(node.Points), index, at))
}

// MovePoint moves a point of a curve, but not past its neighbours.
func (g *Graph) MovePoint(id string, index int, to [2]float64) error {
	return g.Update(id, func(n *surface.Node) {
		if index >= len(n.Points) {
			return
		}
		if index > 0 {
			to[0] = max(to[0], n.Points[index-1][0]+pointGap)
		}
		if index+1 < len(n.Points) {
			to[0] = min(to[0], n.Points[index+1][0]-pointGap)
		}
		n.Points[index] = [2]float64{onGrid(to[0]), onGrid(to[1])}
	})
}

// RemovePoint takes a point off a curve.
func (g *Graph) RemovePoint(id string, index int) error {
	const fewest = 2
	if node, _ := g.Node(id); len(node.Points) <= max(fewest, index) {
		return fmt.Errorf("a curve has at least %d points", fewest)
	}
	return g.Update(id, func(n *surface.Node) { n.Points = slices.Delete(n.Points, index, index+1) })
}
