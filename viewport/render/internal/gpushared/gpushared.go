// Package gpushared is what every frame on a device shares: binding layouts, samplers and blank resources.
// It also turns the description of a program into that of a pipeline.
package gpushared

import (
	"image"
	"slices"
	"sync"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

const (
	// LightFormat holds linear light.
	LightFormat = wgpu.RGBA16Float
	// IDFormat holds the IDs of surface_id.wgsl.
	IDFormat = wgpu.RG16Uint
	// CacheFormat is that of both targets of recipe_cache.wgsl.
	CacheFormat = wgpu.RGBA16Uint
	// Samples is the MSAA count, when there is any.
	Samples = 4
	// ViewStride is the distance between viewpoints in their uniform buffer.
	ViewStride = 256
	// MaterialMaps is how many textures a model's material has.
	MaterialMaps = 5

	blankBytes = 4096
)

// Device is a wgpu device with its shared resources. It is safe for goroutines.
type Device struct {
	*wgpu.Device
	// Compresses says that large maps go into block formats. A software driver reads those more slowly.
	Compresses                     bool
	Noise                          wgpu.Texture
	Repeating, Clamping, Comparing wgpu.Sampler
	// Anisotropic is Repeating for the images of surfaces.
	Anisotropic wgpu.Sampler
	// The blank textures stand in for those that a frame or a material does not have.
	Black, White, WhiteLayers, NoShadows, NoClusters, NoProbeCells, NoProbeBricks, NoMirrors, NoSky wgpu.Texture
	// NoBuffer stands in for a buffer that a shader only reads.
	NoBuffer wgpu.Buffer

	noTable, noDepth, noMultisampledDepth wgpu.Texture
	noCache                               [2]wgpu.Texture
	zeros, scratch                        wgpu.Buffer

	// mu guards groups and owned, which grow as groups are first used.
	mu     sync.Mutex
	groups map[*Group]groupResources
	owned  []interface{ Release() }
}

// New creates the shared resources on a device.
func New(device *wgpu.Device) *Device {
	d := &Device{Device: device, Compresses: device.HasBlocks && !device.Software, groups: map[*Group]groupResources{}}
	d.Repeating = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.Repeat, V: wgpu.Repeat, BlendMips: true}))
	d.Anisotropic = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.Repeat, V: wgpu.Repeat, BlendMips: true, Anisotropy: d.Anisotropy()}))
	d.Clamping = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.ClampToEdge, V: wgpu.ClampToEdge}))
	d.Comparing = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.ClampToEdge, V: wgpu.ClampToEdge, Compare: wgpu.GreaterEqual}))
	d.Noise = own(d, d.UploadImage(sky.Noise(), wgpu.RGBA8))
	d.makeBlanks()
	return d
}

// Anisotropy returns the most samples that a sampler takes at a glancing angle. Lavapipe's own filter is slow and distorts
// a magnified image, so there the shaders take the samples.
func (d *Device) Anisotropy() int {
	if d.Software {
		return 1
	}
	return 16
}

func own[R interface{ Release() }](d *Device, resource R) R {
	d.owned = append(d.owned, resource)
	return resource
}

func (d *Device) makeBlanks() {
	texel := func(format wgpu.Format, layers, samples int, usage wgpu.TextureUsage) wgpu.Texture {
		return own(d, d.NewTexture(wgpu.TextureSpec{Width: 1, Height: 1, Layers: layers, Samples: samples, Format: format, Usage: wgpu.Sampled | usage}))
	}
	white := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	d.White, d.Black = own(d, d.UploadImage(white, wgpu.RGBA8)), texel(LightFormat, 0, 1, 0)
	d.NoShadows, d.NoClusters = texel(wgpu.Depth32Float, 1, 1, wgpu.Attached), texel(wgpu.R32Uint, 0, 1, 0)
	d.NoProbeCells = texel(wgpu.RGBA32Uint, 0, 1, 0)
	d.NoProbeBricks = own(d, d.NewTexture(wgpu.TextureSpec{Width: 2, Height: 2, Depth: 2, Format: LightFormat, Usage: wgpu.Sampled}))
	d.NoMirrors = own(d, d.NewTexture(wgpu.TextureSpec{Width: 2, Height: 2, Layers: 1, Mips: 2, Format: LightFormat, Usage: wgpu.Sampled}))
	d.NoSky = own(d, d.NewTexture(wgpu.TextureSpec{Width: 2, Height: 2, Mips: 2, Format: LightFormat, Usage: wgpu.Sampled}))
	d.zeros = own(d, d.NewBuffer(wgpu.Uniform|wgpu.Vertices, blankBytes))
	d.scratch = own(d, d.NewBuffer(wgpu.Storage, blankBytes))
	d.NoBuffer = own(d, d.NewBuffer(wgpu.Storage, blankBytes))
	d.WhiteLayers = own(d, d.UploadLayers(d.LayerSize(white.Rect.Size()), 1, func(int) *image.NRGBA { return white }))
	d.noCache = [2]wgpu.Texture{texel(CacheFormat, 0, 1, wgpu.Attached), texel(CacheFormat, 0, Samples, wgpu.Attached)}
	d.noTable = texel(wgpu.RGBA32Float, 0, 1, 0)
	d.noDepth, d.noMultisampledDepth = texel(wgpu.Depth32Float, 0, 1, wgpu.Attached), texel(wgpu.Depth32Float, 0, Samples, wgpu.Attached)
}

// Reserve replaces a buffer that is smaller than size with a larger, empty one, and reports whether it did.
func (d *Device) Reserve(buffer *wgpu.Buffer, usage wgpu.BufferUsage, size int) bool {
	if buffer.Size >= max(size, 1) {
		return false
	}
	buffer.Release()
	*buffer = d.NewBuffer(usage, (size+size/4+256)&^255)
	return true
}

// Fill writes data at the start of a buffer, which grows if it must.
func (d *Device) Fill(buffer *wgpu.Buffer, usage wgpu.BufferUsage, data []byte) {
	d.Reserve(buffer, usage, len(data))
	d.Write(*buffer, 0, data)
}

// Close frees the shared resources and the device.
func (d *Device) Close() {
	for _, resource := range slices.Backward(d.owned) {
		resource.Release()
	}
	d.Device.Close()
}
