package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/content/products"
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
	assets := loader.New(realpath.Dir(c.World))
	file, err := claimOutput(c.Output, fileInputs(c.World), assetInputs(loaded, assets))
	if err != nil {
		return err
	}
	if err := products.Build(ctx, loaded, assets); err != nil {
		return err
	}
	var glb bytes.Buffer
	report, err := export.Place(ctx, &glb, loaded, place.ID, assets, progressOn(terminal, "exporting"))
	if err != nil {
		return fmt.Errorf("%s: %w", c.World, err)
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(terminal.messages, "warning:", warning)
	}
	for _, omitted := range report.Omitted {
		fmt.Fprintf(terminal.messages, "%s: %s\n", c.World, omitted)
	}
	if err := file.write(glb.Bytes()); err != nil || len(report.Omitted) == 0 {
		return err
	}
	return incomplete(c.Output)
}
