// Package space finds the colliders near a point at a cost that does not depend on how many others there are.
package space

import (
	"math"
	"slices"

	"github.com/atelier/atelier/content/collider"
)

const (
	finestCell  = 4.0
	levelGrowth = 4
	// coarsestLevel has cells of about 10^9 metres, and takes everything larger too.
	coarsestLevel = 14
)

// Grid is a stack of loose grids. An item lives in one cell: the one that holds its centre, on the
// finest level whose cells are as wide as the item.
type Grid[T comparable] struct {
	levels [coarsestLevel + 1]map[cell][]entry[T]
}

type cell struct{ x, z int32 }

type entry[T comparable] struct {
	item T
	box  collider.Box
}

func cellWidth(level int) float64 { return finestCell * float64(uint64(1)<<(2*level)) }

func cellAt(x, z, width float64) cell {
	index := func(v float64) int32 { return int32(min(max(math.Floor(v/width), -1<<30), 1<<30)) }
	return cell{index(x), index(z)}
}

func home(box collider.Box) (level int, at cell) {
	size, center := box.Size(), box.Center()
	for width := finestCell; level < coarsestLevel && width < max(size[0], size[2]); width *= levelGrowth {
		level++
	}
	return level, cellAt(center[0], center[2], cellWidth(level))
}

// Add files an item under its box.
func (g *Grid[T]) Add(item T, box collider.Box) {
	level, at := home(box)
	if g.levels[level] == nil {
		g.levels[level] = map[cell][]entry[T]{}
	}
	g.levels[level][at] = append(g.levels[level][at], entry[T]{item, box})
}

// Move refiles an item that was last filed under from.
func (g *Grid[T]) Move(item T, from, to collider.Box) {
	g.Remove(item, from)
	g.Add(item, to)
}

// Remove takes out an item that was last filed under a box.
func (g *Grid[T]) Remove(item T, box collider.Box) {
	level, at := home(box)
	entries := g.levels[level][at]
	if i := slices.IndexFunc(entries, func(e entry[T]) bool { return e.item == item }); i >= 0 {
		entries[i] = entries[len(entries)-1]
		if g.levels[level][at] = entries[:len(entries)-1]; len(entries) == 1 {
			delete(g.levels[level], at)
		}
	}
}

// Near appends the items whose boxes overlap box, in no particular order.
func (g *Grid[T]) Near(box collider.Box, found []T) []T {
	for level, cells := range g.levels {
		if len(cells) == 0 {
			continue
		}
		width := cellWidth(level)
		low := cellAt(box.Min[0]-width/2, box.Min[2]-width/2, width)
		high := cellAt(box.Max[0]+width/2, box.Max[2]+width/2, width)
		if level == coarsestLevel || (int64(high.x)-int64(low.x)+1)*(int64(high.z)-int64(low.z)+1) > int64(len(cells)) {
			for _, entries := range cells {
				found = overlapping(entries, &box, found)
			}
			continue
		}
		for x := low.x; x <= high.x; x++ {
			for z := low.z; z <= high.z; z++ {
				found = overlapping(cells[cell{x, z}], &box, found)
			}
		}
	}
	return found
}

func overlapping[T comparable](entries []entry[T], box *collider.Box, found []T) []T {
	for i := range entries {
		if entries[i].box.Overlaps(box) {
			found = append(found, entries[i].item)
		}
	}
	return found
}
