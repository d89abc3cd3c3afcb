package collider

import (
	"iter"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// Kind is what a form is to a physics engine.
type Kind int

// The kinds of form. The first three fill the unit cube, and their points only outline them.
const (
	Cube Kind = iota
	Sphere
	Cylinder
	Hull
	Mesh
)

// Form is immutable geometry that pieces share. All but a mesh are convex.
type Form struct {
	Kind   Kind
	Points [][3]float32
	// Triangles holds three indices of Points for each.
	Triangles []uint32

	box   Box
	edges func() [][2]uint32
}

func newForm(kind Kind, points [][3]float32, triangles []uint32) *Form {
	f := &Form{Kind: kind, Points: points, Triangles: triangles, box: EmptyBox()}
	for i := range points {
		f.box = f.box.With(f.point(uint32(i)))
	}
	f.edges = sync.OnceValue(f.findEdges)
	return f
}

func (f *Form) point(i uint32) mgl64.Vec3 {
	p := f.Points[i]
	return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
}

func narrow(p mgl64.Vec3) [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])} }

// findEdges leaves out the edges between triangles that lie in one plane.
func (f *Form) findEdges() (edges [][2]uint32) {
	type side struct {
		normal mgl64.Vec3
		flat   bool
	}
	sides := map[[2]uint32]*side{}
	var all [][2]uint32
	for t := 0; t < len(f.Triangles); t += 3 {
		corners := f.Triangles[t : t+3]
		normal := f.point(corners[1]).Sub(f.point(corners[0])).Cross(f.point(corners[2]).Sub(f.point(corners[0]))).Normalize()
		for i, from := range corners {
			to := corners[(i+1)%3]
			edge := [2]uint32{min(from, to), max(from, to)}
			if first := sides[edge]; first != nil {
				first.flat = math.Abs(first.normal.Dot(normal)) > 1-1e-6
			} else {
				sides[edge], all = &side{normal: normal}, append(all, edge)
			}
		}
	}
	for _, edge := range all {
		if !sides[edge].flat {
			edges = append(edges, edge)
		}
	}
	return edges
}

// Edges returns the piece's wireframe.
func (p Piece) Edges() [][2]mgl64.Vec3 {
	edges := make([][2]mgl64.Vec3, len(p.Form.edges()))
	for i, edge := range p.Form.edges() {
		edges[i] = [2]mgl64.Vec3{Apply(p.Matrix, p.Form.point(edge[0])), Apply(p.Matrix, p.Form.point(edge[1]))}
	}
	return edges
}

// Heights returns the lowest and the highest point at which the vertical through a spot meets the piece.
func (p Piece) Heights(at mgl64.Vec2) (low, high float64, met bool) {
	low, high = math.Inf(1), math.Inf(-1)
	for height := range p.Crossings(at) {
		low, high = min(low, height), max(high, height)
	}
	return low, high, low <= high
}

// Crossings yields the height of each triangle that the vertical through a spot meets.
func (p Piece) Crossings(at mgl64.Vec2) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		if box := p.Box(); at[0] < box.Min[0] || at[0] > box.Max[0] || at[1] < box.Min[2] || at[1] > box.Max[2] {
			return
		}
		for t := 0; t < len(p.Form.Triangles); t += 3 {
			var c [3]mgl64.Vec3
			for i := range c {
				c[i] = Apply(p.Matrix, p.Form.point(p.Form.Triangles[t+i]))
			}
			area := Turn(Ground(c[0]), Ground(c[1]), Ground(c[2]))
			u, v := Turn(Ground(c[1]), Ground(c[2]), at)/area, Turn(Ground(c[2]), Ground(c[0]), at)/area
			if u >= -1e-9 && v >= -1e-9 && u+v <= 1+1e-9 && !yield(u*c[0][1]+v*c[1][1]+(1-u-v)*c[2][1]) {
				return
			}
		}
	}
}
