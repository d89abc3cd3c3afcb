package gpuassets

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

const (
	// TextureBudget is the most bytes that the images of models and recipes take on the device, mip levels included.
	TextureBudget = 1 << 30
	// maxLayerSide bounds the size that the images of one array are brought to.
	maxLayerSide = 2048
	// sideLimits is the number of powers of two from 1 to the longest side of a texture.
	sideLimits = 14
	// flushBytes is the size from which an upload is waited for, so that staging copies do not pile up.
	flushBytes = 4 << 20
)

type textureKey struct {
	// hashes is those of the layers.
	hashes string
	format wgpu.Format
	array  bool
	alpha  alphaUse
}

// layer is an image, and what to call it if it is damaged.
type layer struct {
	*mesh.Image
	name  string
	alpha alphaUse
}

type texture struct {
	textureKey
	layers []layer
	// size is the greatest width and height among the layers.
	size    image.Point
	holders int

	uploaded wgpu.Texture
	// revision counts the uploads.
	revision        int
	loading, failed bool
}

// textures decodes images in the background and keeps them on the device within a budget. While they would not
// fit, the largest lose their top mip levels; these come back when there is room. The sizes depend only on
// which textures are held, not on the order in which they came.
type textures struct {
	gpu        *gpushared.Device
	budget     int
	maxWorkers int
	settled    func(error)
	// version changes whenever a binding may be out of date.
	version atomic.Uint64

	mu    sync.Mutex
	byKey map[textureKey]*texture
	// held lists the textures in the order that they were asked for.
	held []*texture
	// demand[i] is the bytes that they would take with no side longer than 1<<i.
	demand   [sideLimits]int
	maxSide  int
	failures []error
	working  int
	workers  sync.WaitGroup
	closed   bool
}

func (c *textures) acquire(format wgpu.Format, array bool, layers ...layer) *texture {
	key, size := textureKey{format: format, array: array, alpha: layers[0].alpha}, image.Pt(1, 1)
	for _, l := range layers {
		own := l.Size()
		key.hashes, size = key.hashes+l.Hash+" ", image.Pt(max(size.X, own.X), max(size.Y, own.Y))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.byKey[key]
	if t == nil {
		t = &texture{textureKey: key, layers: layers, size: size}
		c.byKey[key], c.held = t, append(c.held, t)
		c.account(t, 1)
		c.wake()
	}
	t.holders++
	return t
}

func (c *textures) release(t *texture) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t.holders--; t.holders > 0 {
		return
	}
	delete(c.byKey, t.textureKey)
	c.held = slices.DeleteFunc(c.held, func(other *texture) bool { return other == t })
	t.uploaded.Release()
	c.account(t, -1)
}

// account adds a texture to the demand or takes it away, and finds the longest side that the budget allows.
func (c *textures) account(t *texture, sign int) {
	maxSide := 1
	for i := range c.demand {
		if c.demand[i] += sign * t.bytesAt(c.sizeOf(t, 1<<i)); c.demand[i] <= c.budget {
			maxSide = 1 << i
		}
	}
	if maxSide != c.maxSide {
		c.maxSide = maxSide
		c.version.Add(1)
		c.wake()
	}
}

func (c *textures) sizeOf(t *texture, maxSide int) image.Point {
	if t.array {
		maxSide = min(maxSide, maxLayerSide)
		return c.gpu.LayerSize(image.Pt(min(t.size.X, maxSide), min(t.size.Y, maxSide)))
	}
	size := t.size
	for max(size.X, size.Y) > maxSide {
		size = nextMip(size)
	}
	return size
}

func nextMip(size image.Point) image.Point { return image.Pt(max(size.X/2, 1), max(size.Y/2, 1)) }

func (t *texture) bytesAt(size image.Point) int {
	texels, texelBytes := 1, 4
	if t.formatAt(size) != plainFormat(t.format) {
		texelBytes = 1
	}
	for ; size.X*size.Y > 1; size = nextMip(size) {
		texels += size.X * size.Y
	}
	return texelBytes * texels * len(t.layers)
}

