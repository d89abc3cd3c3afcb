package gpuassets

import (
	"image"
	"slices"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
)

// alphaUse is what a colour map's alpha is for. The zero alphaUse ignores it.
type alphaUse struct {
	transparent bool
	// cutoff, if above 0, is where a mask cuts. The alpha is then uploaded as coverage.
	cutoff float32
}

// alphaUseOf leaves a mask's alpha as it is on a mesh whose vertices have alpha too, since that moves the cutoff.
func alphaUseOf(m *mesh.Material, source *mesh.Mesh) alphaUse {
	use := alphaUse{transparent: m.Alpha != mesh.Opaque}
	if m.Alpha == mesh.Mask && m.ColorMap != nil && m.Color[3] > 0 && !slices.ContainsFunc(source.Vertices, func(v mesh.Vertex) bool { return v.Color[3] < 1 }) {
		use.cutoff = m.AlphaCutoff / m.Color[3]
	}
	return use
}

func (use alphaUse) apply(pixels *image.NRGBA) *image.NRGBA {
	if !use.transparent || use.cutoff <= 1 && pixels.Opaque() {
		return pixels
	}
	if use.cutoff > 0 {
		pixels = imagefile.Coverage(pixels, use.cutoff)
	}
	return imagefile.Bleed(pixels)
}
