package terrain

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

const (
	// clearanceSide and clearanceUnit are as in grow.wgsl.
	clearanceSide = 16
	clearanceUnit = 0.02
	clearanceCell = tileSize / clearanceSide
	// windowStep is how far the eye moves before the ground that is examined follows it.
	windowStep = 16.0
)

// Clearance is the room above each part of one tile: 255 less the height of the lowest surface in clearanceUnits.
// Zero is open sky.
type Clearance [clearanceSide * clearanceSide]uint8

type tileKey struct{ x, z int32 }

type clearances map[tileKey]*Clearance

func (c clearances) at(key tileKey) *Clearance {
	if c[key] == nil {
		c[key] = new(Clearance)
	}
	return c[key]
}

// Solid is a mesh as it stands in the scene.
type Solid struct {
	Mesh   *mesh.Mesh
	Matrix *mgl64.Mat4
	Bounds mesh.Bounds
}

// footprint is the room under one solid, and all that it was worked out from.
type footprint struct {
	tiles          clearances
	mesh           *mesh.Mesh
	matrix         mgl64.Mat4
	area           area
	revision, seen int
}

// area is a rectangle of clearance cells, without its east and south borders.
type area struct{ west, north, east, south int }

func areaOf(west, north, east, south float64) area {
	cell := func(metres float64) int { return int(math.Floor(metres / clearanceCell)) }
	return area{cell(west), cell(north), cell(east) + 1, cell(south) + 1}
}

func (a area) within(b area) area {
	return area{max(a.west, b.west), max(a.north, b.north), min(a.east, b.east), min(a.south, b.south)}
}

func (a area) empty() bool { return a.west >= a.east || a.north >= a.south }

// Floors knows how much room plants have under the scene's surfaces. It examines a solid's triangles only when it,
// or the ground under it, has changed.
type Floors struct {
	tiles      clearances
	footprints map[string]*footprint
	conditions floorConditions
	scans      int
}

type floorConditions struct {
	ground          *Mesh
	tallest         float64
	window          area
	revision, scene int
}

// Update follows the solids, by their IDs, within reach of the eye. Tallest is the height of the tallest plant.
// Scene is a number that changes whenever the solids may have.
func (f *Floors) Update(g *Mesh, eye mgl64.Vec3, reach, tallest float64, scene int, solids iter.Seq2[string, Solid]) {
	edge := float64(g.Terrain.Size) / 2
	low := func(at float64) float64 { return max(math.Floor((at-reach)/windowStep)*windowStep, -edge) }
	high := func(at float64) float64 { return min(math.Ceil((at+reach)/windowStep)*windowStep, edge) }
	now := floorConditions{g, tallest, areaOf(low(eye[0]), low(eye[2]), high(eye[0]), high(eye[2])), g.revision, scene}
	if now == f.conditions {
		return
	}
	changed := g != f.conditions.ground || tallest != f.conditions.tallest
	if changed {
		f.footprints = map[string]*footprint{}
	}
	f.conditions = now
	f.scans++
	for id, solid := range solids {
		changed = f.follow(id, &solid) || changed
	}
	for id, each := range f.footprints {
		if each.seen != f.scans {
			changed = changed || len(each.tiles) > 0
			delete(f.footprints, id)
		}
	}
	if changed {
		f.combine()
	}
}

