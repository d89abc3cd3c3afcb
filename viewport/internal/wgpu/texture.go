package wgpu

import "unsafe"

var (
	createTexture  = declare("DeviceCreateTexture")
	textureRelease = declare("TextureRelease")
	createView     = declare("TextureCreateView")
	viewRelease    = declare("TextureViewRelease")
	writeTexture   = declare("QueueWriteTexture")
	createSampler  = declare("DeviceCreateSampler")
	samplerRelease = declare("SamplerRelease")
)

// MaxTextureSize is the longest side of a texture.
const MaxTextureSize = 8192

// TextureSpec describes a texture. Mips and Samples count as 1 when left out.
type TextureSpec struct {
	Width, Height int
	// Layers, when set, makes an array texture, and Depth a three-dimensional one.
	Layers, Depth int
	Mips, Samples int
	Format        Format
	Usage         TextureUsage
}

// Texture is an image on the device, with a view of all of it.
type Texture struct {
	TextureSpec
	View   View
	handle uintptr
}

// View is a texture, or one layer of it, as passes and shaders see it.
type View uintptr

// NewTexture returns a zeroed texture. A failure surfaces at the next Submit.
func (d *Device) NewTexture(spec TextureSpec) Texture {
	if spec.Format == 0 {
		panic("wgpu: a texture needs a format")
	}
	descriptor := textureDescriptor{
		usage:         spec.Usage,
		dimension:     texture2D,
		size:          extent3D{uint32(spec.Width), uint32(spec.Height), uint32(max(spec.Layers, spec.Depth, 1))},
		format:        spec.Format,
		mipLevelCount: uint32(max(spec.Mips, 1)),
		sampleCount:   uint32(max(spec.Samples, 1)),
	}
	if spec.Depth > 0 {
		descriptor.dimension = texture3D
	}
	t := Texture{TextureSpec: spec, handle: createTexture.call(d.handle, uintptr(unsafe.Pointer(&descriptor)))}
	switch {
	case spec.Depth > 0:
		t.View = t.view(view3D, 0, 1)
	case spec.Layers > 0:
		t.View = t.view(view2DArray, 0, spec.Layers)
	default:
		t.View = t.view(view2D, 0, 1)
	}
	return t
}

// Layer returns a new view of one layer, which the caller releases.
func (t Texture) Layer(index int) View { return t.view(view2D, index, 1) }

func (t Texture) view(dimension uint32, first, count int) View {
	descriptor := textureViewDescriptor{
		dimension: dimension, mipLevelCount: uint32(max(t.Mips, 1)),
		baseArrayLayer: uint32(first), arrayLayerCount: uint32(count), aspect: aspectAll,
	}
	return View(createView.call(t.handle, uintptr(unsafe.Pointer(&descriptor))))
}

// Rows is a band of whole rows in one mip level of one layer.
type Rows struct {
	Mip, Layer   int
	First, Count int
}

// WriteTexture queues a change to some rows, given tightly packed. In a block format they are rows of blocks.
func (d *Device) WriteTexture(t Texture, rows Rows, data []byte) {
	target := texelCopyTextureInfo{texture: t.handle, mipLevel: uint32(rows.Mip), origin: origin3D{0, uint32(rows.First), uint32(rows.Layer)}, aspect: aspectAll}
	layout := texelCopyBufferLayout{bytesPerRow: uint32(len(data) / rows.Count), rowsPerImage: uint32(rows.Count)}
	size := extent3D{uint32(max(t.Width>>rows.Mip, 1)), uint32(rows.Count), 1}
	if t.Format >= BC5 && t.Format <= BC7SRGB {
		target.origin.y, size.width, size.height = 4*target.origin.y, (size.width+3)&^3, 4*size.height
	}
	writeTexture.call(d.queue, uintptr(unsafe.Pointer(&target)), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)),
		uintptr(unsafe.Pointer(&layout)), uintptr(unsafe.Pointer(&size)))
}

// Release frees the texture once the work that uses it is done.
func (t Texture) Release() {
	t.View.Release()
	release(textureRelease, t.handle)
}

// Release frees the view.
func (v View) Release() { release(viewRelease, v) }

// SamplerSpec describes a way of reading textures.
type SamplerSpec struct {
	U, V AddressMode
	// Nearest and MinNearest turn interpolation off, where the texture is magnified and where it is minified.
	Nearest, MinNearest bool
	// NoMips reads only the largest mip level.
	NoMips bool
	// BlendMips interpolates between mip levels instead of taking the nearest.
	BlendMips bool
	// Anisotropy is the most samples along a slanted footprint. It applies only if every filter interpolates.
	Anisotropy int
	// Compare, when set, makes a shadow sampler.
	Compare Compare
}

// Sampler is a way of reading textures.
type Sampler uintptr

// NewSampler returns a sampler.
func (d *Device) NewSampler(spec SamplerSpec) Sampler {
	descriptor := samplerDescriptor{
		addressModeU: spec.U, addressModeV: spec.V, addressModeW: ClampToEdge,
		magFilter: filterLinear, minFilter: filterLinear, mipmapFilter: filterNearest,
		lodMaxClamp: 32, compare: spec.Compare, maxAnisotropy: 1,
	}
	if spec.Nearest {
		descriptor.magFilter = filterNearest
	}
	if spec.MinNearest {
		descriptor.minFilter = filterNearest
	}
	if spec.NoMips {
		// With zero, every read would count as magnified.
		descriptor.lodMaxClamp = 0.25
	}
	if spec.BlendMips {
		descriptor.mipmapFilter = filterLinear
	}
	if spec.BlendMips && !spec.Nearest && !spec.MinNearest {
		descriptor.maxAnisotropy = uint16(max(spec.Anisotropy, 1))
	}
	return Sampler(createSampler.call(d.handle, uintptr(unsafe.Pointer(&descriptor))))
}

// Release frees the sampler.
func (s Sampler) Release() { release(samplerRelease, s) }
