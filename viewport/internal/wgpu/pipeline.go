package wgpu

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unsafe"
)

var (
	createShader           = declare("DeviceCreateShaderModule")
	shaderRelease          = declare("ShaderModuleRelease")
	createPipelineLayout   = declare("DeviceCreatePipelineLayout")
	pipelineLayoutRelease  = declare("PipelineLayoutRelease")
	createRenderPipeline   = declare("DeviceCreateRenderPipeline")
	renderPipelineRelease  = declare("RenderPipelineRelease")
	createComputePipeline  = declare("DeviceCreateComputePipeline")
	computePipelineRelease = declare("ComputePipelineRelease")
)

// PipelineSpec describes a compute pipeline when Compute is set, and otherwise one that draws triangles.
type PipelineSpec struct {
	Source  string
	Layouts []Layout
	// Compute, Vertex and Fragment name entry points. A pipeline that only writes depth needs no Fragment.
	Compute, Vertex, Fragment string

	Buffers  []VertexLayout
	TwoSided bool
	Samples  int
	// Target is the colour format, if there is one. Blend lays premultiplied colour over it, and
	// fades the target's alpha without adding to it.
	Target Format
	Blend  bool
	// SecondTarget is the format of a second colour target, which is blended like the first.
	SecondTarget Format
	// Additive adds all four channels to the target's.
	Additive bool
	// DepthTest, when set, tests against a Depth32Float buffer.
	DepthTest      Compare
	DepthWrite     bool
	DepthSlopeBias float32
}

// VertexLayout describes one vertex buffer.
type VertexLayout struct {
	Stride      int
	PerInstance bool
	Attributes  []Attribute
}

// Attribute is one input of a vertex shader.
type Attribute struct {
	Location int
	Format   VertexFormat
	Offset   int
}

// Pipeline is a compiled shader with its state.
type Pipeline struct {
	handle  uintptr
	compute bool
}

// ShaderError is WGSL that the compiler refused.
type ShaderError struct {
	// Line counts from 1, and is 0 when the compiler names none.
	Line int
	// Summary is the first line of the complaint; Report is all of it.
	Summary, Report string
}

func (e *ShaderError) Error() string { return e.Report }

var (
	reportedLine    = regexp.MustCompile(`┌─ [^:\n]*:(\d+):\d+`)
	reportedSummary = regexp.MustCompile(`(?m)error: *(\S.*)$`)
)

func newShaderError(report string) *ShaderError {
	e := &ShaderError{Report: report}
	e.Summary, _, _ = strings.Cut(report, "\n")
	if match := reportedLine.FindStringSubmatch(report); match != nil {
		e.Line, _ = strconv.Atoi(match[1])
	}
	if match := reportedSummary.FindStringSubmatch(report); match != nil {
		e.Summary = match[1]
	}
	return e
}

// NewPipeline compiles a pipeline, which can take seconds. Bad WGSL is a *ShaderError.
func (d *Device) NewPipeline(spec PipelineSpec) (Pipeline, error) {
	var module uintptr
	err := d.Catch(func() {
		source := shaderSourceWGSL{chain: chainedStruct{sType: sTypeWGSL}, code: viewOf(spec.Source)}
		module = createShader.call(d.handle, uintptr(unsafe.Pointer(&shaderModuleDescriptor{nextInChain: &source})))
	})
	defer release(shaderRelease, module)
	if d.Lost() {
		return Pipeline{}, ErrLost
	} else if err != nil {
		return Pipeline{}, newShaderError(err.Error())
	}
	pipeline := Pipeline{compute: spec.Compute != ""}
	err = d.Catch(func() {
		groups := pipelineLayoutDescriptor{bindGroupLayoutCount: uintptr(len(spec.Layouts)), bindGroupLayouts: unsafe.SliceData(spec.Layouts)}
		layout := createPipelineLayout.call(d.handle, uintptr(unsafe.Pointer(&groups)))
		defer release(pipelineLayoutRelease, layout)
		if pipeline.compute {
			descriptor := computePipelineDescriptor{layout: layout, compute: programmableStageDescriptor{module: module, entryPoint: viewOf(spec.Compute)}}
			pipeline.handle = createComputePipeline.call(d.handle, uintptr(unsafe.Pointer(&descriptor)))
		} else {
			pipeline.handle = createRenderPipeline.call(d.handle, uintptr(unsafe.Pointer(spec.describe(module, layout))))
		}
	})
	if err != nil {
		pipeline.Release()
		return Pipeline{}, err
	}
	return pipeline, nil
}

func (spec PipelineSpec) describe(module, layout uintptr) *renderPipelineDescriptor {
	buffers := describeBuffers(spec.Buffers)
	descriptor := &renderPipelineDescriptor{
		layout:      layout,
		vertex:      vertexState{module: module, entryPoint: viewOf(spec.Vertex), bufferCount: uintptr(len(buffers)), buffers: unsafe.SliceData(buffers)},
		primitive:   primitiveState{topology: triangleList, frontFace: counterClockwise, cullMode: cullBack},
		multisample: multisampleState{count: uint32(max(spec.Samples, 1)), mask: math.MaxUint32},
	}
	if spec.TwoSided {
		descriptor.primitive.cullMode = cullNone
	}
	if spec.DepthTest != 0 {
		keep := stencilFaceState{Always, stencilKeep, stencilKeep, stencilKeep}
		descriptor.depthStencil = &depthStencilState{
			format: Depth32Float, depthWriteEnabled: flag(spec.DepthWrite), depthCompare: spec.DepthTest,
			stencilFront: keep, stencilBack: keep, depthBiasSlopeScale: spec.DepthSlopeBias,
		}
	}
	if spec.Fragment != "" {
		descriptor.fragment = &fragmentState{module: module, entryPoint: viewOf(spec.Fragment)}
	}
	if spec.Target != 0 {
		target := &colorTargetState{format: spec.Target, writeMask: writeAllChannels}
		if spec.Blend {
			target.blend = &blendState{
				color: blendComponent{blendAdd, blendOne, blendOneMinusAlpha},
				alpha: blendComponent{blendAdd, blendZero, blendOneMinusAlpha},
			}
		}
		if sum := (blendComponent{blendAdd, blendOne, blendOne}); spec.Additive {
			target.blend = &blendState{color: sum, alpha: sum}
		}
		targets := []colorTargetState{*target}
		if target.format = spec.SecondTarget; target.format != 0 {
			targets = append(targets, *target)
		}
		descriptor.fragment.targetCount, descriptor.fragment.targets = uintptr(len(targets)), &targets[0]
	}
	return descriptor
}

func describeBuffers(layouts []VertexLayout) []vertexBufferLayout {
	buffers := make([]vertexBufferLayout, len(layouts))
	for i, layout := range layouts {
		attributes := make([]vertexAttribute, len(layout.Attributes))
		for j, a := range layout.Attributes {
			attributes[j] = vertexAttribute{a.Format, uint64(a.Offset), uint32(a.Location)}
		}
		buffers[i] = vertexBufferLayout{stepVertex, uint64(layout.Stride), uintptr(len(attributes)), unsafe.SliceData(attributes)}
		if layout.PerInstance {
			buffers[i].stepMode = stepInstance
		}
	}
	return buffers
}

// Release frees the pipeline once the work that uses it is done.
func (p Pipeline) Release() {
	if p.compute {
		release(computePipelineRelease, p.handle)
	} else {
		release(renderPipelineRelease, p.handle)
	}
}
