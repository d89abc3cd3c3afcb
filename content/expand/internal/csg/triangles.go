package csg

import (
	"cmp"
	"slices"
	"sort"

	"github.com/atelier/atelier/assets/mesh"
)

// Mesh returns the body's triangles. No corner of one lies on the edge of another, where it would open a crack.
func (b *Body) Mesh() *mesh.Mesh {
	var corners pointSet
	for _, face := range b.surface {
		for _, corner := range face.corners {
			corners = append(corners, corner.position)
		}
	}
	corners = corners.welded()
	out := assembler{indices: map[mesh.Vertex]uint32{}}
	for _, face := range b.surface {
		outline := slices.Clone(face.corners)
		for i := range outline {
			outline[i].position, _ = corners.find(outline[i].position)
		}
		var joined []vertex
		for i, from := range outline {
			if to := outline[(i+1)%len(outline)]; from.position != to.position {
				joined = append(append(joined, from), corners.between(from, to)...)
			}
		}
		out.add(polygon{joined, face.plane})
	}
	out.Bounds = mesh.BoundsOf(out.Vertices)
	return &out.Mesh
}

// pointSet is sorted along a direction to which no usual face is square.
type pointSet []vec3

func order(point vec3) float64 { return point.Dot(vec3{0.6247, 0.5477, 0.5566}) }

func (s pointSet) welded() (kept pointSet) {
	slices.SortStableFunc(s, func(a, b vec3) int { return cmp.Compare(order(a), order(b)) })
	for _, point := range s {
		if _, known := kept.find(point); !known {
			kept = append(kept, point)
		}
	}
	return kept
}

// within returns the points that may lie near the line between two.
func (s pointSet) within(a, b vec3) pointSet {
	low, high := min(order(a), order(b))-2*tolerance, max(order(a), order(b))+2*tolerance
	s = s[sort.Search(len(s), func(i int) bool { return order(s[i]) >= low }):]
	return s[:sort.Search(len(s), func(i int) bool { return order(s[i]) > high })]
}

func (s pointSet) find(point vec3) (vec3, bool) {
	for _, near := range s.within(point, point) {
		if near.Sub(point).Len() <= 2*tolerance {
			return near, true
		}
	}
	return point, false
}

// between returns a vertex for each point that lies on an edge, in order.
func (s pointSet) between(from, to vertex) (on []vertex) {
	edge := to.position.Sub(from.position)
	share := func(point vec3) float64 { return point.Sub(from.position).Dot(edge) / edge.LenSqr() }
	for _, point := range s.within(from.position, to.position) {
		along := share(point)
		if along > 0 && along < 1 && point != to.position && from.position.Add(edge.Mul(along)).Sub(point).LenSqr() <= tolerance*tolerance {
			v := from.towards(to, along)
			v.position = point
			on = append(on, v)
		}
	}
	slices.SortFunc(on, func(a, b vertex) int { return cmp.Compare(share(a.position), share(b.position)) })
	return on
}

type assembler struct {
	mesh.Mesh
	indices map[mesh.Vertex]uint32
}

// add fills a polygon from its first corner, or from its middle where three corners in a line would leave a gap.
func (a *assembler) add(p polygon) {
	if p.empty() {
		return
	}
	hub, rim := p.corners[0], p.corners[1:]
	for i, corner := range p.corners {
		before, after := p.corners[(i+len(p.corners)-1)%len(p.corners)].position, p.corners[(i+1)%len(p.corners)].position
		if len(p.corners) > 3 && corner.position.Sub(before).Cross(after.Sub(before)).Len() <= 2*tolerance*after.Sub(before).Len() {
			hub, rim = p.middle(), append(p.corners, p.corners[0])
			break
		}
	}
	for i := 1; i < len(rim); i++ {
		a.Indices = append(a.Indices, a.index(hub), a.index(rim[i-1]), a.index(rim[i]))
	}
}

func (a *assembler) index(v vertex) uint32 {
	narrow := func(of vec3) [3]float32 { return [3]float32{float32(of[0]), float32(of[1]), float32(of[2])} }
	stored := mesh.Vertex{
		Position: narrow(v.position), Normal: narrow(v.normal.Normalize()),
		UV: [2][2]float32{{float32(v.uv[0]), float32(v.uv[1])}}, Color: [4]float32{1, 1, 1, 1},
	}
	index, known := a.indices[stored]
	if !known {
		index, a.Vertices = uint32(len(a.Vertices)), append(a.Vertices, stored)
		a.indices[stored] = index
	}
	return index
}
