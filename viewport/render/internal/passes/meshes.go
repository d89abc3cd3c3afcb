package passes

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// meshes chooses the pipelines of the scene's batches, culls them on the GPU, and draws the opaque ones and all their shadows.
type meshes struct {
	culler
	// all culls only to the view. camera is the step for the solids pass, which a later feature may replace as it prepares.
	all    cullStep
	camera *cullStep
	// culled stands for the draws and the visible instances.
	culled     framegraph.Handle
	batches    []batchDraw
	order      []drawPlace
	deferrable []*batchDraw
	batchIDs   []uint32
	// postponed lists the builds that this frame put off, and overdue those that the last one did.
	postponed, overdue []gpushared.Key
}

type drawPlace struct {
	batch    int
	distance float64
}

// batchDraw is how a batch is drawn in this frame.
type batchDraw struct {
	*gpuscene.Batch
	style                    Style
	surface, caster, prepass wgpu.Pipeline
	// listed adds a blended batch's fragments to the lists.
	listed wgpu.Pipeline
	// exact says that surface is the style's own pipeline.
	blended, exact bool
	// A batch that is shaded in compute has IDs, and is drawn with identify.
	identify, kernel wgpu.Pipeline
	firstID          int
	// weight is a rough cost of shading it, and 0 if it is out of view. It is known only in a frame that wants to defer.
	weight float64
}

func (m *meshes) prepare(f *frame) {
	clear(m.batches)
	m.postponed, m.overdue, m.batches = m.overdue[:0], m.postponed, m.batches[:0]
	m.all = cullStep{classify: f.essential(classifyProgram.With(0)), count: f.essential(countProgram.With(0)), draws: m.all.draws}
	m.gather, m.camera = f.essential(gatherProgram.With(0)), &m.all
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
	f.meshes, f.batches, f.casters = m, m.batches, append(f.casters, m)
	m.chooseDeferred(f)
	m.sort(f)
}

// sort puts plants last and the nearest of them first, since their layers of leaves cost most where nothing hides them. The
// others keep their order, which decides between surfaces in one plane.
func (m *meshes) sort(f *frame) {
	m.order = m.order[:0]
	for i := range m.batches {
		place := drawPlace{batch: i, distance: -1}
		if draw := &m.batches[i]; draw.style.Geometry.Has(shader.Sway) && draw.style.Geometry.Has(shader.Masked) {
			place.distance = f.camera.Distance(draw.Records[0].Bounds)
		}
		m.order = append(m.order, place)
	}
	slices.SortStableFunc(m.order, func(a, b drawPlace) int { return cmp.Compare(a.distance, b.distance) })
}

func (m *meshes) choosePipelines(f *frame, draw *batchDraw) {
	style := styleOf(f, draw.Batch)
	materialComplete := draw.Geometry.Material.Refresh()
	if imagesComplete := draw.Recipe.RefreshImages(); !materialComplete || !imagesComplete {
		f.Incomplete, f.castersPending = true, true
	}
	surface, exact := m.surface(f, style)
	draw.style, draw.surface, draw.blended, draw.exact = style, surface, style.blended(), exact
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
	if m.culled = f.graph.Import("visible instances"); f.scene.Chunks > 0 {
		f.gpu.Reserve(&m.visible, wgpu.Storage|wgpu.Vertices, f.scene.Chunks*gpuscene.ChunkSize*gpushared.InstanceBytes)
	}
	m.assignIDs(f)
	f.graph.Add(framegraph.Pass{Name: "cull", Writes: handles{m.culled}, Run: func() { m.run(f, 0, m.camera) }})
	if !f.isDeferred() && slices.ContainsFunc(m.batches, func(draw batchDraw) bool { return ready(draw.prepass) }) {
		keep := f.depthBegun
		f.depthBegun = true
		f.graph.Add(framegraph.Pass{Name: "depth", Reads: append(handles{m.culled, f.depth}, f.lights...), Writes: handles{f.depth}, Run: func() {
			pass := f.render("depth", 0, wgpu.Targets{Depth: f.graph.Get(f.depth).View, KeepDepth: keep})
			pass.Bind(1, f.lightGroup)
			m.drawCulled(f, pass, m.camera, func(draw *batchDraw) wgpu.Pipeline { return draw.prepass })
			pass.End()
		}})
	}
	m.addDraws(f, m.camera, &f.opaque, &f.identified)
}

// addDraws lists the draws of what a step leaves: those that write light, and those that write IDs.
func (m *meshes) addDraws(f *frame, step *cullStep, opaque, identified *drawList) {
	if !f.isDeferred() || f.normals != 0 || slices.ContainsFunc(m.batches, func(draw batchDraw) bool { return draw.weight > 0 && draw.firstID == 0 }) {
		opaque.addSurfaces(func(pass wgpu.RenderPass) { m.drawOpaque(f, pass, step) }, m.culled)
	}
	identified.add(func(pass wgpu.RenderPass) {
		m.drawCulled(f, pass, step, func(draw *batchDraw) wgpu.Pipeline {
			// A late draw that has written light must erase the IDs of what it hides.
			if draw.firstID == 0 && step == m.camera {
				return wgpu.Pipeline{}
			}
			return draw.identify
		})
	}, m.culled)
}

// drawOpaque draws what a step left of the opaque batches that are shaded as they are drawn.
// Those with a prepass come last, so that none of the others can hide them later.
func (m *meshes) drawOpaque(f *frame, pass wgpu.RenderPass, step *cullStep) {
	if f.cached[0] != 0 {
		pass.Bind(gpushared.CacheGroupIndex, f.bind(gpushared.CacheGroup.For(f.Features), f.cached[0], f.cached[1]))
	}
	for _, costly := range [2]bool{false, true} {
		m.drawCulled(f, pass, step, func(draw *batchDraw) wgpu.Pipeline {
			if draw.blended || draw.firstID != 0 || ready(draw.prepass) != costly {
				return wgpu.Pipeline{}
			}
			return draw.surface
		})
	}
}

func (m *meshes) cull(f *frame, view int) { m.run(f, view, &m.all) }

// drawCulled draws what a step left of each batch that pick gives a pipeline for.
func (m *meshes) drawCulled(f *frame, pass wgpu.RenderPass, step *cullStep, pick func(*batchDraw) wgpu.Pipeline) {
	if f.scene.Chunks == 0 {
		return
	}
	pass.SetVertices(gpushared.InstanceSlot, m.visible)
	for _, place := range m.order {
		i, draw := place.batch, &m.batches[place.batch]
		if pipeline := pick(draw); ready(pipeline) {
			draw.bind(f, pass, pipeline, draw.Geometry.Material.Group)
			draw.Geometry.Draw(pass, func() { pass.DrawIndirect(step.draws, i*lod.MaxLevels, len(draw.Geometry.Levels)) })
		}
	}
}

func (*meshes) casterBounds(f *frame) (mesh.Bounds, bool) { return f.scene.CasterBounds() }

func (m *meshes) drawShadow(f *frame, pass wgpu.RenderPass, _ frustum.Frustum) {
	m.drawCulled(f, pass, &m.all, func(draw *batchDraw) wgpu.Pipeline { return draw.caster })
}

func (m *meshes) close() { release(m.tallies, m.all.draws, m.visible, m.firstIDs) }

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
