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
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/lens"
	"github.com/atelier/atelier/viewport/render/internal/painter"
	"github.com/atelier/atelier/viewport/render/internal/rack"
	"github.com/atelier/atelier/viewport/render/internal/roster"
)

const (
	// maxNotices bounds the notices that wait for a caller who never asks.
	maxNotices = 256
	// A frame counts as slow from these times on. On a software driver every frame is slow by a GPU's standard.
	slowFrame, slowSoftwareFrame = 100 * time.Millisecond, 4 * time.Second
	// costly is the cost, in a recipe's own units, from which it may be held back.
	costly = 48
)

// Notice is a trouble with an object or a recipe, or the end of one. Each is given once.
type Notice struct {
	// Object is the ID of a record, Recipe that of a recipe, and Node that of one of its nodes. Any may be empty.
	Object, Recipe, Node string
	Message              string
	// BuildFailed marks a shader that did not compile, and Cleared withdraws the notices about Recipe.
	BuildFailed, Cleared bool
}

// Notices returns what has been noticed since the last call.
func (r *Renderer) Notices() []Notice {
	r.doomed = slices.DeleteFunc(r.doomed, func(build doomed) bool {
		if !build.Settled() {
			return false
		}
		if r.Err() == nil {
			r.notify(buildNotice(build.key, build.Err(), build.catalog))
		}
		build.Release()
		return true
	})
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
func buildNotice(key kit.Key, err error, catalogs ...roster.Catalog) Notice {
	cause, line := err.Error(), 0
	if refusal, ok := errors.AsType[*wgpu.ShaderError](err); ok {
		cause, line = refusal.Summary, refusal.Line
	}
	for _, catalog := range catalogs {
		for _, id := range slices.Sorted(maps.Keys(catalog)) {
			if recipe := catalog[id]; recipe.Code == key.Code {
				return Notice{Recipe: id, Node: recipe.Node(line), BuildFailed: true, Message: "the recipe's shader failed to build: " + cause}
			}
		}
	}
	return Notice{BuildFailed: true, Message: "a shader failed to build: " + cause}
}

// hearFailures reports the builds that have failed, and whether that parked a recipe.
func (c *Canvas) hearFailures() (parked bool) {
	c.rack.Failures(func(key kit.Key, err error) {
		if c.parked[key.Code] || errors.Is(err, ErrLost) {
			return
		}
		if rack.Specialised(key) {
			c.parked[key.Code], parked = true, true
			c.painter.RedrawShadows()
		}
		c.renderer.notify(buildNotice(key, err, c.roster.Catalog))
	})
	if parked {
		c.renderer.hear(nil)
	}
	return parked
}

// wait is a run of frames in which a batch has not been drawn.
type wait struct {
	since    time.Time
	reported bool
}

// reportUndrawn names an object in view of each batch that has failed or is overdue, and the stage it is stuck at.
func (c *Canvas) reportUndrawn(view *presentation.View, undrawn []*roster.Batch, now time.Time) {
	before := c.waits
	if c.waits = nil; len(undrawn) > 0 {
		c.waits = make(map[*roster.Batch]*wait, len(undrawn))
	}
	for _, batch := range undrawn {
		waiting := before[batch]
		if waiting == nil {
			waiting = &wait{since: now}
		}
		var stage string
		switch c.waits[batch] = waiting; {
		case waiting.reported:
			continue
		case batch.Loading.Err() != nil:
			stage = "its mesh could not be loaded: " + batch.Loading.Err().Error()
		case now.Sub(waiting.since) < c.renderer.patience:
			continue
		case batch.Geometry == nil:
			stage = "its mesh is still loading"
		default:
			stage = "its pipeline has not been built"
		}
		camera := lens.Of(view)
		frustum := camera.Frustum(camera.Picture())
		if at := slices.IndexFunc(batch.Records, func(r *roster.Record) bool { return frustum.Touches(r.Bounds) }); at >= 0 {
			waiting.reported = true
			c.renderer.notify(Notice{Object: batch.Records[at].ID, Message: "the object is in view but is not drawn: " + stage})
		}
	}
}

func (c *Canvas) reportOutlines(dropped []*roster.Record) {
	maps.DeleteFunc(c.droppedOutlines, func(color presentation.RGB, _ bool) bool {
		return !slices.ContainsFunc(dropped, func(r *roster.Record) bool { return r.Outline.Color == color })
	})
	for _, record := range dropped {
		if !c.droppedOutlines[record.Outline.Color] {
			c.droppedOutlines[record.Outline.Color] = true
			message := fmt.Sprintf("the outline is not drawn: a picture has room for %d outline colours, and others have a higher priority", painter.MaxOutlineColors)
			c.renderer.notify(Notice{Object: record.ID, Message: message})
		}
	}
}

// pace holds back costly recipes while frames are slow, and lets them return one at a time.
func (c *Canvas) pace(now time.Time, took time.Duration) {
	limit := slowFrame
	if c.renderer.kit.Software {
		limit = slowSoftwareFrame
	}
	if took < limit {
		if id := c.guard.Healthy(now); id != "" {
			c.painter.RedrawShadows()
			c.renderer.notify(Notice{Recipe: id, Cleared: true, Message: "frames are quick again, so the recipe is back"})
		}
		return
	}
	for _, id := range c.guard.Slow(now, took, c.costlyRecipes()) {
		c.painter.RedrawShadows()
		c.renderer.notify(Notice{Recipe: id, Message: "frames are slow, so the recipe's objects are drawn plain until they recover"})
	}
}

// costlyRecipes lists those in use, cheapest first.
func (c *Canvas) costlyRecipes() (ids []string) {
	for _, batch := range c.roster.Batches {
		if batch.Recipe != nil && batch.Recipe.Cost >= costly {
			ids = append(ids, batch.RecipeID)
		}
	}
	slices.SortFunc(ids, func(a, b string) int {
		return cmp.Or(c.roster.Catalog[a].Cost-c.roster.Catalog[b].Cost, cmp.Compare(a, b))
	})
	return slices.Compact(ids)
}
