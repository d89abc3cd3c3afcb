package passes

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// tallyBytes is the size of cull.wgsl's Tally.
const tallyBytes = 32

// meshes is the state of drawing the roster's batches.
type meshes struct {
	classify, count, gather wgpu.Pipeline
	tallies, draws, visible wgpu.Buffer
	group                   wgpu.BindGroup
	// calls has one entry for each batch.
	calls []call
	glass []pane
	// postponed lists the builds that this frame put off, and overdue those that the last one did.
	postponed, overdue []gpushared.Key
	// castersPending is set while a shadow is drawn otherwise than it will be.
	castersPending bool
}

// call is how a batch is drawn in this frame.
type call struct {
	*gpuscene.Batch
	surface, caster, depth wgpu.Pipeline
	images                 wgpu.BindGroup
	blended                bool
}

// pane is one see-through object.
type pane struct {
	call     *call
	record   *gpuscene.Record
	layer    int
	distance float64
}

func (p *Painter) chooseForMeshes() {
	m := &p.meshes
	clear(m.calls)
	m.postponed, m.overdue = m.overdue[:0], m.postponed
	m.calls, m.castersPending, m.group = m.calls[:0], false, 0
	m.classify, m.count, m.gather = p.essential(gpushared.Classify), p.essential(gpushared.Count), p.essential(gpushared.Gather)
	for _, batch := range p.scene.Batches {
		c := call{Batch: batch}
		if batch.Geometry != nil {
			p.chooseForBatch(&c)
		} else {
			p.Incomplete = p.Incomplete || batch.Loading.Err() == nil
		}
		if !ready(c.surface) {
			p.Undrawn = append(p.Undrawn, batch)
		}
		m.calls = append(m.calls, c)
	}
}

// worn returns a batch's style, without a recipe that is held back.
func (p *Painter) worn(batch *gpuscene.Batch) Style {
	style := styleOf(batch)
	if style.Recipe != nil && p.Plain(style.Recipe) {
		style.Recipe = nil
	}
	return style
}

func (p *Painter) imagesOf(batch *gpuscene.Batch) wgpu.BindGroup {
	if batch.Recipe != nil {
		if album, loaded := batch.Recipe.Images.Value(); loaded {
			return album.Group
		}
	}
	return p.gpu.Blank(gpushared.RecipeGroup)
}

func (p *Painter) chooseForBatch(c *call) {
	style := p.worn(c.Batch)
	if style.Recipe != nil && !style.Recipe.Loaded() {
		p.Incomplete, p.meshes.castersPending = true, true
	}
	c.images = p.imagesOf(c.Batch)
	surface, exact := p.surface(style)
	c.surface, c.blended = surface, style.blended()
	// A stand-in's vertices may lie elsewhere, so only the style's own pipeline has its depth laid.
	if exact {
		c.depth = p.earlyDepth(style)
	}
	if c.Casters == 0 || !p.features.Has(shader.SunShadows|shader.LampShadows) {
		return
	}
	if c.caster = p.pipeline(style.Caster()); !ready(c.caster) {
		p.meshes.castersPending = true
		style.Recipe = nil
		c.caster = p.pipeline(style.Caster())
	}
}

// surface prefers a recipe's own pipeline, then the interpreter, which draws the same picture more slowly.
// It reports whether the pipeline is exactly the style's own.
func (p *Painter) surface(style Style) (pipeline wgpu.Pipeline, exact bool) {
	key := style.Surface(p.features)
	if p.Interpret && style.Recipe != nil && style.Recipe.Interpreted {
		interpreter, fit := p.pipelines.Get(interpreted(key), asynccache.Idle)
		// The build begins a frame late, so that it takes no time from the frame that shows the edit.
		if fit == pipelines.Exact && !p.pipelines.Holds(key) && !slices.Contains(p.meshes.overdue, key) {
			p.meshes.postponed = append(p.meshes.postponed, key)
			return interpreter, false
		}
		if _, own := p.pipelines.Get(key, asynccache.Normal); fit.Usable() && fit > own {
			p.Incomplete = p.Incomplete || fit.Pending()
			return interpreter, false
		}
	}
	pipeline, fit := p.bestFit(key)
	if !ready(pipeline) && style.Recipe != nil && !style.Recipe.Alpha {
		// Until then the bare object is better than a hole, if its pipeline happens to be there.
		if style.Recipe = nil; p.pipelines.Covers(style.Surface(p.features)) {
			return p.pipeline(style.Surface(p.features)), false
		}
	}
	return pipeline, fit == pipelines.Exact
}

// earlyDepth returns the pipeline that lays a style's depth, or the zero Pipeline. It only saves time, so a
// frame is drawn without it.
func (p *Painter) earlyDepth(style Style) wgpu.Pipeline {
	key, worthwhile := style.depth(p.features)
	if !worthwhile {
		return wgpu.Pipeline{}
	}
	pipeline, fit := p.pipelines.Get(key, asynccache.Normal)
	p.Incomplete = p.Incomplete || fit.Pending()
	return pipeline
}

// layDepth draws the depth of costly surfaces, so that what they hide is never shaded. It reports whether there were any.
func (p *Painter) layDepth(target wgpu.View) bool {
	if !slices.ContainsFunc(p.meshes.calls, func(c call) bool { return ready(c.depth) }) {
		return false
	}
	pass := p.render("depth", 0, wgpu.Targets{Depth: target})
	pass.Bind(1, p.lightGroup)
	p.drawCulled(pass, func(c *call) wgpu.Pipeline { return c.depth })
	pass.End()
	return true
}

