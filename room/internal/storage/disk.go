package storage

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/atelier/atelier/room/protocol"
)

// Free space that a write must leave. Files stop first, so that on a disk that they have filled, travelers
// can still join and play, and a room can still be revoked or removed.
const (
	recordMargin = 1 << 20
	fileMargin   = 8 << 20
)

const tryLater = "nothing stored is lost, and changes are accepted again once there is space"

var (
	errDiskFull   = protocol.Refuse(protocol.NoSpace, "the relay's disk is full: "+tryLater)
	errUnwritable = protocol.Refuse(protocol.NoSpace, "the relay's disk is full or cannot be written: "+tryLater)
)

// disk is the file system of an embedded store.
type disk struct {
	folder string
	// writing counts the bytes of writes that have begun and not ended.
	writing atomic.Int64
}

func (d *disk) hasSpace(margin int64) bool {
	var stat syscall.Statfs_t
	// A file system that reports no size is judged by the write itself.
	if syscall.Statfs(d.folder, &stat) != nil || stat.Blocks == 0 {
		return true
	}
	return float64(stat.Bavail)*float64(stat.Bsize) >= float64(d.writing.Load()+margin)
}

// probe writes a file, which also finds a spent quota or a lack of inodes.
func probe(folder string) error {
	path := filepath.Join(folder, "probe")
	defer os.Remove(path)
	if err := os.WriteFile(path, make([]byte, 256<<10), 0o600); err != nil {
		return protocol.Refuse(protocol.NoSpace, "%v (%v)", errUnwritable, errors.Unwrap(err))
	}
	return nil
}

// JetStream's codes for a server or an account that is at its limit of storage.
var noSpaceCodes = []server.ErrorIdentifier{
	server.JSInsufficientResourcesErr, server.JSStorageResourcesExceededErr, server.JSAccountResourcesExceededErr,
}

// write makes one attempt to store some bytes. If they do not fit, its error is a NoSpace refusal.
func (c *Connection) write(size, margin int64, attempt func() error) error {
	if c.disk != nil {
		c.disk.writing.Add(size)
		defer c.disk.writing.Add(-size)
		if !c.disk.hasSpace(margin) {
			return errDiskFull
		}
	}
	if c.embedded != nil {
		if err := c.embedded.recover(); err != nil {
			return err
		}
	}
	err := attempt()
	if err == nil || errors.Is(err, errConflict) || errors.Is(err, context.Canceled) {
		return err
	}
	if api, ok := errors.AsType[*jetstream.APIError](err); ok && outOfStorage(api) {
		return protocol.Refuse(protocol.NoSpace, "the relay's JetStream is full (%s): %s", api.Description, tryLater)
	}
	if c.embedded != nil {
		return cmp.Or(c.embedded.diagnose(), err)
	}
	return err
}

func outOfStorage(err *jetstream.APIError) bool {
	code := server.ErrorIdentifier(err.ErrorCode)
	return slices.Contains(noSpaceCodes, code) || (code == server.JSStreamStoreFailedF && err.Description == server.ErrMaxBytes.Error())
}
