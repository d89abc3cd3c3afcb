package renderworker

import (
	"sync/atomic"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
)

// assets is the library of whichever world is open. The canvases outlive worlds, and load in the background.
type assets struct {
	current  atomic.Pointer[loader.Library]
	textures product.Set
}

func (a *assets) use(folder string) {
	library := loader.New(folder)
	library.SetTextures(a.textures)
	a.current.Store(library)
}

func (a *assets) changeTextures(changes product.Changes) {
	a.textures = a.textures.With(changes)
	a.current.Load().SetTextures(a.textures)
}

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

// describe tells a receiver what to check a palette against. It never waits for a model to load.
func (a *assets) describe(name presentation.Mesh) (facts presentation.MeshFacts, known bool) {
	current := a.current.Load()
	if !current.Loaded(name.Model.Path) {
		return facts, false
	}
	model, hash, err := current.Model(name.Model.Path)
	if err != nil || hash != name.Model.Hash || name.Part >= len(model.Parts) {
		return facts, false
	}
	part := model.Parts[name.Part]
	return presentation.MeshFacts{Joints: len(part.Joints), Min: part.Mesh.Bounds.Min, Max: part.Mesh.Bounds.Max}, true
}
