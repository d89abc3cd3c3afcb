package presentation

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Matrix is a column-major affine transform with a positive determinant. It may shear.
type Matrix [16]float64

// Identity leaves everything where it is.
var Identity = Matrix{0: 1, 5: 1, 10: 1, 15: 1}

const (
	maxCoordinate  = 1e9
	minAxisLength  = 1e-12
	minDeterminant = 1e-6
)

// Check says why a renderer cannot draw with the matrix, or returns nil.
func (m Matrix) Check() error {
	for _, coefficient := range m {
		if !(math.Abs(coefficient) <= maxCoordinate) {
			return errors.New("a coefficient is not within ±1e9")
		}
	}
	if m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1 {
		return errors.New("it has perspective")
	}
	var axes [3]mgl64.Vec3
	for i := range axes {
		axis := mgl64.Vec3(m[4*i : 4*i+3])
		length := axis.Len()
		if length < minAxisLength || length > maxCoordinate {
			return errors.New("an axis is not between 1e-12 and 1e9 long")
		}
		axes[i] = axis.Mul(1 / length)
	}
	switch determinant := axes[0].Cross(axes[1]).Dot(axes[2]); {
	case determinant <= -minDeterminant:
		return errors.New("it mirrors")
	case determinant < minDeterminant:
		return errors.New("it is flat, or sheared nearly flat")
	}
	return nil
}

// Basis returns the camera's axes. Looking straight down, up is −Z; looking straight up, it is +Z.
func (c Camera) Basis() (right, up, forward Vec3) {
	ahead := mgl64.Vec3(c.Target).Sub(mgl64.Vec3(c.Eye))
	if ahead.Len() == 0 {
		ahead = mgl64.Vec3{0, 0, -1}
	}
	ahead = ahead.Normalize()
	side := ahead.Cross(mgl64.Vec3{0, 1, 0})
	if side.Len() < 1e-9 {
		side = mgl64.Vec3{1, 0, 0}
	}
	side = side.Normalize()
	return Vec3(side), Vec3(side.Cross(ahead)), Vec3(ahead)
}
