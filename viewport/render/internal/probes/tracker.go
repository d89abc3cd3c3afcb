package probes

import (
	"maps"
	"time"

	"github.com/atelier/atelier/presentation"
)

const (
	// An object that changes twice within restlessWithin is restless. It is traced anew once it has been still for
	// three of its own intervals, and for minRest at least.
	restlessWithin = 700 * time.Millisecond
	minRest        = 250 * time.Millisecond
)

// tracker decides which changes of a scene call for new light. Things in motion are left out until they stop, and
// things whose colour or brightness keeps changing are held as they were, so that a busy play traces nothing.
type tracker struct {
	scene  *presentation.Scene
	recent map[string]*history
}

type history struct {
	changed  time.Time
	rest     time.Duration
	restless bool
	// held is traced in place of a restless object, unless it is nil.
	held *presentation.Object
}

// follow reports whether what should be traced has changed, and how long until a restless object may have come to rest.
func (t *tracker) follow(scene *presentation.Scene, now time.Time) (changed bool, rest time.Duration) {
	old := t.scene
	if t.scene = scene; old == nil || old.Environment().Place != scene.Environment().Place {
		t.recent = map[string]*history{}
		return true, 0
	}
	if old != scene {
		changed = t.note(old, presentation.Diff(old, scene), now)
	}
	for id, h := range t.recent {
		switch still := now.Sub(h.changed); {
		case h.restless && still >= h.rest:
			h.restless, changed = false, true
		case h.restless && (rest == 0 || h.rest-still < rest):
			rest = h.rest - still
		case !h.restless && still >= restlessWithin:
			delete(t.recent, id)
		}
	}
	return changed, rest
}

func (t *tracker) note(old *presentation.Scene, patch presentation.Patch, now time.Time) (changed bool) {
	if next := patch.Environment; next != nil {
		changed = !maps.Equal(old.Environment().Recipes, next.Recipes) || !maps.Equal(old.Environment().Images, next.Images)
	}
	for _, id := range patch.Removed {
		h := t.recent[id]
		changed = changed || matters(old.Object(id)) && (h == nil || !h.restless || h.held != nil)
		delete(t.recent, id)
	}
	for _, object := range patch.Objects {
		if before := old.Object(object.ID); !lightsAlike(before, object) {
			changed = t.noteObject(before, object, now) || changed
		}
	}
	return changed
}

func (t *tracker) noteObject(before, after *presentation.Object, now time.Time) (changed bool) {
	h := t.recent[after.ID]
	if h == nil || !h.restless && now.Sub(h.changed) >= restlessWithin {
		t.recent[after.ID] = &history{changed: now}
		return true
	}
	if !h.restless {
		h.restless, h.held = true, before
	}
	h.changed, h.rest = now, max(3*min(now.Sub(h.changed), restlessWithin), minRest)
	if h.held != nil && h.held.Matrix != after.Matrix {
		h.held = nil
		return true
	}
	return false
}

func (t *tracker) held() map[string]*presentation.Object {
	held := map[string]*presentation.Object{}
	for id, h := range t.recent {
		if h.restless {
			held[id] = h.held
		}
	}
	return held
}

// matters reports whether an object, which may be nil, can change the light on others.
func matters(o *presentation.Object) bool { return o != nil && (o.Light != nil || isSurface(o)) }

// isSurface reports whether rays can meet an object: it keeps its shape, and casts a shadow or may glow.
func isSurface(o *presentation.Object) bool {
	if o.Mesh == (presentation.Mesh{}) || o.Water != nil || len(o.Skin) > 0 || o.Motion == presentation.Bob || o.Motion == presentation.Spin {
		return false
	}
	return casts(o) || o.Material.Emission != presentation.RGB{} || o.Material.Recipe != "" || o.Mesh.Model != presentation.Asset{}
}

func casts(o *presentation.Object) bool { return o.CastShadow && o.Material.Opacity >= 0.5 }

// lightsAlike reports whether two versions of an object, either of which may be nil, give the same indirect light.
func lightsAlike(a, b *presentation.Object) bool {
	if a == b || !matters(a) || !matters(b) {
		return matters(a) == matters(b)
	}
	m, n := &a.Material, &b.Material
	return a.Matrix == b.Matrix && a.Mesh == b.Mesh && isSurface(a) == isSurface(b) && casts(a) == casts(b) &&
		valueOf(a.Light) == valueOf(b.Light) && valueOf(m.Maps) == valueOf(n.Maps) &&
		m.Color == n.Color && m.Emission == n.Emission && m.Opacity == n.Opacity && m.Roughness == n.Roughness && m.Metalness == n.Metalness &&
		m.Recipe == n.Recipe && maps.Equal(m.Parameters, n.Parameters)
}

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
