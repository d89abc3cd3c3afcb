package layout

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// box is a rectangle along a plane's axes.
type box struct{ low, high mgl64.Vec2 }

func boxAround(a, b mgl64.Vec2, margin float64) box {
	return box{mgl64.Vec2{min(a[0], b[0]) - margin, min(a[1], b[1]) - margin}, mgl64.Vec2{max(a[0], b[0]) + margin, max(a[1], b[1]) + margin}}
}

// cell is a square of a lattice.
type cell [2]int

func cellOf(at mgl64.Vec2, side float64) cell {
	return cell{int(math.Floor(at[0] / side)), int(math.Floor(at[1] / side))}
}

// cellCount returns at least the number of cells that the box touches.
func (b box) cellCount(side float64) float64 {
	return ((b.high[0]-b.low[0])/side + 2) * ((b.high[1]-b.low[1])/side + 2)
}

func (b box) cells(side float64) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		low, high := cellOf(b.low, side), cellOf(b.high, side)
		for z := low[1]; z <= high[1]; z++ {
			for x := low[0]; x <= high[0]; x++ {
				if !yield(cell{x, z}) {
					return
				}
			}
		}
	}
}

// grid is a spatial hash of the numbers 0, 1, 2 and so on, added in that order.
type grid struct {
	side float64
	// last and before chain the numbers of each cell. They count from 1, and 0 ends a chain.
	last   map[cell]int
	before []int
}

func newGrid(side float64) grid { return grid{side: max(side, 1e-6), last: map[cell]int{}} }

func (g *grid) add(at mgl64.Vec2, number int) {
	c := cellOf(at, g.side)
	g.before, g.last[c] = append(g.before, g.last[c]), number+1
}

// within visits the numbers in the cells that a box touches.
func (g *grid) within(b box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for c := range b.cells(g.side) {
			for n := g.last[c]; n > 0; n = g.before[n-1] {
				if !yield(n - 1) {
					return
				}
			}
		}
	}
}
