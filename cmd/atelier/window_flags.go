package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/atelier/atelier/internal/diag"
)

type windowCommands struct {
	Edit editCommand `cmd:"" default:"withargs" help:"Open the editor. This is the default, so \"atelier WORLD\" does the same."`
	Play playCommand `cmd:"" help:"Play a world without the editor."`
}

type editCommand struct {
	World string `arg:"" optional:"" help:"A world file or a capsule; a copy of the sample world when left out."`
	// Surplus lets a mistyped command with arguments get as far as Validate.
	Surplus []string `arg:"" optional:"" passthrough:"partial" hidden:"" name:"_"`
}

// Validate tells a mistyped command from the name of a world.
func (c editCommand) Validate(parsed *kong.Context) error {
	if _, err := os.Stat(c.World); err != nil && c.World != "" && !strings.ContainsAny(c.World, `./\`) {
		var commands []string
		for _, command := range parsed.Model.Children {
			if !command.Hidden {
				commands = append(commands, command.Name)
			}
		}
		return diag.Problem{Message: fmt.Sprintf("there is no command or world file %q", c.World), Suggestion: diag.Suggest(c.World, commands)}
	}
	if len(c.Surplus) > 0 {
		return fmt.Errorf("unexpected %q: the editor opens one world, and takes no flags", c.Surplus[0])
	}
	return nil
}

type playCommand struct {
	World string `arg:"" optional:"" help:"A world file. With --room it is not needed, and only saves downloading its assets."`
	Room  string `placeholder:"URL" help:"An invitation to a shared room."`
	Name  string `help:"What the others in the room call you."`
}

// Validate asks for something to play.
func (c playCommand) Validate() error {
	if c.World == "" && c.Room == "" {
		return errors.New("give a world file, or an invitation with --room")
	}
	return nil
}
