package render

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/passes"
	"github.com/atelier/atelier/viewport/render/internal/pipelines"
	"github.com/atelier/atelier/viewport/render/internal/shaderbudget"
	"github.com/atelier/atelier/world/surface"
)

const (
	// maxNotices bounds the notices that wait for a caller who never asks.
	maxNotices = 256
	// costly is the cost, in a recipe's own units, from which it may be held back.
	costly = 48
)

// Notice reports a problem with an object or a recipe, or that one has cleared. Each is given once.
type Notice struct {
	// Object is the ID of a record, Recipe that of a recipe, and Node that of one of its nodes. Any may be empty.
	Object, Recipe, Node string
	Message              string
	// BuildFailed marks a shader that did not compile, and Cleared withdraws the notices about Recipe.
	BuildFailed, Cleared bool
	// Empty marks an object that is not drawn because it has no triangles, such as lettering with no text.
	Empty bool
}

// Notices returns the notices given since the last call.
func (r *Renderer) Notices() []Notice {
	r.faultyBuilds = slices.DeleteFunc(r.faultyBuilds, func(build faultyBuild) bool {
		if !build.Settled() {
			return false
		}
		if r.Err() == nil {
			r.notify(buildNotice(build.key, build.Err(), build.recipes))
		}
		build.Release()
		return true
	})
	for _, failure := range r.store.TextureFailures() {
		r.notify(Notice{Message: failure.Error()})
	}
	notices := r.notices
	r.notices = nil
	return notices
}

func (r *Renderer) notify(notice Notice) {
	if len(r.notices) < maxNotices {
		r.notices = append(r.notices, notice)
	}
}

// buildNotice traces a failed build to the node that its line came from.
func buildNotice(key gpushared.Key, err error, sets ...gpuscene.Recipes) Notice {
	cause, line := err.Error(), 0
	if refusal, ok := errors.AsType[*wgpu.ShaderError](err); ok {
		cause, line = refusal.Summary, refusal.Line
	}
	for _, recipes := range sets {
		for _, id := range slices.Sorted(maps.Keys(recipes)) {
			if recipe := recipes[id]; recipe.Code == key.Code {
				return Notice{Recipe: id, Node: recipe.Node(line), BuildFailed: true, Message: "the recipe's shader failed to build: " + cause}
			}
		}
	}
	return Notice{BuildFailed: true, Message: "a shader failed to build: " + cause}
}

// reportFailures reports the builds that have failed, and whether any was a recipe's.
func (c *Canvas) reportFailures() (failedRecipes bool) {
	c.pipelines.Failures(func(key gpushared.Key, err error) {
		if c.failedRecipes[key.Code] || errors.Is(err, ErrLost) {
			return
		}
		if pipelines.Specialised(key) {
			c.failedRecipes[key.Code], failedRecipes = true, true
			c.RedrawShadows()
		}
		c.renderer.notify(buildNotice(key, err, c.scene.Recipes))
	})
	if failedRecipes {
		c.renderer.workEnded(nil)
	}
	return failedRecipes
}

// undrawnWait records since when a batch has not been drawn.
type undrawnWait struct {
	since    time.Time
	reported bool
}

// reportUndrawn names an object in view of each batch that has failed or is overdue, and says why.
func (c *Canvas) reportUndrawn(view *presentation.View, undrawn []*gpuscene.Batch, now time.Time) {
	before := c.waits
	if c.waits = nil; len(undrawn) > 0 {
		c.waits = make(map[*gpuscene.Batch]*undrawnWait, len(undrawn))
	}
	for _, batch := range undrawn {
		waiting := before[batch]
		if waiting == nil {
			waiting = &undrawnWait{since: now}
		}
		var reason string
		switch c.waits[batch] = waiting; {
		case waiting.reported:
			continue
		case batch.Loading.Err() != nil:
			reason = "its mesh could not be loaded: " + batch.Loading.Err().Error()
		case now.Sub(waiting.since) < c.renderer.stagingTimeout:
			continue
		case batch.Geometry == nil:
			reason = "its mesh is still loading"
		default:
			reason = "its pipeline has not been built"
		}
		camera := frustum.Of(view)
		volume := camera.Frustum(camera.Picture())
		if at := slices.IndexFunc(batch.Records, func(r *gpuscene.Record) bool { return volume.Intersects(r.Bounds) }); at >= 0 {
			waiting.reported = true
			c.renderer.notify(Notice{
				Object: batch.Records[at].ID, Message: "the object is in view but is not drawn: " + reason,
				Empty: errors.Is(batch.Loading.Err(), gpuassets.ErrEmpty),
			})
		}
	}
}

func (c *Canvas) reportOutlines(dropped []*gpuscene.Record) {
	maps.DeleteFunc(c.droppedOutlines, func(color presentation.RGB, _ bool) bool {
		return !slices.ContainsFunc(dropped, func(r *gpuscene.Record) bool { return r.Outline.Color == color })
	})
	for _, record := range dropped {
		if !c.droppedOutlines[record.Outline.Color] {
			c.droppedOutlines[record.Outline.Color] = true
			message := fmt.Sprintf("the outline is not drawn: a picture has room for %d outline colours, and others have a higher priority", passes.MaxOutlineColors)
			c.renderer.notify(Notice{Object: record.ID, Message: message})
		}
	}
}

// applyShaderBudget holds back costly recipes while frames are slow, and lets them return one at a time.
func (c *Canvas) applyShaderBudget(now time.Time, took time.Duration, shrinkable bool) {
	pace := shaderbudget.PaceOf(took, c.renderer.gpu.Software, shrinkable)
	if pace == shaderbudget.Shrinking {
		return
	}
	if pace == shaderbudget.Quick {
		if id := c.budget.Healthy(now); id != "" {
			c.RedrawShadows()
			c.renderer.notify(Notice{Recipe: id, Cleared: true, Message: "frames are quick again, so the recipe is back"})
		}
		return
	}
	for _, id := range c.budget.Slow(now, took, c.costlyRecipes()) {
		if recipe := c.scene.Recipes[id]; recipe != nil && recipe.Source.Kind == surface.LookKind {
			// A look covers every pixel, so it would be as slow again: it has no probation.
			c.budget.Forget(id)
			c.failedRecipes[recipe.Code] = true
			c.renderer.notify(Notice{Recipe: id, Message: "frames are slow, so the look is parked until it is rewired"})
			continue
		}
		c.RedrawShadows()
		c.renderer.notify(Notice{Recipe: id, Message: "frames are slow, so the recipe's objects are drawn plain until they recover"})
	}
}

// costlyRecipes lists those in use, cheapest first.
func (c *Canvas) costlyRecipes() (ids []string) {
	for _, batch := range c.scene.Batches {
		if batch.Recipe != nil && batch.Recipe.Cost >= costly {
			ids = append(ids, batch.RecipeID)
		}
	}
	for _, recipe := range c.paintRecipes(c.scene.Source, nil) {
		if recipe.Cost >= costly {
			ids = append(ids, recipe.ID)
		}
	}
	if look := c.scene.Recipes[c.scene.Source.Environment().Look.Recipe]; look != nil && look.Cost >= costly && !c.failedRecipes[look.Code] {
		ids = append(ids, look.ID)
	}
	slices.SortFunc(ids, func(a, b string) int {
		return cmp.Or(c.scene.Recipes[a].Cost-c.scene.Recipes[b].Cost, cmp.Compare(a, b))
	})
	return slices.Compact(ids)
}
