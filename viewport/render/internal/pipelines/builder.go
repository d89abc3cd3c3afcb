// Package pipelines builds pipelines in the background, and finds each draw the best one that is ready.
package pipelines

import (
	"runtime"
	"sync/atomic"
	"time"
	"unique"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/asynccache"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// Interpreter is the code that stands in for any recipe's.
var Interpreter = unique.Make(wgsl.Interpreter())

// Build is a pipeline that is queued, being built, built or failed.
type Build = asynccache.Entry[wgpu.Pipeline]

// Compiler is the part of a gpushared.Device that makes pipelines.
type Compiler interface {
	Spec(gpushared.Key) wgpu.PipelineSpec
	NewPipeline(wgpu.PipelineSpec) (wgpu.Pipeline, error)
	WarmUp(gpushared.Key, wgpu.PipelineSpec, wgpu.Pipeline) error
}

// PipelineBuilder makes the pipelines of one device. It is safe for goroutines.
type PipelineBuilder struct {
	gpu Compiler
	// Recipes build one at a time, so that a run of edits cannot pile up native builds.
	builtIn, recipes asynccache.Cache[gpushared.Key, wgpu.Pipeline]
	built            atomic.Int64
}

// NewPipelineBuilder returns a builder that reports each outcome to settled, and gives a recipe's build until a deadline.
func NewPipelineBuilder(gpu Compiler, deadline time.Duration, settled func(error)) *PipelineBuilder {
	b := &PipelineBuilder{gpu: gpu}
	b.builtIn.Workers, b.builtIn.Keep = min(max(runtime.GOMAXPROCS(0)/2, 2), 6), 256
	b.recipes.Workers, b.recipes.Keep, b.recipes.Deadline = 1, 32, deadline
	b.builtIn.Free, b.builtIn.Settled = wgpu.Pipeline.Release, settled
	b.recipes.Free, b.recipes.Settled = wgpu.Pipeline.Release, settled
	return b
}

// Built counts the pipelines made so far, other than those that only save time.
func (b *PipelineBuilder) Built() int { return int(b.built.Load()) }

// Queued reports whether any build has yet to begin.
func (b *PipelineBuilder) Queued() bool { return b.builtIn.Queued() || b.recipes.Queued() }

// Specialised reports whether a key is for one recipe's own code.
func Specialised(key gpushared.Key) bool {
	return key.Code != unique.Handle[string]{} && key.Code != Interpreter
}

// Acquire starts a key's build, unless it is made or under way.
func (b *PipelineBuilder) Acquire(key gpushared.Key, priority asynccache.Priority) *Build {
	return b.acquire(key, priority, 1)
}

func (b *PipelineBuilder) acquire(key gpushared.Key, priority asynccache.Priority, counts int64) *Build {
	cache := &b.builtIn
	if Specialised(key) {
		cache = &b.recipes
	}
	return cache.Acquire(key, priority, func() (wgpu.Pipeline, error) { return b.build(key, b.gpu.Spec(key), counts) })
}

// BuildFaulty starts a build of a key whose source is corrupted first. No draw is ever given it.
func (b *PipelineBuilder) BuildFaulty(key gpushared.Key, corrupt func(source string) string) *Build {
	apart := gpushared.Key{Code: unique.Make(time.Now().String())}
	return b.recipes.Acquire(apart, asynccache.Normal, func() (wgpu.Pipeline, error) {
		spec := b.gpu.Spec(key)
		spec.Source = corrupt(spec.Source)
		return b.build(key, spec, 1)
	})
}

func (b *PipelineBuilder) build(key gpushared.Key, spec wgpu.PipelineSpec, counts int64) (wgpu.Pipeline, error) {
	pipeline, err := b.gpu.NewPipeline(spec)
	if err != nil {
		return pipeline, err
	}
	if err := b.gpu.WarmUp(key, spec, pipeline); err != nil {
		pipeline.Release()
		return wgpu.Pipeline{}, err
	}
	b.built.Add(counts)
	return pipeline, nil
}

// Close waits for the builds that have begun.
func (b *PipelineBuilder) Close() {
	b.builtIn.Close()
	b.recipes.Close()
}
