package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Bounds is an axis-aligned box.
type Bounds struct {
	Min, Max [3]float64
}

// BoundsOf returns the box around some vertices, or the zero box when there are none.
func BoundsOf(vertices []Vertex) Bounds {
	return boundsUnder(vertices, mgl64.Ident4())
}

func boundsUnder(vertices []Vertex, matrix mgl64.Mat4) Bounds {
	if len(vertices) == 0 {
		return Bounds{}
	}
	box := nothing()
	for i := range vertices {
		box.include(transformPoint(matrix, widen(vertices[i].Position)))
	}
	return box
}

func nothing() Bounds {
	far := math.Inf(1)
	return Bounds{Min: [3]float64{far, far, far}, Max: [3]float64{-far, -far, -far}}
}

func (b *Bounds) include(point [3]float64) {
	for axis, value := range point {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], value), max(b.Max[axis], value)
	}
}

// Union returns the box around both boxes.
func (b Bounds) Union(other Bounds) Bounds {
	b.include(other.Min)
	b.include(other.Max)
	return b
}

// Transformed returns the box around b's corners under an affine matrix.
func (b Bounds) Transformed(matrix mgl64.Mat4) Bounds {
	box := nothing()
	for corner := range 8 {
		point := b.Min
		for axis := range point {
			if corner>>axis&1 == 1 {
				point[axis] = b.Max[axis]
			}
		}
		box.include(transformPoint(matrix, point))
	}
	return box
}

// Size returns the lengths of the box's sides.
func (b Bounds) Size() mgl64.Vec3 { return mgl64.Vec3(b.Max).Sub(b.Min) }

// Center returns the middle of the box.
func (b Bounds) Center() mgl64.Vec3 { return mgl64.Vec3(b.Max).Add(b.Min).Mul(0.5) }
