package wgsl

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

//go:embed compute.wgsl
var computeSource string

const workgroupSize = 64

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
	if len(samples) == 0 {
		return nil, nil
	}
	data, packed := slices.Clone(b.Data), make([][9][4]float32, len(samples))
	for i, sample := range samples {
		slot, known := b.Slots[sample.Recipe]
		if !known {
			return nil, fmt.Errorf("the bundle has no recipe %q", sample.Recipe)
		}
		if len(sample.Overrides) > 0 {
			slot.Parameters = uint32(len(data))
			data = append(data, b.Overrides(sample.Recipe, sample.Overrides)...)
		}
		packed[i] = packSample(slot, &sample.Inputs)
	}
	dataBytes, dataErr := binary.Append(nil, binary.LittleEndian, data)
	sampleBytes, sampleErr := binary.Append(nil, binary.LittleEndian, packed)
	if err := errors.Join(dataErr, sampleErr); err != nil {
		return nil, err
	}
	results := make([][4][4]float32, len(samples))
	output, err := device.Compute(code+computeSource, [][]byte{dataBytes, sampleBytes, b.packImages(images)},
		binary.Size(results), (len(samples)+workgroupSize-1)/workgroupSize)
	if err != nil {
		return nil, err
	}
	if _, err := binary.Decode(output, binary.LittleEndian, results); err != nil {
		return nil, err
	}
	return unpackResults(results), nil
}

func packSample(slot Slot, in *surface.Inputs) [9][4]float32 {
	with := func(xyz [3]float32, w float32) [4]float32 {
		v := ops.FromArray(xyz).Bounded()
		return [4]float32{v.X, v.Y, v.Z, ops.Splat(w).Bounded().X}
	}
	time := SplitTime(in.Time)
	return [9][4]float32{
		with(in.LocalPosition, float32(slot.Index)), with(in.WorldPosition, float32(slot.Parameters)),
		with(in.Normal, in.Roughness), with(in.LocalNormal, in.Metalness), with(in.View, in.Alpha),
		with(in.Size, 0), with(in.Color, 0), with(in.Emission, 0), with([3]float32{in.UV[0], in.UV[1], time[0]}, time[1]),
	}
}

func unpackResults(results [][4][4]float32) []surface.Surface {
	surfaces := make([]surface.Surface, len(results))
	for i, r := range results {
		surfaces[i] = surface.Surface{
			Color: [3]float32(r[0][:3]), Roughness: r[0][3], Emission: [3]float32(r[1][:3]), Metalness: r[1][3],
			Offset: [3]float32(r[2][:3]), Height: r[2][3], Alpha: r[3][0],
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
