package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/qa/demo"
)

type demoCommand struct {
	Output string      `short:"o" required:"" placeholder:"DIR" help:"The folder to write the pictures, the world and the drill to."`
	Size   pictureSize `default:"1280x720" placeholder:"WxH" help:"The size of the world's pictures (1280x720)."`
}

func (c *demoCommand) Run(ctx context.Context, terminal *console) error {
	var guard output.Guard
	// The world is the likeliest file to be someone's own, and is known before the time is spent.
	if sample := demo.World(); !output.Holds(filepath.Join(c.Output, sample.Name), sample.Data) {
		if err := guard.CheckIn(c.Output, sample.Name); err != nil {
			return err
		}
	}
	outcome, err := demo.Run(ctx, demo.Options{
		Width: c.Size.X, Height: c.Size.Y,
		Progress: func(step string) { fmt.Fprintln(terminal.messages, step+"…") },
	})
	if err != nil {
		return err
	}
	if err := guard.WriteAll(c.Output, outcome.Files); err != nil {
		return err
	}
	fmt.Fprintln(terminal.out, outcome.Recovery)
	for _, file := range outcome.Files {
		fmt.Fprintln(terminal.out, "Wrote", filepath.Join(c.Output, file.Name))
	}
	return nil
}
