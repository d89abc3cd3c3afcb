package passes

import (
	"iter"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Sharp is the features that a draft goes without.
const Sharp = shader.SoftShadows | shader.Occlusion | shader.Reflections

// Quality returns the features that a view asks for.
func Quality(view *presentation.View) shader.Features {
	return shader.Multisampled.If(view.Samples > 1) | Sharp.If(!view.Draft) | shader.Channel.If(view.Channel != presentation.Lit)
}

// FrameFeatures returns the features that a sky and some lamps take at a quality.
func FrameFeatures(quality shader.Features, sky *presentation.Sky, lamps iter.Seq[*presentation.Light]) shader.Features {
	if quality.Has(shader.Channel) {
		return quality & (shader.Channel | shader.Multisampled)
	}
	features := quality&^shader.Occlusion.If(sky.Occlusion == 0) |
		shader.SunShadows.If(sky.SunShadows) | shader.Fog.If(sky.Fog > 0) | shader.Bloom.If(sky.Bloom > 0)
	for lamp := range lamps {
		features |= shader.Lamps | shader.Spots.If(lamp.Angle > 0) | shader.LampShadows.If(lamp.Shadows)
	}
	return features &^ shader.SoftShadows.If(!features.Has(shader.SunShadows|shader.LampShadows))
}

var shadings = [...]shader.Features{
	presentation.Lambert: shader.Lambert, presentation.Phong: shader.Phong, presentation.Toon: shader.Toon, presentation.Unlit: shader.Unlit,
}

// Style is all that decides the pipelines of one look.
type Style struct {
	gpuscene.BatchKey
	// Geometry is the features of the look's mesh and imported material.
	Geometry shader.Features
	Recipe   *gpuscene.Recipe
}

func styleOf(batch *gpuscene.Batch) Style {
	return Style{batch.BatchKey, batch.Geometry.Features, batch.Recipe}
}

func (s Style) blended() bool {
	return s.Water || s.Glass || s.Geometry.Has(shader.Blended) || s.Recipe != nil && s.Recipe.Alpha
}

func (s Style) wearing(key gpushared.Key, outputs shader.Features) gpushared.Key {
	if s.Recipe != nil {
		key.Code = s.Recipe.Code
		key.Features |= shader.Recipe | outputs&(shader.Bump.If(s.Recipe.Height)|shader.Offset.If(s.Recipe.Offset))
	}
	return key
}

// Surface returns the key that draws the style for the camera.
func (s Style) Surface(frame shader.Features) gpushared.Key {
	if s.Water {
		key := gpushared.Water.With(frame)
		key.Features |= s.Geometry & (shader.Skinned | shader.TwoSided)
		return key
	}
	key := gpushared.Surface.With(frame)
	key.Features |= s.Geometry | shadings[s.Shading] | shader.Blended.If(s.blended())
	if key.Features.Has(shader.Unlit) {
		key.Features &^= shader.Lambert | shader.Phong | shader.Toon | shader.OfFrame&^(shader.Fog|shader.Channel)
	}
	return s.wearing(key, shader.Bump|shader.Offset)
}

// Caster returns the key that draws the style's shadow.
func (s Style) Caster() gpushared.Key {
	key := gpushared.Key{Program: gpushared.Caster, Features: shader.ShapeOnly | s.Geometry&(shader.Skinned|shader.TwoSided)}
	holed := s.Recipe != nil && s.Recipe.Alpha
	if holed || s.Geometry.Has(shader.Masked|shader.Blended) {
		key.Features |= shader.Masked | s.Geometry&(shader.Model|shader.ColorMap)
	}
	if holed || s.Recipe != nil && s.Recipe.Offset {
		return s.wearing(key, shader.Offset)
	}
	return key
}

// depth returns the key that lays the style's depth before it is shaded, if its shading is costly enough for that.
func (s Style) depth(frame shader.Features) (key gpushared.Key, worthwhile bool) {
	key = s.Caster()
	key.Features |= frame & shader.Multisampled
	return key, s.Recipe != nil && !s.blended() && !key.Features.Has(shader.Masked)
}

func (s Style) outline(frame shader.Features) gpushared.Key {
	key := gpushared.OutlineMask.With(frame)
	key.Features |= shader.ShapeOnly | s.Geometry&shader.Skinned
	if s.Recipe != nil && s.Recipe.Offset {
		return s.wearing(key, shader.Offset)
	}
	return key
}

// interpreted returns the key that shows any recipe in place of a key's own, whichever outputs it wires.
func interpreted(key gpushared.Key) gpushared.Key {
	key.Code = pipelines.Interpreter
	key.Features |= shader.Bump | shader.Offset
	return key
}

var terrainCaster = gpushared.Key{Program: gpushared.Caster, Features: shader.ShapeOnly}

func terrainSurface(frame shader.Features) gpushared.Key {
	key := gpushared.Surface.With(frame)
	key.Features |= shader.Terrain | shader.Lambert
	return key
}

func skyOver(environment *presentation.Environment, frame shader.Features) gpushared.Key {
	key := gpushared.Sky.With(frame)
	key.Features |= shader.Terrain.If(environment.Terrain != nil)
	return key
}

// Backdrop returns the keys that an environment needs whatever objects it holds.
func Backdrop(environment *presentation.Environment, frame shader.Features) []gpushared.Key {
	keys := []gpushared.Key{skyOver(environment, frame), gpushared.Finish.With(frame)}
	if frame.Has(shader.Multisampled) {
		keys = append(keys, gpushared.Resolve.With(frame))
	}
	if source := environment.Terrain; source != nil {
		keys = append(keys, terrainSurface(frame), terrainCaster)
		if source.Foliage != nil {
			keys = append(keys, gpushared.Grow.With(frame), gpushared.Grass.With(frame))
		}
	}
	return keys
}
