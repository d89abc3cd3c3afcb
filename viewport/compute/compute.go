// Package compute runs compute shaders on the GPU, with no window and no renderer. Its Device is what
// package wgsl needs to evaluate recipes there.
package compute

import "github.com/atelier/atelier/viewport/internal/wgpu"

// Device is an open graphics adapter.
type Device struct{ native *wgpu.Device }

// Open returns the machine's fastest adapter. If wgpu-native or a driver is missing, the error says how to get it.
func Open() (*Device, error) {
	native, err := wgpu.Open()
	if err != nil {
		return nil, err
	}
	return &Device{native}, nil
}

// Compute runs the entry point "main" once and returns its output. The shader's group 0 holds the inputs
// as read-only storage buffers, in order, and then the output.
func (d *Device) Compute(code string, inputs [][]byte, outputSize, workgroups int) ([]byte, error) {
	return d.native.Compute(code, inputs, outputSize, workgroups)
}

// Close frees the device.
func (d *Device) Close() { d.native.Close() }
