package room

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/tempdir"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
)

// Hosted is one room on a relay inside this process. Nothing of it outlasts Close.
type Hosted struct {
	relay.Invitations
	relay  *relay.Relay
	folder *tempdir.Dir
}

// Host opens an empty room on a free port: on loopback, or else on every interface with TLS.
func Host(ctx context.Context, beyondLoopback bool) (_ *Hosted, err error) {
	h := new(Hosted)
	if h.folder, err = tempdir.New("room"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			h.Close()
		}
	}()
	options := relay.Options{Store: h.folder.Path()}
	if beyondLoopback {
		options.Listen = ":0"
		if options.Certificate, err = relay.OwnCertificate(h.folder.Path()); err != nil {
			return nil, err
		}
	}
	if h.relay, err = relay.Start(ctx, options); err != nil {
		return nil, err
	}
	if h.Invitations, err = h.relay.Open(ctx, "room"); err != nil {
		return nil, err
	}
	return h, nil
}

// Options returns how someone in this process joins, leaving nothing in the user's state directory.
func (h *Hosted) Options(invitation protocol.Invitation, name string) Options {
	return Options{Invitation: h.relay.Local(invitation), Name: name, StateDir: filepath.Join(h.folder.Path(), "members")}
}

// Close ends the room for everyone.
func (h *Hosted) Close() {
	if h.relay != nil {
		h.relay.Close()
	}
	h.folder.Remove()
}

// ErrOccupied is Furnish's answer for a room that has another world already.
var ErrOccupied = errors.New("the room has another world already")

// Furnish publishes a world as a room's first revision, without joining it.
func Furnish(ctx context.Context, editors protocol.Invitation, author string, w *world.World, folder string) error {
	own, err := pack(w, loader.New(folder))
	if err != nil {
		return err
	}
	revisions := client.NewRevisions(editors)
	defer revisions.Close()
	_, err = revisions.Publish(ctx, protocol.Publication{Author: author, Manifest: own.manifest}, own.content)
	if protocol.Is(err, protocol.Stale) {
		return ErrOccupied
	}
	return err
}
