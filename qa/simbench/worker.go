package simbench

import (
	"context"
	"errors"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/decoding"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/worker"
)

// Job is a world to measure: for a number of Ticks as MeasureTicks does, or else for Samples as Measure does.
type Job struct {
	World []byte
	// Folder holds the world's assets.
	Folder string
	// Products is what the world's generators have made.
	Products       product.Set
	Ticks, Samples int
}

// Costs has the figures that a Job asked for.
type Costs struct {
	Ticks       TickCost
	Checkpoints Result
}

// Answer is the worker's one report.
type Answer struct {
	Costs Costs
	Error string
	// Missing is set as well when the reason is something that the machine lacks.
	Missing *prereq.Error
}

// Run does a job in a confined worker, since the world's scripts may be anyone's.
func Run(ctx context.Context, job Job) (Costs, error) {
	var costs Costs
	// A worker answers once and then exits.
	ended := make(chan error, 2)
	process, err := worker.Start[Job](worker.Spec{Kind: worker.Benchmark, Files: true}, worker.Handler[Answer]{
		Report: func(answer Answer) {
			switch costs = answer.Costs; {
			case answer.Missing != nil:
				ended <- answer.Missing
			case answer.Error != "":
				ended <- errors.New(answer.Error)
			default:
				ended <- nil
			}
		},
		Exit: func(cause error) { ended <- errors.Join(errors.New("the simulation ended"), cause) },
	})
	if err != nil {
		return Costs{}, err
	}
	process.Share(job.Folder, loader.Dir(job.Folder))
	process.Send(job)
	select {
	case err = <-ended:
	case <-ctx.Done():
		err = ctx.Err()
	}
	process.Kill()
	<-process.Done()
	return costs, err
}

// Main confines the process, then does the job that Run sends it.
func Main(link *worker.Link[Job, Answer]) error {
	// A confined process can load no library. A world that needs none is still measured.
	libraryErr := simulation.LoadLibraries()
	decoding.InProcess()
	folders, err := worker.Confine()
	if err != nil {
		return err
	}
	job, err := link.Receive()
	if err != nil {
		return err
	}
	var answer Answer
	assets := loader.NewThrough(job.Folder, folders(job.Folder))
	if assets.SetProducts(job.Products); job.Ticks > 0 {
		answer.Costs.Ticks, err = MeasureTicks(context.Background(), job.World, assets, job.Ticks)
	} else {
		answer.Costs.Checkpoints, err = Measure(context.Background(), job.World, assets, job.Samples)
	}
	if _, lacking := errors.AsType[*prereq.Error](err); lacking && libraryErr != nil {
		err = libraryErr
	}
	if err != nil {
		answer.Error = err.Error()
		answer.Missing, _ = errors.AsType[*prereq.Error](err)
	}
	return link.Send(answer)
}
