package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
)

// Admin manages the rooms in a store. Its changes reach every relay that is serving them.
type Admin struct {
	conn  *storage.Connection
	store *storage.Store
}

// OpenAdmin connects to a store, whether or not a relay is running on it.
func OpenAdmin(ctx context.Context, location Location) (*Admin, error) {
	conn, store, err := location.open(ctx, slog.New(slog.DiscardHandler), storage.Attach)
	if err != nil {
		return nil, err
	}
	return &Admin{conn, store}, nil
}

// Close disconnects.
func (a *Admin) Close() { a.conn.Close() }

// Summary describes a room, without its tokens.
type Summary struct {
	Name        string
	Created     time.Time
	Revision    protocol.Revision
	StoredBytes int64
	// Travelers counts those who are connected now.
	Travelers int
}

// List describes every room, sorted by name.
func (a *Admin) List(ctx context.Context) (rooms []Summary, err error) {
	limited, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	names, err := a.store.Names(limited)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		record, err := a.load(ctx, name)
		if errors.Is(err, storage.ErrNoRoom) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("room %s: %w", name, err)
		}
		releaseStaleSlots(&record, func(relay string) ([]uint64, bool) { return a.querySessions(ctx, relay, name) })
		rooms = append(rooms, Summary{name, record.Created, record.Revision, record.StoredBytes, len(record.Slots)})
	}
	return rooms, nil
}

func (a *Admin) load(ctx context.Context, room string) (storage.Record, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return a.store.Load(ctx, room)
}

func (a *Admin) change(ctx context.Context, room string, change func(*storage.Record)) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	_, err := a.store.Change(ctx, room, change)
	return err
}

// Invitations holds the two ways into a room.
type Invitations struct{ Traveler, Editor protocol.Invitation }

func invitation(to storage.Endpoint, room string, token protocol.Token) protocol.Invitation {
	return protocol.Invitation{Address: to.Address, TLS: to.TLS, Pin: to.Pin, Room: room, Token: token}
}

// ErrNoAddress is the error of Invitations for a room whose record names no relay yet.
var ErrNoAddress = errors.New("the room has no invitations until it is served again")

// Invitations returns a room's invitations. They lead to the relay that last began to serve it.
func (a *Admin) Invitations(ctx context.Context, room string) (Invitations, error) {
	record, err := a.load(ctx, room)
	if err == nil && record.Endpoint.Address == "" {
		err = ErrNoAddress
	}
	return invitationsTo(record.Endpoint, room, record), err
}

// Invitations returns a room's invitations, which lead to this relay.
func (r *Relay) Invitations(ctx context.Context, room string) (Invitations, error) {
	record, err := r.load(ctx, room)
	return invitationsTo(r.public, room, record), err
}

func invitationsTo(to storage.Endpoint, room string, record storage.Record) Invitations {
	return Invitations{invitation(to, room, record.TravelerToken), invitation(to, room, record.EditorToken)}
}

// Revoke replaces the tokens of some roles, and ends the sessions that came in by the old ones.
func (a *Admin) Revoke(ctx context.Context, room string, roles ...protocol.Role) error {
	return a.change(ctx, room, func(record *storage.Record) {
		if slices.Contains(roles, protocol.Traveler) {
			record.TravelerToken = record.TravelerToken.Rotate()
		}
		if slices.Contains(roles, protocol.Editor) {
			record.EditorToken = record.EditorToken.Rotate()
		}
	})
}

// Remove ends a room's sessions, and deletes it with all its revisions.
func (a *Admin) Remove(ctx context.Context, room string) error {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	return a.store.Remove(ctx, room)
}

// Source returns the manifest that SetSource last noted for a room, or the zero Blob.
func (a *Admin) Source(ctx context.Context, room string) (protocol.Blob, error) {
	record, err := a.load(ctx, room)
	return record.Source, err
}

// SetSource notes the version of the host's world file that the room has taken in.
func (a *Admin) SetSource(ctx context.Context, room string, manifest protocol.Blob) error {
	return a.change(ctx, room, func(record *storage.Record) { record.Source = manifest })
}

// Holds reports whether a file has ever been stored in a room.
func (a *Admin) Holds(ctx context.Context, room string, blob protocol.Blob) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	_, err := a.store.Size(ctx, room, blob.Hash)
	if protocol.Is(err, protocol.NotFound) {
		return false, nil
	}
	return err == nil, err
}
