package passes

import (
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

var (
	meshGroups     = []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup, gpushared.MaterialGroup, gpushared.RecipeGroup}
	surfaceProgram = &gpushared.Program{
		File: "surface", Groups: meshGroups, Follows: shader.OfFrame | shader.Multisampled | shader.Normals,
		State: func(spec *wgpu.PipelineSpec, features shader.Features) {
			spec.Buffers, spec.TwoSided = gpushared.MeshLayouts(features), features.Has(shader.TwoSided)
			spec.DepthWrite = !features.Has(shader.Blended)
			if features.Has(shader.Terrain) && features.Has(shader.Recipe) {
				spec.Additive, spec.DepthWrite = true, false
			}
			if features.Has(shader.Normals) {
				spec.SecondTarget = gpushared.LightFormat
			}
		},
	}
	identifyProgram = &gpushared.Program{
		File: "identify", Groups: meshGroups, Follows: shader.Multisampled,
		State: func(spec *wgpu.PipelineSpec, features shader.Features) {
			spec.Buffers, spec.TwoSided, spec.DepthWrite = gpushared.MeshLayouts(features), features.Has(shader.TwoSided), true
		},
	}
	casterProgram = &gpushared.Program{
		File: "caster", Groups: meshGroups,
		State: func(spec *wgpu.PipelineSpec, features shader.Features) {
			spec.Buffers, spec.TwoSided = gpushared.MeshLayouts(features), features.Has(shader.TwoSided)
			spec.Target, spec.DepthWrite, spec.DepthSlopeBias = 0, true, -1
			if !features.Has(shader.Masked) {
				spec.Fragment = ""
			}
		},
	}
)

var shadings = [...]shader.Features{
	presentation.Lambert: shader.Lambert, presentation.Phong: shader.Phong, presentation.Toon: shader.Toon, presentation.Unlit: shader.Unlit,
	presentation.Matcap: shader.Unlit | shader.Matcap,
}

// Style is all that decides the pipelines of one batch.
type Style struct {
	gpuscene.BatchKey
	// Geometry is the features of the batch's mesh and imported material.
	Geometry shader.Features
	Recipe   *gpuscene.Recipe
}

// styleOf returns a batch's style, without its recipe if that is disabled.
func styleOf(f *frame, batch *gpuscene.Batch) Style {
	style := Style{batch.BatchKey, batch.Geometry.Features, batch.Recipe}
	if style.Recipe != nil && f.options.Disabled(style.Recipe) {
		style.Recipe = nil
	}
	return style
}

func (s Style) blended() bool {
	return s.Water || s.Glass || s.Geometry.Has(shader.Blended|shader.Transmissive) || s.Recipe != nil && s.Recipe.Alpha
}

// sides is TwoSided where the recipe asks for it.
func (s Style) sides() shader.Features {
	return shader.TwoSided.If(s.Recipe != nil && s.Recipe.TwoSided)
}

func (s Style) withRecipe(key gpushared.Key, outputs shader.Features) gpushared.Key {
	if s.Recipe != nil {
		key.Code = s.Recipe.Code
		key.Features |= shader.Recipe | outputs&(shader.Bump.If(s.Recipe.Height)|shader.Offset.If(s.Recipe.Offset))
	}
	return key
}

// Surface returns the key that draws the style for the camera.
func (s Style) Surface(c Conditions) gpushared.Key {
	if s.Water {
		key := waterProgram.With(c.Features).WithOption("REFLECTIONS", c.hasReflections())
		key.Features |= s.Geometry & (shader.Skinned | shader.MoreWeights | shader.TwoSided)
		return key
	}
	key := surfaceProgram.With(c.Features)
	key.Features |= s.Geometry | s.sides() | shadings[s.Shading] | (shader.Blended | shader.Listed).If(s.blended())
	key.Features &^= shader.Normals.If(s.blended())
	if key.Features.Has(shader.Unlit) {
		key.Features &^= shader.Lambert | shader.Phong | shader.Toon | shader.OfFrame&^(shader.Fog|shader.Channel)
	}
	if key.Features.Has(shader.Unlit | shader.Lambert | shader.Phong | shader.Toon) {
		key.Features &^= shader.Specular | shader.Clearcoat | shader.Sheen
	}
	return s.withRecipe(key, shader.Bump|shader.Offset)
}

// Caster returns the key that draws the style's shadow.
func (s Style) Caster() gpushared.Key {
	key := gpushared.Key{Program: casterProgram, Features: shader.ShapeOnly | s.sides() | s.Geometry&(shader.Deforms|shader.TwoSided)}
	cutOut := s.Recipe != nil && s.Recipe.Alpha
	if cutOut || s.Geometry.Has(shader.Masked|shader.Blended) {
		key.Features |= shader.Masked | s.Geometry&(shader.Model|shader.ColorMap)
	}
	if cutOut || s.Recipe != nil && s.Recipe.Offset {
		return s.withRecipe(key, shader.Offset)
	}
	return key
}

// prepass returns the key that draws the style's depth before it is shaded, if its shading is costly enough for that.
func (s Style) prepass(c Conditions) (key gpushared.Key, worthwhile bool) {
	key = s.Caster()
	key.Features |= c.Features & shader.Multisampled
	return key, s.Recipe != nil && !s.blended() && !key.Features.Has(shader.Masked)
}

// identify returns the key that draws the IDs of the style's triangles.
func (s Style) identify(c Conditions) gpushared.Key {
	key := s.Caster()
	key.Program, key.Features = identifyProgram, key.Features|c.Features&identifyProgram.Follows|shader.Identified
	return key
}

func (s Style) outline(c Conditions) gpushared.Key {
	key := outlineMaskProgram.With(c.Features)
	key.Features |= shader.ShapeOnly | s.Geometry&shader.Deforms
	if s.Recipe != nil && s.Recipe.Offset {
		return s.withRecipe(key, shader.Offset)
	}
	return key
}

// interpreted returns the key that shows any recipe in place of a key's own, whichever outputs it wires.
func interpreted(key gpushared.Key) gpushared.Key {
	key.Code = pipelines.Interpreter
	key.Features |= shader.Bump | shader.Offset
	return key
}
