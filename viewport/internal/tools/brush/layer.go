package brush

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// layer is a grid being painted. It keeps fractions, so that a faint brush adds up.
type layer struct {
	rounded world.Grid
	exact   [][]float64
	changed map[int]bool
}

func newLayer(grid world.Grid, side int) layer {
	return layer{rounded: grid, exact: make([][]float64, side), changed: map[int]bool{}}
}

func (l *layer) at(column, row int) float64 {
	last := len(l.exact) - 1
	column, row = min(max(column, 0), last), min(max(row, 0), last)
	if l.exact[row] != nil {
		return l.exact[row][column]
	}
	return float64(l.rounded.At(column, row))
}

func (l *layer) around(column, row int) float64 {
	return (l.at(column, row) + l.at(column-1, row) + l.at(column+1, row) + l.at(column, row-1) + l.at(column, row+1)) / 5
}

func (l *layer) set(column, row int, value float64) {
	if value == l.at(column, row) {
		return
	}
	if l.exact[row] == nil {
		l.exact[row] = make([]float64, len(l.exact))
		for i := range l.exact[row] {
			l.exact[row][i] = float64(l.rounded.At(i, row))
		}
	}
	l.exact[row][column], l.changed[row] = mgl64.Clamp(value, math.MinInt16, math.MaxInt16), true
}

// grid returns the layer in whole numbers. Grids that it returned before stay as they were.
func (l *layer) grid() world.Grid {
	if len(l.changed) == 0 {
		return l.rounded
	}
	next := make(world.Grid, len(l.exact))
	copy(next, l.rounded)
	for row := range l.changed {
		next[row] = make([]int16, len(l.exact))
		for column, value := range l.exact[row] {
			next[row][column] = int16(math.Round(value))
		}
	}
	clear(l.changed)
	l.rounded = next
	return next
}
