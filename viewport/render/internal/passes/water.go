package passes

import (
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

var (
	mirrorGroup = &gpushared.Group{
		Stages: wgpu.FragmentStage,
		Slots:  []wgpu.Slot{wgpu.ImageSlot, wgpu.SamplerSlot},
		Blank:  func(d *gpushared.Device) []wgpu.Resource { return []wgpu.Resource{d.Black.View, d.Clamping} },
	}
	waterProgram = &gpushared.Program{
		File: "water", Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup, gpushared.DepthGroup, mirrorGroup},
		Follows: shader.OfFrame | shader.Multisampled, Options: []string{"REFLECTIONS"},
		State: func(spec *wgpu.PipelineSpec, features shader.Features) {
			spec.Buffers, spec.Blend, spec.TwoSided = gpushared.MeshLayouts(features), true, features.Has(shader.TwoSided)
		},
	}
)

// water finds the scene's ponds, and copies the opaque picture for them to mirror. Their surfaces are
// sorted and drawn with the glass.
type water struct {
	noResources
	ponds  []mesh.Bounds
	shrink wgpu.Pipeline
}

func (w *water) prepare(f *frame) {
	w.ponds, w.shrink = w.ponds[:0], wgpu.Pipeline{}
	for _, batch := range f.scene.Batches {
		if batch.Water && batch.Geometry != nil {
			for _, record := range batch.Records {
				w.ponds = append(w.ponds, record.Bounds)
			}
		}
	}
	if f.ponds = w.ponds; f.hasReflections() && len(w.ponds) > 0 {
		w.shrink = f.program(shrinkProgram)
	}
}

func (w *water) declare(f *frame) {
	if ready(w.shrink) && slices.ContainsFunc(w.ponds, f.volume.Intersects) {
		f.mirror, f.values.mirrored = filter(f, "mirror", w.shrink, 2, filterInputs{source: resolvedColor(f)}), 1
	}
}
