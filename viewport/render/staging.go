package render

import (
	"cmp"
	"fmt"
	"iter"
	"time"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/passes"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
)

// Staging says what has become of the scene last given to a canvas. The zero Staging means that it is accepted.
type Staging struct {
	// Building means that the scene still waits for models or pipelines, and the one before it is drawn.
	Building bool
	// Rejection is set, once, when the scene was given up. The one before it stays.
	Rejection *Notice
	// Bytes is what a warmed scene is known to need on the device, beyond what the scenes on show hold.
	Bytes int
}

// candidate is a staged scene whose models, images and pipelines are being loaded.
type candidate struct {
	scene    *presentation.Scene
	patch    presentation.Patch
	priority asynccache.Priority
	// batches says for each batch whether it casts a shadow.
	batches    map[gpuscene.BatchKey]bool
	geometries map[gpuassets.GeometryKey]*asynccache.Entry[*gpuassets.Geometry]
	recipes    gpuscene.Recipes
	pipelines  *pipelines.Set
	deadline   time.Time
	timeout    *time.Timer
	// bytes is Staging.Bytes, and measured is set once it will not grow.
	bytes    int
	measured bool
}

// Stage prepares a scene while the accepted one stays on show, and replaces any that was staged before.
// [Canvas.Advance] then commits all of it at once, or none of it.
func (c *Canvas) Stage(scene *presentation.Scene) {
	c.passes.Interpret, c.passes.Continuous, c.passes.Deferred, c.staging = false, true, c.renderer.Deferred, true
	if c.scene.Source == nil {
		// There is no picture to keep.
		c.accept(scene)
		return
	}
	c.prepare(scene, asynccache.Normal)
}

// Warm loads and builds what a scene needs when nothing more urgent waits, and holds it for the other
// canvases to find. The scene is never accepted.
func (c *Canvas) Warm(scene *presentation.Scene) {
	c.quality = c.renderer.quality
	c.prepare(scene, asynccache.Idle)
}

func (c *Canvas) prepare(scene *presentation.Scene, priority asynccache.Priority) {
	r := c.renderer
	next := &candidate{
		scene: scene, patch: presentation.Diff(c.scene.Source, scene), priority: priority, deadline: time.Now().Add(r.stagingTimeout),
		batches: map[gpuscene.BatchKey]bool{}, geometries: map[gpuassets.GeometryKey]*asynccache.Entry[*gpuassets.Geometry]{}, pipelines: pipelines.NewSet(r.builder),
	}
	if next.patch.Environment != nil {
		next.recipes = c.scene.Recipes.CompileChanged(scene.Environment(), r.store, c.assets, priority)
		for _, batch := range c.scene.Batches {
			if next.recipes[batch.RecipeID] != nil && batch.Geometry != nil {
				next.batches[batch.BatchKey] = batch.Casters > 0
			}
		}
	}
	for _, object := range next.patch.Objects {
		if key, drawn := gpuscene.BatchKeyOf(object); drawn {
			next.batches[key] = next.batches[key] || object.CastShadow && !key.Water
		}
	}
	for key := range next.batches {
		if next.geometries[key.Shape] == nil {
			next.geometries[key.Shape] = r.store.Geometry(key.Shape, c.assets, priority)
		}
	}
	// Acquiring for the new candidate before discarding the old one keeps the builds that both share.
	c.ready(next, false)
	c.discard()
	c.candidate = next
}

func (c *Canvas) discard() {
	s := c.candidate
	if s == nil {
		return
	}
	for _, geometry := range s.geometries {
		geometry.Release()
	}
	s.recipes.Release()
	s.pipelines.Close()
	if s.timeout != nil {
		s.timeout.Stop()
	}
	c.candidate = nil
}

