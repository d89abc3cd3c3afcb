// Package lamp describes what a light sheds, for the shaders and the ray tracer alike.
package lamp

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

const (
	// spotCore is the share of a spot's angle that is fully lit.
	spotCore = 0.7
	// remote is the distance of the point light that stands for a directional one.
	remote = 1e6
)

// Beam is a light as it stands in a scene.
type Beam struct {
	Position, Axis mgl64.Vec3
	// Color is the intensity in each channel.
	Color presentation.RGB
	Range float32
	// A spot's strength is the square of ConeScale times the cosine from its axis plus ConeOffset, within 0 and 1.
	ConeScale, ConeOffset float32
}

// BeamOf returns the beam of a light under a matrix.
func BeamOf(light *presentation.Light, matrix *mgl64.Mat4) Beam {
	b := Beam{Position: matrix.Col(3).Vec3(), Axis: matrix.Col(1).Vec3().Normalize().Mul(-1), Range: light.Range, ConeOffset: 1}
	intensity := light.Intensity
	if light.Directional {
		b.Position, b.Range, intensity = b.Position.Sub(b.Axis.Mul(remote)), 100*remote, intensity*sky.SunGain*remote*remote
	}
	for i, channel := range light.Color {
		b.Color[i] = channel * intensity
	}
	if light.Angle > 0 && !light.Directional {
		angle := mgl64.DegToRad(float64(light.Angle))
		sharpness := 1 / max(math.Cos(angle*spotCore)-math.Cos(angle), 1e-4)
		b.ConeScale, b.ConeOffset = float32(sharpness), float32(-math.Cos(angle)*sharpness)
	}
	return b
}

// Strength returns the share of Color that reaches a point, from its squared distance and the cosine of its angle from
// the axis. It matches lighting.wgsl.
func (b *Beam) Strength(squared, cosine float32) float32 {
	reach, cone := squared/(b.Range*b.Range), cosine*b.ConeScale+b.ConeOffset
	if reach >= 1 || cone <= 0 {
		return 0
	}
	window := (1 - reach*reach) * min(cone, 1)
	return window * window / (squared + 0.04)
}
