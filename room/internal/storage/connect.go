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

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Connection is a NATS connection, and the embedded server behind it if there is one.
type Connection struct {
	*nats.Conn
	// embedded is nil unless the server is in this process, and disk unless it is on this machine.
	embedded *embedded
	disk     *disk
}

// ErrInUse is Embed's error for a folder that another process has open.
var ErrInUse = errors.New("another relay is using the store")

// Embed runs a NATS server inside this process, with its streams in a folder. It opens no port.
func Embed(folder string, log *slog.Logger) (*Connection, error) {
	e, err := startEmbedded(folder, log)
	if err != nil {
		return nil, err
	}
	conn, err := connectTo(e)
	if err != nil {
		e.close()
		return nil, err
	}
	return &Connection{conn, e, &disk{folder: folder}}, nil
}

// Attach opens an existing store, through the relay that is using it if there is one.
func Attach(folder string, log *slog.Logger) (*Connection, error) {
	if _, err := os.Stat(filepath.Join(folder, server.JetStreamStoreDir)); err != nil {
		return nil, fmt.Errorf("%s holds no rooms: %w", folder, errors.Unwrap(err))
	}
	if c, err := Embed(folder, log); !errors.Is(err, ErrInUse) {
		return c, err
	}
	conn, err := connectTo(adminSocket(folder))
	if err != nil {
		return nil, fmt.Errorf("cannot reach the relay that is using %s: %w", folder, err)
	}
	return &Connection{Conn: conn, disk: &disk{folder: folder}}, nil
}

// connectTo reconnects, with its subscriptions, when the embedded server is restarted.
func connectTo(local nats.InProcessConnProvider) (*nats.Conn, error) {
	return nats.Connect("", nats.InProcessServer(local), nats.NoEcho(), nats.Timeout(time.Minute),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryPause), nats.ReconnectJitter(0, 0))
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

// Close disconnects, and stops an embedded server.
func (c *Connection) Close() {
	c.Conn.Close()
	if c.embedded != nil {
		c.embedded.close()
	}
}
