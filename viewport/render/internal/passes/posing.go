package passes

import (
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

var (
	poseGroup = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{
		wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.WriteImageSlot(wgpu.RGBA32Float),
	}}
	poseProgram = &gpushared.Program{File: "pose", Compute: "pose", Groups: []*gpushared.Group{poseGroup}}
)

// posing writes the palettes of animated characters into the table. It does so in every frame, since an upload of a row of
// the table wipes them.
type posing struct {
	noResources
	pose wgpu.Pipeline
}

// prepare has the pipeline built from the first frame on, so that none is skipped when a character appears.
func (p *posing) prepare(f *frame) {
	p.pose = f.program(poseProgram)
	f.skipFrame = f.skipFrame || f.scene.Skins.Count() > 0 && !ready(p.pose)
}

func (p *posing) declare(f *frame) {
	skins := &f.scene.Skins
	if skins.Count() == 0 {
		return
	}
	rows := skins.Upload(f.gpu)
	f.graph.Add(framegraph.Pass{Name: "pose", Writes: handles{f.picture}, Run: func() {
		pass := f.encoder.Compute(f.readback.timer("pose"))
		pass.Bind(0, f.bind(poseGroup, skins.Rigs, skins.Jobs, skins.Layers, f.scene.Table.Texture.View))
		pass.Dispatch(p.pose, gpuscene.JobsPerRow, rows)
		pass.End()
	}})
}
