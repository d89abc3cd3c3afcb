package passes

import (
	"cmp"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// ofTargets is the features that say what a frame's colour target holds.
const ofTargets = shader.Multisampled | shader.Deferred

var (
	// solidsGroup is solids.wgsl's.
	solidsGroup = (&gpushared.Group{
		Stages: wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.FloatTexelsSlot, wgpu.FloatTexelsSlot, wgpu.ReadStorageSlot, wgpu.WriteImageSlot(gpushared.LightFormat)},
	}).WithTargets(0, 1)
	resolveProgram, resolveOverlaidProgram = resolvingProgram("resolve"), resolvingProgram("resolve_overlaid")
	resolveNormalsProgram                  = resolvingProgram("resolve_normals")
)

func resolvingProgram(entry string) *gpushared.Program {
	return &gpushared.Program{File: "resolve", Compute: entry, Groups: []*gpushared.Group{gpushared.FrameGroup, solidsGroup}, Follows: ofTargets}
}

// resolveKeys lists what resolves the targets of a frame with some features.
func resolveKeys(features shader.Features) (keys []gpushared.Key) {
	if !features.Has(ofTargets) {
		return nil
	}
	keys = append(keys, resolveProgram.With(features))
	if features.Has(shader.Deferred) {
		keys = append(keys, resolveOverlaidProgram.With(features))
	}
	if features.Has(shader.Normals) {
		keys = append(keys, resolveNormalsProgram.With(features))
	}
	return keys
}

// resolve turns the frame's targets into light and normals with one sample to a pixel, for the features after it.
type resolve struct{ noResources }

func (*resolve) required(c Conditions) []gpushared.Key { return resolveKeys(c.Features) }

func (*resolve) prepare(f *frame) {
	for _, key := range resolveKeys(f.Features) {
		f.essential(key)
	}
}

func (*resolve) declare(f *frame) {
	if f.normals != 0 && f.targets.Has(ofTargets) {
		f.normals = resolved(f, resolveNormalsProgram, f.normals)
	}
	switch {
	case f.overlay != 0:
		f.color = resolved(f, resolveOverlaidProgram, f.overlay)
	case f.lists != nil:
		// The lists are blended into a copy, even of one sample.
		f.color = resolved(f, resolveProgram, f.color)
	default:
		f.color = resolvedColor(f)
	}
}

// resolvedColor returns the light of the solids, with one sample to a pixel.
func resolvedColor(f *frame) framegraph.Handle {
	if !f.targets.Has(ofTargets) {
		return f.color
	}
	return resolved(f, resolveProgram, f.color)
}

func resolved(f *frame, program *gpushared.Program, second framegraph.Handle) framegraph.Handle {
	samples, size, pipeline := f.color, f.camera.Size, f.pipeline(program.With(f.targets))
	result := f.target("resolved", size, gpushared.LightFormat, 1, wgpu.Stored|wgpu.Sampled|wgpu.Attached)
	f.graph.Add(framegraph.Pass{Name: "resolve", Reads: handles{samples, second}, Writes: handles{result}, Run: func() {
		pass := f.compute("resolve", 0)
		pass.Bind(1, f.bindSolids(samples, second, result))
		pass.Dispatch(pipeline, ceilDiv(size.X, 32), ceilDiv(size.Y, 4))
		pass.End()
	}})
	return result
}

func (f *frame) bindSolids(samples, second, result framegraph.Handle) wgpu.BindGroup {
	return f.bind(solidsGroup.For(f.Features), f.graph.Get(samples).View, f.graph.Get(second).View, cmp.Or(f.shaded, f.gpu.NoBuffer), f.graph.Get(result).View)
}
