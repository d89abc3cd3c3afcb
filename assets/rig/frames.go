package rig

import "github.com/go-gl/mathgl/mgl64"

// Frame returns the rigid transform that is nearest to a matrix: its origin, and its axes without scale, shear or mirroring.
func Frame(m mgl64.Mat4) mgl64.Mat4 {
	y, z := m.Col(1).Vec3(), m.Col(2).Vec3()
	x := y.Cross(z)
	if !(x.Len() > 0) {
		return mgl64.Translate3D(m.Col(3).Vec3().Elem())
	}
	x, y = x.Normalize(), y.Normalize()
	return mgl64.Mat4FromCols(x.Vec4(0), y.Vec4(0), x.Cross(y).Vec4(0), m.Col(3))
}

// Unframe returns the inverse of a rigid transform. Its last row is exact, as that of a general inverse is not.
func Unframe(frame mgl64.Mat4) mgl64.Mat4 {
	return frame.Mat3().Transpose().Mat4().Mul4(mgl64.Translate3D(-frame[12], -frame[13], -frame[14]))
}

// Inverse is mgl64's, for a matrix whose scale may be so small that it would take it for a singular one.
func Inverse(m mgl64.Mat4) mgl64.Mat4 {
	size := 1 / max(mgl64.ExtractMaxScale(m), 1e-30)
	unscale := mgl64.Scale3D(size, size, size)
	return unscale.Mul4(m.Mul4(unscale).Inv())
}
