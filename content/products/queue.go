// Package products keeps a library's products in step with a world's generators. It has the builder worker run
// the scripts, and runs none itself.
package products

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/worker/buildproto"
	"github.com/atelier/atelier/world"
)

// MaxRequests is how many different products a world may have, which ends generators that add each other for ever.
const MaxRequests = 4096

// Identity names a build by all that it depends on.
type Identity struct {
	// Script is the hash of the script and its imports.
	Script  string
	Request product.Request
}

// Job is a build that is wanted.
type Job struct {
	buildproto.Job
	Identity Identity
}

// spareBytes is how much is kept of builds that are no longer in use, so that undo finds them.
const spareBytes = 128 << 20

// Queue knows what has been built and what is still to be. Its zero value is ready, and is for one goroutine.
type Queue struct {
	built map[Identity]product.Entry
	// order lists the keys of built, oldest first, and used those that the last update needed.
	order []Identity
	used  map[Identity]bool
	// set is what the last update gave its library.
	set, pinned product.Set
	waiting     []Job
	hashes      map[*scriptfile.Source]string
	// draws says which mentioned scripts are texture scripts.
	draws    map[*scriptfile.Source]bool
	suspects map[Identity]suspect
}

// Pin has some requests take the given entries, whatever their scripts would make. A capsule's replay uses it.
func (q *Queue) Pin(set product.Set) { q.pinned = set }

// Waiting lists the builds that the last update found to be wanted, in a fixed order.
func (q *Queue) Waiting() []Job { return q.waiting }

// Finish takes a build's result, which the next update puts to use.
func (q *Queue) Finish(job Job, entry product.Entry, now time.Time) {
	if !q.judge(job, entry, now) {
		return
	}
	if q.built == nil {
		q.built = map[Identity]product.Entry{}
	}
	if _, probed := q.built[job.Identity]; !probed {
		q.order = append(q.order, job.Identity)
	}
	q.built[job.Identity] = entry
}

// evict forgets the oldest builds that are not in use, down to spareBytes.
func (q *Queue) evict() {
	const overhead = 4 << 10
	room := spareBytes
	for _, id := range slices.Backward(q.order) {
		if q.used[id] {
			continue
		}
		if room -= overhead; q.built[id].Product != nil {
			room -= len(q.built[id].Product.Encoded)
		}
		if room < 0 {
			delete(q.built, id)
			delete(q.suspects, id)
		}
	}
	if room < 0 {
		q.order = slices.DeleteFunc(q.order, func(id Identity) bool { _, kept := q.built[id]; return !kept })
	}
}

// Update gives the library the best products at hand for a world, and reports whether that changed any.
// Requests expands the world with the library's products, which may themselves have generators.
func (q *Queue) Update(library *loader.Library, requests func() expand.Requests) (changed bool) {
	before, hashes := library.Products(), map[*scriptfile.Source]string{}
	for range expand.MaxNesting + 2 {
		set := q.resolve(library, requests(), hashes)
		if q.set = set; maps.Equal(set, library.Products()) {
			break
		}
		library.SetProducts(set)
	}
	q.hashes = hashes
	q.evict()
	return !maps.Equal(before, library.Products())
}

func (q *Queue) resolve(library *loader.Library, requests expand.Requests, hashes map[*scriptfile.Source]string) product.Set {
	set := make(product.Set, len(requests))
	q.waiting, q.used = nil, map[Identity]bool{}
	for request, replaced := range requests {
		if entry, pinned := q.pinned[request]; pinned {
			set[request] = entry
			continue
		}
		script := library.Script(request.File)
		if hashes[script] == "" {
			if hashes[script] = q.hashes[script]; hashes[script] == "" {
				hashes[script] = script.Hash()
			}
		}
		id := Identity{hashes[script], request}
		entry, built := q.built[id]
		switch {
		case built:
			q.used[id] = true
		case len(requests) > MaxRequests:
			entry.Fault = diag.Problem{File: request.File, Message: fmt.Sprintf("the world asks for more than the limit of %d different products", MaxRequests)}
		default:
			q.waiting = append(q.waiting, Job{buildproto.Job{Script: script, Request: request}, id})
		}
		if entry.Product == nil {
			entry.Product = cmp.Or(q.set[request].Product, q.set[replaced].Product)
		}
		set[request] = entry
	}
	slices.SortFunc(q.waiting, func(a, b Job) int {
		x, y := a.Request, b.Request
		return cmp.Or(strings.Compare(x.File, y.File), cmp.Compare(x.Seed, y.Seed), strings.Compare(x.Props, y.Props), strings.Compare(x.Path, y.Path),
			strings.Compare(x.Texture, y.Texture))
	})
	return set
}

// Build makes all that a world's generators ask for, and leaves it in the library. A generator that fails is a
// problem of the expanded world, so the only error is the context's.
func Build(ctx context.Context, w *world.World, library *loader.Library) error {
	if len(w.Scripts()) == 0 {
		return nil
	}
	var queue Queue
	cache := expand.New()
	return queue.drain(ctx, library, func() expand.Requests {
		return queue.WithTextures(cache.Using(library.Products()).Requests(w), w, library)
	})
}

func (q *Queue) drain(ctx context.Context, library *loader.Library, requests func() expand.Requests) error {
	var builder Worker
	defer builder.Close()
	for {
		if q.Update(library, requests); len(q.waiting) == 0 {
			return nil
		}
		for _, job := range q.waiting {
			if q.Finish(job, builder.Build(ctx, job), time.Now()); ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
}

// Effective runs the generators of a world in a folder, and expands it. It is complete unless one of them fails.
func Effective(w *world.World, folder string) (effective *world.World, complete bool) {
	library := loader.New(folder)
	_ = Build(context.Background(), w, library) // Only the context could fail it.
	return expand.New().Using(library.Products()).Effective(w)
}