// follow reports whether the room under a solid has changed.
func (f *Floors) follow(id string, solid *Solid) bool {
	g, box := f.conditions.ground, solid.Bounds
	// Balls, crates and posts are many and often move, and grass stands around them as it would.
	const smallestFloor = 1.5
	if width := max(box.Max[0]-box.Min[0], box.Max[2]-box.Min[2]); width < smallestFloor && box.Max[1]-box.Min[1] > width/2 {
		return false
	}
	under := areaOf(box.Min[0], box.Min[2], box.Max[0], box.Max[2]).within(f.conditions.window)
	if under.empty() || box.Min[1] > g.Bounds.Max[1]+f.conditions.tallest {
		return false
	}
	old, patchOf := f.footprints[id], func(at float64) int { return min(int(g.grid(at))/g.span, g.across-1) }
	north, south := patchOf(box.Min[2]), patchOf(box.Max[2])
	if old != nil && old.mesh == solid.Mesh && old.matrix == *solid.Matrix && old.area == under && slices.Max(g.reshaped[north:south+1]) <= old.revision {
		old.seen = f.scans
		return false
	}
	highest := math.Inf(-1)
	for z := north; z <= south; z++ {
		for x := patchOf(box.Min[0]); x <= patchOf(box.Max[0]); x++ {
			highest = max(highest, g.Patches[z*g.across+x].Bounds.Max[1])
		}
	}
	next := &footprint{tiles: clearances{}, mesh: solid.Mesh, matrix: *solid.Matrix, area: under, revision: g.revision, seen: f.scans}
	if ceiling := highest + f.conditions.tallest; box.Min[1] < ceiling {
		next.measure(g, ceiling, f.conditions.tallest)
	}
	f.footprints[id] = next
	return len(next.tiles) > 0 || old != nil && len(old.tiles) > 0
}

func (f *Floors) combine() {
	f.tiles = clearances{}
	for _, each := range f.footprints {
		for key, own := range each.tiles {
			all := f.tiles.at(key)
			for i, level := range own {
				all[i] = max(all[i], level)
			}
		}
	}
}

// measure finds the room under those triangles that reach below a ceiling.
func (p *footprint) measure(g *Mesh, ceiling, tallest float64) {
	m := &p.matrix
	along := func(axis int, index uint32) float64 {
		at := &p.mesh.Vertices[index].Position
		return m[axis]*float64(at[0]) + m[4+axis]*float64(at[1]) + m[8+axis]*float64(at[2]) + m[12+axis]
	}
	for indices := range slices.Chunk(p.mesh.Indices, 3) {
		if min(along(1, indices[0]), along(1, indices[1]), along(1, indices[2])) > ceiling {
			continue
		}
		var corners [3]mgl64.Vec3
		for i, index := range indices {
			corners[i] = mgl64.Vec3{along(0, index), along(1, index), along(2, index)}
		}
		p.cover(g, corners, tallest)
	}
}

// cover marks every cell that a triangle touches, unless it is a wall.
func (p *footprint) cover(g *Mesh, corners [3]mgl64.Vec3, tallest float64) {
	// A floor that is laid flush with the ground counts as lying on it.
	const flush, steepest = 0.02, 0.3
	a, b, c := corners[0], corners[1], corners[2]
	normal := b.Sub(a).Cross(c.Sub(a))
	if math.Abs(normal[1]) <= steepest*normal.Len() {
		return
	}
	side, bottom, top := math.Copysign(1, normal[1]), min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
	outside := func(from, to mgl64.Vec3, x, z float64) bool {
		dx, dz := to[0]-from[0], to[2]-from[2]
		return side*(dz*(x-from[0])-dx*(z-from[2])) < -(math.Abs(dx)+math.Abs(dz))*clearanceCell/2
	}
	cells := areaOf(min(a[0], b[0], c[0]), min(a[2], b[2], c[2]), max(a[0], b[0], c[0]), max(a[2], b[2], c[2])).within(p.area)
	for row := cells.north; row < cells.south; row++ {
		for column := cells.west; column < cells.east; column++ {
			x, z := (float64(column)+0.5)*clearanceCell, (float64(row)+0.5)*clearanceCell
			if outside(a, b, x, z) || outside(b, c, x, z) || outside(c, a, x, z) {
				continue
			}
			height := mgl64.Clamp(a[1]-(normal[0]*(x-a[0])+normal[2]*(z-a[2]))/normal[1], bottom, top)
			if room := height - g.heightAt(x, z); room > -flush && room < tallest {
				level := &p.tiles.at(tileKey{int32(column >> 4), int32(row >> 4)})[row&15*clearanceSide+column&15]
				*level = max(*level, uint8(255-min(max(room, 0)/clearanceUnit, 254)))
			}
		}
	}
}
