package pick

import (
	"container/heap"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

// Rectangle is a part of the screen.
type Rectangle struct{ Low, High mgl64.Vec2 }

// Between returns the rectangle with two opposite corners.
func Between(a, b mgl64.Vec2) Rectangle { return Rectangle{a, a}.with(b) }

func (r Rectangle) with(p mgl64.Vec2) Rectangle {
	return Rectangle{mgl64.Vec2{min(r.Low[0], p[0]), min(r.Low[1], p[1])}, mgl64.Vec2{max(r.High[0], p[0]), max(r.High[1], p[1])}}
}

// Holds reports whether a point is inside.
func (r Rectangle) Holds(p mgl64.Vec2) bool { return r.with(p) == r }

// share returns how much of another rectangle is inside, from 0 to 1.
func (r Rectangle) share(of Rectangle) float64 {
	share := 1.0
	for axis := range 2 {
		overlap := min(r.High[axis], of.High[axis]) - max(r.Low[axis], of.Low[axis])
		if overlap < 0 {
			return 0
		}
		if side := of.High[axis] - of.Low[axis]; side > 0 {
			share *= overlap / side
		}
	}
	return share
}

// cover returns the rectangle around a box's corners, and how many of the eight are ahead of the eye.
func cover(view camera.Projection, box mesh.Bounds) (r Rectangle, ahead int) {
	for corner := range 8 {
		point := mgl64.Vec3(box.Min)
		for axis := range point {
			if corner>>axis&1 != 0 {
				point[axis] = box.Max[axis]
			}
		}
		at, ok := view.Project(point)
		if corner == 0 {
			r = Rectangle{at, at}
		}
		if r = r.with(at); ok {
			ahead++
		}
	}
	return r, ahead
}

// Within returns the objects that appear at least half inside a rectangle, which leaves out the floor behind them.
func (x *Index) Within(view camera.Projection, r Rectangle) (owners []string) {
	seen := map[string]bool{}
	touches := func(box mesh.Bounds) bool {
		around, ahead := cover(view, box)
		return ahead > 0 && (ahead < 8 || r.share(around) > 0)
	}
	x.root.walk(touches, func(leaf *node) {
		owner, box := leaf.record.Owner, leaf.box
		if seen[owner] {
			return
		}
		seen[owner] = true
		for _, part := range x.owned[owner] {
			box = box.Union(part.box)
		}
		if around, ahead := cover(view, box); ahead == 8 && r.share(around) >= 0.5 {
			owners = append(owners, owner)
		}
	})
	return owners
}

// Nearest returns up to count objects, in order of their distance from a point.
func (x *Index) Nearest(point mgl64.Vec3, count int) (owners []string) {
	if x.root == nil {
		return nil
	}
	seen, open := map[string]bool{}, &frontier{{node: x.root}}
	for open.Len() > 0 && len(owners) < count {
		n := heap.Pop(open).(candidate).node
		if !n.isLeaf() {
			for _, child := range n.children {
				heap.Push(open, candidate{child, gap(child.box, point)})
			}
		} else if owner := n.record.Owner; !seen[owner] {
			seen[owner], owners = true, append(owners, owner)
		}
	}
	return owners
}

func gap(box mesh.Bounds, point mgl64.Vec3) float64 {
	var outside mgl64.Vec3
	for axis := range outside {
		outside[axis] = math.Max(max(box.Min[axis]-point[axis], point[axis]-box.Max[axis]), 0)
	}
	return outside.LenSqr()
}

type candidate struct {
	node *node
	gap  float64
}

// frontier is a heap of nodes, the nearest on top.
type frontier []candidate

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].gap < (*f)[j].gap }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(c any)         { *f = append(*f, c.(candidate)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
