package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/atelier/atelier/world/surface"
)

// RampPreset is a ramp to start from. Its linear colours are spread evenly.
type RampPreset struct {
	Title  string
	colors [][3]float64
}

// RampPresets lists ramps for common materials.
var RampPresets = []RampPreset{
	{"Black to white", [][3]float64{{0, 0, 0}, {1, 1, 1}}},
	{"Brick", [][3]float64{{0.17, 0.045, 0.028}, {0.33, 0.085, 0.04}, {0.43, 0.15, 0.07}, {0.47, 0.25, 0.14}}},
	{"Stone", [][3]float64{{0.12, 0.115, 0.11}, {0.27, 0.25, 0.22}, {0.46, 0.43, 0.38}}},
	{"Wood", [][3]float64{{0.09, 0.038, 0.014}, {0.25, 0.12, 0.045}, {0.43, 0.25, 0.11}}},
	{"Moss", [][3]float64{{0.018, 0.04, 0.008}, {0.06, 0.12, 0.018}, {0.19, 0.25, 0.04}}},
	{"Rust", [][3]float64{{0.045, 0.018, 0.012}, {0.2, 0.05, 0.016}, {0.46, 0.16, 0.03}}},
	{"Sand", [][3]float64{{0.36, 0.25, 0.13}, {0.56, 0.43, 0.25}, {0.7, 0.6, 0.42}}},
	{"Fire", [][3]float64{{0, 0, 0}, {0.5, 0.015, 0}, {1, 0.25, 0.01}, {1, 0.9, 0.4}}},
}

// SetRamp replaces a ramp's stops with a preset's.
func (g *Graph) SetRamp(id string, preset RampPreset) error {
	return g.Update(id, func(n *surface.Node) {
		n.Stops = nil
		for i, color := range preset.colors {
			n.Stops = append(n.Stops, surface.Stop{At: onGrid(float64(i) / float64(len(preset.colors)-1)), Color: color})
		}
	})
}

// RampColor returns a ramp's linear colour at a position.
func RampColor(stops []surface.Stop, at float64) [3]float64 {
	if len(stops) == 0 {
		return [3]float64{}
	}
	next := slices.IndexFunc(stops, func(s surface.Stop) bool { return s.At > at })
	switch next {
	case 0:
		return stops[0].Color
	case -1:
		return stops[len(stops)-1].Color
	}
	from, to := stops[next-1], stops[next]
	var color [3]float64
	for i := range color {
		color[i] = from.Color[i] + (to.Color[i]-from.Color[i])*(at-from.At)/(to.At-from.At)
	}
	return color
}

// AddStop puts a stop on a ramp in the colour that is already there, and returns its index.
func (g *Graph) AddStop(id string, at float64) (index int, err error) {
	node, _ := g.Node(id)
	if len(node.Stops) >= surface.MaxStops {
		return 0, fmt.Errorf("a ramp has at most %d stops", surface.MaxStops)
	}
	stop := surface.Stop{At: at, Color: RampColor(node.Stops, at)}
	for i, x := range stop.Color {
		stop.Color[i] = math.Round(x*1e4) / 1e4
	}
	if err := g.Update(id, func(n *surface.Node) { n.Stops = append(n.Stops, stop) }); err != nil {
		return 0, err
	}
	return g.MoveStop(id, len(node.Stops), at)
}

// MoveStop slides a stop along its ramp, past others if need be, and returns its new index.
func (g *Graph) MoveStop(id string, index int, to float64) (int, error) {
	err := g.Update(id, func(n *surface.Node) {
		if index >= len(n.Stops) {
			return
		}
		n.Stops[index].At = min(max(to, 0), 1)
		moved := n.Stops[index]
		slices.SortStableFunc(n.Stops, func(a, b surface.Stop) int { return cmp.Compare(a.At, b.At) })
		index = slices.Index(n.Stops, moved)
	})
	return index, err
}

// SetStopColor changes a stop's linear colour.
func (g *Graph) SetStopColor(id string, index int, color [3]float64) error {
	return g.Update(id, func(n *surface.Node) {
		if index < len(n.Stops) {
			n.Stops[index].Color = color
		}
	})
}

// RemoveStop takes a stop off a ramp.
func (g *Graph) RemoveStop(id string, index int) error {
	const fewest = 2
	if node, _ := g.Node(id); len(node.Stops) <= max(fewest, index) {
		return fmt.Errorf("a ramp has at least %d stops", fewest)
	}
	return g.Update(id, func(n *surface.Node) { n.Stops = slices.Delete(n.Stops, index, index+1) })
}
