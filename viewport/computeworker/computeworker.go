// Package computeworker is the main of the child process that runs compute shaders, for baking.
package computeworker

import (
	"github.com/atelier/atelier/viewport/compute"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/gpucompute"
)

// Main serves one parent until it hangs up. It frees nothing on the way out: the process ends with it.
func Main(link *worker.Link[gpucompute.Job, gpucompute.Reply]) error {
	memory, err := worker.SharedMemory(gpucompute.MemoryBytes)
	if err != nil {
		return err
	}
	device, err := compute.Open()
	if err != nil {
		return link.Send(gpucompute.Reply{Error: err.Error()})
	}
	for reply := (gpucompute.Reply{Software: device.Software()}); ; {
		if err := link.Send(reply); err != nil {
			return err
		}
		job, err := link.Receive()
		if err != nil {
			return err
		}
		var inputs [][]byte
		rest := memory.Bytes
		for _, size := range job.InputSizes {
			inputs, rest = append(inputs, rest[:size]), rest[size:]
		}
		output, err := device.Compute(job.Code, inputs, job.OutputSize, job.Workgroups)
		if reply.Error = ""; err != nil {
			reply.Error = err.Error()
		}
		copy(rest, output)
	}
}
