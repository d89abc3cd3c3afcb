package room

import (
	"context"
	"path/filepath"

	"github.com/atelier/atelier/internal/tempdir"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

const hostedName = "room"

// Hosted is one room on a relay inside this process. Nothing of it outlasts Close.
type Hosted struct {
	relay  *relay.Relay
	folder *tempdir.Dir
}

// Host opens an empty room on a free port: on loopback, or else on every interface with TLS.
func Host(ctx context.Context, beyondLoopback bool) (*Hosted, error) {
	folder, err := tempdir.New("room")
	if err != nil {
		return nil, err
	}
	options := relay.Options{Location: relay.Location{Store: folder.Path()}, Rooms: []string{hostedName}}
	if beyondLoopback {
		options.Listen = ":0"
	}
	running, err := relay.Start(ctx, options)
	if err != nil {
		folder.Remove()
		return nil, err
	}
	return &Hosted{running, folder}, nil
}

// Invitations returns the ones that are valid now.
func (h *Hosted) Invitations(ctx context.Context) (relay.Invitations, error) {
	return h.relay.Invitations(ctx, hostedName)
}

// Revoke replaces a role's invitation, and disconnects those who came in by the old one. The host stays.
func (h *Hosted) Revoke(ctx context.Context, role protocol.Role) error {
	return h.relay.Revoke(ctx, hostedName, role)
}

// Options returns how the host joins, as an editor, leaving nothing in the user's state directory.
func (h *Hosted) Options(name string) Options {
	return Options{Invitation: h.relay.HostInvitation(hostedName), Name: name, Edit: true, StateDir: filepath.Join(h.folder.Path(), "members")}
}

// Close tells everyone that the room has ended, and deletes it.
func (h *Hosted) Close() {
	h.relay.Dismiss()
	h.relay.Close()
	h.folder.Remove()
}
