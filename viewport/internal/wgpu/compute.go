package wgpu

import "slices"

// Compute runs the entry point "main" once and returns its output. The shader's group 0 holds the inputs
// as read-only storage buffers, in order, and then the output.
func (d *Device) Compute(source string, inputs [][]byte, outputSize, workgroups int) ([]byte, error) {
	layout := d.NewLayout(ComputeStage, append(slices.Repeat([]Slot{ReadStorageSlot}, len(inputs)), WriteStorageSlot)...)
	defer layout.Release()
	pipeline, err := d.NewPipeline(PipelineSpec{Source: source, Compute: "main", Layouts: []Layout{layout}})
	if err != nil {
		return nil, err
	}
	defer pipeline.Release()
	var resources []Resource
	for _, input := range inputs {
		buffer := d.Upload(Storage, input)
		defer buffer.Release()
		resources = append(resources, buffer)
	}
	output, readback := d.NewBuffer(Storage|CopySource, outputSize), d.NewReadback(outputSize)
	defer output.Release()
	defer readback.Release()
	group := d.NewBindGroup(layout, append(resources, output)...)
	defer group.Release()
	done, err := d.Submit(func(e Encoder) {
		pass := e.Compute(Timer{})
		pass.Bind(0, group)
		pass.Dispatch(pipeline, workgroups, 1)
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
