package bake

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// inParallel does some numbered tasks on every core. Each goroutine gets its own function from start.
func inParallel(ctx context.Context, count int, start func() func(task int) error) error {
	workers, running := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() error {
			do := start()
			for task := int(next.Add(1) - 1); task < count && running.Err() == nil; task = int(next.Add(1) - 1) {
				if err := do(task); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := workers.Wait(); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}
