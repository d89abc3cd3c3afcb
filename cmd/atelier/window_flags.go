package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/room/protocol"
)

type windowCommands struct {
	Edit editCommand `cmd:"" default:"withargs" help:"Open the editor. This is the default, so \"atelier WORLD\" does the same."`
	Pack packCommand `cmd:"" help:"Write a game that runs by itself, as a folder and an archive."`
	Play playCommand `cmd:"" help:"Play a world without the editor."`
}

type editCommand struct {
	World   string               `arg:"" optional:"" help:"A world file or a capsule; a copy of the sample world when left out."`
	Quality *presentation.Preset `placeholder:"auto|low|medium|high" help:"The picture's quality, in place of the one chosen in the View menu."`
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
		return fmt.Errorf("unexpected %q: the editor opens one world, and takes no flag but --quality", c.Surplus[0])
	}
	return nil
}

type playCommand struct {
	World    string               `arg:"" optional:"" help:"A world file. With --room it is not needed, and only saves downloading its assets."`
	Room     string               `placeholder:"URL" xor:"room" help:"An invitation to a shared room. Other users of this machine can see it here, but not in --room-file or $ATELIER_ROOM."`
	RoomFile string               `placeholder:"FILE" xor:"room" help:"A file that holds the invitation."`
	Quality  *presentation.Preset `placeholder:"auto|low|medium|high" help:"The picture's quality, in place of the one chosen in the View menu."`
	Name     string               `help:"What the others in the room call you."`
}

// Validate asks for something to play.
func (c playCommand) Validate() error {
	if c.World == "" && cmp.Or(c.Room, c.RoomFile, os.Getenv(roomVariable)) == "" {
		return errors.New("give a world file, or an invitation with --room, --room-file or $" + roomVariable)
	}
	// Opening it as a file would print its token in the error.
	if _, err := protocol.ParseInvitation(c.World); err == nil {
		return errors.New("an invitation goes after --room")
	}
	return nil
}

const roomVariable = "ATELIER_ROOM"

// invitation returns "" for solo play. Of several in a file, it takes the first.
func (c playCommand) invitation() (string, error) {
	if c.RoomFile == "" {
		return cmp.Or(c.Room, os.Getenv(roomVariable)), nil
	}
	file, err := os.Open(c.RoomFile)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const longest = 1 << 20
	words := bufio.NewScanner(bounded.Reader(file, longest))
	for words.Split(bufio.ScanWords); words.Scan(); {
		if strings.Contains(words.Text(), "://") {
			if _, err := protocol.ParseInvitation(words.Text()); err != nil {
				return "", fmt.Errorf("%s: %w", c.RoomFile, err)
			}
			return words.Text(), nil
		}
	}
	return "", fmt.Errorf("%s: %w", c.RoomFile, cmp.Or(words.Err(), errors.New("it holds no invitation")))
}
