package graphics

import (
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/worker/renderproto"
)

// SetTextures gives the worker the images that scripts have drawn, which are in no file.
func (g *Supervisor) SetTextures(drawn product.Set) {
	held := g.textures
	g.textures = drawn
	g.sendTextures(held)
}

// sendTextures brings up to date a worker that holds some.
func (g *Supervisor) sendTextures(held product.Set) {
	if changes := g.textures.Since(held); g.opened && len(changes.Put)+len(changes.Dropped) > 0 {
		g.worker.Send(renderproto.Request{Textures: &changes})
	}
}
