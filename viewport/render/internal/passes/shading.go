package passes

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

const (
	// The bins of bin.wgsl, each of which has the quads of one draw. The sky has the first, and the terrain two.
	maxBins, maxMeshBins = 64, 61
	binBytes             = 32
	// binTile is the side, in pixels, of the square that one workgroup sorts into bins.
	binTile = 16
	// shadedBytes is the size of four half floats.
	shadedBytes = 8

	// The ranges of IDs begin with the sky's one. The terrain and the land beyond it have landIDs each, and meshes the rest.
	skyID, landIDs     = 1, 1 << 24
	terrainID, outerID = landIDs, 2 * landIDs
	firstMeshID, endID = 3 * landIDs, 1 << 31
)

var (
	binGroup = (&gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{
		wgpu.UintTexelsSlot, wgpu.DepthSlot(1), wgpu.FloatTexelsSlot, wgpu.FloatTexelsSlot,
		wgpu.ReadStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot,
	}}).WithTargets(0, 1, 2, 3)
	countQuadsProgram, placeBinsProgram, scatterQuadsProgram = binProgram("count"), binProgram("place"), binProgram("scatter")
)

func binProgram(entry string) *gpushared.Program {
	return &gpushared.Program{File: "bin", Compute: entry, Groups: []*gpushared.Group{gpushared.FrameGroup, binGroup}, Follows: shader.Multisampled | shader.Normals}
}

// deferred returns the key that runs a render key's shaders in compute, on the samples that show its triangles.
func deferred(key gpushared.Key) gpushared.Key {
	key.Features = key.Features&^shader.Masked | shader.Deferred
	return key
}

// shadeJob is one dispatch over the samples that have a range of IDs. Jobs with the same range run in the order added.
type shadeJob struct {
	kernel wgpu.Pipeline
	// The range begins with the first triangle of firstInstance, and each instance has room for some triangles.
	firstID, firstInstance, triangles int
	// material and images are bind groups 2 and 3, or zero.
	material, images wgpu.BindGroup
	mesh             meshBuffers
}

// meshBuffers is the resources of gpushared.MeshGroup. It takes them as a render pass would.
type meshBuffers [1 + gpushared.MaxVertexBuffers]wgpu.Buffer

func (m *meshBuffers) SetIndices(buffer wgpu.Buffer)            { m[0] = buffer }
func (m *meshBuffers) SetVertices(slot int, buffer wgpu.Buffer) { m[1+slot] = buffer }

// jobValues is quad.wgsl's Job.
type jobValues struct {
	bin, firstID, firstInstance, triangles uint32
	_                                      [gpushared.ViewStride - 16]byte
}

// shading is a visibility buffer. Opaque draws leave only triangle IDs, and compute shaders then shade each triangle
// once in each pixel that shows it. Any draw may write light in the usual way instead, so this only saves time.
type shading struct {
	count, place, scatter                wgpu.Pipeline
	firstIDs, bins, quads, shaded, table wgpu.Buffer
	ranges                               []uint32
	jobs                                 []jobValues
}

// wantsDeferred reports whether the frame should shade in compute, once the pipelines for that are built.
func (f *frame) wantsDeferred() bool {
	return f.options.Deferred && f.gpu.QuadCompute && f.shadedSize() <= f.gpu.MaxStorageSize/2
}

func (f *frame) shadedSize() int {
	planes := gpushared.SamplesFor(f.Features)
	if f.Features.Has(shader.Normals) {
		planes++
	}
	return planes * f.camera.Size.X * f.camera.Size.Y * shadedBytes
}

// isDeferred is known once every feature has prepared.
func (f *frame) isDeferred() bool { return f.targets.Has(shader.Deferred) }

func (s *shading) prepare(f *frame) {
	if !f.wantsDeferred() {
		s.close()
		return
	}
	s.count, s.place = f.optional(countQuadsProgram.With(f.Features)), f.optional(placeBinsProgram.With(f.Features&^shader.Normals))
	s.scatter = f.optional(scatterQuadsProgram.With(f.Features &^ shader.Normals))
	built := ready(s.count, s.place, s.scatter, f.skyKernel)
	for _, key := range resolveKeys(f.Features | shader.Deferred) {
		built = ready(f.optional(key)) && built
	}
	f.targets |= shader.Deferred.If(built)
}

