package passes

import (
	"unsafe"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
)

// tallyBytes is the size of cull.wgsl's Tally.
const tallyBytes = 32

var (
	cullGroup = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{
		wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot, wgpu.ReadStorageSlot,
	}}
	classifyProgram, countProgram, gatherProgram = cullProgram("classify"), cullProgram("count"), cullProgram("gather")
)

func cullProgram(entry string, more ...*gpushared.Group) *gpushared.Program {
	return &gpushared.Program{File: "cull", Compute: entry, Groups: append([]*gpushared.Group{gpushared.FrameGroup, cullGroup}, more...)}
}

// culler culls the scene's instances on the GPU, and picks their levels of detail.
type culler struct {
	gather                     wgpu.Pipeline
	tallies, visible, firstIDs wgpu.Buffer
}

// cullStep is one way of culling, with the indirect draws that it writes.
type cullStep struct {
	classify, count wgpu.Pipeline
	draws           wgpu.Buffer
	// group lasts for a frame. history is bind group 2, if classify has one.
	group, history wgpu.BindGroup
}

// run fills a step's draws, and the visible instances, for one view.
func (c *culler) run(f *frame, view int, step *cullStep) {
	scene := f.scene
	if scene.Chunks == 0 {
		return
	}
	if step.group == 0 {
		f.gpu.Reserve(&c.tallies, wgpu.Storage, scene.Chunks*tallyBytes)
		f.gpu.Reserve(&step.draws, wgpu.Storage|wgpu.Indirect, len(scene.Batches)*lod.MaxLevels*int(unsafe.Sizeof(wgpu.IndexedDraw{})))
		step.group = f.bind(cullGroup, scene.Instances, scene.ChunkList, scene.BatchList, c.tallies, step.draws, c.visible, c.firstIDs)
	}
	pass := f.compute("cull", view)
	pass.Bind(1, step.group)
	if step.history != 0 {
		pass.Bind(2, step.history)
	}
	pass.Dispatch(step.classify, scene.Chunks, 1)
	pass.Dispatch(step.count, len(scene.Batches), 1)
	pass.Dispatch(c.gather, scene.Chunks, 1)
	pass.End()
}
