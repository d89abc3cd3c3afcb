package rack

import (
	"unique"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/kit"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/shelf"
)

// Fit is how well a pipeline answers a request.
type Fit uint8

const (
	// Missing means that the pipeline is being built and nothing can take its place.
	Missing Fit = iota
	Failed
	// StandIn is a pipeline for the same surface under other lights.
	StandIn
	Exact
)

// Usable reports whether there is a pipeline to draw with.
func (f Fit) Usable() bool { return f >= StandIn }

// Pending reports whether a better answer is on its way.
func (f Fit) Pending() bool { return f == Missing || f == StandIn }

// Rack holds the pipelines that one scene uses.
type Rack struct {
	foundry  *Foundry
	held     map[kit.Key]*Build
	standIns map[kit.Key]wgpu.Pipeline
	// unheard lists the builds whose outcome Failures has yet to see.
	unheard []kit.Key
}

// New returns an empty rack.
func New(foundry *Foundry) *Rack {
	return &Rack{foundry: foundry, held: map[kit.Key]*Build{}, standIns: map[kit.Key]wgpu.Pipeline{}}
}

func underAnyLight(key kit.Key) kit.Key {
	key.Features &^= shader.OfFrame
	return key
}

// Get returns the best pipeline for a key, and starts its build if need be. It never waits.
func (r *Rack) Get(key kit.Key, urgency shelf.Urgency) (wgpu.Pipeline, Fit) {
	build := r.held[key]
	if build == nil {
		build = r.foundry.Hold(key, urgency)
		r.held[key], r.unheard = build, append(r.unheard, key)
	}
	if !build.Settled() {
		if pipeline, found := r.standIns[underAnyLight(key)]; found {
			return pipeline, StandIn
		}
		return wgpu.Pipeline{}, Missing
	}
	pipeline, made := build.Value()
	if !made {
		return pipeline, Failed
	}
	r.standIns[underAnyLight(key)] = pipeline
	return pipeline, Exact
}

// Holds reports whether a key has been asked for.
func (r *Rack) Holds(key kit.Key) bool { return r.held[key] != nil }

// Covers reports whether the rack has a pipeline that can draw for a key. It starts nothing.
func (r *Rack) Covers(key kit.Key) bool {
	_, found := r.standIns[underAnyLight(key)]
	return found
}

// Failures passes on each build that has failed since the last call.
func (r *Rack) Failures(hear func(kit.Key, error)) {
	waiting := r.unheard[:0]
	for _, key := range r.unheard {
		switch build := r.held[key]; {
		case build == nil:
		case !build.Settled():
			waiting = append(waiting, key)
		case build.Err() != nil:
			hear(key, build.Err())
		}
	}
	r.unheard = waiting
}

// Adopt holds everything that another rack has made.
func (r *Rack) Adopt(other *Rack) {
	for key, build := range other.held {
		if _, made := build.Value(); made {
			r.Get(key, shelf.Soon)
		}
	}
}

// Prune lets go of the pipelines of recipes that are no longer wanted. Their builds are dropped unless begun.
func (r *Rack) Prune(wanted func(code unique.Handle[string]) bool) {
	for key, build := range r.held {
		if Specialised(key) && !wanted(key.Code) {
			build.Release()
			delete(r.held, key)
			delete(r.standIns, underAnyLight(key))
		}
	}
}

// Close lets go of everything.
func (r *Rack) Close() {
	for _, build := range r.held {
		build.Release()
	}
	clear(r.held)
	clear(r.standIns)
}
