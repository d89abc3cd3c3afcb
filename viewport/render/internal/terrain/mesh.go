// Package terrain turns a terrain into triangles at levels of detail that never crack, and decides where its plants grow.
package terrain

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

const (
	patchCells = 16
	levels     = 5
)

// Mesh is a terrain's geometry. It is cut into square patches, each with a level of detail of its own.
type Mesh struct {
	Terrain *presentation.Terrain
	// Vertices has one entry for each sample. Its colour is the three paints and the share of growth left.
	Vertices []mesh.Vertex
	Patches  []Patch
	Bounds   mesh.Bounds
	// span is the cells along a patch's side, and across the patches along the terrain's.
	span, across int
	// revision counts the changes of height, and reshaped is its value when each row of patches last had one.
	revision int
	reshaped []int
}

// Patch is a square of cells.
type Patch struct {
	Bounds mesh.Bounds
	// errors is, for each level, the furthest that it strays from the true heights.
	errors [levels]float64
	level  int
	shown  bool
	// paints has a bit for each paint that may show on it.
	paints uint8
}

// Change is the rows of samples that an update rewrote, and the box in which heights changed, if any did.
type Change struct {
	FirstRow, Rows int
	Reshaped       bool
	Box            mesh.Bounds
}

// New returns the ground of a terrain.
func New(terrain *presentation.Terrain) *Mesh {
	side, span := terrain.Cells+1, min(patchCells, terrain.Cells)
	g := &Mesh{Terrain: terrain, Vertices: make([]mesh.Vertex, side*side), span: span, across: terrain.Cells / span}
	g.Patches, g.reshaped = make([]Patch, g.across*g.across), make([]int, g.across)
	g.rewrite(0, terrain.Cells)
	return g
}

// Fits reports whether Update can take a terrain: one of the same size and number of cells.
func (g *Mesh) Fits(terrain *presentation.Terrain) bool {
	return terrain != nil && terrain.Size == g.Terrain.Size && terrain.Cells == g.Terrain.Cells
}

// Update follows an edit, at the cost of the rows that it changed.
func (g *Mesh) Update(terrain *presentation.Terrain) Change {
	before, after := gridsOf(g.Terrain), gridsOf(terrain)
	g.Terrain = terrain
	first, last, reshaped := terrain.Cells+1, -1, false
	for layer := range before {
		for z := range terrain.Cells + 1 {
			if !SameRow(before[layer], after[layer], z) {
				first, last, reshaped = min(first, z), max(last, z), reshaped || layer == 0
			}
		}
	}
	if last < 0 {
		return Change{}
	}
	// A height also turns the normals of the rows beside it.
	first, last = max(first-1, 0), min(last+1, terrain.Cells)
	if reshaped {
		g.revision++
		for i := max(first-1, 0) / g.span; i <= min(last/g.span, g.across-1); i++ {
			g.reshaped[i] = g.revision
		}
	}
	box := g.Bounds
	g.rewrite(first, last)
	box = box.Union(g.Bounds)
	box.Min[2], box.Max[2] = float64(g.vertex(0, first).Position[2]), float64(g.vertex(0, last).Position[2])
	return Change{FirstRow: first, Rows: last - first + 1, Reshaped: reshaped, Box: box}
}

func gridsOf(t *presentation.Terrain) [5]presentation.Grid {
	grids := [5]presentation.Grid{t.Heights, t.Paint[0], t.Paint[1], t.Paint[2]}
	if t.Foliage != nil {
		grids[4] = t.Foliage.Cleared
	}
	return grids
}

func row(grid presentation.Grid, z int) []int16 {
	if z >= len(grid) {
		return nil
	}
	return grid[z]
}

// SameRow reports whether two grids agree in one row. Those that an edit left alone share their memory.
func SameRow(a, b presentation.Grid, z int) bool {
	first, second := row(a, z), row(b, z)
	return len(first) == len(second) && (len(first) == 0 || &first[0] == &second[0] || slices.Equal(first, second))
}

func sample(grid presentation.Grid, x, z int) float32 {
	if samples := row(grid, z); x < len(samples) {
		return float32(samples[x])
	}
	return 0
}

func (g *Mesh) vertex(x, z int) *mesh.Vertex { return &g.Vertices[z*(g.Terrain.Cells+1)+x] }

func (g *Mesh) height(x, z int) float64 { return float64(g.vertex(x, z).Position[1]) }

