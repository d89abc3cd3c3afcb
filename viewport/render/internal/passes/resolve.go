package passes

import (
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

var (
	resolveGroup   = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{wgpu.SamplesSlot(), wgpu.WriteImageSlot(gpushared.LightFormat)}}
	resolveProgram = &gpushared.Program{File: "resolve", Compute: "resolve", Groups: []*gpushared.Group{gpushared.FrameGroup, resolveGroup}}
)

// resolve averages the samples of a multisampled frame. The features after it see one sample to a pixel.
type resolve struct{ noResources }

func (*resolve) required(c Conditions) []gpushared.Key {
	if !c.Features.Has(shader.Multisampled) {
		return nil
	}
	return []gpushared.Key{resolveProgram.With(c.Features)}
}

func (*resolve) prepare(f *frame) {
	if f.Features.Has(shader.Multisampled) {
		f.essential(resolveProgram.With(f.Features))
	}
}

func (*resolve) declare(f *frame) { f.color = resolvedColor(f) }

// resolvedColor returns what has been drawn so far, with one sample to a pixel.
func resolvedColor(f *frame) framegraph.Handle {
	if !f.Features.Has(shader.Multisampled) {
		return f.color
	}
	samples, size, pipeline := f.color, f.camera.Size, f.program(resolveProgram)
	light := f.target("light", size, gpushared.LightFormat, 1, wgpu.Stored|wgpu.Sampled)
	f.graph.Add(framegraph.Pass{Name: "resolve", Reads: handles{samples}, Writes: handles{light}, Run: func() {
		pass := f.compute("resolve", 0)
		pass.Bind(1, f.bind(resolveGroup, f.graph.Get(samples).View, f.graph.Get(light).View))
		pass.Dispatch(pipeline, ceilDiv(size.X, 32), ceilDiv(size.Y, 4))
		pass.End()
	}})
	return light
}
