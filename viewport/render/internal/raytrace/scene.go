package raytrace

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// Instance is a mesh as it stands in a scene.
type Instance struct {
	// Coverage is the share of rays that the surface stops, as for leaves or tinted glass.
	Coverage float32
	TwoSided bool
	// Shadowless lets shadow rays through.
	Shadowless bool
	Bounds     Box

	mesh *Mesh
	// rows takes an offset from position into the mesh's frame.
	rows     [3]Vec
	position Vec
}

// Place returns an opaque, one-sided instance under an affine matrix.
func (m *Mesh) Place(matrix mgl64.Mat4) Instance {
	x, y, z := matrix.Mat3().Inv().Rows()
	low, high := m.nodes[0].box[0], m.nodes[0].box[1]
	box := mesh.Bounds{
		Min: [3]float64{float64(low.X), float64(low.Y), float64(low.Z)}, Max: [3]float64{float64(high.X), float64(high.Y), float64(high.Z)},
	}.Transformed(matrix)
	return Instance{
		Coverage: 1, Bounds: Box{VecOf(box.Min), VecOf(box.Max)},
		mesh: m, rows: [3]Vec{VecOf(x), VecOf(y), VecOf(z)}, position: VecOf(matrix.Col(3).Vec3()),
	}
}

func (in *Instance) local(v Vec) Vec {
	return Vec{in.rows[0].Dot(v), in.rows[1].Dot(v), in.rows[2].Dot(v)}
}

// Scene is instances with a hierarchy over them. It is immutable.
type Scene struct {
	nodes     []node
	order     []int32
	instances []*Instance
}

// NewScene returns the scene of some instances, which it keeps.
func NewScene(instances []*Instance) *Scene {
	boxes := make([]Box, len(instances))
	for i, in := range instances {
		boxes[i] = in.Bounds
	}
	nodes, order := buildBVH(boxes, 1)
	return &Scene{nodes, order, instances}
}

// Bounds returns the box around the instances.
func (s *Scene) Bounds() Box {
	if len(s.nodes) == 0 {
		return Empty
	}
	return s.nodes[0].box
}

// Ray is a segment. Seed decides which of the surfaces that stop only some rays stop this one.
type Ray struct {
	Origin, Direction Vec
	Length            float32
	Seed              uint32
}

// At returns the point at a distance.
func (r *Ray) At(distance float32) Vec { return r.Origin.Add(r.Direction.Mul(distance)) }

// Hit is where a ray meets an instance.
type Hit struct {
	Distance float32
	// Normal is that of the triangle, and points out of its front. On a two-sided instance it faces the ray.
	Normal             Vec
	Instance, Triangle int
}

// Tracer follows rays through a scene. It is for one goroutine.
type Tracer struct {
	Scene *Scene
	query query
}

type query struct {
	hit          Hit
	seed         uint32
	shadow       bool
	outer, inner traversal
}

func (q *query) stoppedBy(in *Instance, triangle int32) bool {
	return in.Coverage >= 1 || Fraction(Hash(q.seed+uint32(triangle))) < in.Coverage
}

// Cast returns the nearest surface along a ray, from either side.
func (t *Tracer) Cast(ray *Ray) (Hit, bool) {
	if !t.trace(ray, false) {
		return Hit{}, false
	}
	hit := t.query.hit
	in := t.Scene.instances[hit.Instance]
	hit.Normal = in.rows[0].Mul(hit.Normal.X).Add(in.rows[1].Mul(hit.Normal.Y)).Add(in.rows[2].Mul(hit.Normal.Z)).Unit()
	if in.TwoSided && hit.Normal.Dot(ray.Direction) > 0 {
		hit.Normal = hit.Normal.Mul(-1)
	}
	return hit, true
}

// Shadowed reports whether a light at the end of a ray is hidden. As in a shadow map, only faces that are turned
// to the light count, so a lamp shines out of its bulb.
func (t *Tracer) Shadowed(ray *Ray) bool { return t.trace(ray, true) }

func (t *Tracer) trace(ray *Ray, shadow bool) (found bool) {
	s, q := t.Scene, &t.query
	if len(s.nodes) == 0 {
		return false
	}
	q.hit.Distance, q.seed, q.shadow = ray.Length, ray.Seed, shadow
	q.outer.begin(ray.Origin, ray.Direction)
	for leaf := q.outer.next(s.nodes, ray.Length); leaf != nil; leaf = q.outer.next(s.nodes, q.hit.Distance) {
		index := s.order[leaf.first]
		in := s.instances[index]
		if shadow && in.Shadowless || !in.mesh.cast(q, in.local(ray.Origin.Sub(in.position)), in.local(ray.Direction), in) {
			continue
		}
		if q.hit.Instance, found = int(index), true; shadow {
			break
		}
	}
	return found
}
