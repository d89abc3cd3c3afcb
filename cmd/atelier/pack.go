package main

import (
	"context"
	"fmt"
	"os"

	root "github.com/atelier/atelier"
	"github.com/atelier/atelier/assets/codec"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/pack"
	"github.com/atelier/atelier/internal/nativelib"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/simulation/navigation/recast"
	"github.com/atelier/atelier/simulation/physics"
)

type packCommand struct {
	World  string `arg:"" help:"A NAME.world.json file."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder to write. DIR.tar.gz is written too."`
}

// gameRuntime is this program, with every library that it may load.
func gameRuntime() (pack.Runtime, error) {
	executable, err := os.Executable()
	return pack.Runtime{Executable: executable, License: root.License, Libraries: []nativelib.Library{
		nativelib.WGPU, physics.Library(), recast.Library(), nativelib.STB, codec.Draco(), nativelib.Meshopt, nativelib.Chipmunk,
	}}, err
}

func (c *packCommand) Run(ctx context.Context, terminal *console) error {
	if err := checkPlayer(); err != nil {
		return err
	}
	loaded, _, err := (&placeInWorld{World: c.World}).load(terminal)
	if err != nil {
		return err
	}
	runtime, err := gameRuntime()
	if err != nil {
		return err
	}
	assets, guard := loader.New(realpath.Dir(c.World)), new(output.Guard)
	fileInputs(c.World)(guard)
	assetInputs(loaded, assets)(guard)
	if err := pack.Write(ctx, loaded, assets, runtime, c.Output, guard); err != nil {
		return err
	}
	fmt.Fprintf(terminal.messages, "Wrote %s and %s\n", c.Output, pack.Archive(c.Output))
	return nil
}
