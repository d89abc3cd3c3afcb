package gltf

import (
	"errors"
	"fmt"

	"github.com/atelier/atelier/assets/mesh"
)

// image returns nil for one that cannot be read, since the model is still worth having.
func (r *reader) image(index int) (*mesh.Image, error) {
	stored, path, err := entry(r.doc.Images, "images", index)
	if err != nil {
		return nil, err
	}
	var picture *mesh.Image
	accept := func(data []byte) (err error) {
		picture, err = mesh.NewEncodedImage(data)
		return err
	}
	if stored.BufferView == nil {
		_, err = r.resolve(stored.URI, func(_ string, data []byte) error { return accept(data) })
	} else {
		var data []byte
		if data, _, err = r.view(*stored.BufferView); err == nil {
			err = accept(data)
		}
	}
	if _, tooMuch := errors.AsType[limitError](err); tooMuch {
		return nil, err
	}
	if err != nil {
		r.loseTexture(path, err)
		return nil, nil
	}
	size := picture.Size()
	return picture, r.budget.pixels.spend(size.X * size.Y)
}

func (r *reader) loseTexture(path string, cause error) {
	warning := fmt.Sprintf("%s is left out: %v", path, cause)
	r.warn("%s", warning)
	r.lost = addWarning(r.lost, warning)
}

// decodeImages comes last, so that a model past any limit is refused before a pixel is decoded.
func (r *reader) decodeImages() error {
	if r.budget.pixels.used > maxDecodedPixels {
		return limitError{"texture pixels to hold decoded", maxDecodedPixels}
	}
	for index := range r.doc.Images {
		if picture := r.images[index]; picture != nil {
			var err error
			if picture.Pixels, err = picture.Decode(); err != nil {
				r.loseTexture(fmt.Sprint("images.", index), err)
			}
		}
	}
	for _, surface := range r.materials {
		for _, texture := range surface.AllMaps() {
			if *texture != nil && (*texture).Image.Pixels == nil {
				*texture = nil
			}
		}
	}
	return nil
}
