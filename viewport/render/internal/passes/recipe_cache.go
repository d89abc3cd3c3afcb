package passes

import (
	"image"
	"unique"

	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

const (
	// A recipe is cached from cachedCost on, in its own units, once it and the camera have rested for restFrames frames.
	cachedCost, restFrames = 48, 4
	// maxCachedSamples bounds the cache, which takes 16 bytes for each.
	maxCachedSamples = 16 << 20
)

var recordProgram = &gpushared.Program{
	File: "recipe_cache", Groups: meshGroups,
	State: func(spec *wgpu.PipelineSpec, features shader.Features) {
		spec.Buffers, spec.TwoSided, spec.DepthWrite = gpushared.MeshLayouts(features), features.Has(shader.TwoSided), true
		spec.Target, spec.SecondTarget = gpushared.CacheFormat, gpushared.CacheFormat
	},
}

// recipeCache keeps what costly recipes made of each sample, while the camera and their objects rest. Frames in which
// only grass, light or other objects move then light those values again without running the recipes.
type recipeCache struct {
	first, second wgpu.Texture
	viewpoint     cachedView
	batches       map[*gpuscene.Batch]*cachedBatch
	// due is set while a resting batch waits to be recorded, and no pipeline for that is missing.
	due bool
}

// cachedView is all that decides which point of a resting surface a sample shows.
type cachedView struct {
	viewValues
	size    image.Point
	samples int
}

type cachedBatch struct {
	// revision and recipe are the batch's as last seen, and rested counts the frames since either or the view changed.
	revision, rested int
	recipe           *gpuscene.Recipe
	seen, recorded   bool
	record           wgpu.Pipeline
}

// cacheKeys returns the keys that record a style's surface, and that draw it from the record.
func (s Style) cacheKeys(c Conditions) (record, replay gpushared.Key) {
	record, replay = s.Surface(c), s.Surface(c)
	record.Program, record.Features = recordProgram, record.Features&^(shader.OfFrame|shader.Normals)
	if replay.Features = replay.Features&^shader.Bump | shader.Cached; !s.Recipe.Offset {
		replay.Features, replay.Code = replay.Features&^shader.Recipe, unique.Handle[string]{}
	}
	return record, replay
}

func cacheable(draw *batchDraw) bool {
	recipe := draw.style.Recipe
	return draw.exact && recipe != nil && recipe.Cost >= cachedCost && !recipe.Animated && !draw.blended && !draw.style.Geometry.Has(shader.Masked|shader.Sway)
}

func (c *recipeCache) prepare(f *frame) {
	view := cachedView{f.views[0], f.camera.Size, gpushared.SamplesFor(f.Features)}
	// Shading in compute runs a recipe for less than recording it would cost.
	if !f.options.Continuous || f.options.Interpret || f.wantsDeferred() || view.size.X*view.size.Y*view.samples > maxCachedSamples {
		c.close()
		return
	}
	if view != c.viewpoint || f.Incomplete {
		c.viewpoint, c.batches = view, map[*gpuscene.Batch]*cachedBatch{}
	}
	c.follow(f)
	unrecorded, built := false, true
	for i := range f.batches {
		draw := &f.batches[i]
		kept := c.batches[draw.Batch]
		if kept == nil || kept.rested < restFrames {
			continue
		}
		record, replay := draw.style.cacheKeys(f.Conditions)
		kept.record = f.optional(record)
		if surface := f.optional(replay); kept.recorded && ready(surface) {
			draw.surface, draw.prepass, f.cached = surface, wgpu.Pipeline{}, [2]wgpu.View{c.first.View, c.second.View}
		}
		unrecorded, built = unrecorded || !kept.recorded, built && ready(kept.record)
	}
	c.due = unrecorded && built
}

// follow notes which batches have changed. One that was recorded may have hidden any of the others, so they all go with it.
func (c *recipeCache) follow(f *frame) {
	for i := range f.batches {
		draw := &f.batches[i]
		if !cacheable(draw) {
			continue
		}
		if c.batches[draw.Batch] == nil {
			c.batches[draw.Batch] = &cachedBatch{revision: draw.Revision, recipe: draw.Recipe}
		}
		kept := c.batches[draw.Batch]
		kept.seen = kept.revision == draw.Revision && kept.recipe == draw.Recipe
	}
	spoiled := false
	for batch, kept := range c.batches {
		if !kept.seen {
			spoiled = spoiled || kept.recorded
			delete(c.batches, batch)
		}
	}
	for _, kept := range c.batches {
		kept.seen, kept.recorded = false, kept.recorded && !spoiled
	}
}

// declare comes after the solids, which may have been drawn from the last record.
func (c *recipeCache) declare(f *frame) {
	for _, kept := range c.batches {
		kept.rested++
	}
	if !c.due {
		return
	}
	size, samples, m := f.camera.Size, c.viewpoint.samples, f.meshes
	if spec := (wgpu.TextureSpec{Width: size.X, Height: size.Y, Format: gpushared.CacheFormat, Samples: samples, Usage: wgpu.Attached | wgpu.Sampled}); spec != c.first.TextureSpec {
		c.first.Release()
		c.second.Release()
		c.first, c.second = f.gpu.NewTexture(spec), f.gpu.NewTexture(spec)
	}
	// With a depth buffer of its own, the record has what moving things hide for now.
	depth := f.target("recorded depth", size, wgpu.Depth32Float, samples, wgpu.Attached)
	f.graph.Add(framegraph.Pass{Name: "recipes", Reads: f.lights, Writes: handles{depth, f.picture}, Run: func() {
		m.cull(f, 0)
		pass := f.render("recipes", 0, wgpu.Targets{Color: c.first.View, Second: c.second.View, Depth: f.graph.Get(depth).View})
		pass.Bind(1, f.lightGroup)
		m.drawCulled(f, pass, &m.all, func(draw *batchDraw) wgpu.Pipeline {
			kept := c.batches[draw.Batch]
			if kept == nil {
				return wgpu.Pipeline{}
			}
			kept.recorded = ready(kept.record)
			return kept.record
		})
		pass.End()
	}})
}

func (c *recipeCache) close() {
	c.first.Release()
	c.second.Release()
	*c = recipeCache{}
}
