package wgsl

import (
	_ "embed"
	"image"
	"slices"
	"unsafe"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

//go:embed grid.wgsl
var gridSource string

// Grid is the centres of a tile's texels, with some more beyond each edge.
type Grid struct {
	surface.Plane
	Size, Border int
}

// Width returns how many texels a row has.
func (g *Grid) Width() int { return g.Size + 2*g.Border }

// Inputs returns those of one texel.
func (g *Grid) Inputs(x, y int) surface.Inputs {
	step := 1 / float32(g.Size)
	return g.At((float32(x-g.Border)+0.5)*step, (float32(y-g.Border)+0.5)*step)
}

// Batch evaluates one program at many points on a GPU. It is as safe for goroutines as its device is.
type Batch struct {
	device       Device
	code         string
	slot         Slot
	data, images []byte
}

// NewBatch compiles a surface's program, for one object's parameter values and the images that it names.
func NewBatch(device Device, compiled *surface.Program, overrides map[string]surface.Value, images map[string]*image.NRGBA) *Batch {
	b := &Bundle{Data: make([][4]float32, 2), parameters: map[string][]program.Setting{}}
	m := &member{Program: compiled.Lowered(), slot: Slot{Index: 1}}
	b.place(m)
	copy(b.Data[m.slot.Parameters:], b.Overrides("", overrides))
	code, _ := generate([]*member{m})
	return &Batch{device, code + samplesSource, m.slot, packFloats(b.Data), b.packImages(images)}
}

func (b *Batch) run(entry string, samples [][4]float32, count, bytesEach int) ([]byte, error) {
	return b.device.Compute(b.code+entry, [][]byte{b.data, packFloats(samples), b.images}, count*bytesEach, (count+workgroupSize-1)/workgroupSize)
}

// Points returns the surface at each of some points.
func (b *Batch) Points(points []surface.Inputs) ([]surface.Surface, error) {
	if len(points) == 0 {
		return nil, nil
	}
	samples := make([][4]float32, 0, sampleLength*len(points))
	for i := range points {
		samples = appendSample(samples, b.slot, ops.Inputs(points[i]))
	}
	output, err := b.run(computeSource, samples, len(points), resultBytes)
	return unpackResults(output), err
}

// Rows fills whole rows of a grid, from some row on.
func (b *Batch) Rows(grid *Grid, first int, into []Texel) error {
	var samples [][4]float32
	for _, corner := range []surface.Inputs{grid.Origin, grid.Across, grid.Down} {
		samples = appendSample(samples, b.slot, ops.Inputs(corner))
	}
	layout := [4]float32{float32(grid.Width()), float32(grid.Border), float32(first), 1 / float32(grid.Size)}
	const texelBytes = int(unsafe.Sizeof(Texel{}))
	output, err := b.run(gridSource, append(samples, slices.Repeat([][4]float32{layout}, sampleLength)...), len(into), texelBytes)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(into))), len(into)*texelBytes), output)
	return err
}
