package main

import (
	"context"
	"fmt"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/qa/simbench"
	"github.com/atelier/atelier/world"
)

type benchTickCommands struct {
	Tick benchTickCommand `cmd:"" help:"Time a world's ticks, from the start and with no input."`
}

type benchTickCommand struct {
	World string `arg:"" help:"A world file."`
	Ticks int    `default:"300" placeholder:"N" help:"How many ticks to time (300)."`
	JSON  bool   `help:"Print JSON."`
}

const mostTicks = 1_000_000

func (c *benchTickCommand) Run(ctx context.Context, terminal *console) error {
	if c.Ticks < 1 || c.Ticks > mostTicks {
		return usageError(fmt.Sprintf("--ticks must be from 1 to %d", mostTicks))
	}
	costs, err := measureWorld(ctx, c.World, simbench.Job{Ticks: c.Ticks})
	if err != nil {
		return err
	}
	cost := costs.Ticks
	if c.JSON {
		return terminal.printJSON(cost)
	}
	_, err = fmt.Fprintf(terminal.out, "%d ticks: mean %.3f ms, p95 %.3f ms\n", c.Ticks, cost.MeanMs, cost.P95Ms)
	return err
}

// measureWorld does a job on the world in a file.
func measureWorld(ctx context.Context, path string, job simbench.Job) (simbench.Costs, error) {
	w, problems := world.Load(path)
	err := problems.Err()
	if err == nil {
		job.World, err = world.Marshal(w)
	}
	job.Folder = realpath.Dir(path)
	assets := loader.New(job.Folder)
	if err == nil {
		err = products.Build(ctx, w, assets)
	}
	if err != nil {
		return simbench.Costs{}, err
	}
	job.Products = assets.Products()
	costs, err := simbench.Run(ctx, job)
	if err != nil {
		return costs, fmt.Errorf("%s: %w", path, err)
	}
	return costs, nil
}
