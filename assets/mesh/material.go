package mesh

import "image"

// Material is glTF's metallic-roughness material. Factors are linear; a map may be nil.
type Material struct {
	Name        string
	Color       [4]float32
	Emission    [3]float32
	Roughness   float32
	Metalness   float32
	NormalScale float32
	Occlusion   float32
	Alpha       AlphaMode
	AlphaCutoff float32
	DoubleSided bool
	Unlit       bool

	// ColorMap and EmissionMap are sRGB. MetalRoughMap holds roughness in green and metalness in blue.
	ColorMap, MetalRoughMap, NormalMap, OcclusionMap, EmissionMap *Texture

	Layers Layers
}

// Maps returns the fields that hold the maps, in the order that they are declared.
func (m *Material) Maps() [5]**Texture {
	return [...]**Texture{&m.ColorMap, &m.MetalRoughMap, &m.NormalMap, &m.OcclusionMap, &m.EmissionMap}
}

// Decoded returns a copy in which each of Maps has its pixels, from a function such as [Image.Decode].
func (m *Material) Decoded(decode func(*Image) (*image.NRGBA, error)) (*Material, error) {
	copied := *m
	for _, field := range copied.Maps() {
		if *field == nil || (*field).Image.Pixels != nil {
			continue
		}
		texture, picture := **field, *(*field).Image
		var err error
		if picture.Pixels, err = decode(texture.Image); err != nil {
			return nil, err
		}
		texture.Image, *field = &picture, &texture
	}
	return &copied, nil
}

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Texture is an image and the way a material samples it.
type Texture struct {
	Image *Image
	UVSet int
	// Transform maps (u, v, 1) to the sampled coordinate, one row for each of u and v.
	Transform    [2][3]float32
	WrapU, WrapV Wrap
	// Nearest and MinNearest turn interpolation off, where the image is magnified and where it is minified.
	Nearest, MinNearest bool
	Mipmaps             MipMode
}

// MipMode says how a minified texture uses its mip levels.
type MipMode uint8

// The mip modes.
const (
	BlendMips MipMode = iota
	NearestMip
	NoMips
)

// Aligned reports whether two textures put each point of a mesh at the same place in their images.
// A nil texture is aligned with any.
func (t *Texture) Aligned(other *Texture) bool {
	return t == nil || other == nil ||
		t.UVSet == other.UVSet && t.Transform == other.Transform && t.WrapU == other.WrapU && t.WrapV == other.WrapV
}

// Wrap says what lies past a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// DefaultMaterial returns glTF's default: white, rough, metallic and opaque.
func DefaultMaterial() *Material {
	return &Material{Color: [4]float32{1, 1, 1, 1}, Roughness: 1, Metalness: 1, NormalScale: 1, Occlusion: 1, AlphaCutoff: 0.5}
}

// NewTexture samples an image with the first UV set, repeating and untransformed.
func NewTexture(picture *Image) *Texture {
	return &Texture{Image: picture, Transform: [2][3]float32{{1, 0, 0}, {0, 1, 0}}}
}
