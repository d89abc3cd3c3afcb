package wgpu

import "slices"

// Kernel is a compiled compute shader whose entry point is "main". Its group 0 holds the inputs as
// read-only storage buffers, in order, and then the output.
type Kernel struct {
	layout   Layout
	pipeline Pipeline
}

// NewKernel compiles a shader that takes the given number of inputs.
func (d *Device) NewKernel(source string, inputs int) (Kernel, error) {
	layout := d.NewLayout(ComputeStage, append(slices.Repeat([]Slot{ReadStorageSlot}, inputs), WriteStorageSlot)...)
	pipeline, err := d.NewPipeline(PipelineSpec{Source: source, Compute: "main", Layouts: []Layout{layout}})
	if err != nil {
		layout.Release()
		return Kernel{}, err
	}
	return Kernel{layout, pipeline}, nil
}

// Release frees the kernel.
func (k Kernel) Release() {
	k.pipeline.Release()
	k.layout.Release()
}

// Compute compiles a kernel and runs it once.
func (d *Device) Compute(source string, inputs [][]byte, outputSize, workgroups int) ([]byte, error) {
	kernel, err := d.NewKernel(source, len(inputs))
	if err != nil {
		return nil, err
	}
	defer kernel.Release()
	return d.Run(kernel, inputs, outputSize, workgroups)
}

// Run dispatches a kernel and returns its output.
func (d *Device) Run(kernel Kernel, inputs [][]byte, outputSize, workgroups int) ([]byte, error) {
	var resources []Resource
	for _, input := range inputs {
		buffer := d.Upload(Storage, input)
		defer buffer.Release()
		resources = append(resources, buffer)
	}
	output, readback := d.NewBuffer(Storage|CopySource, outputSize), d.NewReadback(outputSize)
	defer output.Release()
	defer readback.Release()
	group := d.NewBindGroup(kernel.layout, append(resources, output)...)
	defer group.Release()
	done, err := d.Submit(func(e Encoder) {
		pass := e.Compute(Timer{})
		pass.Bind(0, group)
		pass.Dispatch(kernel.pipeline, workgroups, 1)
		pass.End()
		e.Copy(output, readback, 0, outputSize)
	})
	if err != nil {
		return nil, err
	}
	var result []byte
	err = d.Read(readback, done, outputSize, func(data []byte) { result = slices.Clone(data) })
	return result, err
}
