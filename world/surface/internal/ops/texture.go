package ops

import (
	"image"

	"github.com/atelier/atelier/internal/srgb"
)

// The choices of an image's content and projection.
const (
	colorContent = 0
	dataContent  = 1
	alphaContent = 2

	uvProjection    = 0
	localProjection = 2
)

// textured leaves filtering to the sampler.
var textured = &Kernel{
	WGSL: "surface_texture$stage($index, $a, $b, $c, $mode)", Heavy: true, Table: Images, Range: within(0, 1), CPU: texture, Cost: textureCost,
}

func textureCost(mode int) int { return [...]int{8, 24, 24}[secondChoice(mode)] }

func texture(c *Call) Vector {
	var texel [4]float32
	switch p := *c.A; secondChoice(c.Mode) {
	case uvProjection:
		texel = sample(c.Image, p.X, p.Y)
	case localProjection:
		texel = triplanar(c.Image, p, *c.C)
	default:
		texel = triplanar(c.Image, p, *c.B)
	}
	stored := Vector{texel[0], texel[1], texel[2]}.Clamp(0, 1)
	switch firstChoice(c.Mode) {
	case colorContent:
		return stored.each(decodeSRGB)
	case alphaContent:
		return Splat(saturate(texel[3]))
	}
	return stored
}

// triplanar negates y on the sides because an image's rows run downwards.
func triplanar(picture *image.NRGBA, p, normal Vector) [4]float32 {
	weights := normal.Clamp(-1, 1)
	weights = weights.multiply(weights)
	weights = weights.multiply(weights).add(Splat(1e-6))
	total := weights.X + weights.Y + weights.Z
	x, y, z := sample(picture, p.Z, -p.Y), sample(picture, p.X, p.Z), sample(picture, p.X, -p.Y)
	for i := range x {
		x[i] = (x[i]*weights.X + y[i]*weights.Y + z[i]*weights.Z) / total
	}
	return x
}

// sample filters bilinearly and repeats.
func sample(picture *image.NRGBA, u, v float32) [4]float32 {
	if picture == nil || picture.Rect.Empty() {
		return [4]float32{1, 1, 1, 1}
	}
	left, right, across := neighbours(u, picture.Rect.Dx())
	top, bottom, down := neighbours(v, picture.Rect.Dy())
	upper, lower := picture.Pix[top*picture.Stride:], picture.Pix[bottom*picture.Stride:]
	var texel [4]float32
	for i := range texel {
		texel[i] = lerp(
			lerp(float32(upper[left*4+i]), float32(upper[right*4+i]), across),
			lerp(float32(lower[left*4+i]), float32(lower[right*4+i]), across), down) / 255
	}
	return texel
}

func neighbours(coordinate float32, size int) (first, second int, weight float32) {
	at := fract(coordinate)*float32(size) - 0.5
	first = int(floor(at))
	return (first + size) % size, (first + 1) % size, fract(at)
}

func decodeSRGB(x float32) float32 { return min(float32(srgb.Decode(float64(x))), 1) }
