package passes

import (
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

var (
	occludeProgram = &gpushared.Program{
		File: "occlusion", Compute: "occlude", Follows: shader.Multisampled,
		Groups: []*gpushared.Group{gpushared.FrameGroup, filterGroup, gpushared.DepthGroup},
	}
	smoothOcclusionProgram = filterProgram("filter", "smooth_occlusion")
)

// occlusion is screen-space ambient occlusion, at half size.
type occlusion struct {
	noResources
	occlude, smooth wgpu.Pipeline
}

func (o *occlusion) prepare(f *frame) {
	if *o = (occlusion{}); f.hasOcclusion() {
		o.occlude, o.smooth = f.program(occludeProgram), f.program(smoothOcclusionProgram)
	}
}

func (o *occlusion) declare(f *frame) {
	if ready(o.occlude, o.smooth) {
		noisy := filter(f, "occlusion", o.occlude, 2, filterInputs{depth: f.depth})
		f.occlusion = filter(f, "occlusion", o.smooth, 2, filterInputs{source: noisy})
	}
}
