package product

import (
	"slices"

	"github.com/atelier/atelier/world"
)

// MaxTextureSide is the most pixels that a texture script's image has along either side.
const MaxTextureSide = 2048

// TextureRequest returns what asks for one variant of a texture script.
func TextureRequest(t world.Texture) Request { return Request{File: t.File, Texture: t.String()} }

// Textures returns the entries of texture scripts, or nil.
func (s Set) Textures() (textures Set) {
	for request, entry := range s {
		if request.Texture != "" {
			if textures == nil {
				textures = Set{}
			}
			textures[request] = entry
		}
	}
	return textures
}

func (p *Product) listImages() (names []string) {
	for _, o := range p.Objects {
		for ref := range o.Refs() {
			if ref.Kind() == world.ImageRef && ref.Name() != "" {
				names = append(names, ref.Name())
			}
		}
	}
	for _, s := range p.Surfaces {
		if s.Material != nil && s.Material.Image != "" {
			names = append(names, string(s.Material.Image))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
