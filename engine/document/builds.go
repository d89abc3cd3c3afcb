package document

import (
	"context"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/worker"
)

// builds drains the queue of generator runs, one at a time and off the loop.
type builds struct {
	queue  products.Queue
	worker products.Worker
	// running is the job under way, if cancel is set.
	running products.Identity
	cancel  context.CancelFunc
	// probing is set while that job is a parked one, and probe waits for the next of those.
	probing bool
	probe   loop.Timer
	// listening is the library that tells of the textures that it is asked for, and announce passes on those that are drawn.
	listening *loader.Library
	announce  func(product.Set)
}

// Building reports whether some generator's newest product has yet to arrive.
func (w *Workspace) Building() bool { return len(w.builds.queue.Waiting()) > 0 }

// AllowScripts lets the generators of a world that may be someone else's run where the builder cannot be confined.
func (w *Workspace) AllowScripts() {
	if w.untrusted {
		w.untrusted = false
		w.project()
	}
}

// TrustGenerators is AllowScripts for a world that is known to be safe.
func (c *Controller) TrustGenerators() { c.loop.Do(c.workspace.AllowScripts) }

// cannotConfine reports whether a world from elsewhere must wait for AllowScripts.
func cannotConfine() bool {
	_, err := worker.Confinement()
	return err != nil
}

// PinProducts has the open world's generators take some products, whatever their scripts would make.
// They are used from the next edit on.
func (c *Controller) PinProducts(set product.Set) {
	c.loop.Do(func() { c.workspace.builds.queue.Pin(set) })
}

// updateProducts gives the library what has been built for the world as it is shown, and starts on the rest.
func (w *Workspace) updateProducts() {
	b, shown, was := w.builds, w.Shown(), w.Building()
	b.probe.Cancel()
	w.listenForTextures()
	if !was && len(w.library.Products()) == 0 && len(shown.Scripts()) == 0 && len(w.library.AskedTextures()) == 0 {
		return
	}
	if b.queue.Update(w.library, func() expand.Requests { return b.queue.WithTextures(w.projector.Requests(shown), shown, w.library) }) || was != w.Building() {
		w.Mark(shared.WorldChanged)
	}
	b.announce(w.library.Products().Textures())
	waiting, free := b.queue.Waiting(), b.cancel == nil && !w.closed && !w.untrusted
	switch {
	case free && len(waiting) > 0:
		w.build(waiting[0], false)
	case free:
		if job, due, parked := b.queue.NextProbe(); parked {
			b.probe.Set(w.Loop, due.Sub(w.Now()), func() { w.build(job, true) })
		}
	case b.probing && len(waiting) == 0:
	case b.cancel != nil && !w.Previewing() && !slices.ContainsFunc(waiting, func(job products.Job) bool { return job.Identity == b.running }):
		// During a drag the build is left to finish, since a new worker for each step would be slower.
		b.cancel()
	}
}

// listenForTextures has those drawn that only a draft or a preview names.
func (w *Workspace) listenForTextures() {
	if w.builds.listening == w.library {
		return
	}
	w.builds.listening = w.library
	loop := w.Loop
	w.library.OnAsked(func() {
		loop.Post(func() {
			if !w.closed {
				w.project()
			}
		})
	})
}

func (w *Workspace) build(job products.Job, probing bool) {
	b, loop := w.builds, w.Loop
	ctx, cancel := context.WithCancel(context.Background())
	b.running, b.cancel, b.probing = job.Identity, cancel, probing
	loop.Go(func() {
		entry := b.worker.Build(ctx, job)
		loop.Post(func() {
			if ctx.Err() == nil {
				b.queue.Finish(job, entry, w.Now())
			}
			cancel()
			if b.cancel = nil; !w.closed {
				w.project()
			}
		})
	})
}

// stopBuilds ends the worker.
func (w *Workspace) stopBuilds() {
	w.builds.probe.Cancel()
	if w.builds.cancel != nil {
		w.builds.cancel()
	}
	w.Go(w.builds.worker.Close)
}
