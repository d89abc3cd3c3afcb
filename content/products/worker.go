package products

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/buildproto"
)

// A build that the step budget does not end, such as one inside a built-in, is ended by these.
const (
	longestBuild = 20 * time.Second
	// longestWait is on the clock, and so allows for a busy machine.
	longestWait = 3 * time.Minute
)

// Worker runs jobs in a builder process, which it starts when it needs one. Calls take turns.
type Worker struct {
	mutex   sync.Mutex
	process *worker.Process[buildproto.Job]
	results chan buildproto.Result
	exit    chan error
}

// Build runs one job. Whatever goes wrong, the end of the context included, is the entry's fault.
func (w *Worker) Build(ctx context.Context, job Job) product.Entry {
	if why := job.Script.Unreadable[job.Script.Path]; why != "" {
		return product.Entry{Fault: diag.Problem{File: job.Script.Path, Message: why}}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	result, err := w.run(ctx, job.Job)
	var made *product.Product
	if err == nil && result.Fault.Message == "" {
		made, err = product.Decode(result.Product)
	}
	if err != nil {
		w.stop()
		// No stack is left to say where it was, so the line is that of the function that was called.
		entry := api.Generate
		if job.Request.Texture != "" {
			entry = api.Draw
		}
		at, _ := scripting.Compile(job.Script).Export(entry)
		result.Fault = diag.Problem{File: at.File, Line: at.Line, Column: at.Column, Message: err.Error()}
	}
	return product.Entry{Product: made, Fault: result.Fault, Transient: err != nil}
}

func (w *Worker) start() (err error) {
	results, exit := make(chan buildproto.Result, 1), make(chan error, 1)
	w.results, w.exit = results, exit
	w.process, err = worker.Start[buildproto.Job](worker.Spec{Kind: worker.Builder, Files: true}, worker.Handler[buildproto.Result]{
		Exit: func(err error) { exit <- err },
		Report: func(result buildproto.Result) {
			select {
			case results <- result:
			default:
			}
		},
	})
	return err
}

func (w *Worker) run(ctx context.Context, job buildproto.Job) (result buildproto.Result, err error) {
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	if len(w.exit) > 0 {
		// It ended while it was idle, which is no fault of this job.
		w.stop()
	}
	if w.process == nil {
		if err := w.start(); err != nil {
			return result, err
		}
	}
	began, used := time.Now(), w.process.Activity().CPU
	w.process.Send(job)
	poll := time.NewTicker(100 * time.Millisecond)
	defer poll.Stop()
	for {
		select {
		case result = <-w.results:
			return result, nil
		case err = <-w.exit:
			return result, err
		case <-ctx.Done():
			return result, ctx.Err()
		case <-poll.C:
			if w.process.Activity().CPU-used > longestBuild || time.Since(began) > longestWait {
				return result, fmt.Errorf("it ran past the limit of %v", longestBuild)
			}
		}
	}
}

// Close ends the process. The worker may be used again.
func (w *Worker) Close() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.stop()
}

func (w *Worker) stop() {
	if w.process != nil {
		w.process.Kill()
		<-w.process.Done()
		w.process, w.exit = nil, nil
	}
}
