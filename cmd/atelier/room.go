package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/google/renameio/v2"

	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
)

type roomCommands struct {
	Room struct {
		Serve serveCommand `cmd:"" help:"Host shared rooms, and print their invitations."`
	} `cmd:"" help:"Host shared rooms."`
}

type serveCommand struct {
	World       string   `arg:"" optional:"" help:"A world for rooms that have none yet. Without it, the first editor to join brings one."`
	Rooms       []string `name:"room" default:"main" placeholder:"NAME" help:"The rooms to open and print invitations for."`
	Listen      string   `placeholder:"ADDR" help:"The host and port to listen on; a free port on loopback when left out."`
	Advertise   string   `placeholder:"HOST[:PORT]" help:"The address to put in invitations, where it is not the one listened on."`
	Store       string   `placeholder:"DIR" help:"Where the rooms and the relay's certificate are kept; the user's state directory when left out."`
	NATS        string   `name:"nats" placeholder:"URL" help:"Keep the rooms on these NATS servers, given with commas between them, instead of in the store."`
	Credentials string   `name:"nats-creds" placeholder:"FILE" help:"A credentials file for those servers."`
	TLS         bool     `name:"tls" help:"Use TLS with a certificate of the relay's own, which the invitations pin."`
	Certificate string   `name:"tls-cert" placeholder:"FILE" and:"pair" help:"Use TLS with this certificate chain."`
	Key         string   `name:"tls-key" placeholder:"FILE" and:"pair" help:"The certificate's private key."`
	Invitations string   `placeholder:"FILE" help:"Write the invitations to a private file, where the output is kept as a log."`
}

// Validate refuses names before any room is made.
func (c *serveCommand) Validate() error {
	for _, name := range c.Rooms {
		if err := protocol.CheckRoom(name); err != nil {
			return err
		}
	}
	if c.Credentials != "" && c.NATS == "" {
		return errors.New("--nats-creds needs --nats")
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context, terminal *console) error {
	var first *world.World
	if c.World != "" {
		w, problems := world.Load(c.World)
		if printProblems(terminal, problems); w == nil {
			return errReported
		}
		first = w
	}
	options, err := c.options(terminal)
	if err != nil {
		return err
	}
	running, err := relay.Start(ctx, options)
	if err != nil {
		return err
	}
	defer running.Close()
	var invitations bytes.Buffer
	for _, name := range c.Rooms {
		both, err := running.Open(ctx, name)
		if err == nil && first != nil {
			err = room.Furnish(ctx, running.Local(both.Editor), "The host", first, realpath.Dir(c.World))
		}
		if errors.Is(err, room.ErrOccupied) {
			options.Log.Warn("the room keeps its own world, which differs from the file", "room", name, "file", c.World)
		} else if err != nil {
			return fmt.Errorf("room %s: %w", name, err)
		}
		fmt.Fprintf(&invitations, "%s traveler %s\n%s editor   %s\n", name, both.Traveler.Reveal(), name, both.Editor.Reveal())
	}
	if err := c.announce(terminal, invitations.Bytes()); err != nil {
		return err
	}
	options.Log.Info("serving", "address", running.Address())
	<-ctx.Done()
	return nil
}

func (c *serveCommand) options(terminal *console) (options relay.Options, err error) {
	store := cmp.Or(c.Store, filepath.Join(xdg.StateHome, "atelier", "relay"))
	options = relay.Options{
		Listen: c.Listen, Advertise: c.Advertise, NATS: c.NATS, Credentials: c.Credentials,
		Log: slog.New(slog.NewTextHandler(terminal.messages, nil)),
	}
	if c.NATS == "" {
		options.Store = store
	}
	if c.Certificate != "" {
		pair, err := tls.LoadX509KeyPair(c.Certificate, c.Key)
		if err != nil {
			return options, fmt.Errorf("cannot use the certificate %s: %w", c.Certificate, err)
		}
		options.Certificate = &pair
	} else if c.TLS {
		options.Certificate, err = relay.OwnCertificate(store)
	}
	return options, err
}

func (c *serveCommand) announce(terminal *console, invitations []byte) error {
	if c.Invitations == "" {
		_, err := terminal.out.Write(invitations)
		return err
	}
	if err := renameio.WriteFile(c.Invitations, invitations, 0o600, renameio.WithStaticPermissions(0o600)); err != nil {
		return fmt.Errorf("cannot write the invitations: %w", err)
	}
	return nil
}
