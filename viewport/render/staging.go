package render

import (
	"cmp"
	"fmt"
	"iter"
	"time"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/painter"
	"github.com/atelier/atelier/viewport/render/internal/rack"
	"github.com/atelier/atelier/viewport/render/internal/roster"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
	"github.com/atelier/atelier/viewport/render/internal/stock"
)

// Staging says what has become of the scene last given to a canvas. The zero Staging means that it is accepted.
type Staging struct {
	// Building means that the scene still waits for models or pipelines, and the one before it is drawn.
	Building bool
	// Rejection is set, once, when the scene was given up. The one before it stays.
	Rejection *Notice
}

// candidate is a scene whose needs are being met.
type candidate struct {
	scene   *presentation.Scene
	patch   presentation.Patch
	urgency shelf.Urgency
	// looks says for each look whether it casts a shadow.
	looks      map[roster.Look]bool
	geometries map[stock.Form]*shelf.Item[*stock.Geometry]
	recipes    roster.Catalog
	rack       *rack.Rack
	deadline   time.Time
	alarm      *time.Timer
}

// Stage prepares a scene while the accepted one stays on show, and replaces any that was staged before.
// [Canvas.Advance] then commits all of it at once, or none of it.
func (c *Canvas) Stage(scene *presentation.Scene) {
	c.painter.Interpret, c.staging = false, true
	if c.roster.Scene == nil {
		// There is no picture to keep.
		c.accept(scene)
		return
	}
	c.prepare(scene, shelf.Soon)
}

// Warm loads and builds what a scene needs when nothing more urgent waits, and holds it for the other
// canvases to find. The scene is never accepted.
func (c *Canvas) Warm(scene *presentation.Scene) {
	c.quality = c.renderer.quality
	c.prepare(scene, shelf.Spare)
}

func (c *Canvas) prepare(scene *presentation.Scene, urgency shelf.Urgency) {
	r := c.renderer
	next := &candidate{
		scene: scene, patch: presentation.Diff(c.roster.Scene, scene), urgency: urgency, deadline: time.Now().Add(r.patience),
		looks: map[roster.Look]bool{}, geometries: map[stock.Form]*shelf.Item[*stock.Geometry]{}, rack: rack.New(r.foundry),
	}
	if next.patch.Environment != nil {
		next.recipes = c.roster.Catalog.Fresh(scene.Environment(), r.stock, c.assets, urgency)
		for _, batch := range c.roster.Batches {
			if next.recipes[batch.RecipeID] != nil && batch.Geometry != nil {
				next.looks[batch.Look] = batch.Casters > 0
			}
		}
	}
	for _, object := range next.patch.Objects {
		if look, drawn := roster.LookOf(object); drawn {
			next.looks[look] = next.looks[look] || object.CastShadow && !look.Water
		}
	}
	for look := range next.looks {
		if next.geometries[look.Form] == nil {
			next.geometries[look.Form] = r.stock.Geometry(look.Form, c.assets, urgency)
		}
	}
	// Holding the new needs before dropping the old keeps the builds that both share.
	c.ready(next)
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
	s.rack.Close()
	if s.alarm != nil {
		s.alarm.Stop()
	}
	c.candidate = nil
}

// Advance commits the staged scene if it is ready, and collects what background work has to say. Call it
// after Stage or Warm, and whenever the renderer reports a change.
func (c *Canvas) Advance() Staging {
	c.hearFailures()
	s := c.candidate
	if s == nil {
		return Staging{}
	}
	ready := c.ready(s)
	if s.urgency == shelf.Spare {
		return Staging{Building: !ready}
	}
	var rejection *Notice
	s.rack.Failures(func(key kit.Key, err error) {
		if rack.Specialised(key) && rejection == nil {
			c.parked[key.Code] = true
			rejection = new(buildNotice(key, err, s.recipes, c.roster.Catalog))
		}
	})
	if rejection == nil && !ready && !time.Now().Before(s.deadline) {
		rejection = &Notice{Message: fmt.Sprintf("the scene's models and shaders were not ready within %v, so the last picture stays", c.renderer.patience)}
	}
	switch {
	case rejection != nil:
		c.discard()
	case ready:
		c.rack.Adopt(s.rack)
		c.commit(s.scene, s.patch)
	case s.alarm == nil:
		s.alarm = time.AfterFunc(time.Until(s.deadline), func() { c.renderer.hear(nil) })
	}
	return Staging{Building: c.candidate != nil, Rejection: rejection}
}

// ready starts whatever a candidate can now be seen to need, and reports whether all of it has settled.
func (c *Canvas) ready(s *candidate) bool {
	environment, ready := s.scene.Environment(), true
	features := painter.FrameFeatures(c.quality, &environment.Sky, c.lampsOf(s))
	need := func(key kit.Key) {
		if !c.rack.Covers(key) {
			_, fit := s.rack.Get(key, s.urgency)
			ready = ready && !fit.Pending()
		}
	}
	if s.patch.Environment != nil {
		for _, key := range painter.Backdrop(environment, features) {
			need(key)
		}
	}
	for look, casts := range s.looks {
		loading := s.geometries[look.Form]
		ready = loading.Settled() && ready
		geometry, loaded := loading.Value()
		if !loaded {
			continue
		}
		style := painter.Style{Look: look, Geometry: geometry.Features, Recipe: cmp.Or(s.recipes[look.RecipeID], c.roster.Catalog[look.RecipeID])}
		if style.Recipe != nil && c.parked[style.Recipe.Code] {
			style.Recipe = nil
		}
		ready = ready && (style.Recipe == nil || style.Recipe.Loaded())
		need(style.Surface(features))
		if casts && features.Has(shader.SunShadows|shader.LampShadows) {
			need(style.Caster())
		}
	}
	return ready
}

// lampsOf visits a candidate's lamps without visiting all its objects.
func (c *Canvas) lampsOf(s *candidate) iter.Seq[*presentation.Light] {
	return func(yield func(*presentation.Light) bool) {
		for lamp := range c.roster.Lamps {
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
