package gpuassets

import (
	"slices"

	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// Binding is a bind group whose textures arrive in the background, and are replaced when the budget changes their size.
type Binding struct {
	// Group is valid after Refresh, until the next call of it.
	Group wgpu.BindGroup

	cache  *textures
	layout *gpushared.Group
	// resources has stand-ins in the slots of the textures.
	resources []wgpu.Resource
	slots     []textureSlot
	// version and complete are as of the last Refresh.
	version  uint64
	complete bool
}

type textureSlot struct {
	*texture
	index int
	// bound is the revision of the texture that Group has.
	bound int
}

func (s *Store) newBinding(layout *gpushared.Group) *Binding {
	return &Binding{cache: &s.textures, layout: layout}
}

func (b *Binding) add(resources ...wgpu.Resource) { b.resources = append(b.resources, resources...) }

// addTexture takes over a hold on a texture.
func (b *Binding) addTexture(t *texture, standIn wgpu.View) {
	b.slots = append(b.slots, textureSlot{texture: t, index: len(b.resources)})
	b.add(standIn)
}

// Loaded reports whether every texture has arrived, at any size, or has failed.
func (b *Binding) Loaded() bool {
	if len(b.slots) == 0 {
		return true
	}
	b.cache.mu.Lock()
	defer b.cache.mu.Unlock()
	return !slices.ContainsFunc(b.slots, func(slot textureSlot) bool { return slot.revision == 0 })
}

// Refresh brings Group up to date, and reports whether every texture is as it will stay. Only the goroutine that
// draws may call it, before it encodes a frame.
func (b *Binding) Refresh() (complete bool) {
	if b.Group != 0 && len(b.slots) == 0 {
		return true
	}
	c := b.cache
	if b.Group != 0 && b.version == c.version.Load() {
		return b.complete
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	b.version, b.complete = c.version.Load(), true
	resources, changed := slices.Clone(b.resources), b.Group == 0
	for i, slot := range b.slots {
		if slot.uploaded.View != 0 {
			resources[slot.index] = slot.uploaded.View
		}
		changed, b.slots[i].bound = changed || slot.bound != slot.revision, slot.revision
		b.complete = b.complete && c.excess(slot.texture) == 0
	}
	if changed {
		b.Group.Release()
		b.Group = c.gpu.Bind(b.layout, resources...)
	}
	return b.complete
}

func (b *Binding) free() {
	b.Group.Release()
	for _, slot := range b.slots {
		b.cache.release(slot.texture)
	}
}
