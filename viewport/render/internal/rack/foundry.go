// Package rack builds pipelines in the background, and finds each draw the best one that is ready.
package rack

import (
	"runtime"
	"sync/atomic"
	"time"
	"unique"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// Interpreter is the code that stands in for any recipe's.
var Interpreter = unique.Make(wgsl.Interpreter())

// Build is a pipeline, made or not.
type Build = shelf.Item[wgpu.Pipeline]

// Foundry makes the pipelines of one device. It is safe for goroutines.
type Foundry struct {
	kit *kit.Kit
	// Recipes build one at a time, so that a run of edits cannot pile up native builds.
	builtIn, recipes shelf.Shelf[kit.Key, wgpu.Pipeline]
	built            atomic.Int64
	tamper           atomic.Pointer[func(source string) string]
}

// NewFoundry returns a foundry that reports each outcome to settled, and gives a recipe's build until a deadline.
func NewFoundry(k *kit.Kit, deadline time.Duration, settled func(error)) *Foundry {
	f := &Foundry{kit: k}
	f.builtIn.Workers, f.builtIn.Keep = min(max(runtime.GOMAXPROCS(0)/2, 2), 6), 256
	f.recipes.Workers, f.recipes.Keep, f.recipes.Deadline = 1, 32, deadline
	f.builtIn.Free, f.builtIn.Settled = wgpu.Pipeline.Release, settled
	f.recipes.Free, f.recipes.Settled = wgpu.Pipeline.Release, settled
	return f
}

// Tamper passes the source of every later recipe build through a function, which may spoil it or hold it up.
func (f *Foundry) Tamper(with func(source string) string) { f.tamper.Store(&with) }

// Built counts the pipelines made so far.
func (f *Foundry) Built() int { return int(f.built.Load()) }

// Queued reports whether any build has yet to begin.
func (f *Foundry) Queued() bool { return f.builtIn.Queued() || f.recipes.Queued() }

// Specialised reports whether a key is for one recipe's own code.
func Specialised(key kit.Key) bool {
	return key.Code != unique.Handle[string]{} && key.Code != Interpreter
}

// Hold starts a key's build, unless it is made or under way.
func (f *Foundry) Hold(key kit.Key, urgency shelf.Urgency) *Build {
	if !Specialised(key) {
		return f.builtIn.Hold(key, urgency, func() (wgpu.Pipeline, error) { return f.build(key, nil) })
	}
	return f.recipes.Hold(key, urgency, func() (wgpu.Pipeline, error) { return f.build(key, f.tamper.Load()) })
}

// Doom starts a build of a key whose source goes through spoil. No draw is ever given it.
func (f *Foundry) Doom(key kit.Key, spoil func(source string) string) *Build {
	apart := kit.Key{Program: kit.Wipe, Code: unique.Make(time.Now().String())}
	return f.recipes.Hold(apart, shelf.Soon, func() (wgpu.Pipeline, error) { return f.build(key, &spoil) })
}

func (f *Foundry) build(key kit.Key, tamper *func(string) string) (wgpu.Pipeline, error) {
	spec := f.kit.Spec(key)
	if tamper != nil {
		spec.Source = (*tamper)(spec.Source)
	}
	pipeline, err := f.kit.NewPipeline(spec)
	if err != nil {
		return pipeline, err
	}
	if err := f.kit.Rehearse(key, spec, pipeline); err != nil {
		pipeline.Release()
		return wgpu.Pipeline{}, err
	}
	f.built.Add(1)
	return pipeline, nil
}

// Close waits for the builds that have begun.
func (f *Foundry) Close() {
	f.builtIn.Close()
	f.recipes.Close()
}
