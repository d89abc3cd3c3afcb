package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"golang.org/x/term"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
)

type roomCommands struct {
	Room struct {
		Serve  serveCommand      `cmd:"" help:"Host shared rooms, and print their invitations."`
		List   listRoomsCommand  `cmd:"" help:"List the stored rooms."`
		Invite inviteCommand     `cmd:"" help:"Print a room's invitations."`
		Revoke revokeCommand     `cmd:"" help:"Replace a room's invitations, and disconnect those who used the old ones."`
		Remove removeRoomCommand `cmd:"" help:"Disconnect everyone from a room, and delete it with all its revisions."`
	} `cmd:"" help:"Host and manage shared rooms."`
}

type storeFlags struct {
	Store       string `placeholder:"DIR" help:"Where the rooms and the relay's certificate are kept; the user's state directory when left out."`
	NATS        string `name:"nats" placeholder:"URL" help:"Keep the rooms on these NATS servers, given with commas between them, instead of in the store."`
	Credentials string `name:"nats-creds" placeholder:"FILE" help:"A credentials file for those servers."`
}

func (f storeFlags) location() (relay.Location, error) {
	if f.Credentials != "" && f.NATS == "" {
		return relay.Location{}, usageError("--nats-creds needs --nats")
	}
	return relay.Location{Store: cmp.Or(f.Store, filepath.Join(xdg.StateHome, "atelier", "relay")), NATS: f.NATS, Credentials: f.Credentials}, nil
}

type invitationFlags struct {
	Invitations string `placeholder:"FILE" help:"Write the invitations to a file that only you can read. Otherwise they are printed, but only to a terminal."`
}

var errNoTerminal = errors.New(`invitations are printed only to a terminal: run "atelier room invite ROOM" in one, or pass --invitations FILE`)

func invitationLines(both relay.Invitations) string {
	return fmt.Sprintf("%s traveler %s\n%s editor   %s\n", both.Traveler.Room, both.Traveler.Reveal(), both.Editor.Room, both.Editor.Reveal())
}

// check refuses a file that cannot take the invitations, before anything is changed.
func (f invitationFlags) check(store storeFlags, others ...inputs) error {
	location, err := store.location()
	if err != nil {
		return err
	}
	if _, err := claimOutput(f.Invitations, append(others, fileInputs(store.Credentials), storeInputs(location.Store))...); err != nil {
		return err
	}
	if info, err := os.Lstat(f.Invitations); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write the invitations to %s: only a plain file can be kept private", f.Invitations)
	}
	return nil
}

// deliver is the only way that a token leaves a command. With nowhere to put it, the error is errNoTerminal.
func (f invitationFlags) deliver(terminal *console, lines string) error {
	if f.Invitations != "" {
		return atomicfile.WritePrivate(f.Invitations, []byte(lines))
	}
	if file, ok := terminal.out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return errNoTerminal
	}
	_, err := io.WriteString(terminal.out, lines)
	return err
}

type serveCommand struct {
	World       string   `arg:"" optional:"" help:"A world file, which the rooms follow as it changes. Without it, the first editor to join brings a world."`
	Rooms       []string `name:"room" default:"main" placeholder:"NAME" help:"The rooms to serve. Other stored rooms admit nobody."`
	Listen      string   `placeholder:"ADDR" help:"The host and port to listen on; a free port on loopback when left out. Beyond loopback, TLS is on."`
	Advertise   string   `placeholder:"HOST[:PORT]" help:"The address to put in invitations, where it is not the one listened on."`
	TLS         bool     `name:"tls" xor:"proxy-tls" help:"Use TLS on loopback too, with a certificate of the relay's own, which the invitations pin."`
	Certificate string   `name:"tls-cert" placeholder:"FILE" and:"pair" xor:"proxy-cert" help:"Use TLS with this certificate chain."`
	Key         string   `name:"tls-key" placeholder:"FILE" and:"pair" help:"The certificate's private key."`
	BehindProxy bool     `xor:"proxy-tls,proxy-cert" help:"Listen without TLS, for a proxy at --advertise that ends TLS."`
	storeFlags
	invitationFlags
}

// Validate refuses names before any room is made.
func (c *serveCommand) Validate() error {
	for _, name := range c.Rooms {
		if err := protocol.CheckRoom(name); err != nil {
			return err
		}
	}
	if c.BehindProxy && c.Advertise == "" {
		return errors.New("--behind-proxy needs --advertise, with the proxy's address")
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context, terminal *console) error {
	if c.World != "" {
		w, problems := world.Load(c.World)
		if printProblems(terminal, problems); w == nil {
			return errReported
		}
	}
	options, err := c.options(terminal)
	if err := cmp.Or(c.check(c.storeFlags, worldInputs(c.World), fileInputs(c.Certificate, c.Key)), err); err != nil {
		return err
	}
	running, err := relay.Start(ctx, options)
	if err != nil {
		return err
	}
	defer running.Close()
	source := room.Source{Path: c.World, Relay: running, Rooms: c.Rooms, Backups: filepath.Join(options.Store, "replaced"), Log: options.Log}
	if c.World != "" {
		if err := source.Publish(ctx); err != nil {
			return err
		}
	}
	var lines strings.Builder
	for _, name := range c.Rooms {
		both, err := running.Invitations(ctx, name)
		if err != nil {
			return fmt.Errorf("room %s: %w", name, err)
		}
		lines.WriteString(invitationLines(both))
	}
	if err := c.deliver(terminal, lines.String()); errors.Is(err, errNoTerminal) {
		fmt.Fprintln(terminal.messages, err)
	} else if err != nil {
		return err
	}
	options.Log.Info("serving", "address", running.Address())
	if c.World != "" {
		source.Follow(ctx)
	}
	<-ctx.Done()
	return nil
}

func (c *serveCommand) options(terminal *console) (relay.Options, error) {
	location, err := c.location()
	options := relay.Options{
		Location: location, Rooms: c.Rooms, Listen: c.Listen, Advertise: c.Advertise, TLS: c.TLS, BehindProxy: c.BehindProxy,
		Log: slog.New(slog.NewTextHandler(terminal.messages, nil)),
	}
	if err != nil || c.Certificate == "" {
		return options, err
	}
	pair, err := tls.LoadX509KeyPair(c.Certificate, c.Key)
	if err != nil {
		return options, fmt.Errorf("cannot use the certificate %s: %w", c.Certificate, err)
	}
	options.Certificate = &pair
	return options, nil
}
