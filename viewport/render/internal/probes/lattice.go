package probes

import (
	"math"
	"slices"

	"github.com/atelier/atelier/viewport/render/internal/raytrace"
)

const (
	// Levels is the number of lattices, each ratio times as coarse as the one before.
	Levels = 3
	ratio  = 3
	// A lattice follows the focus in steps of windowStep cells, and fades into the next over fadeCells.
	windowStep, fadeCells = 4, 3
	// maxCrossings bounds the surfaces that are looked at along one line of a lattice.
	maxCrossings = 512
)

// window is the most cells of a lattice along each axis.
var window = index3{44, 24, 44}

// anchor is a node of every lattice. It lies a little above the usual floor, and off the round numbers where walls stand.
var anchor = [3]float64{0.137, 0.113, 0.171}

type index3 [3]int

// corner returns one of a cell's nodes. The bits of its number are for X, Y and Z.
func (i index3) corner(c int) index3 { return index3{i[0] + c&1, i[1] + c>>1&1, i[2] + c>>2} }

// lattice is a grid of nodes in a window around the focus. The nodes that have no probe take their light from the parent.
type lattice struct {
	parent *lattice
	// fine is the spacing of the finest lattice, and step how many of its cells one of these spans.
	fine float32
	step int
	// first is the window's lowest node, counted from the anchor, and size its cells.
	first, size index3
	// origin is where the first node is.
	origin vec
	nodes  []node
	cells  []*cell
}

type node struct {
	// crossings is the surfaces on the way to the next node along each axis.
	crossings         [3][]crossing
	wanted, onSurface bool
	probe             *probe
	light             *sample
}

// crossing is where a line of a lattice passes through a solid surface.
type crossing struct {
	at, normal vec
	// depth is how far behind the surface the plane that stands for it lies, and weight how much it matters.
	depth, weight float32
}

func (x crossing) air() vec { return x.at.Add(x.normal.Mul(lift)) }

func (x crossing) behind() vec { return x.at.Sub(x.normal.Mul(x.depth)) }

// newLattice fits a window to the focus, and to the bounds where those are smaller.
func newLattice(parent *lattice, level int, fine float32, focus index3, bounds raytrace.Box) *lattice {
	l := &lattice{parent: parent, fine: fine, step: int(math.Pow(ratio, float64(level)))}
	for axis := range 3 {
		cellOf := func(metres float32) int {
			return int(math.Floor((float64(metres) - anchor[axis]) / float64(l.spacing())))
		}
		low, high := cellOf(bounds[0].Array()[axis])-fadeCells, cellOf(bounds[1].Array()[axis])+1+fadeCells
		middle := int(math.Round(float64(focus[axis])/float64(l.step*windowStep))) * windowStep
		l.size[axis] = min(high-low, window[axis])
		l.first[axis] = min(max(middle-window[axis]/2, low), high-l.size[axis])
	}
	l.origin = l.position(index3{})
	return l
}

func (l *lattice) spacing() float32 { return l.fine * float32(l.step) }

// position gives the nodes that lattices share exactly the same place, so that they share a probe.
func (l *lattice) position(i index3) vec {
	var at [3]float64
	for axis := range at {
		at[axis] = anchor[axis] + float64((l.first[axis]+i[axis])*l.step)*float64(l.fine)
	}
	return raytrace.VecOf(at)
}

func (l *lattice) nodeNumber(i index3) int { return (i[1]*(l.size[2]+1)+i[2])*(l.size[0]+1) + i[0] }

func (l *lattice) node(i index3) *node { return &l.nodes[l.nodeNumber(i)] }

func (l *lattice) cellNumber(i index3) int { return (i[1]*l.size[2]+i[2])*l.size[0] + i[0] }

func (l *lattice) holds(cell index3) bool {
	return uint(cell[0]) < uint(l.size[0]) && uint(cell[1]) < uint(l.size[1]) && uint(cell[2]) < uint(l.size[2])
}

