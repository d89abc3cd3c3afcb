// Package navigation finds paths over a navigation mesh, which it builds tile by tile as they are asked for.
//
// A tile follows from its triangles alone, and tiles are joined only while a search runs. So no answer depends on
// which tiles happen to be built, and a checkpoint holds nothing of the mesh. Detour cannot promise that: its links
// are in the order in which tiles were added.
package navigation

import (
	"iter"
	"math"
	"runtime"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
)

// Walker is the size of whoever walks on a mesh, in metres and degrees.
type Walker struct{ Width, Height, StepHeight, MaxSlope float64 }

// Source calls add for each solid triangle that may reach into a box, in an order that repeats. The box has no top or bottom.
type Source func(box collider.Box, add func(a, b, c mgl64.Vec3))

// Cell names a tile, by its place along X and Z.
type Cell [2]int

// Mesh is a navigation mesh without bounds. It is not safe for goroutines.
type Mesh struct {
	walker Walker
	source Source
	tiles  map[Cell]*tile
	search search
	err    error
}

// New returns a mesh with no tile built.
func New(walker Walker, source Source) *Mesh {
	return &Mesh{walker: walker, source: source, tiles: map[Cell]*tile{}}
}

// Walker returns who the mesh is for.
func (m *Mesh) Walker() Walker { return m.walker }

// Err returns why a tile could not be built. Such a tile is empty.
func (m *Mesh) Err() error { return m.err }

func (w Walker) voxel() float64 { return w.Width / 6 }
func (w Walker) side() float64  { return tileCells * w.voxel() }

func (m *Mesh) cellAt(point mgl64.Vec3) Cell {
	side := m.walker.side()
	return Cell{int(math.Floor(point[0] / side)), int(math.Floor(point[2] / side))}
}

// Span returns the first and the last of the tiles that something in a box has a bearing on.
func (m *Mesh) Span(box collider.Box) (low, high Cell) {
	box = box.Grown(borderCells * m.walker.voxel())
	return m.cellAt(box.Min), m.cellAt(box.Max)
}

// Cells visits the tiles from one to another, both included.
func Cells(low, high Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for x := low[0]; x <= high[0]; x++ {
			for z := low[1]; z <= high[1]; z++ {
				if !yield(Cell{x, z}) {
					return
				}
			}
		}
	}
}

// Forget drops the tiles that a change within a box has outdated.
func (m *Mesh) Forget(box collider.Box) {
	low, high := m.Span(box)
	for cell := range m.tiles {
		if cell[0] >= low[0] && cell[0] <= high[0] && cell[1] >= low[1] && cell[1] <= high[1] {
			delete(m.tiles, cell)
		}
	}
}

func (m *Mesh) tile(cell Cell) *tile {
	if m.tiles[cell] == nil {
		m.build([]Cell{cell})
	}
	return m.tiles[cell]
}

// Prepare builds the tiles under some points on every core, which is sooner than one by one.
func (m *Mesh) Prepare(points iter.Seq[mgl64.Vec3]) {
	var missing []Cell
	for point := range points {
		if cell := m.cellAt(point); m.tiles[cell] == nil {
			m.tiles[cell], missing = &tile{}, append(missing, cell)
		}
	}
	if len(missing) > 0 {
		m.build(missing)
	}
}

func (m *Mesh) build(cells []Cell) {
	tiles, failures := make([]*tile, len(cells)), make([]error, len(cells))
	var building sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, cell := range cells {
		input := gather(m.walker, cell, m.source)
		cores <- struct{}{}
		building.Go(func() {
			tiles[i], failures[i] = input.tile()
			<-cores
		})
	}
	building.Wait()
	for i, cell := range cells {
		if m.tiles[cell] = tiles[i]; failures[i] != nil {
			m.err = failures[i]
		}
	}
}

// Reach is how far from a point the mesh is looked for, in metres.
type Reach struct{ Across, Up, Down float64 }

// Nearest returns the point of the mesh that is nearest to another.
func (m *Mesh) Nearest(point mgl64.Vec3, reach Reach) (nearest mgl64.Vec3, found bool) {
	on, nearest := m.locate(point, reach)
	return nearest, on != nil
}

func (m *Mesh) locate(point mgl64.Vec3, reach Reach) (best *polygon, nearest mgl64.Vec3) {
	least, spot := math.Inf(1), collider.Ground(point)
	consider := func(t *tile, across float64) {
		for _, p := range t.polygons {
			if spot[0] < p.low[0]-across || spot[0] > p.high[0]+across || spot[1] < p.low[1]-across || spot[1] > p.high[1]+across {
				continue
			}
			at := p.nearest(spot)
			gap := at.Sub(spot).LenSqr()
			if gap > across*across || gap >= least {
				continue
			}
			height := p.heightAt(at)
			rise := height - point[1]
			// Heights are approximate, so a difference of less than a step does not count.
			excess := max(math.Abs(rise)-m.walker.StepHeight, 0)
			if cost := gap + excess*excess; rise <= reach.Up && -rise <= reach.Down && cost < least {
				best, nearest, least = p, collider.Raised(at, height), cost
			}
		}
	}
	if consider(m.tile(m.cellAt(point)), 0); least == 0 {
		return best, nearest
	}
	margin := mgl64.Vec3{reach.Across, 0, reach.Across}
	for cell := range Cells(m.cellAt(point.Sub(margin)), m.cellAt(point.Add(margin))) {
		consider(m.tile(cell), reach.Across)
	}
	return best, nearest
}

// Edge is a side of one of the mesh's polygons. A wall has no floor beyond it.
type Edge struct {
	From, To mgl64.Vec3
	Wall     bool
}

// Edges returns the edges of the tiles that reach into a box, in pieces that follow the floor.
func (m *Mesh) Edges(box collider.Box) (edges []Edge) {
	cells := Cells(m.cellAt(box.Min), m.cellAt(box.Max))
	m.Prepare(func(yield func(mgl64.Vec3) bool) {
		for cell := range cells {
			if !yield(mgl64.Vec3{float64(cell[0]) + 0.5, 0, float64(cell[1]) + 0.5}.Mul(m.walker.side())) {
				return
			}
		}
	})
	for cell := range cells {
		for _, p := range m.tile(cell).polygons {
			edges = p.appendEdges(edges)
		}
	}
	return edges
}
