package storage

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Connection is a NATS connection, and the embedded server behind it if there is one.
type Connection struct {
	*nats.Conn
	embedded *server.Server
	lock     *flock.Flock
}

// Embed runs a NATS server inside this process, with its streams in a folder. It opens no port.
func Embed(folder string) (*Connection, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the rooms' store: %w", err)
	}
	c := &Connection{lock: flock.New(filepath.Join(folder, "lock"))}
	if locked, err := c.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the rooms' store: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("another relay is using %s: give each its own store, or share a NATS cluster", folder)
	}
	if err := c.start(folder); err != nil {
		c.Close()
		return nil, fmt.Errorf("cannot start JetStream in %s: %w", folder, err)
	}
	return c, nil
}

func (c *Connection) start(folder string) (err error) {
	// SyncAlways puts a change on the disk before it is acknowledged.
	c.embedded, err = server.NewServer(&server.Options{
		DontListen: true, NoSigs: true, NoLog: true, JetStream: true, StoreDir: folder, SyncAlways: true,
	})
	if err != nil {
		return err
	}
	c.embedded.Start()
	if !c.embedded.JetStreamEnabled() || !c.embedded.ReadyForConnections(time.Minute) {
		return errors.New("the folder is damaged, full or read-only")
	}
	c.Conn, err = nats.Connect("", nats.InProcessServer(c.embedded), nats.NoEcho(), nats.NoReconnect(), nats.Timeout(time.Minute))
	return err
}

// Connect joins existing NATS servers, given as URLs with commas between them. Credentials is the path of
// a .creds file, or empty.
func Connect(urls, credentials string, log *slog.Logger) (*Connection, error) {
	var hosts []string
	for each := range strings.SplitSeq(urls, ",") {
		// The client would take a missing host or port for the standard one on this machine.
		parsed, err := url.Parse(strings.TrimSpace(each))
		if err != nil || parsed.Hostname() == "" || parsed.Port() == "" {
			return nil, errors.New("give each NATS server as a URL with its port, such as nats://host:4222")
		}
		hosts = append(hosts, parsed.Host)
	}
	options := []nats.Option{
		nats.Name("atelier relay"), nats.NoEcho(), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.Timeout(10 * time.Second), nats.PingInterval(5 * time.Second), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("lost NATS", "cause", err) }),
		nats.ReconnectHandler(func(conn *nats.Conn) { log.Info("reached NATS again", "server", conn.ConnectedAddr()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS error", "cause", err) }),
	}
	if credentials != "" {
		options = append(options, nats.UserCredentials(credentials))
	}
	conn, err := nats.Connect(urls, options...)
	if err != nil {
		return nil, fmt.Errorf("cannot reach NATS at %s: %w", strings.Join(hosts, ", "), err)
	}
	return &Connection{Conn: conn}, nil
}

// Close hangs up, and stops an embedded server.
func (c *Connection) Close() {
	if c.Conn != nil {
		c.Conn.Close()
	}
	if c.embedded != nil {
		c.embedded.Shutdown()
		c.embedded.WaitForShutdown()
	}
	if c.lock != nil {
		_ = c.lock.Close() // The lock goes with the process in any case.
	}
}
