package passes

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// coverageSamples is how many of a batch's records its share of the picture is estimated from.
const coverageSamples = 16

// chooseDeferred asks for the compute pipelines of the batches that would cost most to shade as they are drawn.
func (m *meshes) chooseDeferred(f *frame) {
	clear(m.deferrable)
	m.deferrable = m.deferrable[:0]
	for i := 0; i < len(m.batches) && f.wantsDeferred(); i++ {
		draw := &m.batches[i]
		if draw.blended || !ready(draw.surface) {
			continue
		}
		if draw.weight = draw.coverage(f); draw.weight == 0 || !draw.exact {
			continue
		}
		if draw.identify = f.optional(draw.style.identify(f.Conditions)); draw.style.Recipe != nil {
			draw.weight *= 1 + float64(draw.Recipe.Cost)/32
		}
		if draw.Geometry.Bindable(f.gpu.MaxStorageSize) {
			m.deferrable = append(m.deferrable, draw)
		}
	}
	slices.SortStableFunc(m.deferrable, func(a, b *batchDraw) int { return cmp.Compare(b.weight, a.weight) })
	m.deferrable = m.deferrable[:min(len(m.deferrable), maxMeshBins)]
	for _, draw := range m.deferrable {
		draw.kernel = f.optional(deferred(draw.style.Surface(f.Conditions)))
	}
}

// coverage estimates how many pixels the batch would cover if nothing hid it. It is 0 only for one that is out of view.
func (d *batchDraw) coverage(f *frame) (pixels float64) {
	step := ceilDiv(len(d.Records), coverageSamples)
	for i := 0; i < len(d.Records); i += step {
		// The GPU culls by the sphere around the box.
		box := d.Records[i].Bounds
		if f.volume.Intersects(frustum.Around(box.Center(), box.Size().Len()/2)) {
			part := f.camera.ScreenBounds(box, 0)
			pixels += float64(step*part.Dx()*part.Dy() + 1)
		}
	}
	return pixels + float64(step-1)
}

// assignIDs gives a range of IDs to each batch whose compute pipelines are built, while there are IDs left.
func (m *meshes) assignIDs(f *frame) {
	next := firstMeshID
	for _, draw := range m.deferrable {
		triangles := draw.Geometry.Levels[0].Count / 3
		count := triangles * ceilDiv(len(draw.Records), gpuscene.ChunkSize) * gpuscene.ChunkSize
		if !f.isDeferred() || !ready(draw.identify, draw.kernel) || next+count > endID {
			continue
		}
		job := shadeJob{
			kernel: draw.kernel, firstID: next, firstInstance: draw.FirstChunk * gpuscene.ChunkSize, triangles: triangles,
			material: draw.Geometry.Material.Group, images: imagesOf(f, draw.Recipe),
		}
		draw.Geometry.SetBuffers(&job.mesh)
		job.mesh.SetVertices(gpushared.InstanceSlot, m.visible)
		f.shadeJobs, draw.firstID, next = append(f.shadeJobs, job), next, next+count
	}
	m.batchIDs = m.batchIDs[:0]
	for i := range m.batches {
		m.batchIDs = append(m.batchIDs, uint32(m.batches[i].firstID))
	}
	f.gpu.Fill(&m.firstIDs, wgpu.Storage, wgpu.Bytes(m.batchIDs))
}
