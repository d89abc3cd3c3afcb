// Package gpushared is what every frame on a device shares: binding layouts, samplers, blank resources, and
// the description of each pipeline.
package gpushared

import (
	"image"
	"slices"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

// Group is the shape of one bind group.
type Group uint8

const (
	FrameGroup Group = iota
	LightGroup
	MaterialGroup
	RecipeGroup
	MirrorGroup
	DepthGroup
	MultisampledDepthGroup
	CullGroup
	ClusterGroup
	GrowGroup
	ResolveGroup
	FilterGroup
	FinishGroup
	groups
)

const (
	// LightFormat holds linear light, and MaskFormat outline colours.
	LightFormat = wgpu.RGBA16Float
	MaskFormat  = wgpu.RGBA8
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
	Noise                          wgpu.Texture
	Repeating, Clamping, Comparing wgpu.Sampler
	// The blank textures stand in for those that a frame or a material does not have.
	Black, White, NoShadows, NoClusters wgpu.Texture

	layouts [groups]wgpu.Layout
	blanks  [groups]wgpu.BindGroup
	zeros   wgpu.Buffer
	owned   []interface{ Release() }
}

// New creates the shared resources on a device.
func New(device *wgpu.Device) *Device {
	d := &Device{Device: device}
	d.makeLayouts()
	d.Repeating = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.Repeat, V: wgpu.Repeat, BlendMips: true}))
	d.Clamping = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.ClampToEdge, V: wgpu.ClampToEdge}))
	d.Comparing = own(d, device.NewSampler(wgpu.SamplerSpec{U: wgpu.ClampToEdge, V: wgpu.ClampToEdge, Compare: wgpu.GreaterEqual}))
	d.Noise = own(d, d.UploadImage(sky.Noise(), wgpu.RGBA8))
	d.makeBlanks()
	return d
}

func own[R interface{ Release() }](d *Device, resource R) R {
	d.owned = append(d.owned, resource)
	return resource
}

func (d *Device) makeLayouts() {
	const vertex, fragment, compute = wgpu.VertexStage, wgpu.FragmentStage, wgpu.ComputeStage
	read, write, picture, sampler := wgpu.ReadStorageSlot, wgpu.WriteStorageSlot, wgpu.ImageSlot, wgpu.SamplerSlot
	layout := func(group Group, stages wgpu.Stage, slots ...wgpu.Slot) {
		d.layouts[group] = own(d, d.NewLayout(stages, slots...))
	}
	layout(FrameGroup, vertex|fragment|compute, wgpu.UniformSlot, wgpu.SlidingUniformSlot, wgpu.FloatTexelsSlot, picture, sampler)
	layout(LightGroup, fragment|compute, wgpu.ShadowArraySlot, wgpu.ShadowArraySlot, wgpu.ShadowSamplerSlot, wgpu.UintTexelsSlot)
	layout(MaterialGroup, fragment, append([]wgpu.Slot{wgpu.UniformSlot}, slices.Repeat([]wgpu.Slot{picture, sampler}, MaterialMaps)...)...)
	layout(RecipeGroup, vertex|fragment, wgpu.ImageArraySlot, sampler)
	layout(MirrorGroup, fragment, picture, sampler)
	layout(DepthGroup, fragment|compute, wgpu.DepthSlot(1))
	layout(MultisampledDepthGroup, fragment|compute, wgpu.DepthSlot(Samples))
	layout(CullGroup, compute, read, read, read, write, write, write)
	layout(ClusterGroup, compute, wgpu.WriteImageSlot(wgpu.R32Uint))
	layout(GrowGroup, compute, wgpu.UniformSlot, read, wgpu.FloatTexelsSlot, write)
	layout(ResolveGroup, compute, wgpu.SamplesSlot(), wgpu.WriteImageSlot(LightFormat))
	layout(FilterGroup, compute, picture, picture, sampler, wgpu.WriteImageSlot(LightFormat))
	layout(FinishGroup, compute, picture, picture, picture, sampler, write)
}

func (d *Device) makeBlanks() {
	texel := func(format wgpu.Format, layers, samples int, usage wgpu.TextureUsage) wgpu.Texture {
		return own(d, d.NewTexture(wgpu.TextureSpec{Width: 1, Height: 1, Layers: layers, Samples: samples, Format: format, Usage: wgpu.Sampled | usage}))
	}
	white := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	d.White, d.Black = own(d, d.UploadImage(white, wgpu.RGBA8)), texel(LightFormat, 0, 1, 0)
	d.NoShadows, d.NoClusters = texel(wgpu.Depth32Float, 1, 1, wgpu.Attached), texel(wgpu.R32Uint, 0, 1, 0)
	d.zeros = own(d, d.NewBuffer(wgpu.Uniform|wgpu.Vertices, blankBytes))

	blank := func(group Group, resources ...wgpu.Resource) { d.blanks[group] = own(d, d.Bind(group, resources...)) }
	blank(FrameGroup, d.zeros, d.zeros.Window(ViewStride), texel(wgpu.RGBA32Float, 0, 1, 0).View, d.Noise.View, d.Repeating)
	blank(LightGroup, d.NoShadows.View, d.NoShadows.View, d.Comparing, d.NoClusters.View)
	blank(MaterialGroup, append([]wgpu.Resource{d.zeros}, slices.Repeat([]wgpu.Resource{d.White.View, d.Repeating}, MaterialMaps)...)...)
	blank(RecipeGroup, own(d, d.UploadLayers([]*image.NRGBA{white})).View, d.Repeating)
	blank(MirrorGroup, d.Black.View, d.Clamping)
	blank(DepthGroup, texel(wgpu.Depth32Float, 0, 1, wgpu.Attached).View)
	blank(MultisampledDepthGroup, texel(wgpu.Depth32Float, 0, Samples, wgpu.Attached).View)
}

// Bind returns a new bind group, which the caller releases.
func (d *Device) Bind(group Group, resources ...wgpu.Resource) wgpu.BindGroup {
	return d.NewBindGroup(d.layouts[group], resources...)
}

// Blank returns a bind group of blank resources, for any group that drawing uses.
func (d *Device) Blank(group Group) wgpu.BindGroup { return d.blanks[group] }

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
