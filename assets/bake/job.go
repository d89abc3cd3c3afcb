package bake

import (
	"context"
	"fmt"
	"sync"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// job is one bake under way.
type job struct {
	*Options
	recipe   *surface.Recipe
	progress *progress
	// rowWork is what shading one row adds to the progress.
	rowWork int

	// texelWidth is in metres, on average.
	texelWidth float64
	warnings   []string
	// stretched says by how many percent each node's pattern was stretched to repeat.
	stretched map[string]float32
}

func newJob(r *surface.Recipe, o *Options, rowWork, totalWork int) *job {
	return &job{Options: o, recipe: r, rowWork: rowWork, progress: &progress{report: o.Progress, total: totalWork * o.Size}}
}

// evaluator computes a recipe at many points, for one goroutine.
type evaluator interface {
	// Points returns the surface at each.
	Points(points []surface.Inputs) ([]surface.Surface, error)
	// Rows fills whole rows of a grid, from some row on.
	Rows(grid *wgsl.Grid, first int, into []wgsl.Texel) error
}

type processor struct{ *surface.Evaluator }

func (p processor) Points(points []surface.Inputs) ([]surface.Surface, error) {
	surfaces := make([]surface.Surface, len(points))
	for i := range points {
		surfaces[i] = p.Evaluate(&points[i])
	}
	return surfaces, nil
}

func (p processor) Rows(grid *wgsl.Grid, first int, into []wgsl.Texel) error {
	for i := range into {
		in := grid.Inputs(i%grid.Width(), first+i/grid.Width())
		result := p.Evaluate(&in)
		into[i] = wgsl.TexelOf(&result)
	}
	return nil
}

// sharedDevice lets goroutines take turns at a device.
type sharedDevice struct {
	turn   sync.Mutex
	device wgsl.Device
	err    error
}

func (d *sharedDevice) Compute(code string, inputs [][]byte, outputSize, workgroups int) (output []byte, _ error) {
	d.turn.Lock()
	defer d.turn.Unlock()
	if d.err == nil {
		output, d.err = d.device.Compute(code, inputs, outputSize, workgroups)
	}
	return output, d.err
}

// shadeRows has bands of some rows shaded: on the GPU, in bands of a given height, and if there is none or it fails, on every core.
func (j *job) shadeRows(ctx context.Context, program *surface.Program, rows, gpuBand int, shade func(e evaluator, from, to int) error) error {
	run := func(band int, start func() evaluator) error {
		return inParallel(ctx, (rows+band-1)/band, func() func(int) error {
			e := start()
			return func(i int) error {
				from, to := i*band, min((i+1)*band, rows)
				err := shade(e, from, to)
				j.progress.advance((min(to, j.Size) - min(from, j.Size)) * j.rowWork)
				return err
			}
		})
	}
	if j.GPU != nil {
		batch := wgsl.NewBatch(&sharedDevice{device: j.GPU}, program, j.Parameters, j.Images)
		err := run(max(gpuBand, 1), func() evaluator { return batch })
		if err == nil || ctx.Err() != nil {
			return err
		}
		j.warnings = append(j.warnings, fmt.Sprintf("the GPU failed, so the maps were baked without it: %v", err))
	}
	return run(1, func() evaluator { return processor{program.Evaluator(j.Parameters, j.Images)} })
}