// cull fills the indirect draws and the visible instances for one view.
func (p *Painter) cull(view int) {
	m, r := &p.meshes, p.scene
	if r.Chunks == 0 {
		return
	}
	if m.group == 0 {
		p.gpu.Reserve(&m.tallies, wgpu.Storage, r.Chunks*tallyBytes)
		p.gpu.Reserve(&m.draws, wgpu.Storage|wgpu.Indirect, len(r.Batches)*lod.MaxLevels*int(unsafe.Sizeof(wgpu.IndexedDraw{})))
		p.gpu.Reserve(&m.visible, wgpu.Storage|wgpu.Vertices, r.Chunks*gpuscene.ChunkSize*gpushared.InstanceBytes)
		m.group = p.bind(gpushared.CullGroup, r.Instances, r.ChunkList, r.BatchList, m.tallies, m.draws, m.visible)
	}
	pass := p.compute("cull", view)
	pass.Bind(1, m.group)
	pass.Dispatch(m.classify, groupsFor(r.Chunks, 32), 1)
	pass.Dispatch(m.count, groupsFor(len(r.Batches), 32), 1)
	pass.Dispatch(m.gather, r.Chunks, 1)
	pass.End()
}

func setMesh(pass wgpu.RenderPass, batch *gpuscene.Batch) {
	pass.SetVertices(gpushared.VertexSlot, batch.Geometry.Vertices)
	pass.SetIndices(batch.Geometry.Indices)
	if batch.Geometry.Features.Has(shader.Skinned) {
		pass.SetVertices(gpushared.WeightSlot, batch.Geometry.Weights)
	}
}

func (c *call) prepare(pass wgpu.RenderPass, pipeline wgpu.Pipeline, material wgpu.BindGroup) {
	pass.Use(pipeline)
	pass.Bind(2, material)
	pass.Bind(3, c.images)
	setMesh(pass, c.Batch)
}

// drawCulled draws what the last cull left of each batch that pick gives a pipeline for.
func (p *Painter) drawCulled(pass wgpu.RenderPass, pick func(*call) wgpu.Pipeline) {
	if p.scene.Chunks == 0 {
		return
	}
	pass.SetVertices(gpushared.InstanceSlot, p.meshes.visible)
	for i := range p.meshes.calls {
		c := &p.meshes.calls[i]
		if pipeline := pick(c); ready(pipeline) {
			c.prepare(pass, pipeline, c.Geometry.Material)
			pass.DrawIndirect(p.meshes.draws, i*lod.MaxLevels, len(c.Geometry.Levels))
		}
	}
}

func (p *Painter) drawSolids(pass wgpu.RenderPass) {
	p.drawCulled(pass, func(c *call) wgpu.Pipeline {
		if c.blended {
			return wgpu.Pipeline{}
		}
		return c.surface
	})
}

// The layers of see-through things. Water is too wide to be sorted by its middle.
const (
	submerged = iota
	waterline
	inAir
)

// sortGlass lists the see-through objects in view, furthest first.
func (p *Painter) sortGlass() {
	m := &p.meshes
	clear(m.glass)
	m.glass = m.glass[:0]
	for i := range m.calls {
		c := &m.calls[i]
		if !c.blended || !ready(c.surface) {
			continue
		}
		for _, record := range c.Records {
			if p.volume.Intersects(record.Bounds) {
				m.glass = append(m.glass, pane{c, record, p.layerOf(record), record.Bounds.Center().Sub(p.camera.Eye).Dot(p.camera.Forward)})
			}
		}
	}
	slices.SortFunc(m.glass, func(a, b pane) int {
		if order := cmp.Or(a.layer-b.layer, cmp.Compare(b.distance, a.distance)); order != 0 {
			return order
		}
		return cmp.Compare(a.record.ID, b.record.ID)
	})
}

func (p *Painter) layerOf(record *gpuscene.Record) int {
	if record.Water != nil {
		return waterline
	}
	center := record.Bounds.Center()
	for _, pond := range p.ground.ponds {
		if center.Y() < pond.Max[1] && center.X() > pond.Min[0] && center.X() < pond.Max[0] && center.Z() > pond.Min[2] && center.Z() < pond.Max[2] {
			return submerged
		}
	}
	return inAir
}

func (p *Painter) drawGlass(pass wgpu.RenderPass, behind, mirror wgpu.BindGroup) {
	pass.SetVertices(gpushared.InstanceSlot, p.scene.Instances)
	var current *call
	for _, g := range p.meshes.glass {
		if c := g.call; c != current {
			if current = c; c.Water {
				c.prepare(pass, c.surface, behind)
				pass.Bind(3, mirror)
			} else {
				c.prepare(pass, c.surface, c.Geometry.Material)
			}
		}
		drawWhole(pass, g.record, 1)
	}
}

// drawWhole draws a record and those in the slots after it at full detail, straight from the roster's instances.
func drawWhole(pass wgpu.RenderPass, record *gpuscene.Record, count int) {
	pass.DrawIndexed(wgpu.IndexedDraw{Indices: uint32(record.Batch.Geometry.Levels[0].Count), Instances: uint32(count), FirstInstance: uint32(record.Slot)})
}
