// Package document is the part of the engine that holds the open world: its file, history, preview and scene.
package document

import (
	"sync/atomic"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/world/store"
)

// Hooks tell the other parts, on the loop, what happens to the document.
type Hooks struct {
	// Replacing is called just before another world takes the open one's place.
	Replacing func()
	// AssetsChanged names the assets' folder and the files to read again, or with none, all of them.
	AssetsChanged func(folder string, paths []string)
	// TexturesChanged gets all that texture scripts have drawn, whenever that may have changed.
	TexturesChanged func(product.Set)
}

// Controller opens, edits and saves the world, from any goroutine but the loop's.
type Controller struct {
	loop      *loop.Loop
	workspace *Workspace
	store     *store.Store
	hooks     Hooks
	published atomic.Pointer[State]
}

// New returns the part with no world open: a Controller for callers, and a Workspace for the loop.
func New(s *shared.Shared, files *store.Store, hooks Hooks) (*Controller, *Workspace) {
	c := &Controller{loop: s.Loop, store: files, hooks: hooks}
	c.published.Store(new(State))
	c.workspace = &Workspace{Shared: s, published: &c.published, builds: &builds{announce: hooks.TexturesChanged}}
	return c, c.workspace
}

// State returns the newest state of the document.
func (c *Controller) State() State { return *c.published.Load() }

// Store returns the store, which knows the recent files and the work that a crash left behind.
func (c *Controller) Store() *store.Store { return c.store }

// location is the workspace's place and assets at one moment, for work that is done off the loop.
type location struct {
	serial        uint64
	place, folder string
	library       *loader.Library
}

func (c *Controller) location() (now location) {
	c.loop.Do(func() {
		w := c.workspace
		now = location{serial: w.serial, place: w.place, folder: w.folder, library: w.library}
	})
	return now
}
