package storage

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/atelier/atelier/room/protocol"
)

// slowestTransfer, in bytes a second, sets how long one attempt at a file may take.
const slowestTransfer = 2 << 20

// Files are named by room too, so that knowing a hash gives no way into another room.
func fileName(room, hash string) string { return room + "/" + hash }

// Size returns the length of one of a room's files, or a NotFound refusal.
func (s *Store) Size(ctx context.Context, room, hash string) (size int64, err error) {
	err = s.retry(ctx, func(ctx context.Context) error {
		info, err := s.files.GetInfo(ctx, fileName(room, hash))
		if errors.Is(err, jetstream.ErrObjectNotFound) {
			return protocol.Refuse(protocol.NotFound, "the room has no file with the hash %.12s", hash)
		} else if err == nil {
			size = int64(info.Size)
		}
		return err
	})
	return size, err
}

// Put stores a file under its hash.
func (s *Store) Put(ctx context.Context, room string, data []byte) error {
	blob := protocol.BlobOf(data)
	return s.transfer(ctx, blob, func(ctx context.Context) error {
		// Writing it again would delete the chunks that a reader is using.
		if _, err := s.Size(ctx, room, blob.Hash); !protocol.Is(err, protocol.NotFound) {
			return err
		}
		return s.conn.write(blob.Size, fileMargin, func() error {
			_, err := s.files.PutBytes(ctx, fileName(room, blob.Hash), data)
			return err
		})
	})
}

// Get returns a file that is known to have been stored. A replica that lacks it has yet to catch up.
func (s *Store) Get(ctx context.Context, room string, blob protocol.Blob) (data []byte, err error) {
	err = s.transfer(ctx, blob, func(ctx context.Context) error {
		data, err = s.files.GetBytes(ctx, fileName(room, blob.Hash))
		return err
	})
	return data, err
}

func (s *Store) removeFiles(ctx context.Context, room string) error {
	var stored []*jetstream.ObjectInfo
	err := s.retry(ctx, func(ctx context.Context) (err error) {
		// A file that is marked as deleted may still have its chunks.
		if stored, err = s.files.List(ctx, jetstream.ListObjectsShowDeleted()); errors.Is(err, jetstream.ErrNoObjectsFound) {
			return nil
		}
		return err
	})
	for _, file := range stored {
		if err == nil && strings.HasPrefix(file.Name, fileName(room, "")) {
			err = s.retry(ctx, func(ctx context.Context) error {
				return s.conn.write(0, 0, func() error { return s.files.Delete(ctx, file.Name) })
			})
		}
	}
	return err
}

// transfer is retry with each attempt's time fitted to a file's size.
func (s *Store) transfer(ctx context.Context, blob protocol.Blob, attempt func(context.Context) error) error {
	return s.retry(ctx, func(limited context.Context) error {
		deadline, _ := limited.Deadline()
		extended, cancel := context.WithDeadline(ctx, deadline.Add(time.Duration(blob.Size/slowestTransfer)*time.Second))
		defer cancel()
		return attempt(extended)
	})
}
