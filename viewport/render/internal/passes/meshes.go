package passes

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
)

// tallyBytes is the size of cull.wgsl's Tally.
const tallyBytes = 32

var (
	cullGroup = &gpushared.Group{Stages: wgpu.ComputeStage, Slots: []wgpu.Slot{
		wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.ReadStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot, wgpu.WriteStorageSlot,
	}}
	classifyProgram, countProgram, gatherProgram = cullProgram("classify"), cullProgram("count"), cullProgram("gather")
)

func cullProgram(entry string) *gpushared.Program {
	return &gpushared.Program{File: "cull", Compute: entry, Groups: []*gpushared.Group{gpushared.FrameGroup, cullGroup}}
}

// meshes chooses the pipelines of the scene's batches, culls them on the GPU, and draws the opaque ones and all their shadows.
type meshes struct {
	classify, count, gather    wgpu.Pipeline
	tallies, indirect, visible wgpu.Buffer
	group                      wgpu.BindGroup
	batches                    []batchDraw
	// postponed lists the builds that this frame put off, and overdue those that the last one did.
	postponed, overdue []gpushared.Key
}

// batchDraw is how a batch is drawn in this frame.
type batchDraw struct {
	*gpuscene.Batch
	surface, caster, prepass wgpu.Pipeline
	blended                  bool
}

func (m *meshes) prepare(f *frame) {
	clear(m.batches)
	m.postponed, m.overdue = m.overdue[:0], m.postponed
	m.batches, m.group = m.batches[:0], 0
	m.classify, m.count, m.gather = f.essential(classifyProgram.With(0)), f.essential(countProgram.With(0)), f.essential(gatherProgram.With(0))
	for _, batch := range f.scene.Batches {
		draw := batchDraw{Batch: batch}
		if batch.Geometry != nil {
			m.choosePipelines(f, &draw)
		} else {
			f.Incomplete = f.Incomplete || batch.Loading.Err() == nil
		}
		if !ready(draw.surface) {
			f.Undrawn = append(f.Undrawn, batch)
		}
		m.batches = append(m.batches, draw)
	}
	f.batches, f.casters = m.batches, append(f.casters, m)
}

func (m *meshes) choosePipelines(f *frame, draw *batchDraw) {
	style := styleOf(f, draw.Batch)
	materialComplete := draw.Geometry.Material.Refresh()
	if imagesComplete := draw.Recipe.RefreshImages(); !materialComplete || !imagesComplete {
		f.Incomplete, f.castersPending = true, true
	}
	surface, exact := m.surface(f, style)
	draw.surface, draw.blended = surface, style.blended()
	// A fallback's vertices may lie elsewhere, so only the style's own pipeline gets a depth prepass.
	if exact {
		draw.prepass = prepassPipeline(f, style)
	}
	if draw.Casters == 0 || !f.HasShadows() {
		return
	}
	if draw.caster = f.pipeline(style.Caster()); !ready(draw.caster) {
		f.castersPending = true
		style.Recipe = nil
		draw.caster = f.pipeline(style.Caster())
	}
}

// surface prefers a recipe's own pipeline, then the interpreter, which draws the same picture more slowly.
// It reports whether the pipeline is exactly the style's own.
func (m *meshes) surface(f *frame, style Style) (pipeline wgpu.Pipeline, exact bool) {
	key := style.Surface(f.Conditions)
	if f.options.Interpret && style.Recipe != nil && style.Recipe.Interpreted {
		interpreter, match := f.pipelines.Get(interpreted(key), asynccache.Idle)
		// The build begins a frame late, so that it takes no time from the frame that shows the edit.
		if match == pipelines.Exact && !f.pipelines.Holds(key) && !slices.Contains(m.overdue, key) {
			m.postponed = append(m.postponed, key)
			return interpreter, false
		}
		if _, own := f.pipelines.Get(key, asynccache.Normal); match.Usable() && match > own {
			f.Incomplete = f.Incomplete || match.Pending()
			return interpreter, false
		}
	}
	pipeline, match := f.bestMatch(key)
	if !ready(pipeline) && style.Recipe != nil && !style.Recipe.Alpha {
		// The object without its recipe is better than a hole, if that pipeline is already built.
		if style.Recipe = nil; f.pipelines.Covers(style.Surface(f.Conditions)) {
			return f.pipeline(style.Surface(f.Conditions)), false
		}
	}
	return pipeline, match == pipelines.Exact
}

// prepassPipeline returns the pipeline of a style's depth prepass, or the zero Pipeline. The prepass only saves
// time, so a frame does not count it as missing.
func prepassPipeline(f *frame, style Style) wgpu.Pipeline {
	key, worthwhile := style.prepass(f.Conditions)
	if !worthwhile {
		return wgpu.Pipeline{}
	}
	pipeline, match := f.pipelines.Get(key, asynccache.Normal)
	f.Incomplete = f.Incomplete || match.Pending()
	return pipeline
}