func (g *Mesh) rewrite(first, last int) {
	cells, grids := g.Terrain.Cells, gridsOf(g.Terrain)
	cell := g.Terrain.Size / float32(cells)
	height := func(x, z int) float32 { return sample(grids[0], x, z) / 100 }
	for z := first; z <= last; z++ {
		for x := range cells + 1 {
			west, east, north, south := max(x-1, 0), min(x+1, cells), max(z-1, 0), min(z+1, cells)
			*g.vertex(x, z) = mesh.Vertex{
				Position: [3]float32{float32(x)*cell - g.Terrain.Size/2, height(x, z), float32(z)*cell - g.Terrain.Size/2},
				Normal: mgl32.Vec3{
					(height(west, z) - height(east, z)) / float32(east-west), cell, (height(x, north) - height(x, south)) / float32(south-north),
				}.Normalize(),
				Color: [4]float32{sample(grids[1], x, z) / 255, sample(grids[2], x, z) / 255, sample(grids[3], x, z) / 255, 1 - max(sample(grids[4], x, z), 0)/255},
			}
		}
	}
	for i := max(first-1, 0) / g.span * g.across; i < min(last/g.span+1, g.across)*g.across; i++ {
		g.measure(&g.Patches[i], i%g.across*g.span, i/g.across*g.span)
	}
	g.Bounds = g.Patches[0].Bounds
	for i := range g.Patches {
		g.Bounds = g.Bounds.Union(g.Patches[i].Bounds)
	}
}

func (g *Mesh) measure(patch *Patch, left, top int) {
	patch.Bounds = mesh.BoundsOf([]mesh.Vertex{*g.vertex(left, top), *g.vertex(left+g.span, top+g.span)})
	patch.errors, patch.paints = [levels]float64{}, 0
	for z := top; z <= top+g.span; z++ {
		for x := left; x <= left+g.span; x++ {
			height := g.height(x, z)
			patch.paints |= paintsAt(g.vertex(x, z))
			patch.Bounds.Min[1], patch.Bounds.Max[1] = min(patch.Bounds.Min[1], height), max(patch.Bounds.Max[1], height)
			for level := 1; 1<<level <= g.span; level++ {
				patch.errors[level] = max(patch.errors[level], math.Abs(height-g.coarseHeight(x, z, 1<<level)))
			}
		}
	}
}

// paintsAt returns a bit for each paint that may show beside a vertex. Steep ground shows rock, as in ground.wgsl.
func paintsAt(v *mesh.Vertex) (paints uint8) {
	const rock, steep = 2, 0.8
	for i, cover := range v.Color[:3] {
		if cover > 0 || i+1 == rock && v.Normal[1] < steep {
			paints |= 2 << i
		}
	}
	// The first paint lies under all the others, and shows between two of them.
	return paints | 1
}

// grid returns how many cells from the terrain's lower edge a coordinate is, within the terrain.
func (g *Mesh) grid(metres float64) float64 {
	cells := float64(g.Terrain.Cells)
	return min(max((metres/float64(g.Terrain.Size)+0.5)*cells, 0), cells)
}

// heightAt is the height of the triangle under a point.
func (g *Mesh) heightAt(x, z float64) float64 {
	x, z = g.grid(x), g.grid(z)
	left, top := min(int(x), g.Terrain.Cells-1), min(int(z), g.Terrain.Cells-1)
	return g.heightIn(left, top, 1, x-float64(left), z-float64(top))
}

// coarseHeight is the height at a sample when cells are merged step by step.
func (g *Mesh) coarseHeight(x, z, step int) float64 {
	left, top := min(x/step*step, g.Terrain.Cells-step), min(z/step*step, g.Terrain.Cells-step)
	return g.heightIn(left, top, step, float64(x-left)/float64(step), float64(z-top)/float64(step))
}

// heightIn is the height at a share of the way across a square of step cells, split into two triangles.
func (g *Mesh) heightIn(left, top, step int, u, v float64) float64 {
	side := g.height(left, top+step)
	if u > v {
		side = g.height(left+step, top)
	}
	return g.height(left, top)*(1-max(u, v)) + side*math.Abs(u-v) + g.height(left+step, top+step)*min(u, v)
}

// GroundTexels returns what the plants need to know of some rows: two texels for each sample, the first holding
// its height and steepness and the second its cover.
func (g *Mesh) GroundTexels(firstRow, rows int) [][4]float32 {
	side := g.Terrain.Cells + 1
	texels := make([][4]float32, 0, 2*side*rows)
	for _, v := range g.Vertices[firstRow*side : (firstRow+rows)*side] {
		texels = append(texels, [4]float32{v.Position[1], 1 - v.Normal[1]}, v.Color)
	}
	return texels
}
