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
	Draft       bool
}

// Quality is what a view asks for.
type Quality struct {
	Multisampled, Draft bool
	// Channel is set when the view shows one input of the shading in place of the lit picture.
	Channel bool
}

// QualityOf returns the quality of a view.
func QualityOf(view *presentation.View) Quality {
	return Quality{Multisampled: view.Samples > 1, Draft: view.Draft, Channel: view.Channel != presentation.Lit}
}

// Conditions returns those of an environment and its lamps at this quality.
func (q Quality) Conditions(environment *presentation.Environment, lamps iter.Seq[*presentation.Light]) Conditions {
	c := Conditions{Environment: environment, Features: shader.Multisampled.If(q.Multisampled), Draft: q.Draft}
	if q.Channel {
		c.Features |= shader.Channel
		return c
	}
	c.Features |= shader.SunShadows.If(environment.Sky.SunShadows) | shader.Fog.If(environment.Sky.Fog > 0) | shader.Indirect.If(environment.Sky.IndirectLight)
	for lamp := range lamps {
		c.Features |= shader.Lamps | shader.Spots.If(lamp.Angle > 0) | shader.LampShadows.If(lamp.Shadows)
	}
	c.Features |= shader.SoftShadows.If(c.HasShadows() && !q.Draft)
	return c
}

// HasShadows reports whether any light casts shadows.
func (c Conditions) HasShadows() bool { return c.Features.Has(shader.SunShadows | shader.LampShadows) }

func (c Conditions) lit() bool { return !c.Features.Has(shader.Channel) }

func (c Conditions) hasBloom() bool { return c.lit() && c.Environment.Sky.Bloom > 0 }

func (c Conditions) hasOcclusion() bool {
	return c.lit() && !c.Draft && c.Environment.Sky.Occlusion != 0
}

func (c Conditions) hasReflections() bool { return c.lit() && !c.Draft }
