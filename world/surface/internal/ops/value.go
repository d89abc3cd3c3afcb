package ops

import (
	"fmt"
	"strconv"
)

// Value is a number or a triple. A number fills all three components. The zero Value is no value.
type Value struct {
	Type Type
	XYZ  [3]float64
}

// Number returns a float value.
func Number(x float64) Value { return Value{Type: Float, XYZ: [3]float64{x, x, x}} }

// Triple returns a vec3 value.
func Triple(x, y, z float64) Value { return Value{Type: Vec3, XYZ: [3]float64{x, y, z}} }

// String reads "0.5" or "(1, 0.25, 0)", to four significant digits.
func (v Value) String() string {
	if v.Type == Vec3 {
		return fmt.Sprintf("(%s, %s, %s)", brief(v.XYZ[0]), brief(v.XYZ[1]), brief(v.XYZ[2]))
	}
	return brief(v.XYZ[0])
}

func brief(x float64) string { return strconv.FormatFloat(x+0, 'g', 4, 64) }

// VectorOf rounds a value to what a wire carries.
func VectorOf(v Value) Vector {
	if v.Type != Vec3 {
		return Splat(float32(v.XYZ[0])).Bounded()
	}
	return Vector{float32(v.XYZ[0]), float32(v.XYZ[1]), float32(v.XYZ[2])}.Bounded()
}
