package gpushared

import (
	"slices"
	"strings"
	"unique"
	"unsafe"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Program is one of the renderer's shaders, before its features are chosen. Programs are package variables,
// told apart by their addresses.
type Program struct {
	// File names the WGSL file, and Compute its entry point if this is a compute shader.
	File, Compute string
	Groups        []*Group
	// Follows is the features of a frame that change the program.
	Follows shader.Features
	// Options names the file's own #if conditions. A pipeline built with other options is drawn with until
	// the right one is ready, so an option must not change bindings or vertex layouts.
	Options []string
	// State, if set, adjusts a render pipeline. By default it is two-sided, draws light into the frame's
	// target, and tests depth without writing it.
	State func(spec *wgpu.PipelineSpec, features shader.Features)
}

// Key identifies a pipeline.
type Key struct {
	Program  *Program
	Features shader.Features
	// Code is a recipe's WGSL or the interpreter, when Features has Recipe.
	Code unique.Handle[string]
}

// With returns the key of the program's pipeline for a frame, leaving out the features that it ignores.
func (p *Program) With(frame shader.Features) Key {
	return Key{Program: p, Features: frame & p.Follows}
}

// WithOption returns the key with one of its program's options turned on, if that is wanted.
func (key Key) WithOption(name string, wanted bool) Key {
	index := slices.Index(key.Program.Options, name)
	if index < 0 || index >= shader.MaxOptions {
		panic("gpushared: " + key.Program.File + " has no option " + name)
	}
	key.Features |= shader.Option(index).If(wanted)
	return key
}

// SamplesFor returns the sample count of a frame's targets.
func SamplesFor(frame shader.Features) int {
	if frame.Has(shader.Multisampled) {
		return Samples
	}
	return 1
}

// Groups lists the bind groups of the key's pipeline.
func (key Key) Groups() (groups []*Group) {
	for _, group := range key.Program.Groups {
		groups = append(groups, group.For(key.Features))
	}
	if key.Features.Has(shader.Listed) {
		groups = append(groups, ListGroup.For(key.Features))
	}
	if key.Features.Has(shader.Cached) {
		groups = append(groups, CacheGroup.For(key.Features))
	}
	if key.shadesQuads() {
		groups = append(groups, slices.Repeat([]*Group{EmptyGroup}, QuadGroupIndex-len(groups))...)
		groups = append(groups, QuadGroup.For(key.Features), MeshGroup)
	}
	return groups
}

// shadesQuads reports whether the key is for a render program that runs as a compute shader.
func (key Key) shadesQuads() bool {
	return key.Program.Compute == "" && key.Features.Has(shader.Deferred)
}

// MaxVertexBuffers is the most that a mesh has, the instances included.
const MaxVertexBuffers = 6

// The vertex buffers of everything drawn from a mesh, by slot.
const (
	VertexSlot = iota
	InstanceSlot
	WeightSlot
)

// TangentSlot returns the slot after the last of those that a mesh uses.
func TangentSlot(features shader.Features) int {
	if features.Has(shader.Skinned) {
		return WeightSlot + 1
	}
	return WeightSlot
}

// InstanceBytes is the size of cull.wgsl's Instance.
const InstanceBytes = 128

func attribute(location int, format wgpu.VertexFormat, offset int) wgpu.Attribute {
	return wgpu.Attribute{Location: location, Format: format, Offset: offset}
}

// InstanceRows describes per-instance data that is all vec4f.
func InstanceRows(stride, firstLocation, count int) wgpu.VertexLayout {
	layout := wgpu.VertexLayout{Stride: stride, PerInstance: true}
	for i := range count {
		layout.Attributes = append(layout.Attributes, attribute(firstLocation+i, wgpu.Float32x4, 16*i))
	}
	return layout
}

// EightWeights is a vertex's weights under the MoreWeights feature. The further joints are in the high bytes.
type EightWeights struct {
	Joints        [4]uint16
	First, Second [4]float32
}

// MeshLayouts describes the vertex buffers of a mesh, by slot.
func MeshLayouts(features shader.Features) []wgpu.VertexLayout {
	buffers := []wgpu.VertexLayout{
		VertexSlot: {Stride: int(unsafe.Sizeof(mesh.Vertex{})), Attributes: []wgpu.Attribute{
			attribute(0, wgpu.Float32x3, 0), attribute(1, wgpu.Float32x3, 12), attribute(2, wgpu.Float32x4, 24), attribute(3, wgpu.Float32x4, 40),
		}},
		InstanceSlot: InstanceRows(InstanceBytes, 8, 7),
	}
	if features.Has(shader.Identified) {
		buffers[InstanceSlot].Attributes = append(buffers[InstanceSlot].Attributes, attribute(15, wgpu.Uint32, InstanceBytes-12))
	}
	if features.Has(shader.MoreWeights) {
		buffers = append(buffers, wgpu.VertexLayout{Stride: int(unsafe.Sizeof(EightWeights{})), Attributes: []wgpu.Attribute{
			attribute(4, wgpu.Uint16x4, 0), attribute(5, wgpu.Float32x4, 8), attribute(7, wgpu.Float32x4, 24),
		}})
	} else if features.Has(shader.Skinned) {
		buffers = append(buffers, wgpu.VertexLayout{Stride: int(unsafe.Sizeof(mesh.Weights{})), Attributes: []wgpu.Attribute{
			attribute(4, wgpu.Uint16x4, 0), attribute(5, wgpu.Float32x4, 8),
		}})
	}
	if features.Has(shader.Tangents) {
		buffers = append(buffers, wgpu.VertexLayout{Stride: 16, Attributes: []wgpu.Attribute{attribute(6, wgpu.Float32x4, 0)}})
	}
	return buffers
}

// Spec describes a key's pipeline. A recipe's code comes first in its source, so that both number their lines alike.
func (d *Device) Spec(key Key) wgpu.PipelineSpec {
	p, features := key.Program, key.Features
	spec := wgpu.PipelineSpec{Source: shader.Source(p.File, features|shader.OwnAnisotropy.If(d.Anisotropy() == 1 && !features.Has(shader.Sway)), p.Options), Compute: p.Compute}
	if features.Has(shader.Recipe) {
		spec.Source = key.Code.Value() + spec.Source
	}
	for _, group := range key.Groups() {
		spec.Layouts = append(spec.Layouts, d.resourcesOf(group).layout)
	}
	if p.Compute != "" {
		return spec
	}
	spec.Vertex, spec.Fragment, spec.Target, spec.Samples = "vertex", "fragment", LightFormat, SamplesFor(features)
	spec.DepthTest, spec.TwoSided = wgpu.GreaterEqual, true
	if features.Has(shader.Identified) {
		spec.Target = IDFormat
	}
	if p.State != nil {
		p.State(&spec, features)
	}
	if features.Has(shader.Listed) {
		if spec.Target = 0; !d.EarlyDepth {
			spec.Source = strings.Replace(spec.Source, "@early_depth_test(force)", "", 1)
		}
	}
	if key.shadesQuads() {
		return wgpu.PipelineSpec{Source: shader.ForCompute(spec.Source, spec.Buffers), Layouts: spec.Layouts, Compute: "main"}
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
	if target.Format = spec.SecondTarget; target.Format != 0 {
		second := d.NewTexture(target)
		defer second.Release()
		targets.Second = second.View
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
		for i, group := range key.Groups()[1:] {
			pass.Bind(i+1, d.Blank(group))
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
