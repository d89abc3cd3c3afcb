package products

import (
	"context"
	"maps"
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/world"
)

// WithTextures adds to the requests of a world's generators the images that scripts are to draw: those that the
// world or its products name, those that its scripts spell out, and those that the library was asked for.
func (q *Queue) WithTextures(generated expand.Requests, w *world.World, library *loader.Library) expand.Requests {
	wanted := library.AskedTextures()
	for _, name := range slices.Concat(w.Textures(), imagesOf(q.set), q.mentionedTextures(library.Scripts(w))) {
		if texture, drawn := world.ParseTexture(name); drawn {
			wanted = append(wanted, product.TextureRequest(texture))
		}
	}
	if len(wanted) == 0 {
		return generated
	}
	requests := expand.Requests(maps.Collect(maps.All(generated)))
	for _, request := range wanted {
		requests[request] = request
	}
	// A variant that has just gone stands in for a new one of its script, so that dragging a value does not flicker.
	gone := map[string]product.Request{}
	for request, entry := range q.set {
		if _, kept := requests[request]; !kept && request.Texture != "" && entry.Product != nil {
			gone[request.File] = request
		}
	}
	for _, request := range wanted {
		if replaced, has := gone[request.File]; has {
			requests[request] = replaced
		}
	}
	return requests
}

func imagesOf(set product.Set) (names []string) {
	for _, entry := range set {
		if entry.Product != nil {
			names = append(names, entry.Product.Named...)
		}
	}
	return names
}

// mentionedTextures lists the textures whose names are written out in some scripts.
func (q *Queue) mentionedTextures(scripts scriptfile.Set) (names []string) {
	draws := map[*scriptfile.Source]bool{}
	for _, source := range scripts {
		for _, name := range slices.Concat(source.Mentions, source.Variants) {
			mentioned := scripts[world.FileOf(name)]
			if mentioned == nil {
				continue
			}
			drawing, known := q.draws[mentioned]
			if !known {
				if drawing, known = draws[mentioned]; !known {
					drawing = scripting.Compile(mentioned).Has(api.Draw)
				}
			}
			if draws[mentioned] = drawing; drawing {
				names = append(names, name)
			}
		}
	}
	q.draws = draws
	return names
}

// Draw has the texture scripts among some images run, for a library that belongs to no world. One that fails is
// that image's error, so the only error is the context's.
func Draw(ctx context.Context, library *loader.Library, images []string) error {
	requests := expand.Requests{}
	for _, name := range images {
		if texture, drawn := world.ParseTexture(name); drawn {
			requests[product.TextureRequest(texture)] = product.Request{}
		}
	}
	return new(Queue).drain(ctx, library, func() expand.Requests { return requests })
}
