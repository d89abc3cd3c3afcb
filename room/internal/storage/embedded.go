package storage

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/atelier/atelier/room/protocol"
)

// embedded is a NATS server in this process. After one failed write, JetStream ignores every later write to
// that stream, so the server is restarted once the disk can be written again.
type embedded struct {
	folder string
	log    *slog.Logger
	lock   *flock.Flock
	admin  *adminListener

	mu sync.Mutex
	// server is nil after a restart that failed.
	server         *server.Server
	failed, closed bool
}

func startEmbedded(folder string, log *slog.Logger) (*embedded, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the rooms' store: %w", err)
	}
	e := &embedded{folder: folder, log: log, lock: flock.New(filepath.Join(folder, "lock"))}
	if locked, err := e.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the rooms' store: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%w %s: give each its own, or share a NATS cluster", ErrInUse, folder)
	}
	err := e.restart()
	if err == nil {
		e.admin, err = listenForAdmins(folder, func() (net.Conn, error) {
			_ = e.recover() // Reading may work even so, and a write is refused by itself.
			return e.InProcessConn()
		})
	}
	if err != nil {
		e.close()
		return nil, fmt.Errorf("cannot start JetStream in %s: %w", folder, err)
	}
	return e, nil
}

func (e *embedded) restart() (err error) {
	// JetStream writes while it recovers its streams, and leaves out one that it cannot write.
	if err := probe(e.folder); err != nil {
		return err
	}
	e.stop()
	e.server, err = server.NewServer(&server.Options{
		DontListen: true, NoSigs: true, NoLog: true, JetStream: true, StoreDir: e.folder,
		// A change is on the disk before it is acknowledged.
		SyncAlways: true,
		// The default is fixed at the start, from what is free then. The disk is checked before each write instead.
		JetStreamMaxStore: 1 << 60,
	})
	if err != nil {
		return err
	}
	if e.server.Start(); !e.server.JetStreamEnabled() || !e.server.ReadyForConnections(time.Minute) {
		e.stop()
		return protocol.Refuse(protocol.NoSpace, "the relay's store is damaged, full or read-only")
	}
	return nil
}

func (e *embedded) stop() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
		e.server = nil
	}
}

// InProcessConn connects to the current server.
func (e *embedded) InProcessConn() (net.Conn, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.server == nil {
		return nil, nats.ErrNoServers
	}
	return e.server.InProcessConn()
}

// diagnose is called after a write that went wrong. It returns a refusal if the disk was the cause.
func (e *embedded) diagnose() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.failed && e.server != nil {
		health := e.server.Healthz(nil)
		if health.Error == "" {
			return nil
		}
		e.failed = true
		e.log.Error("cannot write to the store; changes are refused until there is space", "cause", health.Error)
	}
	return errUnwritable
}

// recover restarts a server that has failed, or returns a refusal if that cannot be done yet.
func (e *embedded) recover() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.failed || e.closed {
		return nil
	}
	if err := e.restart(); err != nil {
		return err
	}
	e.failed = false
	e.log.Info("the store can be written again")
	return nil
}

// stopped reports whether even reading needs recover first.
func (e *embedded) stopped() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.server == nil || !e.server.JetStreamEnabled()
}

func (e *embedded) close() {
	if e.admin != nil {
		e.admin.close()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	e.stop()
	_ = e.lock.Close() // The lock goes with the process in any case.
}
