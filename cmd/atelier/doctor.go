package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/nativelib"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/viewport/render"
)

type machineCommands struct {
	Doctor doctorCommand `cmd:"" help:"Say what this machine has and what it lacks."`
}

type doctorCommand struct {
	Install bool `help:"Install wgpu-native for this user, if it is missing."`
}

func (c *doctorCommand) Run(ctx context.Context, terminal *console) error {
	line := func(topic, text string) {
		fmt.Fprintf(terminal.out, "%-13s%s\n", topic, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 13)))
	}
	renderer, err := render.Open(nil)
	if c.Install && err != nil {
		if _, err := nativelib.Install(ctx, terminal.messages); err != nil {
			return err
		}
		renderer, err = render.Open(nil)
	}
	line("Atelier", fmt.Sprintf("%s, %s/%s", buildinfo.Version(), runtime.GOOS, runtime.GOARCH))
	line("Physics", "Chipmunk2D, built in")
	line("Display", describeDisplay())
	if err != nil {
		line("Graphics", "missing: worlds can be edited, checked, baked and exported, but not drawn")
		return err
	}
	defer renderer.Close()
	adapter := renderer.Adapter()
	line("wgpu-native", nativelib.Version+", "+adapter.Library)
	graphics := adapter.Name + ", " + adapter.Backend
	if adapter.Software {
		graphics += "\nIt draws on the processor. Your graphics card's Vulkan driver would be much faster."
	}
	line("Graphics", graphics)
	return nil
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
