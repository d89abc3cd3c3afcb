// Package gpucompute runs compute shaders in a worker, so that a driver which hangs or aborts ends only that.
// It holds the messages too: the worker's first Reply describes its adapter, and each later one answers a Job.
package gpucompute

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/atelier/atelier/worker"
)

// MemoryBytes is the size of the shared memory, which holds a job's inputs, one after another, and then its output.
const MemoryBytes = 1 << 30

// longestJob allows for compiling a large shader on a software driver.
const longestJob = 5 * time.Minute

// Job asks for one run of a shader's entry point "main".
type Job struct {
	Code                   string
	InputSizes             []int
	OutputSize, Workgroups int
}

// Reply says how opening the adapter, or a job, ended.
type Reply struct {
	Software bool
	Error    string
}

// Device is a worker with an open adapter. It is for one goroutine at a time.
type Device struct {
	// Software is set for an adapter that runs on the processor.
	Software bool

	cancelled <-chan struct{}
	process   *worker.Process[Job]
	memory    *worker.Memory
	replies   chan Reply
	// ended is why the worker is gone, once its Done has closed.
	ended error
}

// Open starts the worker. Once the context ends, every job fails.
func Open(ctx context.Context) (*Device, error) {
	memory, err := worker.NewMemory(MemoryBytes)
	if err != nil {
		return nil, err
	}
	d := &Device{cancelled: ctx.Done(), memory: memory, replies: make(chan Reply, 1)}
	d.process, err = worker.Start[Job](worker.Spec{Kind: worker.Compute, Shared: memory.File}, worker.Handler[Reply]{
		Exit: func(err error) { d.ended = err },
		Report: func(reply Reply) {
			select {
			case d.replies <- reply:
			default:
			}
		},
	})
	if err != nil {
		return nil, errors.Join(err, memory.Close())
	}
	opened, err := d.await()
	if d.Software = opened.Software; err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// OpenGPU returns a device if the machine has a GPU that opens, and otherwise nil.
func OpenGPU(ctx context.Context) *Device {
	d, err := Open(ctx)
	if err != nil {
		return nil
	}
	if d.Software {
		d.Close()
		return nil
	}
	return d
}

func (d *Device) await() (reply Reply, err error) {
	timeout := time.NewTimer(longestJob)
	defer timeout.Stop()
	select {
	case reply = <-d.replies:
	case <-d.process.Done():
		select {
		case reply = <-d.replies:
		default:
			err = d.ended
		}
	case <-d.cancelled:
		err = context.Canceled
	case <-timeout.C:
		err = fmt.Errorf("the graphics driver gave no answer in %v", longestJob)
	}
	if err != nil {
		// A late reply must not be taken for the next job's.
		d.process.Kill()
		<-d.process.Done()
		d.replies = nil
	} else if reply.Error != "" {
		err = errors.New(reply.Error)
	}
	return reply, err
}

// Compute runs a shader once, as compute.Device's does.
func (d *Device) Compute(code string, inputs [][]byte, outputSize, workgroups int) ([]byte, error) {
	job, used := Job{Code: code, OutputSize: outputSize, Workgroups: workgroups}, 0
	for _, input := range inputs {
		if used+len(input)+outputSize > MemoryBytes {
			return nil, fmt.Errorf("a job may have %d MiB of images and samples", MemoryBytes>>20)
		}
		used += copy(d.memory.Bytes[used:], input)
		job.InputSizes = append(job.InputSizes, len(input))
	}
	d.process.Send(job)
	if _, err := d.await(); err != nil {
		return nil, err
	}
	return slices.Clone(d.memory.Bytes[used:][:outputSize]), nil
}

// Close ends the worker.
func (d *Device) Close() {
	d.process.Kill()
	<-d.process.Done()
	_ = d.memory.Close() // Nothing was stored there.
}
