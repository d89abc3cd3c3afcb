package pipelines

import (
	"unique"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// Match is how well a pipeline answers a request.
type Match uint8

const (
	// Missing means that the pipeline is being built and nothing can take its place.
	Missing Match = iota
	Failed
	// Fallback is a pipeline for the same surface under other lights, or with other options.
	Fallback
	Exact
)

// Usable reports whether there is a pipeline to draw with.
func (f Match) Usable() bool { return f >= Fallback }

// Pending reports whether a better answer is on its way.
func (f Match) Pending() bool { return f == Missing || f == Fallback }

// Set holds the pipelines that one scene uses.
type Set struct {
	builder   *PipelineBuilder
	held      map[gpushared.Key]*Build
	fallbacks map[gpushared.Key]wgpu.Pipeline
	// unreported lists the builds whose outcome Failures has yet to see.
	unreported []gpushared.Key
}

// NewSet returns an empty set.
func NewSet(builder *PipelineBuilder) *Set {
	return &Set{builder: builder, held: map[gpushared.Key]*Build{}, fallbacks: map[gpushared.Key]wgpu.Pipeline{}}
}

// fallbackKey is what the pipelines that can replace each other have in common.
func fallbackKey(key gpushared.Key) gpushared.Key {
	key.Features &^= shader.OfFrame | shader.Options
	return key
}

// Get returns the best pipeline for a key, and starts its build if need be. It never waits.
func (r *Set) Get(key gpushared.Key, priority asynccache.Priority) (wgpu.Pipeline, Match) {
	build := r.held[key]
	if build == nil {
		build = r.builder.Acquire(key, priority)
		r.held[key], r.unreported = build, append(r.unreported, key)
	}
	if !build.Settled() {
		if pipeline, found := r.fallbacks[fallbackKey(key)]; found {
			return pipeline, Fallback
		}
		return wgpu.Pipeline{}, Missing
	}
	pipeline, made := build.Value()
	if !made {
		return pipeline, Failed
	}
	r.fallbacks[fallbackKey(key)] = pipeline
	return pipeline, Exact
}

// Holds reports whether a key has been asked for.
func (r *Set) Holds(key gpushared.Key) bool { return r.held[key] != nil }

// Covers reports whether the set has a pipeline that can draw for a key. It starts nothing.
func (r *Set) Covers(key gpushared.Key) bool {
	_, found := r.fallbacks[fallbackKey(key)]
	return found
}

// Failures passes on each build that has failed since the last call.
func (r *Set) Failures(report func(gpushared.Key, error)) {
	waiting := r.unreported[:0]
	for _, key := range r.unreported {
		switch build := r.held[key]; {
		case build == nil:
		case !build.Settled():
			waiting = append(waiting, key)
		case build.Err() != nil:
			report(key, build.Err())
		}
	}
	r.unreported = waiting
}

// Adopt acquires every pipeline that another set has built.
func (r *Set) Adopt(other *Set) {
	for key, build := range other.held {
		if _, made := build.Value(); made {
			r.Get(key, asynccache.Normal)
		}
	}
}

// Prune releases the pipelines of recipes that are no longer wanted. Their builds are dropped unless begun.
func (r *Set) Prune(wanted func(code unique.Handle[string]) bool) {
	for key, build := range r.held {
		if Specialised(key) && !wanted(key.Code) {
			build.Release()
			delete(r.held, key)
			delete(r.fallbacks, fallbackKey(key))
		}
	}
}

// Close releases every pipeline.
func (r *Set) Close() {
	for _, build := range r.held {
		build.Release()
	}
	clear(r.held)
	clear(r.fallbacks)
}
