// Package raytrace finds what rays meet among instances of meshes and a terrain, on the CPU.
package raytrace

import "math"

// Vec is a position, a direction or a colour. Unlike an array, the compiler keeps it in registers.
type Vec struct{ X, Y, Z float32 }

// VecOf converts an array.
func VecOf[V ~[3]F, F float32 | float64](v V) Vec {
	return Vec{float32(v[0]), float32(v[1]), float32(v[2])}
}

// Array returns the coordinates by axis.
func (v Vec) Array() [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// Add returns the sum.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns the difference.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Mul scales the vector.
func (v Vec) Mul(s float32) Vec { return Vec{v.X * s, v.Y * s, v.Z * s} }

// Times multiplies each coordinate by its counterpart.
func (v Vec) Times(w Vec) Vec { return Vec{v.X * w.X, v.Y * w.Y, v.Z * w.Z} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the cross product.
func (v Vec) Cross(w Vec) Vec { return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X} }

// Len returns the length.
func (v Vec) Len() float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Unit returns the direction, or the zero vector for itself.
func (v Vec) Unit() Vec { return v.Mul(1 / (v.Len() + 1e-30)) }

// Min returns the lesser of each coordinate.
func (v Vec) Min(w Vec) Vec { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the greater of each coordinate.
func (v Vec) Max(w Vec) Vec { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// Box is an axis-aligned box: its lowest corner, then its highest.
type Box [2]Vec

// Empty is the box that any other holds.
var Empty = Box{{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, {-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}}

// Union returns the box around both.
func (b Box) Union(other Box) Box { return Box{b[0].Min(other[0]), b[1].Max(other[1])} }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float32) Box {
	by := Vec{margin, margin, margin}
	return Box{b[0].Sub(by), b[1].Add(by)}
}

// Holds reports whether a point is inside.
func (b Box) Holds(p Vec) bool {
	return p.X >= b[0].X && p.X <= b[1].X && p.Y >= b[0].Y && p.Y <= b[1].Y && p.Z >= b[0].Z && p.Z <= b[1].Z
}

// Size returns the lengths of the sides.
func (b Box) Size() Vec { return b[1].Sub(b[0]) }

// Center returns the middle.
func (b Box) Center() Vec { return b[0].Add(b[1]).Mul(0.5) }

func (b Box) halfArea() float32 {
	s := b.Size()
	return s.X*s.Y + s.Y*s.Z + s.Z*s.X
}

// Hash scrambles the bits of a number.
func Hash(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// Fraction maps 32 bits evenly onto [0, 1).
func Fraction(bits uint32) float32 { return float32(bits>>8) / (1 << 24) }
