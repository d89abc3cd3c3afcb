// Package compute runs compute shaders on the GPU, with no window and no renderer. Its Device is what
// package wgsl needs to evaluate recipes there.
package compute

import (
	"slices"

	"github.com/atelier/atelier/viewport/internal/wgpu"
)

// Device is an open graphics adapter. It is for one goroutine.
type Device struct {
	native *wgpu.Device
	// recent holds the shaders last run, the newest last, since compiling one can take seconds.
	recent []compiled
}

type compiled struct {
	code   string
	inputs int
	kernel wgpu.Kernel
}

const keptKernels = 8

// Open returns the machine's fastest adapter. If wgpu-native or a driver is missing, the error says how to get it.
func Open() (*Device, error) {
	native, err := wgpu.Open()
	if err != nil {
		return nil, err
	}
	return &Device{native: native}, nil
}

// Software reports whether the adapter runs on the processor.
func (d *Device) Software() bool { return d.native.Software }

// Compute runs the entry point "main" once and returns its output. The shader's group 0 holds the inputs
// as read-only storage buffers, in order, and then the output. Code that ran recently is not compiled again.
func (d *Device) Compute(code string, inputs [][]byte, outputSize, workgroups int) ([]byte, error) {
	shader, err := d.take(code, len(inputs))
	if err != nil {
		return nil, err
	}
	if d.recent = append(d.recent, shader); len(d.recent) > keptKernels {
		d.recent[0].kernel.Release()
		d.recent = d.recent[1:]
	}
	return d.native.Run(shader.kernel, inputs, outputSize, workgroups)
}

// take removes a shader from the recent ones, or compiles it.
func (d *Device) take(code string, inputs int) (compiled, error) {
	for i, known := range d.recent {
		if known.code == code && known.inputs == inputs {
			d.recent = slices.Delete(d.recent, i, i+1)
			return known, nil
		}
	}
	kernel, err := d.native.NewKernel(code, inputs)
	return compiled{code, inputs, kernel}, err
}

// Close frees the device.
func (d *Device) Close() {
	for _, shader := range d.recent {
		shader.kernel.Release()
	}
	d.recent = nil
	d.native.Close()
}
