package raytrace

import "github.com/atelier/atelier/assets/mesh"

// Mesh is triangles with a hierarchy over them. It is immutable.
type Mesh struct {
	nodes     []node
	triangles []triangle
	// cube marks the unit cube, which is met without looking at its triangles.
	cube bool
}

type triangle struct {
	corner, toB, toC Vec
	// index is the triangle's place in the source mesh.
	index int32
}

// NewMesh prepares a mesh, which must have a triangle.
func NewMesh(source *mesh.Mesh) *Mesh {
	corners := func(i int32) (a, b, c Vec) {
		at := source.Indices[3*i:]
		return VecOf(source.Vertices[at[0]].Position), VecOf(source.Vertices[at[1]].Position), VecOf(source.Vertices[at[2]].Position)
	}
	boxes := make([]Box, len(source.Indices)/3)
	for i := range boxes {
		a, b, c := corners(int32(i))
		boxes[i] = Box{a.Min(b).Min(c), a.Max(b).Max(c)}
	}
	nodes, order := buildBVH(boxes, 4)
	cube, _ := mesh.Shape("box")
	m := &Mesh{nodes: nodes, triangles: make([]triangle, len(order)), cube: source == cube}
	for i, index := range order {
		a, b, c := corners(index)
		m.triangles[i] = triangle{a, b.Sub(a), c.Sub(a), index}
	}
	return m
}

// cast records the nearest triangle before q.hit, and reports whether there is one. The ray is in the mesh's frame.
func (m *Mesh) cast(q *query, origin, direction Vec, in *Instance) (found bool) {
	// slack closes the rounding gap along edges that two triangles share.
	const slack = 1e-5
	exitsOnly := q.shadow && !in.TwoSided
	if m.cube && in.Coverage >= 1 {
		return castCube(&q.hit, origin, direction, exitsOnly)
	}
	q.inner.begin(origin, direction)
	for leaf := q.inner.next(m.nodes, q.hit.Distance); leaf != nil; leaf = q.inner.next(m.nodes, q.hit.Distance) {
		for i := leaf.first; i < leaf.first+leaf.count; i++ {
			t := &m.triangles[i]
			across := direction.Cross(t.toC)
			volume := t.toB.Dot(across)
			if volume == 0 || exitsOnly && volume > 0 {
				continue
			}
			scale, offset := 1/volume, origin.Sub(t.corner)
			u := offset.Dot(across) * scale
			if u < -slack || u > 1+slack {
				continue
			}
			along := offset.Cross(t.toB)
			v, distance := direction.Dot(along)*scale, t.toC.Dot(along)*scale
			if v >= -slack && u+v <= 1+slack && distance > 0 && distance < q.hit.Distance && q.stoppedBy(in, t.index) {
				q.hit.Distance, q.hit.Normal, q.hit.Triangle, found = distance, t.toB.Cross(t.toC), int(t.index), true
			}
		}
		if found && q.shadow {
			break
		}
	}
	return found
}

func castCube(hit *Hit, origin, direction Vec, exitsOnly bool) bool {
	s := slabsOf(origin, direction)
	half := Vec{0.5 - float32(s.x), 0.5 - float32(s.y), 0.5 - float32(s.z)}
	ins, outs := half.Add(origin).Times(s.inverse).Mul(-1), half.Sub(origin).Times(s.inverse)
	in, out := max(ordered(ins.X), ordered(ins.Y), ordered(ins.Z)), min(ordered(outs.X), ordered(outs.Y), ordered(outs.Z))
	if out <= 0 || in > out {
		return false
	}
	sides, at, outwards := ins, in, half.Mul(-1)
	if in <= 0 || exitsOnly {
		sides, at, outwards = outs, out, half
	}
	switch {
	case at >= ordered(hit.Distance):
		return false
	case at == ordered(sides.X):
		hit.Distance, hit.Normal = sides.X, Vec{X: outwards.X}
	case at == ordered(sides.Y):
		hit.Distance, hit.Normal = sides.Y, Vec{Y: outwards.Y}
	default:
		hit.Distance, hit.Normal = sides.Z, Vec{Z: outwards.Z}
	}
	hit.Triangle = 0
	return true
}