// excess is how many more texels a texture's top level has on the device than it should.
func (c *textures) excess(t *texture) int {
	if t.failed {
		return 0
	}
	wanted := c.sizeOf(t, c.maxSide)
	return t.uploaded.Width*t.uploaded.Height - wanted.X*wanted.Y
}

func (c *textures) wake() {
	for ; c.working < c.maxWorkers && !c.closed; c.working++ {
		c.workers.Go(c.work)
	}
}

func (c *textures) work() {
	for t := c.next(); t != nil; t = c.next() {
		uploaded, err := c.load(t)
		c.finish(t, uploaded, err)
		c.settled(nil)
	}
}

// next takes a texture that is too large first, since that makes room, then one that is missing, then one that may grow.
func (c *textures) next() *texture {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, due := range []func(*texture) bool{
		func(t *texture) bool { return c.excess(t) > 0 },
		func(t *texture) bool { return t.revision == 0 },
		func(t *texture) bool { return c.excess(t) < 0 },
	} {
		if at := slices.IndexFunc(c.held, func(t *texture) bool { return !t.loading && due(t) }); at >= 0 && !c.closed {
			c.held[at].loading = true
			return c.held[at]
		}
	}
	c.working--
	return nil
}

func (c *textures) wantedSize(t *texture) image.Point {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sizeOf(t, c.maxSide)
}

func (c *textures) load(t *texture) (uploaded wgpu.Texture, err error) {
	if t.array {
		err = c.gpu.Catch(func() {
			uploaded = c.gpu.UploadLayers(c.wantedSize(t), len(t.layers), func(i int) *image.NRGBA { return c.layerPixels(t, i) })
		})
	} else {
		var pixels *image.NRGBA
		if pixels, err = t.layers[0].Decode(); err != nil {
			return uploaded, err
		}
		pixels = t.alpha.apply(pixels)
		// The size is chosen after the slow step, by when more of the scene's textures are known.
		size := c.wantedSize(t)
		pixels = imagefile.Reduce(pixels, max(size.X, size.Y), plainFormat(t.format) == wgpu.RGBA8SRGB)
		err = c.gpu.Catch(func() { uploaded = c.gpu.UploadImage(pixels, t.formatAt(pixels.Rect.Size())) })
	}
	if err == nil && t.bytesAt(image.Pt(uploaded.Width, uploaded.Height)) >= flushBytes {
		var flush wgpu.Submission
		if flush, err = c.gpu.Submit(func(wgpu.Encoder) {}); err == nil {
			c.gpu.Wait(flush)
		}
	}
	return uploaded, err
}

// layerPixels makes a damaged layer white, and leaves the others as they are.
func (c *textures) layerPixels(t *texture, index int) *image.NRGBA {
	l := &t.layers[index]
	pixels, err := l.Decode()
	if err == nil {
		return pixels
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fail(l.name, err)
	l.Image = white
	return white.Pixels
}

func (c *textures) finish(t *texture, uploaded wgpu.Texture, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t.loading = false
	if err != nil || t.holders == 0 {
		uploaded.Release()
		uploaded = wgpu.Texture{}
	}
	if t.holders == 0 {
		return
	}
	if t.failed = err != nil; t.failed {
		c.fail(t.layers[0].name, err)
	}
	// A bind group keeps the old texture alive until it is replaced.
	t.uploaded.Release()
	t.uploaded, t.revision = uploaded, t.revision+1
	c.version.Add(1)
}

func (c *textures) fail(name string, cause error) {
	const most = 256
	if len(c.failures) < most && !errors.Is(cause, wgpu.ErrLost) {
		c.failures = append(c.failures, fmt.Errorf("%s is not drawn: %w", name, cause))
	}
}

func (c *textures) takeFailures() []error {
	c.mu.Lock()
	defer c.mu.Unlock()
	failures := c.failures
	c.failures = nil
	return failures
}

func (c *textures) close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.workers.Wait()
}
