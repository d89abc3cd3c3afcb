// Package relay serves rooms. It admits clients, stamps and fans out their motion, and settles their
// interactions and publications in the store. It keeps no durable state: any relay on the same
// JetStream can serve the same rooms, and clients never reach NATS themselves.
package relay

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/semaphore"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
)

// storeTimeout is how long a change waits for JetStream, which is time enough for several elections.
const storeTimeout = time.Minute

// Location says where rooms are stored.
type Location struct {
	// Store is the folder of the relay's own certificate, and of an embedded JetStream unless NATS is given.
	Store string
	// NATS lists the URLs of existing servers, and Credentials is the path of their .creds file, if any.
	NATS, Credentials string
}

// open connects to JetStream, using local for an embedded one.
func (l Location) open(ctx context.Context, log *slog.Logger, local func(string, *slog.Logger) (*storage.Connection, error)) (*storage.Connection, *storage.Store, error) {
	var conn *storage.Connection
	var err error
	switch {
	case l.NATS != "":
		conn, err = storage.Connect(l.NATS, l.Credentials, log)
	case l.Store != "":
		conn, err = local(l.Store, log)
	default:
		err = errors.New("rooms need either a store or NATS servers")
	}
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	store, err := storage.Open(ctx, conn)
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, store, nil
}

// Options configures a relay. It uses TLS whenever it is reached by an address beyond loopback.
type Options struct {
	Location
	// Rooms are the only ones served. Those that do not exist are made.
	Rooms []string
	// Listen is a host and port. Empty is a free port on loopback.
	Listen string
	// Advertise is the host, or host and port, that invitations name. Empty is worked out from Listen.
	Advertise string
	// TLS turns TLS on for loopback too.
	TLS bool
	// Certificate, if set, turns TLS on, and is used in place of the relay's own.
	Certificate *tls.Certificate
	// BehindProxy listens without TLS, for a proxy at Advertise that ends it.
	BehindProxy bool
	// Log, which may be nil, is never given a token.
	Log *slog.Logger
	// RateClock, which may be nil, refills the rate limits.
	RateClock clockwork.Clock
}

// Relay is a running relay.
type Relay struct {
	*Admin
	options Options
	id      string
	log     *slog.Logger
	started time.Time
	server  *http.Server
	memory  *semaphore.Weighted
	// public is how guests reach the relay, and local how this machine does.
	public, local storage.Endpoint
	address       string
	// hostToken admits this process as an editor. It is never stored, so revoking leaves it valid.
	hostToken protocol.Token

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu        sync.Mutex
	rooms     map[string]*room
	dismissed bool
}

// Start connects to JetStream and listens. ctx bounds the start alone.
func Start(ctx context.Context, options Options) (*Relay, error) {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	if options.RateClock == nil {
		options.RateClock = clockwork.NewRealClock()
	}
	r := &Relay{options: options, id: rand.Text(), log: options.Log, started: time.Now(), rooms: map[string]*room{}}
	r.memory, r.hostToken = semaphore.NewWeighted(transferMemory), protocol.NewToken(protocol.Editor)
	r.ctx, r.stop = context.WithCancel(context.Background())
	if err := r.start(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Relay) start(ctx context.Context) error {
	for _, name := range r.options.Rooms {
		if err := protocol.CheckRoom(name); err != nil {
			return err
		}
	}
	conn, store, err := r.options.open(ctx, r.log, storage.Embed)
	if err != nil {
		return err
	}
	r.Admin = &Admin{conn, store}
	if err := r.answerSessionQueries(); err != nil {
		return err
	}
	listener, err := r.listen()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	for _, name := range r.options.Rooms {
		if err := store.Ensure(ctx, name, r.public); err != nil {
			return errors.Join(fmt.Errorf("room %s: %w", name, err), listener.Close())
		}
	}
	r.server = &http.Server{
		Handler: r.routes(), ReadHeaderTimeout: silenceLimit, IdleTimeout: time.Minute, MaxHeaderBytes: 8 << 10,
		BaseContext: func(net.Listener) context.Context { return r.ctx },
		ErrorLog:    slog.NewLogLogger(r.log.Handler(), slog.LevelDebug),
	}
	r.tasks.Go(func() { _ = r.server.Serve(listener) }) // It returns only once closed.
	return nil
}

// Address returns the host and port that the relay listens on.
func (r *Relay) Address() string { return r.address }

// HostInvitation lets this process into a room as an editor. It is not for handing out: it cannot be revoked.
func (r *Relay) HostInvitation(room string) protocol.Invitation {
	return invitation(r.local, room, r.hostToken)
}

// Dismiss ends every session for good, and waits until their clients have been told.
func (r *Relay) Dismiss() {
	r.mu.Lock()
	r.dismissed = true
	rooms := slices.Collect(maps.Values(r.rooms))
	r.mu.Unlock()
	var ended []*session
	for _, room := range rooms {
		ended = append(ended, room.endSessions(errClosed)...)
	}
	for _, s := range ended {
		<-s.done
	}
}

// Close ends every session and waits for them. Their clients try again until a relay is back.
func (r *Relay) Close() {
	r.mu.Lock()
	r.stop()
	r.mu.Unlock()
	if r.server != nil {
		_ = r.server.Close() // There is nothing left to do about a listener that will not close.
	}
	r.tasks.Wait()
	if r.Admin != nil {
		r.Admin.Close()
	}
}

// track counts a request among the tasks that Close waits for, unless the relay is closing.
func (r *Relay) track() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() != nil {
		return false
	}
	r.tasks.Add(1)
	return true
}

var (
	errNotInvited = protocol.Refuse(protocol.NotInvited, "this invitation is not valid: ask the host for a new one")
	errRevoked    = protocol.Refuse(protocol.NotInvited, "the host has revoked this invitation")
	errClosed     = protocol.Refuse(protocol.NotInvited, "the host has closed the room")
)

// role returns what a token allows in a room, if anything.
func (r *Relay) role(record storage.Record, token protocol.Token) (role protocol.Role, invited bool) {
	if subtle.ConstantTimeCompare([]byte(token), []byte(r.hostToken)) == 1 {
		return protocol.Editor, true
	}
	return record.Role(token)
}

// enter checks a token, and holds the room open until it is released.
func (r *Relay) enter(ctx context.Context, name string, token protocol.Token) (*room, protocol.Role, error) {
	if !slices.Contains(r.options.Rooms, name) {
		return nil, "", errNotInvited
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	// A cached record could still hold a token that has been revoked.
	record, err := r.store.Load(ctx, name)
	if errors.Is(err, storage.ErrNoRoom) {
		return nil, "", errNotInvited
	} else if err != nil {
		return nil, "", err
	}
	role, invited := r.role(record, token)
	if !invited {
		return nil, "", errNotInvited
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dismissed {
		return nil, "", errClosed
	}
	if r.rooms[name] == nil {
		opened, err := openRoom(r, name, record)
		if err != nil {
			return nil, "", err
		}
		r.rooms[name] = opened
	}
	r.rooms[name].users++
	return r.rooms[name], role, nil
}

func (r *Relay) release(room *room) {
	r.mu.Lock()
	defer r.mu.Unlock()
	room.users--
	room.lastUse = time.Now()
}

// evict forgets a room that nobody here has used for a while, and reports whether it did.
func (r *Relay) evict(room *room) bool {
	const linger = 30 * time.Second
	r.mu.Lock()
	defer r.mu.Unlock()
	if room.users > 0 || time.Since(room.lastUse) < linger {
		return false
	}
	delete(r.rooms, room.name)
	return true
}

func (r *Relay) served(name string) *room {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.rooms[name]
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
