package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

// surface gathers lofted pieces into one skinned mesh.
type surface struct{ mesh.Mesh }

// ring is an ellipse about the Y axis: its height, its half width and depth, and its centre's Z.
type ring struct{ y, width, depth, z float64 }

// piece is a tube through rings, from the bottom up. A ring that is given twice makes a crease.
type piece struct {
	rings []ring
	sides int
	color world.Color
	skin  skinning
	// boxy, from 0 to 1, squares the rings off.
	boxy float64
	// warp moves each point before matrix does. Either may be left out.
	warp   func(vec) vec
	matrix mgl64.Mat4
}

// skinning gives a point of the figure its bones.
type skinning func(vec) mesh.Weights

func rigid(bone int) skinning {
	return func(vec) mesh.Weights { return between(bone, bone, 0) }
}

func between(from, to int, share float64) mesh.Weights {
	return mesh.Weights{Joints: [4]uint16{uint16(from), uint16(to)}, Weights: [4]float32{float32(1 - share), float32(share)}}
}

// chain follows bones that are listed from the top down, passing from one to the next near the joint between them.
func chain(softness float64, bones ...int) skinning {
	return func(p vec) mesh.Weights {
		for i := 1; i < len(bones); i++ {
			upper, lower := bones[i-1], bones[i]
			// Of two bones, the child is the later, and its origin is the joint.
			if joint := skeleton[max(upper, lower)].at[1]; p[1] > joint-softness {
				return between(lower, upper, smooth(joint-softness, joint+softness, p[1]))
			}
		}
		return between(bones[len(bones)-1], 0, 0)
	}
}

// smooth eases from 0 to 1 as a value goes from one edge to the other.
func smooth(from, to, value float64) float64 {
	t := mgl64.Clamp((value-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// ball returns the rings of an ellipsoid, between two latitudes in degrees.
func ball(radii vec, steps int, from, to float64) (rings []ring) {
	for i := range steps + 1 {
		sin, cos := math.Sincos(mgl64.DegToRad(from + (to-from)*float64(i)/float64(steps)))
		rings = append(rings, ring{radii[1] * sin, radii[0] * cos, radii[2] * cos, 0})
	}
	return rings
}

// round returns circular rings from pairs of a height and a radius.
func round(profile ...float64) (rings []ring) {
	for i := 0; i < len(profile); i += 2 {
		rings = append(rings, ring{profile[i], profile[i+1], profile[i+1], 0})
	}
	return rings
}

// place returns a matrix that turns about X, then about Z, by degrees, and then moves.
func place(at vec, pitch, roll float64) mgl64.Mat4 {
	return mgl64.Translate3D(at.Elem()).Mul4(mgl64.HomogRotate3DZ(mgl64.DegToRad(roll))).Mul4(mgl64.HomogRotate3DX(mgl64.DegToRad(pitch)))
}

func (s *surface) blob(at, radii vec, sides int, color world.Color, skin skinning) {
	s.add(piece{rings: ball(radii, sides/2, -90, 90), sides: sides, color: color, skin: skin, matrix: place(at, 0, 0)})
}

func (s *surface) add(p piece) {
	first, color := uint32(len(s.Vertices)), p.color.Linear()
	for _, r := range p.rings {
		for side := range p.sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(p.sides))
			out := 1 + p.boxy*(1/max(math.Abs(sin), math.Abs(cos))-1)
			point := vec{r.width * sin * out, r.y, r.z + r.depth*cos*out}
			if p.warp != nil {
				point = p.warp(point)
			}
			if p.matrix != (mgl64.Mat4{}) {
				point = mgl64.TransformCoordinate(point, p.matrix)
			}
			s.Weights = append(s.Weights, p.skin(point))
			s.Vertices = append(s.Vertices, mesh.Vertex{
				Position: [3]float32{float32(point[0]), float32(point[1]), float32(point[2])},
				Color:    [4]float32{float32(color[0]), float32(color[1]), float32(color[2]), 1},
			})
		}
	}
	sides := uint32(p.sides)
	// The vertices of a ring with no size are one, so that they share a normal.
	index := func(ring int, side uint32) uint32 {
		if p.rings[ring].width < 1e-9 {
			side = 0
		}
		return first + uint32(ring)*sides + side%sides
	}
	for r := range len(p.rings) - 1 {
		for side := range sides {
			s.triangle(index(r, side), index(r, side+1), index(r+1, side+1))
			s.triangle(index(r, side), index(r+1, side+1), index(r+1, side))
		}
	}
}

func (s *surface) triangle(corners ...uint32) {
	position := func(corner int) mgl32.Vec3 { return s.Vertices[corners[corner]].Position }
	normal := position(1).Sub(position(0)).Cross(position(2).Sub(position(0)))
	if normal.Len() < 1e-9 {
		return
	}
	for _, corner := range corners {
		s.Vertices[corner].Normal = normal.Normalize().Add(s.Vertices[corner].Normal)
	}
	s.Indices = append(s.Indices, corners...)
}

func (s *surface) finish() *mesh.Mesh {
	for i := range s.Vertices {
		s.Vertices[i].Normal = mgl32.Vec3(s.Vertices[i].Normal).Add(mgl32.Vec3{0, 1e-6, 0}).Normalize()
	}
	s.Bounds = mesh.BoundsOf(s.Vertices)
	return &s.Mesh
}