func (s *shading) declare(f *frame) {
	if !f.isDeferred() {
		return
	}
	s.describeJobs(f)
	size, color, normals := f.camera.Size, f.color, f.normals
	f.gpu.Reserve(&s.bins, wgpu.Storage|wgpu.Indirect, maxBins*binBytes)
	f.gpu.Reserve(&s.quads, wgpu.Storage, 4*gpushared.SamplesFor(f.Features)*size.X*size.Y)
	f.gpu.Reserve(&s.shaded, wgpu.Storage, f.shadedSize())
	f.shaded = s.shaded
	f.graph.Add(framegraph.Pass{Name: "shade", Reads: append(handles{f.ids, f.depth, color, normals}, f.lights...), Writes: handles{color}, Run: func() {
		ids, depth := f.graph.Get(f.ids).View, f.graph.Get(f.depth).View
		s.sort(f, f.bind(binGroup.For(f.Features), ids, depth, f.graph.Get(color).View, f.graph.Get(cmp.Or(normals, color)).View, s.firstIDs, s.bins, s.quads, s.shaded))
		s.shade(f, f.bind(gpushared.QuadGroup.For(f.Features), ids, depth, s.table.Window(gpushared.ViewStride), s.bins, s.quads, s.shaded))
	}})
}

// describeJobs gives each range of IDs a bin.
func (s *shading) describeJobs(f *frame) {
	slices.SortStableFunc(f.shadeJobs, func(a, b shadeJob) int { return a.firstID - b.firstID })
	s.ranges, s.jobs = s.ranges[:0], s.jobs[:0]
	for _, job := range f.shadeJobs {
		s.ranges = slices.Compact(append(s.ranges, uint32(job.firstID)))
		s.jobs = append(s.jobs, jobValues{
			bin: uint32(len(s.ranges) - 1), firstID: uint32(job.firstID), firstInstance: uint32(job.firstInstance), triangles: uint32(job.triangles),
		})
	}
	for len(s.ranges) < maxBins {
		s.ranges = append(s.ranges, endID)
	}
	f.gpu.Fill(&s.firstIDs, wgpu.Storage, wgpu.Bytes(s.ranges))
	f.gpu.Fill(&s.table, wgpu.Uniform, wgpu.Bytes(s.jobs))
}

func (s *shading) sort(f *frame, group wgpu.BindGroup) {
	f.encoder.Clear(s.bins, maxBins*binBytes)
	across, down := ceilDiv(f.camera.Size.X, binTile), ceilDiv(f.camera.Size.Y, binTile)
	pass := f.compute("bin", 0)
	pass.Bind(1, group)
	pass.Dispatch(s.count, across, down)
	pass.Dispatch(s.place, 1, 1)
	pass.Dispatch(s.scatter, across, down)
	pass.End()
}

func (s *shading) shade(f *frame, quads wgpu.BindGroup) {
	empty := f.gpu.Blank(gpushared.EmptyGroup)
	pass := f.compute("shade", 0)
	pass.Bind(1, f.lightGroup)
	pass.Bind(4, empty)
	for i, job := range f.shadeJobs {
		var buffers [len(job.mesh)]wgpu.Resource
		for slot, buffer := range job.mesh {
			buffers[slot] = cmp.Or(buffer, f.gpu.NoBuffer)
		}
		pass.Bind(2, cmp.Or(job.material, empty))
		pass.Bind(3, cmp.Or(job.images, empty))
		pass.Bind(gpushared.QuadGroupIndex, quads, uint32(i*gpushared.ViewStride))
		pass.Bind(gpushared.MeshGroupIndex, f.bind(gpushared.MeshGroup, buffers[:]...))
		pass.DispatchIndirect(job.kernel, s.bins, int(s.jobs[i].bin)*binBytes)
	}
	pass.End()
}

func (s *shading) close() {
	release(s.firstIDs, s.bins, s.quads, s.shaded, s.table)
	*s = shading{}
}
