package collider

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// mostHullPoints is within Jolt's limit, so that the hull that is drawn is the one that collides.
	mostHullPoints = 200
	// hullTolerance is how far outside a hull, as a share of its size, a point may be left.
	hullTolerance = 1e-3
)

type face struct {
	corners [3]int
	normal  mgl64.Vec3
	offset  float64
	// outside holds the points that lie beyond this face, and farthest is the height of the first of them.
	outside  []int
	farthest float64
}

// quickhull adds the farthest point outside the hull so far, until the rest are near or there are enough.
type quickhull struct {
	points []mgl64.Vec3
	faces  []*face
	inside mgl64.Vec3
}

// hullOf returns the convex hull of points that roughly fill the unit cube, or nil when they have no volume.
func hullOf(kind Kind, points []mgl64.Vec3) *Form {
	h := quickhull{points: points}
	if !h.begin() {
		return nil
	}
	for count := 4; count < mostHullPoints; count++ {
		next := slices.MaxFunc(h.faces, func(a, b *face) int { return int(math.Copysign(1, a.farthest-b.farthest)) })
		if len(next.outside) == 0 {
			break
		}
		h.add(next.outside[0])
	}
	var kept [][3]float32
	var triangles []uint32
	renumbered := map[int]uint32{}
	for _, f := range h.faces {
		for _, corner := range f.corners {
			if _, known := renumbered[corner]; !known {
				renumbered[corner], kept = uint32(len(kept)), append(kept, narrow(points[corner]))
			}
			triangles = append(triangles, renumbered[corner])
		}
	}
	return newForm(kind, kept, triangles)
}

func (h *quickhull) best(score func(mgl64.Vec3) float64) (index int, value float64) {
	value = math.Inf(-1)
	for i, point := range h.points {
		if s := score(point); s > value {
			index, value = i, s
		}
	}
	return index, value
}

// begin makes the first tetrahedron.
func (h *quickhull) begin() bool {
	if len(h.points) < 4 {
		return false
	}
	a, _ := h.best(func(p mgl64.Vec3) float64 { return p.Dot(mgl64.Vec3{0.9, 0.7, 0.4}) })
	from := h.points[a]
	b, _ := h.best(func(p mgl64.Vec3) float64 { return p.Sub(from).LenSqr() })
	along := h.points[b].Sub(from)
	c, _ := h.best(func(p mgl64.Vec3) float64 { return p.Sub(from).Cross(along).LenSqr() })
	normal := along.Cross(h.points[c].Sub(from)).Normalize()
	d, height := h.best(func(p mgl64.Vec3) float64 { return math.Abs(p.Sub(from).Dot(normal)) })
	if !(height > 4*hullTolerance) {
		return false
	}
	h.inside = from.Add(h.points[b]).Add(h.points[c]).Add(h.points[d]).Mul(0.25)
	all := make([]int, len(h.points))
	for i := range all {
		all[i] = i
	}
	h.cover([][3]int{{a, b, c}, {a, b, d}, {a, c, d}, {b, c, d}}, all)
	return true
}

// cover adds faces, and hands each of some points to the first of them that it lies beyond.
func (h *quickhull) cover(triangles [][3]int, points []int) {
	first := len(h.faces)
	for _, corners := range triangles {
		from := h.points[corners[0]]
		normal := h.points[corners[1]].Sub(from).Cross(h.points[corners[2]].Sub(from)).Normalize()
		if normal.Dot(from.Sub(h.inside)) < 0 {
			normal, corners[1], corners[2] = normal.Mul(-1), corners[2], corners[1]
		}
		h.faces = append(h.faces, &face{corners: corners, normal: normal, offset: normal.Dot(from)})
	}
	for _, point := range points {
		for _, f := range h.faces[first:] {
			if height := f.normal.Dot(h.points[point]) - f.offset; height > hullTolerance {
				if f.outside = append(f.outside, point); height > f.farthest {
					last := len(f.outside) - 1
					f.farthest, f.outside[0], f.outside[last] = height, point, f.outside[0]
				}
				break
			}
		}
	}
}

// add replaces the faces that a point can see with a cone from it to their rim.
func (h *quickhull) add(apex int) {
	var edges [][2]int
	var orphans []int
	h.faces = slices.DeleteFunc(h.faces, func(f *face) bool {
		if f.normal.Dot(h.points[apex])-f.offset <= 1e-9 {
			return false
		}
		for i, from := range f.corners {
			edges = append(edges, [2]int{from, f.corners[(i+1)%3]})
		}
		orphans = append(orphans, f.outside...)
		return true
	})
	var cone [][3]int
	for _, edge := range edges {
		if !slices.Contains(edges, [2]int{edge[1], edge[0]}) {
			cone = append(cone, [3]int{edge[0], edge[1], apex})
		}
	}
	h.cover(cone, orphans)
}
