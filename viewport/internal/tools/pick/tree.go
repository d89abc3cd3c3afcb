package pick

import (
	"math"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

// node is a box around two other nodes, or a leaf: one record, or a run of one mesh's triangles.
type node struct {
	box       mesh.Bounds
	parent    *node
	children  [2]*node
	record    *presentation.Object
	triangles []uint32
}

func (n *node) isLeaf() bool { return n.children[0] == nil }

// build joins leaves into a tree, halving the space that their centres span at each level.
func build(leaves []*node) *node {
	if len(leaves) == 1 {
		leaves[0].parent = nil
		return leaves[0]
	}
	axis, middle := widest(leaves)
	below := 0
	for i, leaf := range leaves {
		if leaf.box.Min[axis]+leaf.box.Max[axis] < middle {
			leaves[below], leaves[i] = leaf, leaves[below]
			below++
		}
	}
	if below == 0 || below == len(leaves) {
		below = len(leaves) / 2
	}
	return join(build(leaves[:below]), build(leaves[below:]))
}

// widest returns the axis along which the centres spread most, and twice their middle on it.
func widest(leaves []*node) (axis int, middle float64) {
	low, high := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}, [3]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for _, leaf := range leaves {
		for i := range low {
			centre := leaf.box.Min[i] + leaf.box.Max[i]
			if centre < low[i] {
				low[i] = centre
			}
			if centre > high[i] {
				high[i] = centre
			}
		}
	}
	for i := range low {
		if high[i]-low[i] > high[axis]-low[axis] {
			axis = i
		}
	}
	return axis, (low[axis] + high[axis]) / 2
}

func join(a, b *node) *node {
	n := &node{box: a.box.Union(b.box), children: [2]*node{a, b}}
	a.parent, b.parent = n, n
	return n
}

type tree struct{ root *node }

// insert hangs a leaf beside the one that it enlarges least, and returns how deep that is.
func (t *tree) insert(leaf *node) (depth int) {
	if t.root == nil {
		t.root = leaf
		return 0
	}
	growth := func(n *node) float64 { return girth(n.box.Union(leaf.box)) - girth(n.box)/2 }
	sibling := t.root
	for ; !sibling.isLeaf(); depth++ {
		if a, b := sibling.children[0], sibling.children[1]; growth(a) <= growth(b) {
			sibling = a
		} else {
			sibling = b
		}
	}
	parent := sibling.parent
	t.replace(parent, sibling, join(sibling, leaf))
	return depth
}

func girth(box mesh.Bounds) float64 {
	size := box.Size()
	return size[0] + size[1] + size[2]
}

func (t *tree) remove(leaf *node) {
	parent := leaf.parent
	if parent == nil {
		t.root = nil
		return
	}
	sibling := parent.children[0]
	if sibling == leaf {
		sibling = parent.children[1]
	}
	t.replace(parent.parent, parent, sibling)
}

// replace puts next in the place of one of parent's children, and refits the boxes above.
func (t *tree) replace(parent, old, next *node) {
	switch next.parent = parent; {
	case parent == nil:
		t.root = next
	case parent.children[0] == old:
		parent.children[0] = next
	default:
		parent.children[1] = next
	}
	for n := parent; n != nil; n = n.parent {
		n.box = n.children[0].box.Union(n.children[1].box)
	}
}

// walk visits the leaves whose boxes, and all the boxes above them, pass a test.
func (n *node) walk(test func(mesh.Bounds) bool, visit func(*node)) {
	switch {
	case n == nil || !test(n.box):
	case n.isLeaf():
		visit(n)
	default:
		n.children[0].walk(test, visit)
		n.children[1].walk(test, visit)
	}
}

// cast visits the leaves that a ray enters before *limit, nearer ones first; visit may lower the limit.
func (n *node) cast(ray *camera.Ray, limit *float64, visit func(*node)) {
	if n.isLeaf() {
		visit(n)
		return
	}
	near, far := n.children[0], n.children[1]
	toNear, _ := span(ray, &near.box)
	toFar, _ := span(ray, &far.box)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < *limit {
		near.cast(ray, limit, visit)
	}
	if toFar < *limit {
		far.cast(ray, limit, visit)
	}
}

// span returns the distances at which a ray enters and leaves a box. For a miss, the first is infinite.
func span(ray *camera.Ray, box *mesh.Bounds) (enter, leave float64) {
	const slack = 1e-9
	leave = math.Inf(1)
	for axis, along := range ray.Along {
		a, b := (box.Min[axis]-slack-ray.From[axis])/along, (box.Max[axis]+slack-ray.From[axis])/along
		if a > b {
			a, b = b, a
		}
		if a > enter {
			enter = a
		}
		if b < leave {
			leave = b
		}
	}
	if enter > leave {
		return math.Inf(1), 0
	}
	return enter, leave
}
