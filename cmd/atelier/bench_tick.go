package main

import (
	"cmp"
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
	content, assets, err := readForSimulation(ctx, c.World)
	if err != nil {
		return err
	}
	cost, err := simbench.MeasureTicks(ctx, content, assets, c.Ticks)
	if err != nil {
		return fmt.Errorf("%s: %w", c.World, err)
	}
	if c.JSON {
		return terminal.printJSON(cost)
	}
	_, err = fmt.Fprintf(terminal.out, "%d ticks: mean %.3f ms, p95 %.3f ms\n", c.Ticks, cost.MeanMs, cost.P95Ms)
	return err
}

// readForSimulation returns a world as the simulation worker is sent it, and its assets.
func readForSimulation(ctx context.Context, path string) ([]byte, *loader.Library, error) {
	w, problems := world.Load(path)
	if err := problems.Err(); err != nil {
		return nil, nil, err
	}
	content, err := world.Marshal(w)
	assets := loader.New(realpath.Dir(path))
	return content, assets, cmp.Or(err, products.Build(ctx, w, assets))
}
