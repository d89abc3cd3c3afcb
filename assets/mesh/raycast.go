package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Hit is where a ray meets a mesh.
type Hit struct {
	// Distance is in lengths of the ray's direction, so it survives a change of frame.
	Distance float64
	Position mgl64.Vec3
	Normal   mgl64.Vec3
	UV       mgl64.Vec2
}

// Raycast returns the nearest point ahead of origin where the ray meets either side of a triangle.
func (m *Mesh) Raycast(origin, direction mgl64.Vec3) (Hit, bool) {
	// slack closes the rounding gap along edges that two triangles share.
	const slack = 1e-9
	nearest := Hit{Distance: math.Inf(1)}
	for triangle := range slices.Chunk(m.Indices, 3) {
		a, b, c := &m.Vertices[triangle[0]], &m.Vertices[triangle[1]], &m.Vertices[triangle[2]]
		corner := widen(a.Position)
		toB, toC, toOrigin := widen(b.Position).Sub(corner), widen(c.Position).Sub(corner), origin.Sub(corner)
		across, along := direction.Cross(toC), toOrigin.Cross(toB)
		volume := toB.Dot(across)
		if volume == 0 {
			continue
		}
		u, v, distance := toOrigin.Dot(across)/volume, direction.Dot(along)/volume, toC.Dot(along)/volume
		if u < -slack || v < -slack || u+v > 1+slack || distance < 0 || distance >= nearest.Distance {
			continue
		}
		blend := func(a, b, c [3]float32) mgl64.Vec3 {
			return widen(a).Mul(1 - u - v).Add(widen(b).Mul(u)).Add(widen(c).Mul(v))
		}
		nearest = Hit{
			Distance: distance,
			Position: origin.Add(direction.Mul(distance)),
			Normal:   unit(blend(a.Normal, b.Normal, c.Normal)),
			UV:       blend(a.flatUV(), b.flatUV(), c.flatUV()).Vec2(),
		}
	}
	return nearest, !math.IsInf(nearest.Distance, 1)
}

func (v *Vertex) flatUV() [3]float32 { return [3]float32{v.UV[0][0], v.UV[0][1]} }
