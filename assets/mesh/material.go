package mesh

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
)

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
	Nearest      bool
}

// Wrap says what lies past a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Image is a decoded picture, tightly packed, with the SHA-256 of the bytes it came from.
type Image struct {
	Hash   string
	Pixels *image.NRGBA
	// Encoded is the file that holds the pixels, when it is at hand.
	Encoded []byte
}

// DefaultMaterial returns glTF's default: white, rough, metallic and opaque.
func DefaultMaterial() *Material {
	return &Material{Color: [4]float32{1, 1, 1, 1}, Roughness: 1, Metalness: 1, NormalScale: 1, Occlusion: 1, AlphaCutoff: 0.5}
}

// NewTexture samples an image with the first UV set, repeating and untransformed.
func NewTexture(picture *Image) *Texture {
	return &Texture{Image: picture, Transform: [2][3]float32{{1, 0, 0}, {0, 1, 0}}}
}

// NewImage wraps pixels that came from no file, hashing them instead.
func NewImage(pixels *image.NRGBA) *Image {
	sum := sha256.Sum256(append(fmt.Append(nil, pixels.Rect.Size()), pixels.Pix...))
	return &Image{Hash: hex.EncodeToString(sum[:]), Pixels: pixels}
}
