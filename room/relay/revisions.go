package relay

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
)

const (
	// transferTimeout bounds one upload or download, and transferMemory the files that a relay holds for all of them.
	transferTimeout = 10 * time.Minute
	transferMemory  = 1 << 30
)

// asTransfer runs a transfer unless the room is at its limit of transfers.
func (v call) asTransfer(transfer func(context.Context) error) error {
	select {
	case v.room.transfers <- struct{}{}:
		defer func() { <-v.room.transfers }()
	default:
		return protocol.Refuse(protocol.TooFast, "the room is busy: the limit is %d transfers at once", protocol.MaxTransfers)
	}
	deadline, control := time.Now().Add(transferTimeout), http.NewResponseController(v.response)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline) // Every connection of net/http takes them.
	ctx, cancel := context.WithDeadline(v.request.Context(), deadline)
	defer cancel()
	return transfer(ctx)
}

func download(v call) error {
	return v.asTransfer(func(ctx context.Context) (err error) {
		store, blob := v.room.relay.store, protocol.Blob{Hash: v.request.PathValue("hash")}
		if err := blob.Check("the file", 0); err != nil {
			return err
		}
		if blob.Size, err = store.Size(ctx, v.room.name, blob.Hash); err != nil {
			return err
		}
		return v.withMemory(ctx, blob, func() error {
			data, err := store.Get(ctx, v.room.name, blob)
			if err == nil {
				v.response.Header().Set("Content-Length", strconv.Itoa(len(data)))
				v.response.Header().Set("Content-Type", "application/octet-stream")
				_, _ = v.response.Write(data) // A client that gets too little asks again.
			}
			return err
		})
	})
}

// withMemory waits until the relay can afford to have a file in memory.
func (v call) withMemory(ctx context.Context, blob protocol.Blob, use func() error) error {
	memory := v.room.relay.memory
	if err := memory.Acquire(ctx, blob.Size); err != nil {
		return err
	}
	defer memory.Release(blob.Size)
	return use()
}

func upload(v call) error {
	blob := protocol.Blob{Hash: v.request.PathValue("hash"), Size: v.request.ContentLength}
	if err := blob.Check("the file", protocol.MaxFileBytes); err != nil {
		return err
	}
	return v.asTransfer(func(ctx context.Context) error {
		return v.withMemory(ctx, blob, func() error {
			data := make([]byte, blob.Size)
			if _, err := io.ReadFull(v.request.Body, data); err != nil {
				return err
			}
			if protocol.BlobOf(data) != blob {
				return protocol.Refuse(protocol.Invalid, "the file's content does not have the hash that it was sent under")
			}
			return v.room.storeFile(ctx, v.token, data)
		})
	})
}

// storeFile stores a file, and counts it against the room's limit.
func (r *room) storeFile(ctx context.Context, token protocol.Token, data []byte) error {
	_, err := r.update(ctx, token, func(_ context.Context, record *storage.Record) (bool, error) {
		if record.StoredBytes += int64(len(data)); record.StoredBytes > protocol.MaxStoredBytes {
			return false, protocol.Refuse(protocol.TooLarge, "the room's revisions have reached their limit of %d GiB: open a new room", protocol.MaxStoredBytes>>30)
		}
		return true, nil
	})
	if err != nil {
		return err
	}
	if err = r.relay.store.Put(ctx, r.name, data); protocol.Is(err, protocol.NoSpace) {
		// If this is refused too, the count stays a little high.
		_, _ = r.update(ctx, token, func(_ context.Context, record *storage.Record) (bool, error) {
			record.StoredBytes = max(record.StoredBytes-int64(len(data)), 0)
			return true, nil
		})
	}
	return err
}

func newestRevision(v call) error {
	record, err := v.room.reload(v.request.Context())
	if err == nil {
		answer(v.response, http.StatusOK, record.Revision)
	}
	return err
}

func publish(v call) error {
	if err := v.room.spend(v.room.publications, protocol.PublishRate); err != nil {
		return err
	}
	if v.request.ContentLength < 0 || v.request.ContentLength > protocol.MaxManifestBytes {
		return protocol.Refuse(protocol.TooLarge, "a publication states its length, which is at most %d MiB", protocol.MaxManifestBytes>>20)
	}
	return v.asTransfer(func(ctx context.Context) error {
		var publication protocol.Publication
		if err := json.UnmarshalRead(v.request.Body, &publication, json.RejectUnknownMembers(true)); err != nil {
			return protocol.Refuse(protocol.Invalid, "the publication cannot be read: %.200v", err)
		}
		receipt, err := v.room.publish(ctx, v.token, publication)
		if err == nil {
			answer(v.response, http.StatusOK, receipt)
		}
		return err
	})
}

