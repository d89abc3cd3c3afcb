package passes

import (
	"slices"
	"sync/atomic"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

const (
	// The cells of depth_cells.wgsl.
	coarseCell, finePerCoarse = 32, 64
	// Testing costs about as much as one triangle for every samplesPerTriangle samples of the picture.
	samplesPerTriangle = 50
	fewestTriangles    = 20_000
	// While too little is hidden, only every retestFrames-th frame tests.
	retestFrames = 32
)

var (
	historyGroup = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{wgpu.WriteStorageSlot, wgpu.ReadStorageSlot, wgpu.WriteStorageSlot}}
	cellsGroup   = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{wgpu.WriteStorageSlot}}

	classifyEarlyProgram, classifyLateProgram = cullProgram("classify_early", historyGroup), cullProgram("classify_late", historyGroup)
	countLateProgram                          = cullProgram("count_late")
	farthestProgram                           = &gpushared.Program{
		File: "farthest", Compute: "reduce", Follows: shader.Multisampled,
		Groups: []*gpushared.Group{gpushared.FrameGroup, cellsGroup, gpushared.DepthGroup},
	}
)

// hiddenObjects is occlusion culling in two steps. The solids pass leaves out what was hidden at the last test. Then
// everything is tested against that pass's depth, and whatever has come into sight is drawn, so nothing shows late.
type hiddenObjects struct {
	early, late            cullStep
	reduce                 wgpu.Pipeline
	hidden, cells, savings wgpu.Buffer
	// untested counts down the frames to the next test. saved is the triangles that the last one found hidden.
	untested int
	saved    atomic.Int64
}

func (h *hiddenObjects) prepare(f *frame) {
	worthwhile := max(f.camera.Size.X*f.camera.Size.Y*gpushared.SamplesFor(f.Features)/samplesPerTriangle, fewestTriangles)
	if !f.options.Continuous || trianglesOf(f.batches) < worthwhile {
		return
	}
	h.early = cullStep{classify: f.optional(classifyEarlyProgram.With(0)), count: f.meshes.all.count, draws: h.early.draws}
	h.late = cullStep{classify: f.optional(classifyLateProgram.With(0)), count: f.optional(countLateProgram.With(0)), draws: h.late.draws}
	h.reduce = f.optional(farthestProgram.With(f.Features))
	erasable := !slices.ContainsFunc(f.batches, func(draw batchDraw) bool { return draw.weight > 0 && !ready(draw.identify) })
	if erasable && ready(h.early.classify, h.late.classify, h.late.count, h.reduce) && (h.untested == 0 || h.saved.Load() >= int64(worthwhile)) {
		f.meshes.camera = &h.early
	}
}

// trianglesOf estimates the opaque triangles of a scene, at a middling level of detail.
func trianglesOf(batches []batchDraw) (triangles int) {
	for i := range batches {
		if batch := &batches[i]; ready(batch.surface) && !batch.blended {
			levels := batch.Geometry.Levels
			triangles += len(batch.Records) * levels[len(levels)/2].Count / 3
		}
	}
	return triangles
}

func (h *hiddenObjects) declare(f *frame) {
	m := f.meshes
	if m.camera != &h.early {
		h.untested = max(h.untested-1, 0)
		return
	}
	h.untested = retestFrames
	across, down := ceilDiv(f.camera.Size.X, coarseCell), ceilDiv(f.camera.Size.Y, coarseCell)
	f.gpu.Reserve(&h.hidden, wgpu.Storage, 4*f.scene.Instances.Size/(gpushared.InstanceBytes*gpuscene.ChunkSize))
	f.gpu.Reserve(&h.cells, wgpu.Storage, 4*across*down*(finePerCoarse+1))
	f.gpu.Reserve(&h.savings, wgpu.Storage|wgpu.CopySource, watchBytes)
	h.early.history = f.bind(historyGroup, h.hidden, h.cells, h.savings)
	h.late.history = h.early.history

	f.graph.Add(framegraph.Pass{Name: "hidden", Reads: handles{f.depth}, Writes: handles{m.culled}, Run: func() {
		f.encoder.Clear(h.savings, watchBytes)
		pass := f.compute("hidden", 0)
		pass.Bind(1, f.bind(cellsGroup, h.cells))
		pass.Bind(2, f.bindDepth())
		pass.Dispatch(h.reduce, across, down)
		pass.End()
		m.run(f, 0, &h.late)
		f.readback.watch(h.savings, func(counts *watched, report *Report) {
			report.Hidden = int(counts[0])
			h.saved.Store(int64(counts[1]))
		})
	}})
	var opaque, identified drawList
	m.addDraws(f, &h.late, &opaque, &identified)
	opaque.declareOpaque(f, true)
	identified.declareIdentified(f, true)
}

func (h *hiddenObjects) close() { release(h.early.draws, h.late.draws, h.hidden, h.cells, h.savings) }
