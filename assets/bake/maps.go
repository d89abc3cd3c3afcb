package bake

import (
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/world/surface"
)

// The maps, in the order of mapSet.images.
const (
	colorMap = iota
	metalRoughMap
	emissionMap
	normalMap
)

// mapSet is the four maps of a bake.
type mapSet struct {
	images [4]*mesh.Image
	// glow holds emission until its peak is known, as square roots so that dark values keep their precision.
	glow [][3]uint16
	peaks
}

// glowScale fits the square root of the greatest emission, 20, into 16 bits.
const glowScale = 1 << 13

type peaks struct{ peakColor, peakEmission, leastAlpha float32 }

func peaksOf(s *surface.Surface) peaks {
	return peaks{max(s.Color[0], s.Color[1], s.Color[2]), max(s.Emission[0], s.Emission[1], s.Emission[2]), s.Alpha}
}

func (p *peaks) include(other peaks) {
	*p = peaks{max(p.peakColor, other.peakColor), max(p.peakEmission, other.peakEmission), min(p.leastAlpha, other.leastAlpha)}
}

func newMapSet(size int) *mapSet {
	s := &mapSet{glow: make([][3]uint16, size*size), peaks: peaks{leastAlpha: 1}}
	for i := range s.images {
		s.images[i] = &mesh.Image{Pixels: image.NewNRGBA(image.Rect(0, 0, size, size))}
	}
	return s
}

func (s *mapSet) texel(kind, index int) *[4]uint8 {
	return (*[4]uint8)(s.images[kind].Pixels.Pix[4*index:])
}

func (s *mapSet) set(index int, result *surface.Surface, normal mgl32.Vec3) {
	*s.texel(colorMap, index) = [4]uint8{srgb.ToByte(result.Color[0]), srgb.ToByte(result.Color[1]), srgb.ToByte(result.Color[2]), linearByte(result.Alpha)}
	// Red is white, so that an engine which reads occlusion from it darkens nothing.
	*s.texel(metalRoughMap, index) = [4]uint8{255, linearByte(result.Roughness), linearByte(result.Metalness), 255}
	*s.texel(normalMap, index) = [4]uint8{linearByte(normal[0]/2 + 0.5), linearByte(normal[1]/2 + 0.5), linearByte(normal[2]/2 + 0.5), 255}
	for i, value := range result.Emission {
		s.glow[index][i] = uint16(math.Sqrt(float64(value))*glowScale + 0.5)
	}
}

// linearByte takes values from zero up.
func linearByte(x float32) uint8 { return uint8(min(x, 1)*255 + 0.5) }

func (s *mapSet) emissionStrength() float32 { return max(s.peakEmission, 1) }

func (s *mapSet) finishEmission() {
	scale := 1 / (glowScale * glowScale * s.emissionStrength())
	encode := func(root uint16) uint8 { return srgb.ToByte(float32(root) * float32(root) * scale) }
	for index, glow := range s.glow {
		*s.texel(emissionMap, index) = [4]uint8{encode(glow[0]), encode(glow[1]), encode(glow[2]), 255}
	}
	s.glow = nil
}

func (s *mapSet) copyTexel(to, from int) {
	for kind := range s.images {
		*s.texel(kind, to) = *s.texel(kind, from)
	}
}

// hashImages gives the finished images their hashes.
func (s *mapSet) hashImages() {
	var hashing sync.WaitGroup
	for i, picture := range s.images {
		hashing.Go(func() { s.images[i] = mesh.NewImage(picture.Pixels) })
	}
	hashing.Wait()
}

// material draws the maps, keeping from the incoming material what a recipe does not decide.
func (s *mapSet) material(incoming *mesh.Material) *mesh.Material {
	m, strength := mesh.DefaultMaterial(), s.emissionStrength()
	m.Name, m.DoubleSided, m.Unlit = incoming.Name, incoming.DoubleSided, incoming.Unlit
	m.Emission = [3]float32{strength, strength, strength}
	m.ColorMap, m.MetalRoughMap = mesh.NewTexture(s.images[colorMap]), mesh.NewTexture(s.images[metalRoughMap])
	m.EmissionMap, m.NormalMap = mesh.NewTexture(s.images[emissionMap]), mesh.NewTexture(s.images[normalMap])
	if incoming.OcclusionMap != nil {
		m.OcclusionMap, m.Occlusion = new(*incoming.OcclusionMap), incoming.Occlusion
		m.OcclusionMap.UVSet = 1
	}
	if incoming.Alpha == mesh.Mask {
		m.Alpha, m.AlphaCutoff = mesh.Mask, incoming.AlphaCutoff
	} else if linearByte(s.leastAlpha) < 255 {
		m.Alpha = mesh.Blend
	}
	return m
}

func (s *mapSet) colorWarnings() []string {
	// Interpolating white can round to just above it.
	const visiblyOver = 1.002
	if s.peakColor < visiblyOver {
		return nil
	}
	return []string{fmt.Sprintf("outputs.color: HDR values up to %.3g cannot be baked, and are clamped to 1", s.peakColor)}
}