// between visits the indices from low to high, both included, in the order of their numbers.
func between(low, high index3) func(func(index3) bool) {
	return func(yield func(index3) bool) {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for x := low[0]; x <= high[0]; x++ {
					if !yield(index3{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

func (l *lattice) everyNode() func(func(index3) bool) { return between(index3{}, l.size) }

func (l *lattice) everyCell() func(func(index3) bool) {
	return between(index3{}, index3{l.size[0] - 1, l.size[1] - 1, l.size[2] - 1})
}

// want asks for probes at the nodes of a box, as far as it lies in the window.
func (l *lattice) want(low, high index3, onSurface bool) {
	for axis := range 3 {
		low[axis], high[axis] = max(low[axis], 0), min(high[axis], l.size[axis])
	}
	for i := range between(low, high) {
		n := l.node(i)
		n.wanted, n.onSurface = true, n.onSurface || onSurface
	}
}

// line is a row of nodes, and the surfaces along it.
type line struct {
	axis  int
	start index3
	hits  []raytrace.Hit
}

// survey finds the surfaces along every line, and asks for probes around them, under them and around what glows.
func (l *lattice) survey(w *world, crew *crew) {
	l.nodes, l.cells = make([]node, l.nodeNumber(l.size)+1), make([]*cell, l.size[0]*l.size[1]*l.size[2])
	var lines []line
	for axis := range 3 {
		last := l.size
		last[axis] = 0
		for start := range between(index3{}, last) {
			lines = append(lines, line{axis: axis, start: start})
		}
	}
	crew.each(len(lines), func(g *gatherer, i int) { l.sweep(g, &lines[i]) })
	for i := range lines {
		l.record(w, &lines[i])
	}
	const glowCells = 2
	for _, e := range w.emitters {
		box := e.bounds.Grown(glowCells * l.spacing())
		low, _ := l.cellAt(box[0])
		high, _ := l.cellAt(box[1])
		l.want(low.corner(7), high, false)
	}
}

func alongAxis(axis int) vec {
	var direction [3]float32
	direction[axis] = 1
	return raytrace.VecOf(direction)
}

// sweep measures distances from the line's first node. An upright line runs through the whole scene, to find roofs.
func (l *lattice) sweep(g *gatherer, ln *line) {
	start, from, to := l.position(ln.start), float32(0), float32(l.size[ln.axis])*l.spacing()
	if ln.axis == 1 {
		from, to = min(from, g.Bounds()[0].Y-start.Y-1), max(to, g.Bounds()[1].Y-start.Y+1)
	}
	direction, nudge := alongAxis(ln.axis), max(0.002, start.Len()*5e-7)
	for from < to && len(ln.hits) < maxCrossings {
		hit, found := g.tracer.Cast(&raytrace.Ray{Origin: start.Add(direction.Mul(from)), Direction: direction, Length: to - from, Seed: uint32(len(ln.hits))})
		if !found {
			return
		}
		hit.Distance += from
		ln.hits, from = append(ln.hits, hit), hit.Distance+nudge
	}
}

func (l *lattice) record(w *world, ln *line) {
	start, direction := l.position(ln.start), alongAxis(ln.axis)
	edgeOf := func(distance float32) index3 {
		i := ln.start
		i[ln.axis] = int(math.Floor(float64(distance / l.spacing())))
		return i
	}
	for i, hit := range ln.hits {
		edge, b := edgeOf(hit.Distance), w.bodies[hit.Instance]
		if edge[ln.axis] < 0 || edge[ln.axis] >= l.size[ln.axis] {
			continue
		}
		// The four cells around the edge hold the surface.
		low := index3{edge[0] - 1, edge[1] - 1, edge[2] - 1}
		low[ln.axis]++
		if l.want(low, edge.corner(7), b.Coverage == 1); b.Coverage == 1 {
			sides := b.Bounds.Size().Array()
			slices.Sort(sides[:])
			n := l.node(edge)
			n.crossings[ln.axis] = append(n.crossings[ln.axis], crossing{
				at: start.Add(direction.Mul(hit.Distance)), normal: hit.Normal, depth: depthBehind(ln.hits, i, direction, b), weight: min(sides[1], 3),
			})
		}
	}
	if ln.axis == 1 && len(ln.hits) > 0 {
		floor := ln.hits[0].Distance
		if w.ground != nil {
			floor = min(floor, -w.ground.Clearance(start))
		}
		l.want(edgeOf(floor), edgeOf(ln.hits[len(ln.hits)-1].Distance), false)
	}
}

// depthBehind returns half the thickness of a wall, so that both its faces stand for one plane.
func depthBehind(hits []raytrace.Hit, at int, direction vec, b *body) float32 {
	const thickest, usual, within = 0.6, 0.03, 4
	if b.TwoSided {
		return 0
	}
	hit, onwards := hits[at], 1
	cosine := hit.Normal.Dot(direction)
	if cosine > 0 {
		onwards = -1
	}
	for i := at + onwards; i >= max(at-within, 0) && i < min(at+within, len(hits)); i += onwards {
		if other := hits[i]; other.Instance == hit.Instance {
			if thickness := (hit.Distance - other.Distance) * cosine; thickness <= thickest && other.Normal.Dot(hit.Normal) < -0.9 {
				return thickness / 2
			}
			break
		}
	}
	return usual
}

// beside returns the nearest surface within a cell on each side of a node, or nil.
func (l *lattice) beside(i index3, axis int) (before, after *crossing) {
	if crossings := l.node(i).crossings[axis]; len(crossings) > 0 {
		after = &crossings[0]
	}
	if i[axis]--; i[axis] >= 0 {
		if crossings := l.node(i).crossings[axis]; len(crossings) > 0 {
			before = &crossings[len(crossings)-1]
		}
	}
	return before, after
}

// site returns where a node's probe stands. It moves up to a flat surface beside it, since that is what it lights, and
// to the middle of a gap.
func (l *lattice) site(g *gatherer, i index3) vec {
	const standOff = 0.08
	at, normal := l.position(i), vec{}
	flat := true
	for axis := range 3 {
		before, after := l.beside(i, axis)
		if before != nil && after != nil && before.normal.Array()[axis] > 0 && after.normal.Array()[axis] < 0 {
			return mix(before.at, after.at, 0.5)
		}
		for _, x := range [2]*crossing{before, after} {
			if x != nil {
				flat, normal = flat && x.weight >= 2*l.spacing() && (normal == vec{} || normal.Dot(x.normal) > 0.95), x.normal
			}
		}
	}
	if !flat || normal == (vec{}) {
		return at
	}
	ray := raytrace.Ray{Origin: at, Direction: normal.Mul(-1), Length: l.spacing()}
	if hit, found := g.tracer.Cast(&ray); found && hit.Normal.Dot(normal) > 0.95 && !g.underground(ray.At(hit.Distance)) {
		return ray.At(max(hit.Distance-standOff, 0))
	}
	return at
}

// cellAt returns the cell around a point, which may lie outside the window, and the point's offset from its middle, in cells.
func (l *lattice) cellAt(p vec) (i index3, offset vec) {
	at := p.Sub(l.origin).Mul(1 / l.spacing())
	floor := vec{X: float32(math.Floor(float64(at.X))), Y: float32(math.Floor(float64(at.Y))), Z: float32(math.Floor(float64(at.Z)))}
	return index3{int(floor.X), int(floor.Y), int(floor.Z)}, at.Sub(floor).Sub(white.Mul(0.5))
}

// find returns the finest cell with probes around a point, and the point's offset from its middle. L may be nil.
func (l *lattice) find(p vec) (*cell, vec) {
	for ; l != nil; l = l.parent {
		if i, offset := l.cellAt(p); l.holds(i) {
			if c := l.cells[l.cellNumber(i)]; c != nil {
				return c, offset
			}
		}
	}
	return nil, vec{}
}
