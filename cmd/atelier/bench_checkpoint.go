package main

import (
	"context"
	"fmt"

	"github.com/atelier/atelier/qa/simbench"
)

type benchCheckpointCommands struct {
	Checkpoint benchCheckpointCommand `cmd:"" help:"Time a world's ticks and checkpoints."`
}

type benchCheckpointCommand struct {
	World   string `arg:"" help:"A world file."`
	Samples int    `default:"100" placeholder:"N" help:"How many checkpoints to take and restore (100)."`
	JSON    bool   `help:"Print JSON."`
}

const mostCheckpointSamples = 10_000

func (c *benchCheckpointCommand) Run(ctx context.Context, terminal *console) error {
	if c.Samples < 1 || c.Samples > mostCheckpointSamples {
		return usageError(fmt.Sprintf("--samples must be from 1 to %d", mostCheckpointSamples))
	}
	costs, err := measureWorld(ctx, c.World, simbench.Job{Samples: c.Samples})
	if err != nil {
		return err
	}
	result := costs.Checkpoints
	if c.JSON {
		return terminal.printJSON(result)
	}
	_, err = fmt.Fprintf(terminal.out,
		"%d objects, 95th percentile of %d samples\ntick     %8.3f ms\ncapture  %8.3f ms\nseal     %8.3f ms\nrestore  %8.3f ms\nload     %8.3f ms\nsize     %8d bytes\n",
		result.Objects, result.Samples, result.TickMs, result.CaptureMs, result.SealMs, result.RestoreMs, result.LoadMs, result.Bytes)
	return err
}
