package edit

import (
	"maps"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// renameTextureProp is RenameProp for the images that a script draws, on a place's objects and in its recipes.
func renameTextureProp(p *world.Place, script, from, to string) (changed bool) {
	renamed := func(image string) string {
		texture, _ := world.ParseTexture(image)
		value, given := texture.Props[from]
		if texture.File != script || !given {
			return image
		}
		if delete(texture.Props, from); to != "" {
			texture.Props[to] = value
		}
		changed = true
		return texture.String()
	}
	for _, image := range p.Objects.Named(world.ImageRef) {
		next := renamed(image)
		if next == image {
			continue
		}
		for o := range p.Objects.Naming(world.ImageRef, image) {
			rewrite(p, o, func(o *world.Object) {
				for ref := range o.Refs() {
					if ref.Is(world.ImageRef, image) {
						ref.Set(next)
					}
				}
			})
		}
	}
	for id, recipe := range p.SurfaceGraphs {
		for i, node := range recipe.Nodes {
			if next := surface.ImagePath(renamed(string(node.Path))); next != node.Path {
				own := p.SurfaceGraphs[id].Clone()
				own.Nodes[i].Path = next
				p.SurfaceGraphs = maps.Clone(p.SurfaceGraphs)
				p.SurfaceGraphs[id] = own
			}
		}
	}
	return changed
}
