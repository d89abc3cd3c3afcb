package bake

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// mapSet is all that a bake has found of each texel. Once it is finished, normals are in tangent space.
type mapSet struct {
	// border is how many texels lie beyond each edge of the maps.
	size, border int
	texels       []wgsl.Texel
	// occluded says that the texels' occlusion is more than the incoming material's.
	occluded bool
	twoSided bool
	peaks
}

// peaks bounds the texels' values.
type peaks struct {
	peakColor, peakEmission, leastAlpha uint16
	lowest, highest                     float32
}

func (j *job) newMapSet(size, border int) *mapSet {
	return &mapSet{size: size, border: border, twoSided: j.recipe.TwoSided, texels: make([]wgsl.Texel, (size+2*border)*(size+2*border))}
}

func (s *mapSet) stride() int { return s.size + 2*s.border }

// row returns the texels of one row of the maps.
func (s *mapSet) row(y int) []wgsl.Texel { return s.texels[(y+s.border)*s.stride()+s.border:][:s.size] }

func (s *mapSet) findPeaks() {
	s.peaks = peaks{leastAlpha: math.MaxUint16, lowest: math.MaxFloat32, highest: -math.MaxFloat32}
	for y := range s.size {
		row := s.row(y)
		for x := range row {
			t := &row[x]
			s.peakColor, s.peakEmission = max(s.peakColor, t.Color[0], t.Color[1], t.Color[2]), max(s.peakEmission, t.Emission[0], t.Emission[1], t.Emission[2])
			if s.leastAlpha = min(s.leastAlpha, t.Alpha); t.Height < s.lowest {
				s.lowest = t.Height
			}
			if t.Height > s.highest {
				s.highest = t.Height
			}
		}
	}
}

// emissionStrength is what the emission map is divided by. It has the four digits that a texel holds.
func (s *mapSet) emissionStrength() float32 {
	return max(float32(math.Round(float64(wgsl.EmissionOf(s.peakEmission))*1000)/1000), 1)
}

func (s *mapSet) seeThrough() bool { return toByte(s.leastAlpha) < math.MaxUint8 }

func toByte(level uint16) uint8 { return uint8((uint32(level) + 128) / 257) }

// srgbLevels returns the 16-bit sRGB level of each stored value.
func srgbLevels(linear func(stored uint16) float32) *[1 << 16]uint16 {
	var levels [1 << 16]uint16
	for i := range levels {
		levels[i] = uint16(srgb.Encode(float64(min(linear(uint16(i)), 1)))*math.MaxUint16 + 0.5)
	}
	return &levels
}

var colorLevels = sync.OnceValue(func() *[1 << 16]uint16 { return srgbLevels(wgsl.ColorOf) })

// readers returns a function for each channel that gives a texel's 16-bit level.
func (s *mapSet) readers() map[channel]func(*wgsl.Texel) uint16 {
	const top = math.MaxUint16
	strength, colors := s.emissionStrength(), colorLevels()
	glows := srgbLevels(func(stored uint16) float32 { return wgsl.EmissionOf(stored) / strength })
	perMetre := top / max(s.highest-s.lowest, 1e-9)
	return map[channel]func(*wgsl.Texel) uint16{
		red:        func(t *wgsl.Texel) uint16 { return colors[t.Color[0]] },
		green:      func(t *wgsl.Texel) uint16 { return colors[t.Color[1]] },
		blue:       func(t *wgsl.Texel) uint16 { return colors[t.Color[2]] },
		alpha:      func(t *wgsl.Texel) uint16 { return t.Alpha },
		glowRed:    func(t *wgsl.Texel) uint16 { return glows[t.Emission[0]] },
		glowGreen:  func(t *wgsl.Texel) uint16 { return glows[t.Emission[1]] },
		glowBlue:   func(t *wgsl.Texel) uint16 { return glows[t.Emission[2]] },
		normalX:    func(t *wgsl.Texel) uint16 { return t.Normal[0] },
		normalUp:   func(t *wgsl.Texel) uint16 { return t.Normal[1] },
		normalDown: func(t *wgsl.Texel) uint16 { return uint16(min(top+1-uint32(t.Normal[1]), top)) },
		normalZ:    func(t *wgsl.Texel) uint16 { return t.Normal[2] },
		height:     func(t *wgsl.Texel) uint16 { return uint16(min((t.Height-s.lowest)*perMetre+0.5, top)) },
		occlusion:  func(t *wgsl.Texel) uint16 { return t.Occlusion },
		roughness:  func(t *wgsl.Texel) uint16 { return t.Roughness },
		smoothness: func(t *wgsl.Texel) uint16 { return top - t.Roughness },
		metalness:  func(t *wgsl.Texel) uint16 { return t.Metalness },
		full:       func(*wgsl.Texel) uint16 { return top },
	}
}

// glTFFiles lists the maps of a glTF material, in the order of mesh.Material.Maps.
var glTFFiles = []mapFile{colorFile, metalRoughFile, normalFile, occlusionFile, emissionFile}

// images returns the maps of a glTF material as pixels.
func (s *mapSet) images() []*mesh.Image {
	files, readers := glTFFiles, s.readers()
	images := make([]*mesh.Image, len(files))
	var work sync.WaitGroup
	for i, file := range files {
		work.Go(func() {
			pixels := &image.NRGBA{Pix: slices.Repeat([]uint8{math.MaxUint8}, 4*s.size*s.size), Stride: 4 * s.size, Rect: image.Rect(0, 0, s.size, s.size)}
			for c, name := range file.channels {
				for y := range s.size {
					read, row := readers[name], s.row(y)
					for x := range row {
						pixels.Pix[y*pixels.Stride+4*x+c] = toByte(read(&row[x]))
					}
				}
			}
			images[i] = mesh.NewImage(pixels)
		})
	}
	work.Wait()
	return images
}

// material draws the maps of glTFFiles, keeping from the incoming material what a recipe does not decide.
func (s *mapSet) material(images []*mesh.Image, incoming *mesh.Material) *mesh.Material {
	m, strength := mesh.DefaultMaterial(), s.emissionStrength()
	m.Name, m.DoubleSided, m.Unlit = incoming.Name, incoming.DoubleSided || s.twoSided, incoming.Unlit
	m.Emission = [3]float32{strength, strength, strength}
	for i, texture := range m.Maps() {
		*texture = mesh.NewTexture(images[i])
	}
	switch {
	case s.occluded:
		m.Occlusion = 1
	case incoming.OcclusionMap != nil:
		m.OcclusionMap, m.Occlusion = new(*incoming.OcclusionMap), incoming.Occlusion
		m.OcclusionMap.UVSet = 1
	default:
		m.OcclusionMap = nil
	}
	if incoming.Alpha == mesh.Mask {
		m.Alpha, m.AlphaCutoff = mesh.Mask, incoming.AlphaCutoff
	} else if s.seeThrough() {
		m.Alpha = mesh.Blend
	}
	return m
}

func (s *mapSet) colorWarnings() []string {
	// Interpolating white can round to just above it.
	const visiblyOver = 1.002
	peak := wgsl.ColorOf(s.peakColor)
	if peak < visiblyOver {
		return nil
	}
	return []string{fmt.Sprintf("outputs.color: HDR values up to %.3g cannot be baked, and are clamped to 1", peak)}
}
