package loader

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/world"
)

// ErrNotDrawn is the error of an image that its script has yet to draw.
var ErrNotDrawn = errors.New("its script has not drawn it yet")

// maxAsked is how many textures are drawn that the world does not name, such as those of a draft.
const maxAsked = 32

// textures is what a library has of the images that scripts draw. It runs none of them.
type textures struct {
	mutex   sync.Mutex
	drawn   product.Set
	version int
	asked   []product.Request
	onAsked func()
}

// SetTextures replaces the images that scripts have drawn with those among some products.
func (l *Library) SetTextures(set product.Set) {
	t := &l.textures
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if drawn := set.Textures(); !maps.Equal(drawn, t.drawn) {
		t.drawn = drawn
		t.version++
	}
}

// TextureVersion rises whenever a drawn image changes.
func (l *Library) TextureVersion() int {
	if l == nil {
		return 0
	}
	l.textures.mutex.Lock()
	defer l.textures.mutex.Unlock()
	return l.textures.version
}

// OnAsked sets a function that is called, on any goroutine, when AskedTextures gains one.
func (l *Library) OnAsked(notify func()) {
	l.textures.mutex.Lock()
	defer l.textures.mutex.Unlock()
	l.textures.onAsked = notify
}

// AskedTextures lists the last few textures that Image was asked for and knew nothing of.
func (l *Library) AskedTextures() []product.Request {
	l.textures.mutex.Lock()
	defer l.textures.mutex.Unlock()
	return slices.Clone(l.textures.asked)
}

func (t *textures) image(texture world.Texture) (*mesh.Image, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	request := product.TextureRequest(texture)
	entry, known := t.drawn[request]
	switch {
	case entry.Fault.Message != "":
		return nil, entry.Fault
	case entry.Product != nil && entry.Product.Image != nil:
		return entry.Product.Image, nil
	case !known && !slices.Contains(t.asked, request):
		if t.asked = append(t.asked[max(len(t.asked)+1-maxAsked, 0):], request); t.onAsked != nil {
			t.onAsked()
		}
	}
	return nil, fmt.Errorf("%s: %w", texture.File, ErrNotDrawn)
}

func (l *Library) textureThumbnail(name string) (*image.NRGBA, error) {
	pixels, err := l.Pixels(name)
	if err != nil {
		return nil, err
	}
	return imagefile.Reduce(pixels, thumbnailSide, false), nil
}
