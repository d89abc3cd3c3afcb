package probes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/render/internal/half"
	"github.com/atelier/atelier/viewport/render/internal/raytrace"
)

// Adaptation returns by how many stops an eye at a point would open. That is none in the open, in shade or by
// lamplight as bright, and makes up for part of the rest. It may be infinite.
func (v *Volume) Adaptation(eye mgl64.Vec3) float64 {
	const shade, share = 0.4, 0.75
	light, covered := v.brightnessAt(eye.Sub(v.Origin).Mul(1 / float64(v.Spacing)))
	if !covered || light >= shade*v.open {
		return 0
	}
	return share * math.Log2(float64(shade*v.open/light))
}

// brightnessAt reads the texels as ambient.wgsl does, at a point counted in cells of the finest lattice.
func (v *Volume) brightnessAt(at mgl64.Vec3) (brightness float32, covered bool) {
	var texel [4]uint32
	for i, w := range v.Windows {
		number, inside := 0, true
		for _, axis := range [3]int{1, 2, 0} {
			cell := int(math.Floor(at[axis]))
			number = number*((w.High[axis]-w.Low[axis])/w.Step) + (cell-w.Low[axis])/w.Step
			inside = inside && cell >= w.Low[axis] && cell < w.High[axis]
		}
		if inside {
			texel = v.Cells[v.FirstCells[i]+number]
		}
	}
	if texel[3] == 0 {
		return 0, false
	}
	for axis := range at {
		at[axis] /= float64(texel[3] >> stepShift)
		at[axis] -= math.Floor(at[axis]) + 0.5
	}
	offset, number := raytrace.VecOf(at), int(texel[3]&(1<<stepShift-1))
	for i, bits := range texel[:maxPlanes] {
		if p := (plane{unpacked([3]int8{int8(bits), int8(bits >> 8), int8(bits >> 16)}, 1), float32(int8(bits >> 24))}); p.distance(offset) > 0 {
			number += 1 << i
		}
	}
	for corner := range 8 {
		texel := v.Bricks[corner>>2][blockStart(number*len(brick{}))+corner>>1&1*BricksWidth+corner&1]
		brightness += half.Value(texel[3]) * cornerShare(corner, offset)
	}
	return brightness, true
}
