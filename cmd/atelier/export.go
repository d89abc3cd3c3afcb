package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/realpath"
)

type exportCommand struct {
	placeInWorld
	Output string `short:"o" required:"" placeholder:"GLB" help:"The file to write."`
}

func (c *exportCommand) Run(ctx context.Context, terminal *console) error {
	loaded, place, err := c.load(terminal)
	if err != nil {
		return err
	}
	var glb bytes.Buffer
	warnings, err := export.Place(ctx, &glb, loaded, place.ID, loader.New(realpath.Dir(c.World)), progressOn(terminal, "exporting"))
	if err != nil {
		return fmt.Errorf("%s: %w", c.World, err)
	}
	for _, warning := range warnings {
		fmt.Fprintln(terminal.messages, "warning:", warning)
	}
	return atomicfile.Write(c.Output, glb.Bytes())
}