func (r *room) publish(ctx context.Context, token protocol.Token, p protocol.Publication) (receipt protocol.Receipt, err error) {
	if err := protocol.CheckName(p.Author); err != nil {
		return receipt, err
	}
	if err := p.Manifest.Check(); err != nil {
		return receipt, err
	}
	manifest, err := p.Manifest.Marshal()
	if err != nil {
		return receipt, err
	}
	next := protocol.Revision{Number: p.Base + 1, Manifest: protocol.BlobOf(manifest), Author: p.Author}
	record, err := r.reload(ctx)
	if err != nil {
		return receipt, err
	}
	if wanted, err := follows(record.Revision, next); !wanted {
		return protocol.Receipt{Revision: record.Revision, Unchanged: true}, err
	}
	if receipt.Missing, err = r.missingFiles(ctx, p.Manifest); err != nil || len(receipt.Missing) > 0 {
		return receipt, err
	}
	w, err := r.readWorld(ctx, p.Manifest.World)
	if err != nil {
		return receipt, err
	}
	if err := r.storeFile(ctx, token, manifest); err != nil {
		return receipt, err
	}
	record, err = r.update(ctx, token, func(ctx context.Context, record *storage.Record) (bool, error) {
		if wanted, err := follows(record.Revision, next); !wanted {
			return false, err
		}
		old, err := r.worlds.at(ctx, r, record.Revision)
		if err == nil {
			record.Revision, record.Progress = next, record.Progress.Carry(old, w)
		}
		return true, err
	})
	if err == nil {
		r.worlds.remember(next.Manifest, w)
		r.log.Info("published", "revision", record.Revision.Number, "author", p.Author)
	}
	return protocol.Receipt{Revision: record.Revision}, err
}

// follows reports whether a revision is to come after the newest. It is not when both hold the same world.
func follows(newest, next protocol.Revision) (bool, error) {
	if newest.Manifest == next.Manifest {
		return false, nil
	}
	if newest.Number+1 != next.Number {
		return false, protocol.Refuse(protocol.Stale, "the publication builds on revision %d, but the room is at %d", next.Number-1, newest.Number)
	}
	return true, nil
}

func (r *room) missingFiles(ctx context.Context, manifest protocol.Manifest) (hashes []string, err error) {
	for _, blob := range manifest.Blobs() {
		switch size, err := r.relay.store.Size(ctx, r.name, blob.Hash); {
		case protocol.Is(err, protocol.NotFound):
			hashes = append(hashes, blob.Hash)
		case err != nil:
			return nil, err
		case size != blob.Size:
			return nil, protocol.Refuse(protocol.Invalid, "the file %.12s has %d bytes, not %d", blob.Hash, size, blob.Size)
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes), nil
}

func (r *room) readWorld(ctx context.Context, blob protocol.Blob) (*world.World, error) {
	data, err := r.relay.store.Get(ctx, r.name, blob)
	if err != nil {
		return nil, err
	}
	w, problems := world.Parse("world", data)
	if w == nil {
		return nil, protocol.Refuse(protocol.Invalid, "the world is not valid: %.2000v", problems)
	}
	return w, nil
}

// worldCache holds the one world that a room's interactions are being judged by.
type worldCache struct {
	mu       sync.Mutex
	manifest protocol.Blob
	world    *world.World
}

func (c *worldCache) remember(manifest protocol.Blob, w *world.World) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.manifest, c.world = manifest, w
}

func (c *worldCache) at(ctx context.Context, r *room, revision protocol.Revision) (*world.World, error) {
	if revision.Number == 0 {
		return new(world.World), nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.manifest == revision.Manifest {
		return c.world, nil
	}
	data, err := r.relay.store.Get(ctx, r.name, revision.Manifest)
	if err != nil {
		return nil, err
	}
	manifest, err := protocol.ParseManifest(data)
	if err != nil {
		return nil, err
	}
	w, err := r.readWorld(ctx, manifest.World)
	if err == nil {
		c.manifest, c.world = revision.Manifest, w
	}
	return w, err
}
