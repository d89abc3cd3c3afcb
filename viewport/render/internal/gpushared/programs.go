package gpushared

import (
	"unique"
	"unsafe"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Program is one of the renderer's shaders, before its features are chosen.
type Program uint8

const (
	Surface Program = iota
	Caster
	ClearDepth
	OutlineMask
	Water
	Sky
	Grass
	Guide
	Classify
	Count
	Gather
	Cluster
	Grow
	Resolve
	Occlude
	SmoothOcclusion
	Extract
	Shrink
	Spread
	Finish
	Outline
)

// Key identifies a pipeline.
type Key struct {
	Program  Program
	Features shader.Features
	// Code is a recipe's WGSL or the interpreter, when Features has Recipe.
	Code unique.Handle[string]
}

// With returns the key of the program's pipeline for a frame, leaving out the features that it ignores.
func (p Program) With(frame shader.Features) Key {
	return Key{Program: p, Features: frame & programs[p].follows}
}

type program struct {
	file, compute string
	groups        []Group
	// follows is the features of a frame that change the program.
	follows shader.Features
}

const (
	lights     = shader.SunShadows | shader.SoftShadows | shader.Lamps | shader.Spots | shader.LampShadows | shader.Fog | shader.Channel
	perSample  = shader.Multisampled
	depthGroup = groups
)

var (
	meshGroups    = []Group{FrameGroup, LightGroup, MaterialGroup, RecipeGroup}
	overlayGroups = []Group{FrameGroup, LightGroup, depthGroup}
	cullGroups    = []Group{FrameGroup, CullGroup}
	filterGroups  = []Group{FrameGroup, FilterGroup}
	finishGroups  = []Group{FrameGroup, FinishGroup}
)

var programs = [...]program{
	Surface:         {"surface", "", meshGroups, lights | perSample},
	Caster:          {"caster", "", meshGroups, 0},
	ClearDepth:      {"wipe", "", []Group{FrameGroup}, 0},
	OutlineMask:     {"outline_mask", "", []Group{FrameGroup, LightGroup, depthGroup, RecipeGroup}, perSample},
	Water:           {"water", "", []Group{FrameGroup, LightGroup, depthGroup, MirrorGroup}, lights | perSample | shader.Reflections},
	Sky:             {"sky", "", []Group{FrameGroup}, shader.Channel | perSample},
	Grass:           {"grass", "", []Group{FrameGroup}, perSample},
	Guide:           {"guide", "", overlayGroups, perSample},
	Classify:        {"cull", "classify", cullGroups, 0},
	Count:           {"cull", "count", cullGroups, 0},
	Gather:          {"cull", "gather", cullGroups, 0},
	Cluster:         {"cluster", "assign", []Group{FrameGroup, ClusterGroup}, 0},
	Grow:            {"grow", "grow", []Group{FrameGroup, LightGroup, GrowGroup}, lights &^ shader.SoftShadows},
	Resolve:         {"resolve", "resolve", []Group{FrameGroup, ResolveGroup}, 0},
	Occlude:         {"occlusion", "occlude", []Group{FrameGroup, FilterGroup, depthGroup}, perSample},
	SmoothOcclusion: {"filter", "smooth_occlusion", filterGroups, 0},
	Extract:         {"filter", "extract", filterGroups, 0},
	Shrink:          {"filter", "shrink", filterGroups, 0},
	Spread:          {"filter", "spread", filterGroups, 0},
	Finish:          {"finish", "finish", finishGroups, shader.Channel | shader.Bloom | shader.Occlusion},
	Outline:         {"finish", "outline", finishGroups, 0},
}

// DepthGroupFor returns the group that takes the depth buffer of a frame.
func DepthGroupFor(frame shader.Features) Group {
	if frame.Has(shader.Multisampled) {
		return MultisampledDepthGroup
	}
	return DepthGroup
}

// SamplesFor returns the sample count of a frame's targets.
func SamplesFor(frame shader.Features) int {
	if frame.Has(shader.Multisampled) {
		return Samples
	}
	return 1
}

func (key Key) group(index int) Group {
	if group := programs[key.Program].groups[index]; group != depthGroup {
		return group
	}
	return DepthGroupFor(key.Features)
}

// The vertex buffers of everything drawn from a mesh, by slot.
const (
	VertexSlot = iota
	InstanceSlot
	WeightSlot
)

// InstanceBytes is the size of cull.wgsl's Instance.
const InstanceBytes = 128

func attribute(location int, format wgpu.VertexFormat, offset int) wgpu.Attribute {
	return wgpu.Attribute{Location: location, Format: format, Offset: offset}
}

// rows describes per-instance data that is all vec4f.
func rows(stride, firstLocation, count int) wgpu.VertexLayout {
	layout := wgpu.VertexLayout{Stride: stride, PerInstance: true}
	for i := range count {
		layout.Attributes = append(layout.Attributes, attribute(firstLocation+i, wgpu.Float32x4, 16*i))
	}
	return layout
}

func meshBuffers(features shader.Features) []wgpu.VertexLayout {
	buffers := []wgpu.VertexLayout{
		VertexSlot: {Stride: int(unsafe.Sizeof(mesh.Vertex{})), Attributes: []wgpu.Attribute{
			attribute(0, wgpu.Float32x3, 0), attribute(1, wgpu.Float32x3, 12), attribute(2, wgpu.Float32x4, 24), attribute(3, wgpu.Float32x4, 40),
		}},
		InstanceSlot: rows(InstanceBytes, 8, 7),
	}
	if features.Has(shader.Skinned) {
		buffers = append(buffers, wgpu.VertexLayout{Stride: int(unsafe.Sizeof(mesh.Weights{})), Attributes: []wgpu.Attribute{
			attribute(4, wgpu.Uint16x4, 0), attribute(5, wgpu.Float32x4, 8),
		}})
	}
	return buffers
}

// Spec describes a key's pipeline. A recipe's code comes first in its source, so that both number their lines alike.
func (d *Device) Spec(key Key) wgpu.PipelineSpec {
	p, features := programs[key.Program], key.Features
	spec := wgpu.PipelineSpec{Source: shader.Source(p.file, features), Compute: p.compute}
	if features.Has(shader.Recipe) {
		spec.Source = key.Code.Value() + spec.Source
	}
	for i := range p.groups {
		spec.Layouts = append(spec.Layouts, d.layouts[key.group(i)])
	}
	if p.compute != "" {
		return spec
	}
	spec.Vertex, spec.Fragment, spec.Target, spec.Samples = "vertex", "fragment", LightFormat, SamplesFor(features)
	spec.DepthTest, spec.TwoSided = wgpu.GreaterEqual, true
	switch key.Program {
	case Surface:
		spec.Buffers, spec.TwoSided = meshBuffers(features), features.Has(shader.TwoSided)
		spec.Blend, spec.DepthWrite = features.Has(shader.Blended), !features.Has(shader.Blended)
	case Caster:
		spec.Buffers, spec.TwoSided = meshBuffers(features), features.Has(shader.TwoSided)
		spec.Target, spec.DepthWrite, spec.DepthSlopeBias = 0, true, -1
		if !features.Has(shader.Masked) {
			spec.Fragment = ""
		}
	case ClearDepth:
		spec.Fragment, spec.Target, spec.DepthTest, spec.DepthWrite = "", 0, wgpu.Always, true
	case OutlineMask:
		spec.Buffers, spec.Target, spec.Samples, spec.DepthTest = meshBuffers(features), MaskFormat, 1, 0
	case Water:
		spec.Buffers, spec.Blend, spec.TwoSided = meshBuffers(features), true, features.Has(shader.TwoSided)
	case Grass:
		spec.Buffers = []wgpu.VertexLayout{{Stride: 16, Attributes: []wgpu.Attribute{attribute(0, wgpu.Float32x3, 0), attribute(1, wgpu.Uint32, 12)}}}
		spec.DepthWrite = true
	case Guide:
		spec.Buffers, spec.Blend, spec.DepthTest = []wgpu.VertexLayout{rows(48, 0, 3)}, true, wgpu.Always
	}
	return spec
}

// WarmUp draws with a new pipeline on a target of one pixel, and waits. Some drivers put off most
// of their compiling until the first draw, which would otherwise be part of a frame.
func (d *Device) WarmUp(key Key, spec wgpu.PipelineSpec, pipeline wgpu.Pipeline) error {
	if spec.Compute != "" {
		return nil
	}
	var targets wgpu.Targets
	target := wgpu.TextureSpec{Width: 1, Height: 1, Samples: spec.Samples, Format: spec.Target, Usage: wgpu.Attached}
	if spec.Target != 0 {
		color := d.NewTexture(target)
		defer color.Release()
		targets.Color = color.View
	}
	if target.Format = wgpu.Depth32Float; spec.DepthTest != 0 {
		depth := d.NewTexture(target)
		defer depth.Release()
		targets.Depth = depth.View
	}
	submission, err := d.Submit(func(e wgpu.Encoder) {
		pass := e.Render(targets, wgpu.Timer{})
		pass.Use(pipeline)
		pass.Bind(0, d.Blank(FrameGroup), 0)
		for i := 1; i < len(spec.Layouts); i++ {
			pass.Bind(i, d.Blank(key.group(i)))
		}
		for slot := range spec.Buffers {
			pass.SetVertices(slot, d.zeros)
		}
		pass.Draw(3, 0, 1)
		pass.End()
	})
	if err == nil {
		d.Wait(submission)
	}
	return err
}
