package passes

import (
	"image"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

var filterGroup = &gpushared.Group{
	Stages: wgpu.ComputeStage,
	Slots:  []wgpu.Slot{wgpu.ImageSlot, wgpu.ImageSlot, wgpu.SamplerSlot, wgpu.WriteImageSlot(gpushared.LightFormat)},
}

var shrinkProgram = filterProgram("filter", "shrink")

// filterProgram returns a compute program that has the bindings of filter.wgsl and workgroups of 8×8.
func filterProgram(file, entry string) *gpushared.Program {
	return &gpushared.Program{File: file, Compute: entry, Groups: []*gpushared.Group{gpushared.FrameGroup, filterGroup}}
}

// filterInputs is the images that a filter reads. Any may be left out.
type filterInputs struct{ source, coarser, depth framegraph.Handle }

// filter declares a compute pass that makes an image, the picture's size divided by a factor, from others.
func filter(f *frame, name string, pipeline wgpu.Pipeline, divisor int, in filterInputs) framegraph.Handle {
	size := image.Pt(ceilDiv(f.camera.Size.X, divisor), ceilDiv(f.camera.Size.Y, divisor))
	result := f.target(name, size, gpushared.LightFormat, 1, wgpu.Stored|wgpu.Sampled)
	f.graph.Add(framegraph.Pass{Name: name, Reads: handles{in.source, in.coarser, in.depth}, Writes: handles{result}, Run: func() {
		pass := f.compute(name, 0)
		pass.Bind(1, f.bind(filterGroup, f.viewOr(in.source, f.gpu.Black), f.viewOr(in.coarser, f.gpu.Black), f.gpu.Clamping, f.graph.Get(result).View))
		if in.depth != 0 {
			pass.Bind(2, f.bindDepth())
		}
		pass.Dispatch(pipeline, ceilDiv(size.X, 8), ceilDiv(size.Y, 8))
		pass.End()
	}})
	return result
}
