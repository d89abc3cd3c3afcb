package wgsl

import (
	"math"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Texel is a surface in 32 bytes, as grid.wgsl writes it. Each level runs from 0 to 65,535. Colours are the square roots of
// their share of the output's limit, so that dark ones keep their precision.
type Texel struct {
	Color     [3]uint16
	Alpha     uint16
	Emission  [3]uint16
	Roughness uint16
	// Normal runs from −1 to 1.
	Normal    [3]uint16
	Metalness uint16
	Occlusion uint16
	_         uint16
	Height    float32
}

func level(x float32) uint16 { return uint16(min(max(x, 0), 1)*math.MaxUint16 + 0.5) }

func rootLevels(color [3]float32, output int) (levels [3]uint16) {
	for i, x := range color {
		levels[i] = level(float32(math.Sqrt(float64(x / ops.Outputs[output].High))))
	}
	return levels
}

func squared(stored uint16, output int) float32 {
	root := float32(stored) / math.MaxUint16
	return root * root * ops.Outputs[output].High
}

// TexelOf packs a surface.
func TexelOf(s *surface.Surface) Texel {
	t := Texel{
		Color: rootLevels(s.Color, ops.Color), Emission: rootLevels(s.Emission, ops.Emission), Alpha: level(s.Alpha),
		Roughness: level(s.Roughness), Metalness: level(s.Metalness), Occlusion: level(s.Occlusion), Height: s.Height,
	}
	t.SetDirection(s.Normal)
	return t
}

// ColorOf returns the linear value of a level of a texel's Color.
func ColorOf(stored uint16) float32 { return squared(stored, ops.Color) }

// EmissionOf returns the linear value of a level of a texel's Emission.
func EmissionOf(stored uint16) float32 { return squared(stored, ops.Emission) }

// SetDirection packs a direction.
func (t *Texel) SetDirection(direction [3]float32) {
	for i, x := range direction {
		t.Normal[i] = level(x/2 + 0.5)
	}
}

// Direction unpacks the direction. Zero comes back exactly.
func (t *Texel) Direction() (direction [3]float32) {
	for i, stored := range t.Normal {
		direction[i] = (float32(stored) - 1<<15) / math.MaxInt16
	}
	return direction
}
