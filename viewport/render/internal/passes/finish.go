package passes

import (
	"math"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

var (
	finishGroup = &gpushared.Group{
		Stages: wgpu.ComputeStage,
		Slots:  []wgpu.Slot{wgpu.ImageSlot, wgpu.ImageSlot, wgpu.ImageSlot, wgpu.SamplerSlot, wgpu.WriteStorageSlot},
	}
	finishProgram = &gpushared.Program{
		File: "finish", Compute: "finish", Groups: []*gpushared.Group{gpushared.FrameGroup, finishGroup},
		Follows: shader.Channel, Options: []string{"BLOOM", "OCCLUSION"},
	}
)

// finish turns light into the picture's bytes: it adds bloom and occlusion, then tone maps and grades.
type finish struct {
	noResources
	pipeline wgpu.Pipeline
}

func finishKey(c Conditions) gpushared.Key {
	return finishProgram.With(c.Features).WithOption("BLOOM", c.hasBloom()).WithOption("OCCLUSION", c.hasOcclusion())
}

func (*finish) required(c Conditions) []gpushared.Key { return []gpushared.Key{finishKey(c)} }

func (s *finish) prepare(f *frame) {
	s.pipeline = f.essential(finishKey(f.Conditions))
	weather, v := &f.Environment.Sky, &f.values
	grade := sky.GradeNamed(weather.Grade)
	v.exposure, v.bloom, v.occlusion = float32(math.Exp2(float64(weather.Exposure)+f.adaptation)), weather.Bloom, weather.Occlusion
	v.gain, v.lift, v.saturation, v.contrast = grade.Gain, grade.Lift, grade.Saturation, grade.Contrast
}

func (s *finish) declare(f *frame) {
	light := f.color
	f.graph.Add(framegraph.Pass{Name: "finish", Reads: handles{light, f.occlusion, f.bloom}, Writes: handles{f.picture}, Run: func() {
		pass := f.compute("finish", 0)
		pass.Bind(1, f.bind(finishGroup, f.graph.Get(light).View, f.viewOr(f.bloom, f.gpu.Black), f.viewOr(f.occlusion, f.gpu.Black), f.gpu.Clamping, f.pixels))
		pass.Dispatch(s.pipeline, ceilDiv(f.camera.Size.X, 32), ceilDiv(f.camera.Size.Y, 4))
		pass.End()
	}})
}
