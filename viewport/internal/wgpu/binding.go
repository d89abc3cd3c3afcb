package wgpu

import "unsafe"

var (
	createLayout     = declare("DeviceCreateBindGroupLayout")
	layoutRelease    = declare("BindGroupLayoutRelease")
	createBindGroup  = declare("DeviceCreateBindGroup")
	bindGroupRelease = declare("BindGroupRelease")
)

// Slot is the kind of resource that one binding takes.
type Slot struct {
	entry bindGroupLayoutEntry
}

// The kinds of slot. A sliding uniform is bound at an offset given with each use.
var (
	UniformSlot        = Slot{bindGroupLayoutEntry{buffer: bufferBindingLayout{kind: bindUniform}}}
	SlidingUniformSlot = Slot{bindGroupLayoutEntry{buffer: bufferBindingLayout{kind: bindUniform, hasDynamicOffset: 1}}}
	ReadStorageSlot    = Slot{bindGroupLayoutEntry{buffer: bufferBindingLayout{kind: bindReadOnlyStorage}}}
	WriteStorageSlot   = Slot{bindGroupLayoutEntry{buffer: bufferBindingLayout{kind: bindStorage}}}
	SamplerSlot        = Slot{bindGroupLayoutEntry{sampler: samplerBindingLayout{kind: bindFiltering}}}
	ShadowSamplerSlot  = Slot{bindGroupLayoutEntry{sampler: samplerBindingLayout{kind: bindComparison}}}
	ImageSlot          = textureSlot(sampleFloat, view2D)
	ImageArraySlot     = textureSlot(sampleFloat, view2DArray)
	VolumeSlot         = textureSlot(sampleFloat, view3D)
	FloatTexelsSlot    = textureSlot(sampleUnfilterable, view2D)
	UintTexelsSlot     = textureSlot(sampleUint, view2D)
	ShadowArraySlot    = textureSlot(sampleDepth, view2DArray)
)

func textureSlot(sampleType, dimension uint32) Slot {
	return Slot{bindGroupLayoutEntry{texture: textureBindingLayout{sampleType: sampleType, viewDimension: dimension}}}
}

// DepthSlot takes a depth buffer with the given sample count.
func DepthSlot(samples int) Slot {
	slot := textureSlot(sampleDepth, view2D)
	slot.entry.texture.multisampled = flag(samples > 1)
	return slot
}

// Multisampled returns a slot for texels as it is for a target with several samples.
func (s Slot) Multisampled() Slot {
	s.entry.texture.multisampled = flag(true)
	return s
}

// WriteImageSlot takes a texture that a compute shader stores into.
func WriteImageSlot(format Format) Slot {
	return Slot{bindGroupLayoutEntry{storageTexture: storageTextureBindingLayout{access: accessWriteOnly, format: format, viewDimension: view2D}}}
}

// Layout is the shape of a bind group.
type Layout uintptr

// NewLayout returns a layout whose bindings are numbered in the order given.
func (d *Device) NewLayout(stages Stage, slots ...Slot) Layout {
	entries := make([]bindGroupLayoutEntry, len(slots))
	for i, slot := range slots {
		entries[i] = slot.entry
		entries[i].binding, entries[i].visibility = uint32(i), stages
	}
	descriptor := bindGroupLayoutDescriptor{entryCount: uintptr(len(entries)), entries: unsafe.SliceData(entries)}
	return Layout(createLayout.call(d.handle, uintptr(unsafe.Pointer(&descriptor))))
}

// Release frees the layout.
func (l Layout) Release() { release(layoutRelease, l) }

// Resource is something that fills a slot: a Buffer, a View or a Sampler.
type Resource interface {
	binding() bindGroupEntry
}

func (b Buffer) binding() bindGroupEntry {
	return bindGroupEntry{buffer: b.handle, size: uint64(b.Size)}
}
func (v View) binding() bindGroupEntry    { return bindGroupEntry{textureView: uintptr(v)} }
func (s Sampler) binding() bindGroupEntry { return bindGroupEntry{sampler: uintptr(s)} }

// Window returns the first size bytes of the buffer, to fill a sliding uniform slot.
func (b Buffer) Window(size int) Resource { return Buffer{b.handle, size} }

// BindGroup is a set of resources that shaders see together.
type BindGroup uintptr

// NewBindGroup fills a layout's slots in order. A mismatch surfaces at the next Submit.
func (d *Device) NewBindGroup(layout Layout, resources ...Resource) BindGroup {
	entries := make([]bindGroupEntry, len(resources))
	for i, resource := range resources {
		entries[i] = resource.binding()
		entries[i].binding = uint32(i)
	}
	descriptor := bindGroupDescriptor{layout: layout, entryCount: uintptr(len(entries)), entries: unsafe.SliceData(entries)}
	return BindGroup(createBindGroup.call(d.handle, uintptr(unsafe.Pointer(&descriptor))))
}

// Release frees the group once the work that uses it is done.
func (g BindGroup) Release() { release(bindGroupRelease, g) }
