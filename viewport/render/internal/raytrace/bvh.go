package raytrace

import "math"

const (
	bins = 12
	// maxDepth bounds the stack of a traversal. Past half of it, a node is split by count and not by area.
	maxDepth = 64
)

// node is a box around two adjacent nodes, of which first is the first, or around count items.
type node struct {
	box          Box
	first, count int32
}

// buildBVH returns a bounding volume hierarchy, split by the surface area heuristic, and the order in which its
// leaves hold the items.
func buildBVH(boxes []Box, leafSize int) (nodes []node, order []int32) {
	if len(boxes) == 0 {
		return nil, nil
	}
	b := bvhBuilder{boxes: boxes, leafSize: leafSize, nodes: make([]node, 1, 2*len(boxes)/leafSize+1), order: make([]int32, len(boxes))}
	for i := range b.order {
		b.order[i] = int32(i)
	}
	b.fill(0, 0, len(boxes), 0)
	return b.nodes, b.order
}

type bvhBuilder struct {
	boxes    []Box
	leafSize int
	nodes    []node
	order    []int32
}

func (b *bvhBuilder) fill(at, first, count, depth int) {
	items := b.order[first : first+count]
	if count <= b.leafSize {
		box := Empty
		for _, item := range items {
			box = box.Union(b.boxes[item])
		}
		b.nodes[at] = node{box, int32(first), int32(count)}
		return
	}
	below := 0
	if depth < maxDepth/2 {
		below = b.partition(items)
	}
	if below == 0 || below == count {
		below = count / 2
	}
	child := len(b.nodes)
	b.nodes = append(b.nodes, node{}, node{})
	b.fill(child, first, below, depth+1)
	b.fill(child+1, first+below, count-below, depth+1)
	b.nodes[at] = node{box: b.nodes[child].box.Union(b.nodes[child+1].box), first: int32(child)}
}

// partition moves the items of the first child to the front, and returns their number.
func (b *bvhBuilder) partition(items []int32) (below int) {
	centers := Empty
	for _, item := range items {
		center := b.boxes[item].Center()
		centers = centers.Union(Box{center, center})
	}
	size := centers.Size()
	axis := Vec{Z: 1}
	if size.X >= max(size.Y, size.Z) {
		axis = Vec{X: 1}
	} else if size.Y >= size.Z {
		axis = Vec{Y: 1}
	}
	axis = axis.Mul(bins / (size.Dot(axis) + 1e-20))
	binOf := func(item int32) int {
		return min(max(int(b.boxes[item].Center().Sub(centers[0]).Dot(axis)), 0), bins-1)
	}
	var boxes [bins]Box
	var counts [bins]float32
	for i := range boxes {
		boxes[i] = Empty
	}
	for _, item := range items {
		bin := binOf(item)
		boxes[bin], counts[bin] = boxes[bin].Union(b.boxes[item]), counts[bin]+1
	}
	split := cheapestSplit(&boxes, &counts)
	for i, item := range items {
		if binOf(item) < split {
			items[below], items[i] = item, items[below]
			below++
		}
	}
	return below
}

func cheapestSplit(boxes *[bins]Box, counts *[bins]float32) (split int) {
	var above [bins]float32
	box, count := Empty, float32(0)
	for i := bins - 1; i > 0; i-- {
		box, count = box.Union(boxes[i]), count+counts[i]
		above[i] = box.halfArea() * count
	}
	least := float32(math.MaxFloat32)
	box, count = Empty, 0
	for i := 1; i < bins; i++ {
		box, count = box.Union(boxes[i-1]), count+counts[i-1]
		if cost := box.halfArea()*count + above[i]; cost < least {
			least, split = cost, i
		}
	}
	return split
}

// slabs is a ray made ready to meet boxes.
type slabs struct {
	origin, inverse Vec
	// x, y and z say which corner of a box is entered first.
	x, y, z uint32
}

func slabsOf(origin, direction Vec) slabs {
	// The tiny term keeps a ray along an axis from giving zero times infinity.
	inverse := Vec{1 / (direction.X + 1e-20), 1 / (direction.Y + 1e-20), 1 / (direction.Z + 1e-20)}
	return slabs{origin, inverse, math.Float32bits(inverse.X) >> 31, math.Float32bits(inverse.Y) >> 31, math.Float32bits(inverse.Z) >> 31}
}

// ordered returns bits that compare as distances do, of which all that are negative come first. Unlike floats,
// integers are chosen between without a branch.
func ordered(distance float32) int32 { return int32(math.Float32bits(distance)) }

const missed = math.MaxInt32

// enter returns where the ray enters a box before a limit, or missed.
func (s *slabs) enter(b *Box, limit int32) int32 {
	in := max(ordered((b[s.x&1].X-s.origin.X)*s.inverse.X), ordered((b[s.y&1].Y-s.origin.Y)*s.inverse.Y), ordered((b[s.z&1].Z-s.origin.Z)*s.inverse.Z), 0)
	out := min(ordered((b[^s.x&1].X-s.origin.X)*s.inverse.X), ordered((b[^s.y&1].Y-s.origin.Y)*s.inverse.Y), ordered((b[^s.z&1].Z-s.origin.Z)*s.inverse.Z), limit)
	// A few units in the last place keep rounding from losing a flat box.
	if in > out+4 {
		return missed
	}
	return in
}

// traversal visits the leaves along a ray, nearer ones first.
type traversal struct {
	slabs
	depth int
	stack [maxDepth]struct{ node, entered int32 }
}

// next returns the next leaf that the ray enters before a limit, or nil. The stack begins as the root alone.
func (t *traversal) next(nodes []node, limit float32) *node {
	end := ordered(limit)
	for t.depth > 0 {
		t.depth--
		top := t.stack[t.depth]
		for at, entered := top.node, top.entered; entered <= end; {
			n := &nodes[at]
			if n.count > 0 {
				return n
			}
			other := n.first + 1
			at, entered = n.first, t.enter(&nodes[n.first].box, end)
			later := t.enter(&nodes[other].box, end)
			if later < entered {
				at, other, entered, later = other, at, later, entered
			}
			if later != missed {
				t.stack[t.depth].node, t.stack[t.depth].entered = other, later
				t.depth++
			}
		}
	}
	return nil
}

func (t *traversal) begin(origin, direction Vec) {
	t.slabs, t.depth = slabsOf(origin, direction), 1
	t.stack[0].node, t.stack[0].entered = 0, 0
}
