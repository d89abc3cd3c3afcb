package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/atelier/atelier/assets/codec"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/nativelib"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/simulation/navigation/recast"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/sound/mixworker"
	"github.com/atelier/atelier/viewport/render"
	"github.com/atelier/atelier/worker"
)

type machineCommands struct {
	Doctor doctorCommand `cmd:"" help:"Say what this machine has and what it lacks."`
}

type doctorCommand struct {
	Install bool `help:"Install the native libraries that are missing, for this user."`
}

func (c *doctorCommand) Run(ctx context.Context, terminal *console) error {
	var adapter render.Adapter
	graphicsErr := c.probe(ctx, terminal, nativelib.WGPU, func() error {
		renderer, err := render.Open(nil)
		if err == nil {
			adapter = renderer.Adapter()
			renderer.Close()
		}
		return err
	})
	joltErr := c.probe(ctx, terminal, physics.Library(), physics.Load)
	recastErr := c.probe(ctx, terminal, recast.Library(), recast.Load)
	stbErr := c.probe(ctx, terminal, nativelib.STB, mixworker.CheckLibraries)
	dracoErr := c.probe(ctx, terminal, codec.Draco(), codec.LoadDraco)
	meshoptErr := c.probe(ctx, terminal, nativelib.Meshopt, codec.LoadMeshopt)

	line := func(topic, text string) {
		fmt.Fprintf(terminal.out, "%-13s%s\n", topic, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 13)))
	}
	library := func(library nativelib.Library, where string) { line(library.Name, library.Version+", "+where) }
	line("Atelier", fmt.Sprintf("%s, %s/%s", buildinfo.Version(), runtime.GOOS, runtime.GOARCH))
	line("Display", describeDisplay())
	if graphicsErr != nil {
		line("Graphics", "missing: worlds can be edited, checked, baked and exported, but not drawn")
	} else {
		line("Graphics", describeAdapter(adapter))
	}
	library(nativelib.WGPU, cmp.Or(nativelib.WGPU.Loaded(), "missing"))
	library(nativelib.Jolt, cmp.Or(nativelib.Jolt.Loaded(), "missing: worlds can be edited and saved, but not played"))
	library(nativelib.Recast, cmp.Or(nativelib.Recast.Loaded(), "missing: places with NPCs cannot be played"))
	library(nativelib.Draco, cmp.Or(nativelib.Draco.Loaded(), "missing: models that it compressed cannot be read"))
	library(nativelib.Meshopt, cmp.Or(nativelib.Meshopt.Loaded(), "missing: models that it compressed cannot be read, and heavy meshes are not simplified"))
	library(nativelib.STB, cmp.Or(nativelib.STB.Loaded(), "missing: Ogg Vorbis files are silent"))
	library(nativelib.Chipmunk, "built in")
	line("Scripts", describeConfinement())
	return errors.Join(graphicsErr, joltErr, recastErr, stbErr, dracoErr, meshoptErr)
}

// probe tries what needs a library, and with --install tries again once the library is there.
func (c *doctorCommand) probe(ctx context.Context, terminal *console, library nativelib.Library, try func() error) error {
	err := try()
	if err == nil || !c.Install || library.CheckMachine() != nil {
		return err
	}
	if err := library.Install(ctx, terminal.messages); err != nil {
		return err
	}
	return try()
}

func describeConfinement() string {
	means, err := worker.Confinement()
	if err != nil {
		return "not confined: " + err.Error() + "\nAtelier asks before it runs those of a room or a capsule."
	}
	return "confined by " + means
}

func describeAdapter(adapter render.Adapter) string {
	text := adapter.Name + ", " + adapter.Backend
	if adapter.Software {
		text += "\nIt draws on the processor. Your graphics card's Vulkan driver would be much faster."
	}
	return text
}

// A machine with no display is still good for every command but two, so lacking one is no failure.
func describeDisplay() string {
	err := checkDisplay()
	if missing, ok := errors.AsType[*prereq.Error](err); ok {
		return "none: " + missing.What + "\nOnly the editor and the player need one."
	} else if err != nil {
		return err.Error()
	}
	return os.Getenv("DISPLAY")
}
