package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/worker/gpucompute"
)

type recipeBakeCommand struct {
	recipeUse
	Output   string           `short:"o" required:"" placeholder:"DIR" help:"The folder to write to."`
	Size     int              `default:"1024" help:"The width of the square maps, up to 8192."`
	Mesh     string           `placeholder:"MODEL" xor:"layout" help:"Bake over the UVs of a .gltf or .glb model, not a flat tile."`
	Unwrap   bool             `help:"Give the model new UVs, for one whose own overlap or are missing. The GLB holds them."`
	Tile     *float64         `placeholder:"METRES" help:"The width of a flat tile: 1 by default."`
	Preset   bake.Preset      `enum:"gltf,godot,unity,unreal" default:"gltf" help:"Pack the channels for: ${enum}."`
	Normals  *bake.Convention `enum:"opengl,directx" help:"Green points up (opengl) or down (directx). The default is the preset's."`
	Bits     int              `enum:"8,16" default:"8" help:"Bits in each channel: ${enum}."`
	On       string           `enum:"auto,cpu,gpu" default:"auto" help:"Where to bake: ${enum}. Auto takes a GPU if there is one."`
	Seamless bool             `xor:"layout" help:"Make the tile repeat without a seam."`
	Time     float64          `help:"The moment at which to freeze an animated recipe, in seconds."`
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
	if c.Tile != nil && (c.Mesh != "" || !(*c.Tile >= bake.MinTile && *c.Tile <= bake.MaxTile)) {
		return usageError(fmt.Sprintf("--tile must be from %g to %g metres, and is not for --mesh", bake.MinTile, bake.MaxTile))
	}
	recipe, err := c.load(terminal)
	if err != nil {
		return err
	}
	options := bake.Options{
		Size: c.Size, Seamless: c.Seamless, Unwrap: c.Unwrap, Time: c.Time, Parameters: recipe.overrides, Images: recipe.images,
		Tile: *cmp.Or(c.Tile, new(1.0)), Preset: c.Preset, Normals: *cmp.Or(c.Normals, new(bake.Convention)), Bits: c.Bits,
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
	if err := guard.CheckIn(c.Output, options.FileNames()...); err != nil {
		return err
	}
	var device *gpucompute.Device
	switch c.On {
	case "auto":
		device = gpucompute.OpenGPU(ctx)
	case "gpu":
		if device, err = gpucompute.Open(ctx); err != nil {
			return err
		}
	}
	if device != nil {
		defer device.Close()
		options.GPU = device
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
