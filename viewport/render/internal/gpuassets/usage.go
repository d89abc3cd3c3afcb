package gpuassets

// Usage counts bytes on the device, each mesh and texture once. Its zero value is not ready: use make.
type Usage map[any]bool

// AddGeometry returns the bytes of a geometry that have not been counted yet. Its textures count at full size.
func (u Usage) AddGeometry(g *Geometry) (bytes int) {
	if !u[g.MeshBuffers] {
		u[g.MeshBuffers], bytes = true, g.targets.Size
		for _, p := range g.pieces {
			bytes += p.vertices.Size + p.indices.Size + p.weights.Size + p.tangents.Size
		}
	}
	return bytes + u.AddTextures(g.Material)
}

// AddTextures is AddGeometry for the textures of a binding, which may be nil.
func (u Usage) AddTextures(b *Binding) (bytes int) {
	for i := 0; b != nil && i < len(b.slots); i++ {
		if t := b.slots[i].texture; !u[t] {
			u[t], bytes = true, bytes+t.bytesAt(b.cache.sizeOf(t, 1<<(sideLimits-1)))
		}
	}
	return bytes
}
