package passes

import (
	"iter"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Conditions is what chooses a frame's pipelines, apart from its objects.
type Conditions struct {
	Environment *presentation.Environment
	Features    shader.Features
	// Draft is set for the Low preset too.
	Draft  bool
	Preset presentation.Preset
}

// Quality is what a view asks for.
type Quality struct {
	Multisampled, Draft bool
	Preset              presentation.Preset
	// Channel is set when the view shows one input of the shading in place of the lit picture.
	Channel bool
}

// QualityOf returns the quality of a view.
func QualityOf(view *presentation.View) Quality {
	low := view.Preset == presentation.Low
	return Quality{Multisampled: view.Samples > 1 && !low, Draft: view.Draft || low, Preset: view.Preset, Channel: view.Channel != presentation.Lit}
}

// Conditions returns those of an environment and its lamps at this quality.
func (q Quality) Conditions(environment *presentation.Environment, lamps iter.Seq[*presentation.Light]) Conditions {
	c := Conditions{Environment: environment, Features: shader.Multisampled.If(q.Multisampled), Draft: q.Draft, Preset: q.Preset}
	if q.Channel {
		c.Features |= shader.Channel
		return c
	}
	c.Features |= shader.SunShadows.If(environment.Sky.SunShadows) | shader.Fog.If(environment.Sky.Fog > 0) | shader.Indirect.If(environment.Sky.IndirectLight)
	c.Features |= shader.Normals.If(c.looksReadNormals())
	c.Features |= shader.SkyImage.If(environment.Sky.Image != presentation.Asset{})
	c.Features |= shader.Mirrors.If(environment.Sky.IndirectLight && c.hasReflections())
	for lamp := range lamps {
		c.Features |= shader.Lamps | shader.Spots.If(lamp.Angle > 0) | shader.LampShadows.If(lamp.Shadows) | shader.BeamShadows.If(lamp.Shadows && lamp.Directional)
	}
	c.Features |= shader.SoftShadows.If(c.HasShadows() && !q.Draft)
	return c
}

// detail is the amounts that a preset sets.
type detail struct {
	// meshError is how many pixels a coarser mesh may stray by.
	meshError float64
	// There are plantThinning times fewer plants, each of them wider.
	plantThinning int
	// taps is frame.wgsl's.
	taps float32
}

func (c Conditions) detail() detail {
	switch {
	case c.Draft:
		return detail{meshError: 1.2, plantThinning: 4, taps: 1}
	case c.Preset == presentation.Medium:
		return detail{meshError: 0.8, plantThinning: 2, taps: 4}
	}
	return detail{meshError: 0.5, plantThinning: 1, taps: 8}
}

// HasShadows reports whether any light casts shadows.
func (c Conditions) HasShadows() bool { return c.Features.Has(shader.SunShadows | shader.LampShadows) }

func (c Conditions) lit() bool { return !c.Features.Has(shader.Channel) }

func (c Conditions) hasBloom() bool { return c.lit() && c.Environment.Sky.Bloom > 0 }

func (c Conditions) hasOcclusion() bool {
	return c.lit() && c.Environment.Sky.Occlusion != 0
}

func (c Conditions) hasReflections() bool { return c.lit() && !c.Draft }
