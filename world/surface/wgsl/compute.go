package wgsl

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

var (
	//go:embed samples.wgsl
	samplesSource string
	//go:embed compute.wgsl
	computeSource string
)

// These follow samples.wgsl and compute.wgsl.
const (
	workgroupSize = 64
	sampleLength  = 19
	resultBytes   = 80
)

// Device runs the entry point "main" of a compute shader. The inputs are read-only storage buffers at
// bindings 0 and up of group 0, and the output is at the next binding.
type Device interface {
	Compute(code string, inputs [][]byte, outputSize, workgroups int) ([]byte, error)
}

// Sample is one point of one object.
type Sample struct {
	Recipe    string
	Overrides map[string]surface.Value
	Inputs    surface.Inputs
}

// Evaluate computes samples on a GPU, through the given code: the bundle's Code or the Interpreter.
func (b *Bundle) Evaluate(device Device, code string, samples []Sample, images map[string]*image.NRGBA) ([]surface.Surface, error) {
	return b.compute(device, code+computeSource, samples, images)
}

// Shade is Evaluate with parallax and relief, as an Evaluator's Shade is.
func (b *Bundle) Shade(device Device, code string, samples []Sample, images map[string]*image.NRGBA) ([]surface.Surface, error) {
	return b.compute(device, code+strings.Replace(computeSource, "surface_evaluate(", "surface_shade(", 1), samples, images)
}

func (b *Bundle) compute(device Device, module string, samples []Sample, images map[string]*image.NRGBA) ([]surface.Surface, error) {
	if len(samples) == 0 {
		return nil, nil
	}
	data, packed := slices.Clone(b.Data), make([][4]float32, 0, sampleLength*len(samples))
	for _, sample := range samples {
		slot, known := b.Slots[sample.Recipe]
		if !known {
			return nil, fmt.Errorf("the bundle has no recipe %q", sample.Recipe)
		}
		if len(sample.Overrides) > 0 {
			slot.Parameters = uint32(len(data))
			data = append(data, b.Overrides(sample.Recipe, sample.Overrides)...)
		}
		packed = appendSample(packed, slot, ops.Inputs(sample.Inputs))
	}
	output, err := device.Compute(module+samplesSource, [][]byte{packFloats(data), packFloats(packed), b.packImages(images)},
		resultBytes*len(samples), (len(samples)+workgroupSize-1)/workgroupSize)
	if err != nil {
		return nil, err
	}
	return unpackResults(output), nil
}

func packFloats(entries [][4]float32) []byte {
	packed := make([]byte, 0, 16*len(entries))
	for _, entry := range entries {
		for _, x := range entry {
			packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(x))
		}
	}
	return packed
}

func appendSample(packed [][4]float32, slot Slot, in ops.Inputs) [][4]float32 {
	with := func(xyz [3]float32, w float32) [4]float32 {
		v := ops.FromArray(xyz).Bounded()
		return [4]float32{v.X, v.Y, v.Z, ops.Splat(w).Bounded().X}
	}
	time := SplitTime(in.Time)
	in.Frame()
	packed = append(packed,
		with(in.LocalPosition, float32(slot.Index)), with(in.WorldPosition, float32(slot.Parameters)),
		with(in.Normal, in.Roughness), with(in.LocalNormal, in.Metalness), with(in.View, in.Alpha),
		with(in.Size, in.Occlusion), with(in.Color, in.BackFace), with(in.Emission, 0), with([3]float32{in.UV[0], in.UV[1], time[0]}, time[1]),
		with(in.VertexColor, 0), with([3]float32{in.UV2[0], in.UV2[1], in.Footprint[0]}, in.Footprint[1]),
	)
	for _, d := range []ops.Direction{in.Tangent, in.Bitangent} {
		packed = append(packed, with(d.WorldPosition, 0), with(d.LocalPosition, 0), with(d.UV, 0), with(d.UV2, 0))
	}
	return packed
}

func unpackResults(output []byte) []surface.Surface {
	surfaces := make([]surface.Surface, len(output)/resultBytes)
	for i := range surfaces {
		var r [resultBytes / 4]float32
		for n := range r {
			r[n] = math.Float32frombits(binary.LittleEndian.Uint32(output[i*resultBytes+4*n:]))
		}
		surfaces[i] = surface.Surface{
			Color: [3]float32(r[0:]), Roughness: r[3], Emission: [3]float32(r[4:]), Metalness: r[7],
			Offset: [3]float32(r[8:]), Height: r[11], Normal: [3]float32(r[12:]), Occlusion: r[15], Alpha: r[16],
		}
	}
	return surfaces
}

// packImages writes the directory, one white texel that missing images share, and then the rest.
func (b *Bundle) packImages(images map[string]*image.NRGBA) []byte {
	var directory []byte
	white := 3 * len(b.Images)
	texels := []byte{255, 255, 255, 255}
	for _, path := range b.Images {
		entry := [3]int{white, 1, 1}
		if picture := images[path]; picture != nil && !picture.Rect.Empty() {
			width, height := picture.Rect.Dx(), picture.Rect.Dy()
			entry = [3]int{white + len(texels)/4, width, height}
			for y := range height {
				texels = append(texels, picture.Pix[y*picture.Stride:][:width*4]...)
			}
		}
		for _, word := range entry {
			directory = binary.LittleEndian.AppendUint32(directory, uint32(word))
		}
	}
	return append(directory, texels...)
}
