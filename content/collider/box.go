package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Box is an axis-aligned box.
type Box struct {
	Min, Max mgl64.Vec3
}

// EmptyBox returns the box that holds nothing, for With and Union to grow.
func EmptyBox() Box {
	far := math.Inf(1)
	return Box{mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}}
}

// UnitBox is the cube that shapes fill.
func UnitBox() Box { return Box{mgl64.Vec3{-0.5, -0.5, -0.5}, mgl64.Vec3{0.5, 0.5, 0.5}} }

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return !(b.Min[0] <= b.Max[0]) }

// With returns the box grown to hold a point.
func (b Box) With(point mgl64.Vec3) Box { return b.Union(Box{point, point}) }

// Union returns the box that holds both.
func (b Box) Union(other Box) Box {
	for axis := range 3 {
		b.Min[axis] = min(b.Min[axis], other.Min[axis])
		b.Max[axis] = max(b.Max[axis], other.Max[axis])
	}
	return b
}

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	by := mgl64.Vec3{margin, margin, margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

// Overlaps reports whether the boxes share a point.
func (b *Box) Overlaps(other *Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2] &&
		b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1]
}

// Center returns the box's middle.
func (b Box) Center() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the length of each side.
func (b Box) Size() mgl64.Vec3 { return b.Max.Sub(b.Min) }

// Under returns the box around this one after a transform.
func (b Box) Under(matrix mgl64.Mat4) Box {
	center, half := Apply(matrix, b.Center()), b.Size().Mul(0.5)
	var reach mgl64.Vec3
	for axis := range 3 {
		reach[axis] = math.Abs(matrix[axis])*half[0] + math.Abs(matrix[4+axis])*half[1] + math.Abs(matrix[8+axis])*half[2]
	}
	return Box{center.Sub(reach), center.Add(reach)}
}

// Apply transforms a point by an affine matrix.
func Apply(m mgl64.Mat4, p mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}

// Ground drops a point's height.
func Ground(p mgl64.Vec3) mgl64.Vec2 { return mgl64.Vec2{p[0], p[2]} }

// Raised gives a point of the ground plane a height.
func Raised(p mgl64.Vec2, height float64) mgl64.Vec3 { return mgl64.Vec3{p[0], height, p[1]} }
