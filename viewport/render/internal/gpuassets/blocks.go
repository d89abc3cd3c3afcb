package gpuassets

import (
	"image"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/bcn"
)

// compressedTexels is the size from which a map is compressed. Smaller ones save little, and are often palettes or
// pixel art, which would suffer.
const compressedTexels = 1024 * 1024

// formatFor returns the block format of a map if it should have one, and otherwise the plain format that goes with it.
func (s *Store) formatFor(t *mesh.Texture, blocks wgpu.Format) wgpu.Format {
	if size := t.Image.Size(); s.gpu.Compresses && !t.Nearest && size.X*size.Y >= compressedTexels {
		return blocks
	}
	return plainFormat(blocks)
}

func plainFormat(format wgpu.Format) wgpu.Format {
	if format == wgpu.BC7SRGB || format == wgpu.RGBA8SRGB {
		return wgpu.RGBA8SRGB
	}
	return wgpu.RGBA8
}

// formatAt returns the format of a texture at some size. A top level must be made of whole blocks.
func (t *texture) formatAt(size image.Point) wgpu.Format {
	if size.X%bcn.Side != 0 || size.Y%bcn.Side != 0 {
		return plainFormat(t.format)
	}
	return t.format
}
