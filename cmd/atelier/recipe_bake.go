package main

import (
	"context"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/output"
)

type recipeBakeCommand struct {
	recipeUse
	Output   string  `short:"o" required:"" placeholder:"DIR" help:"The folder to write to."`
	Size     int     `default:"1024" help:"The width of the square maps, up to 8192."`
	Mesh     string  `placeholder:"MODEL" xor:"layout" help:"Bake over the UVs of a .gltf or .glb model, not a flat tile."`
	Unwrap   bool    `help:"Give the model new UVs, for one whose own overlap or are missing. The GLB holds them."`
	Seamless bool    `xor:"layout" help:"Make the tile repeat without a seam."`
	Time     float64 `help:"The moment at which to freeze an animated recipe, in seconds."`
}

func (c *recipeBakeCommand) Run(ctx context.Context, terminal *console) error {
	if c.Size < 1 || c.Size > bake.MaxSize {
		return usageError(fmt.Sprintf("--size must be from 1 to %d", bake.MaxSize))
	}
	if err := checkTime(c.Time); err != nil {
		return err
	}
	if c.Unwrap && c.Mesh == "" {
		return usageError("--unwrap needs --mesh")
	}
	recipe, err := c.load(terminal)
	if err != nil {
		return err
	}
	options := bake.Options{
		Size: c.Size, Seamless: c.Seamless, Unwrap: c.Unwrap, Time: c.Time, Parameters: recipe.overrides, Images: recipe.images,
		Progress: progressOn(terminal, "baking"),
	}
	var guard output.Guard
	guard.Protect(c.File)
	recipe.inputs(&guard)
	var warnings []string
	if c.Mesh != "" {
		model, err := loader.Inspect(c.Mesh)
		if err != nil {
			return err
		}
		options.Model, warnings = model.Model, model.Warnings
		guard.Protect(model.Paths()...)
	}
	if err := guard.CheckIn(c.Output, bake.FileNames()...); err != nil {
		return err
	}
	bakeWarnings, err := bake.Write(ctx, c.Output, recipe.Recipe, options)
	if err != nil {
		return err
	}
	for _, warning := range append(warnings, bakeWarnings...) {
		fmt.Fprintln(terminal.messages, "warning:", warning)
	}
	return nil
}

// progressOn returns a function that draws a progress bar, or nil when messages do not go to a terminal.
func progressOn(terminal *console, label string) func(done, total int) {
	file, isFile := terminal.messages.(*os.File)
	if !isFile {
		return nil
	}
	if info, err := file.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return nil
	}
	const steps = 100
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(label), progressbar.OptionClearOnFinish())
	return func(done, total int) {
		_ = bar.Set(done * steps / total) // A bar that cannot be drawn is no reason to stop.
	}
}
