package renderworker

import (
	"sync/atomic"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/library"
	"github.com/atelier/atelier/internal/worker/renderproto"
)

// assets is the library of whichever world is open. The canvases outlive worlds, and load in the background.
type assets struct {
	current atomic.Pointer[library.Library]
}

func (a *assets) use(folder string) { a.current.Store(library.New(folder)) }

func (a *assets) refresh(change *renderproto.Assets) {
	known := a.current.Load()
	if len(change.Forget) == 0 || change.Folder != known.Folder() {
		a.use(change.Folder)
		return
	}
	for _, file := range change.Forget {
		known.Forget(file)
	}
}

func (a *assets) Model(path string) (*mesh.Model, string, error) { return a.current.Load().Model(path) }

func (a *assets) Image(path string) (*mesh.Image, error) { return a.current.Load().Image(path) }