// Advance commits the staged scene if it is ready, and collects what background work has to say. Call it
// after Stage or Warm, and whenever the renderer reports a change.
func (c *Canvas) Advance() Staging {
	c.reportFailures()
	s := c.candidate
	if s == nil {
		return Staging{}
	}
	overdue := !time.Now().Before(s.deadline)
	ready := c.ready(s, overdue)
	if s.priority == asynccache.Idle {
		if !s.measured {
			s.bytes, s.measured = c.bytesOf(s), ready
		}
		return Staging{Building: !ready, Bytes: s.bytes}
	}
	var rejection *Notice
	s.pipelines.Failures(func(key gpushared.Key, err error) {
		if pipelines.Specialised(key) && rejection == nil {
			c.failedRecipes[key.Code] = true
			rejection = new(buildNotice(key, err, s.recipes, c.scene.Recipes))
		}
	})
	if rejection == nil && !ready && overdue {
		rejection = &Notice{Message: fmt.Sprintf("the scene's models and shaders were not ready within %v, so the last picture stays", c.renderer.stagingTimeout)}
	}
	switch {
	case rejection != nil:
		c.discard()
	case ready:
		c.pipelines.Adopt(s.pipelines)
		c.commit(s.scene, s.patch)
	case s.timeout == nil:
		s.timeout = time.AfterFunc(time.Until(s.deadline), func() { c.renderer.workEnded(nil) })
	}
	return Staging{Building: c.candidate != nil, Rejection: rejection}
}

// ready starts the builds that a candidate's loaded models call for, and reports whether everything has settled.
// One that is overdue no longer waits for textures, which have stand-ins.
func (c *Canvas) ready(s *candidate, overdue bool) bool {
	conditions, ready := c.quality.Conditions(s.scene.Environment(), c.lampsOf(s)), true
	need := func(key gpushared.Key) {
		if !c.pipelines.Covers(key) {
			_, fit := s.pipelines.Get(key, s.priority)
			ready = ready && !fit.Pending()
		}
	}
	if s.patch.Environment != nil {
		for _, key := range c.passes.Required(conditions) {
			need(key)
		}
		for _, recipe := range c.paintRecipes(s.scene, s.recipes) {
			ready = ready && (overdue || recipe.Loaded())
			need(passes.PaintSurface(conditions, recipe))
		}
	}
	for key, casts := range s.batches {
		loading := s.geometries[key.Shape]
		ready = loading.Settled() && ready
		geometry, loaded := loading.Value()
		if !loaded {
			continue
		}
		style := passes.Style{BatchKey: key, Geometry: geometry.Features, Recipe: cmp.Or(s.recipes[key.RecipeID], c.scene.Recipes[key.RecipeID])}
		if style.Recipe != nil && c.failedRecipes[style.Recipe.Code] {
			style.Recipe = nil
		}
		ready = ready && (overdue || geometry.Material.Loaded() && (style.Recipe == nil || style.Recipe.Loaded()))
		for _, key := range append(style.BlendKeys(conditions), style.Surface(conditions)) {
			need(key)
		}
		if casts && conditions.HasShadows() {
			need(style.Caster())
		}
	}
	return ready
}

func (c *Canvas) bytesOf(s *candidate) (bytes int) {
	usage := gpuassets.Usage{}
	addImages := func(recipes gpuscene.Recipes) (bytes int) {
		for _, recipe := range recipes {
			images, _ := recipe.Images.Value()
			bytes += usage.AddTextures(images)
		}
		return bytes
	}
	for _, other := range c.renderer.canvases {
		addImages(other.scene.Recipes)
		for _, batch := range other.scene.Batches {
			if batch.Geometry != nil {
				usage.AddGeometry(batch.Geometry)
			}
		}
	}
	for _, loading := range s.geometries {
		if geometry, loaded := loading.Value(); loaded {
			bytes += usage.AddGeometry(geometry)
		}
	}
	return bytes + addImages(s.recipes)
}

// paintRecipes lists the recipes that a scene's terrain is drawn with. Fresh holds those that the canvas does not yet.
func (c *Canvas) paintRecipes(scene *presentation.Scene, fresh gpuscene.Recipes) (recipes []*gpuscene.Recipe) {
	terrain := scene.Environment().Terrain
	if terrain == nil {
		return nil
	}
	for _, material := range terrain.Materials {
		if recipe := cmp.Or(fresh[material.Recipe], c.scene.Recipes[material.Recipe]); recipe != nil && !c.failedRecipes[recipe.Code] {
			recipes = append(recipes, recipe)
		}
	}
	return recipes
}

// lampsOf visits a candidate's lamps without visiting all its objects.
func (c *Canvas) lampsOf(s *candidate) iter.Seq[*presentation.Light] {
	return func(yield func(*presentation.Light) bool) {
		for lamp := range c.scene.Lamps {
			if object := s.scene.Object(lamp.ID); object != nil && object.Light != nil && !yield(object.Light) {
				return
			}
		}
		for _, object := range s.patch.Objects {
			if object.Light != nil && !yield(object.Light) {
				return
			}
		}
	}
}
