package export

import (
	"image"

	"github.com/atelier/atelier/assets/mesh"
)

// maxCachedBytes bounds the decoded images that are kept for the next bake.
const maxCachedBytes = 256 << 20

// imageCache spares the objects that share a model or a recipe from each decoding its images.
type imageCache struct {
	pixels map[*mesh.Image]*image.NRGBA
	bytes  int
	// checked holds the outcome of every image that has been decoded once.
	checked map[*mesh.Image]error
}

func newImageCache() imageCache {
	return imageCache{pixels: map[*mesh.Image]*image.NRGBA{}, checked: map[*mesh.Image]error{}}
}

func (c *imageCache) decode(picture *mesh.Image) (*image.NRGBA, error) {
	if pixels, err := c.pixels[picture], c.checked[picture]; pixels != nil || err != nil {
		return pixels, err
	}
	pixels, err := picture.Decode()
	if c.checked[picture] = err; err != nil {
		return nil, err
	}
	if c.bytes += len(pixels.Pix); c.bytes > maxCachedBytes {
		clear(c.pixels)
		c.bytes = len(pixels.Pix)
	}
	c.pixels[picture] = pixels
	return pixels, nil
}

func (c *imageCache) check(picture *mesh.Image) error {
	err, known := c.checked[picture]
	if !known {
		_, err = c.decode(picture)
	}
	return err
}

// dropDamaged takes the maps that cannot be decoded out of a model's material.
func (e *exporter) dropDamaged(material *mesh.Material, model string) {
	for _, texture := range material.AllMaps() {
		if *texture == nil {
			continue
		}
		if err := e.images.check((*texture).Image); err != nil {
			e.omit(model + ": a texture is left out: " + err.Error())
			*texture = nil
		}
	}
}

// recipeImages leaves out those that cannot be read, which bake as white.
func (e *exporter) recipeImages(id string) map[string]*image.NRGBA {
	images := map[string]*image.NRGBA{}
	for _, path := range e.environment.Recipes[id].Images() {
		// Projection has reported one that does not load.
		if picture, err := e.assets.Image(path); err == nil {
			if images[path], err = e.images.decode(picture); err != nil {
				e.omit("white stands in for " + path + ": " + err.Error())
			}
		}
	}
	return images
}
