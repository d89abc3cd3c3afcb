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
func (b Match) Usable() bool { return b >= Fallback }

// Pending reports whether a better answer is on its way.
func (b Match) Pending() bool { return b == Missing || b == Fallback }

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
func (s *Set) Get(key gpushared.Key, priority asynccache.Priority) (wgpu.Pipeline, Match) {
	build := s.held[key]
	if build == nil {
		build = s.builder.Acquire(key, priority)
		s.held[key], s.unreported = build, append(s.unreported, key)
	}
	if !build.Settled() {
		if pipeline, found := s.fallbacks[fallbackKey(key)]; found {
			return pipeline, Fallback
		}
		return wgpu.Pipeline{}, Missing
	}
	pipeline, made := build.Value()
	if !made {
		return pipeline, Failed
	}
	s.fallbacks[fallbackKey(key)] = pipeline
	return pipeline, Exact
}

// Optional returns the key's own pipeline, which only saves time: it is built when nothing else waits, and its
// failure is not reported.
func (s *Set) Optional(key gpushared.Key) (pipeline wgpu.Pipeline, pending bool) {
	build := s.held[key]
	if build == nil {
		build = s.builder.acquire(key, asynccache.Idle, 0)
		s.held[key] = build
	}
	if !build.Settled() {
		return wgpu.Pipeline{}, true
	}
	pipeline, _ = build.Value()
	return pipeline, false
}

// Holds reports whether a key has been asked for.
func (s *Set) Holds(key gpushared.Key) bool { return s.held[key] != nil }

// Covers reports whether the set has a pipeline that can draw for a key. It starts nothing.
func (s *Set) Covers(key gpushared.Key) bool {
	_, found := s.fallbacks[fallbackKey(key)]
	return found
}

// Failures passes on each build that has failed since the last call.
func (s *Set) Failures(report func(gpushared.Key, error)) {
	waiting := s.unreported[:0]
	for _, key := range s.unreported {
		switch build := s.held[key]; {
		case build == nil:
		case !build.Settled():
			waiting = append(waiting, key)
		case build.Err() != nil:
			report(key, build.Err())
		}
	}
	s.unreported = waiting
}

// Adopt acquires every pipeline that another set has built.
func (s *Set) Adopt(other *Set) {
	for key, build := range other.held {
		if _, made := build.Value(); made {
			s.Get(key, asynccache.Normal)
		}
	}
}

// Prune releases the pipelines of recipes that are no longer wanted. Their builds are dropped unless begun.
func (s *Set) Prune(wanted func(code unique.Handle[string]) bool) {
	for key, build := range s.held {
		if Specialised(key) && !wanted(key.Code) {
			build.Release()
			delete(s.held, key)
			delete(s.fallbacks, fallbackKey(key))
		}
	}
}

// Close releases every pipeline.
func (s *Set) Close() {
	for _, build := range s.held {
		build.Release()
	}
	clear(s.held)
	clear(s.fallbacks)
}