func (m *meshes) declare(f *frame) {
	visible := f.graph.Import("visible instances")
	f.graph.Add(framegraph.Pass{Name: "cull", Writes: handles{visible}, Run: func() { m.cull(f, 0) }})
	var prepassDepth framegraph.Handle
	if slices.ContainsFunc(m.batches, func(draw batchDraw) bool { return ready(draw.prepass) }) {
		prepassDepth = f.depth
		f.graph.Add(framegraph.Pass{Name: "depth", Reads: append(handles{visible}, f.lights...), Writes: handles{f.depth}, Run: func() {
			pass := f.render("depth", 0, wgpu.Targets{Depth: f.graph.Get(f.depth).View})
			pass.Bind(1, f.lightGroup)
			m.drawCulled(f, pass, func(draw *batchDraw) wgpu.Pipeline { return draw.prepass })
			pass.End()
		}})
	}
	f.opaque.add(func(pass wgpu.RenderPass) {
		m.drawCulled(f, pass, func(draw *batchDraw) wgpu.Pipeline {
			if draw.blended {
				return wgpu.Pipeline{}
			}
			return draw.surface
		})
	}, visible, prepassDepth)
}

// cull fills the indirect draws and the visible instances for one view.
func (m *meshes) cull(f *frame, view int) {
	scene := f.scene
	if scene.Chunks == 0 {
		return
	}
	if m.group == 0 {
		f.gpu.Reserve(&m.tallies, wgpu.Storage, scene.Chunks*tallyBytes)
		f.gpu.Reserve(&m.indirect, wgpu.Storage|wgpu.Indirect, len(scene.Batches)*lod.MaxLevels*int(unsafe.Sizeof(wgpu.IndexedDraw{})))
		f.gpu.Reserve(&m.visible, wgpu.Storage|wgpu.Vertices, scene.Chunks*gpuscene.ChunkSize*gpushared.InstanceBytes)
		m.group = f.bind(cullGroup, scene.Instances, scene.ChunkList, scene.BatchList, m.tallies, m.indirect, m.visible)
	}
	pass := f.compute("cull", view)
	pass.Bind(1, m.group)
	pass.Dispatch(m.classify, ceilDiv(scene.Chunks, 32), 1)
	pass.Dispatch(m.count, ceilDiv(len(scene.Batches), 32), 1)
	pass.Dispatch(m.gather, scene.Chunks, 1)
	pass.End()
}

// drawCulled draws what the last cull left of each batch that pick gives a pipeline for.
func (m *meshes) drawCulled(f *frame, pass wgpu.RenderPass, pick func(*batchDraw) wgpu.Pipeline) {
	if f.scene.Chunks == 0 {
		return
	}
	pass.SetVertices(gpushared.InstanceSlot, m.visible)
	for i := range m.batches {
		draw := &m.batches[i]
		if pipeline := pick(draw); ready(pipeline) {
			draw.bind(f, pass, pipeline, draw.Geometry.Material.Group)
			draw.Geometry.Draw(pass, func() { pass.DrawIndirect(m.indirect, i*lod.MaxLevels, len(draw.Geometry.Levels)) })
		}
	}
}

func (*meshes) casterBounds(f *frame) (mesh.Bounds, bool) { return f.scene.CasterBounds() }

func (m *meshes) drawShadow(f *frame, pass wgpu.RenderPass, _ frustum.Frustum) {
	m.drawCulled(f, pass, func(draw *batchDraw) wgpu.Pipeline { return draw.caster })
}

func (m *meshes) close() { release(m.tallies, m.indirect, m.visible) }

func (d *batchDraw) bind(f *frame, pass wgpu.RenderPass, pipeline wgpu.Pipeline, material wgpu.BindGroup) {
	pass.Use(pipeline)
	pass.Bind(2, material)
	pass.Bind(3, imagesOf(f, d.Recipe))
	d.Geometry.SetBuffers(pass)
}

func imagesOf(f *frame, recipe *gpuscene.Recipe) wgpu.BindGroup {
	if recipe != nil {
		// Images that have come since they were refreshed have no group yet.
		if images, loaded := recipe.Images.Value(); loaded && images.Group != 0 {
			return images.Group
		}
	}
	return f.gpu.Blank(gpushared.RecipeGroup)
}

// drawWhole draws a record and those in the slots after it at full detail, straight from the scene's instances.
func drawWhole(pass wgpu.RenderPass, record *gpuscene.Record, count int) {
	geometry := record.Batch.Geometry
	geometry.Draw(pass, func() {
		pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(geometry.Levels[0].Count), Instances: uint32(count), FirstInstance: uint32(record.Slot)})
	})
}

func byID(a, b *gpuscene.Record) int { return cmp.Compare(a.ID, b.ID) }
