package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

func (f storeFlags) manage(ctx context.Context, use func(*relay.Admin) error) error {
	location, err := f.location()
	if err != nil {
		return err
	}
	admin, err := relay.OpenAdmin(ctx, location)
	if err != nil {
		return err
	}
	defer admin.Close()
	return use(admin)
}

type listRoomsCommand struct{ storeFlags }

func (c *listRoomsCommand) Run(ctx context.Context, terminal *console) error {
	return c.manage(ctx, func(admin *relay.Admin) error {
		rooms, err := admin.List(ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(terminal.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ROOM\tTRAVELERS\tREVISION\tSTORED\tCREATED\tLAST PUBLISHED BY")
		for _, r := range rooms {
			fmt.Fprintf(table, "%s\t%d\t%d\t%.1f MiB\t%s\t%s\n", r.Name, r.Travelers, r.Revision.Number,
				float64(r.StoredBytes)/(1<<20), r.Created.Local().Format(time.DateOnly), cmp.Or(r.Revision.Author, "-"))
		}
		return table.Flush()
	})
}

// roomFlags names one stored room.
type roomFlags struct {
	Name string `arg:"" name:"room" help:"The room's name."`
	storeFlags
}

func (f roomFlags) manageRoom(ctx context.Context, use func(*relay.Admin) error) error {
	if err := protocol.CheckRoom(f.Name); err != nil {
		return usageError(err.Error())
	}
	if err := f.manage(ctx, use); err != nil {
		return fmt.Errorf("room %s: %w", f.Name, err)
	}
	return nil
}

type inviteCommand struct {
	roomFlags
	invitationFlags
}

func (c *inviteCommand) Run(ctx context.Context, terminal *console) error {
	if err := c.check(c.storeFlags); err != nil {
		return err
	}
	return c.manageRoom(ctx, func(admin *relay.Admin) error { return c.invite(ctx, terminal, admin) })
}

func (c *inviteCommand) invite(ctx context.Context, terminal *console, admin *relay.Admin) error {
	both, err := admin.Invitations(ctx, c.Name)
	if err != nil {
		return err
	}
	return c.deliver(terminal, invitationLines(both))
}

type revokeCommand struct {
	inviteCommand
	Roles []protocol.Role `name:"role" enum:"traveler,editor" default:"traveler,editor" placeholder:"ROLE" help:"Revoke only the traveler or the editor invitation."`
}

func (c *revokeCommand) Run(ctx context.Context, terminal *console) error {
	if err := c.check(c.storeFlags); err != nil {
		return err
	}
	return c.manageRoom(ctx, func(admin *relay.Admin) error {
		if err := admin.Revoke(ctx, c.Name, c.Roles...); err != nil {
			return err
		}
		for _, role := range c.Roles {
			fmt.Fprintf(terminal.messages, "revoked the %s invitation to %s\n", role, c.Name)
		}
		err := c.invite(ctx, terminal, admin)
		if errors.Is(err, errNoTerminal) || errors.Is(err, relay.ErrNoAddress) {
			fmt.Fprintln(terminal.messages, err)
			return nil
		}
		return err
	})
}

type removeRoomCommand struct{ roomFlags }

func (c *removeRoomCommand) Run(ctx context.Context, terminal *console) error {
	err := c.manageRoom(ctx, func(admin *relay.Admin) error { return admin.Remove(ctx, c.Name) })
	if err == nil {
		fmt.Fprintln(terminal.messages, "removed", c.Name)
	}
	return err
}
