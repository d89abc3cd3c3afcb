// Package relay serves rooms. It admits clients, stamps and fans out their motion, and settles their
// interactions and publications in the store. It holds nothing that matters: any relay on the same
// JetStream serves the same rooms, and clients never reach NATS themselves.
package relay

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/semaphore"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
)

// storeTimeout is how long a change waits for JetStream, which is time enough for several elections.
const storeTimeout = time.Minute

// Options configures a relay. Give either Store or NATS.
type Options struct {
	// Listen is a host and port. Empty is a free port on loopback.
	Listen string
	// Advertise is the host, or host and port, that invitations name. Empty is worked out from Listen.
	Advertise string
	// Store is the folder of an embedded JetStream.
	Store string
	// NATS lists the URLs of existing servers, and Credentials is the path of their .creds file, if any.
	NATS, Credentials string
	// Certificate, if set, turns TLS on.
	Certificate *tls.Certificate
	// Log, which may be nil, is never given a token.
	Log *slog.Logger
	// RateClock, which may be nil, refills the rate limits.
	RateClock clockwork.Clock
}

// Relay is a running relay.
type Relay struct {
	options Options
	id      string
	log     *slog.Logger
	started time.Time
	conn    *storage.Connection
	store   *storage.Store
	server  *http.Server
	memory  *semaphore.Weighted
	// address is where the relay listens, and endpoint what every invitation to it has in common.
	address  *net.TCPAddr
	endpoint protocol.Invitation

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu    sync.Mutex
	rooms map[string]*room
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
	r.memory = semaphore.NewWeighted(transferMemory)
	r.ctx, r.stop = context.WithCancel(context.Background())
	if err := r.start(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Relay) start(ctx context.Context) (err error) {
	switch options := r.options; {
	case (options.NATS == "") == (options.Store == ""):
		return errors.New("a relay needs either a store or NATS servers")
	case options.NATS != "":
		r.conn, err = storage.Connect(options.NATS, options.Credentials, r.log)
	default:
		r.conn, err = storage.Embed(options.Store)
	}
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if r.store, err = storage.Open(ctx, r.conn.Conn); err != nil {
		return err
	}
	if err := r.answerSessionQueries(); err != nil {
		return err
	}
	listener, err := r.listen()
	if err != nil {
		return err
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
func (r *Relay) Address() string { return r.address.String() }

// Invitations holds the two ways into a room.
type Invitations struct{ Traveler, Editor protocol.Invitation }

// Open makes a room unless it exists, and returns its invitations, which stay the same for its whole life.
func (r *Relay) Open(ctx context.Context, room string) (Invitations, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	record, err := r.store.Ensure(ctx, room)
	if err != nil {
		return Invitations{}, err
	}
	invite := func(token protocol.Token) protocol.Invitation {
		invitation := r.endpoint
		invitation.Room, invitation.Token = room, token
		return invitation
	}
	return Invitations{Traveler: invite(record.TravelerToken), Editor: invite(record.EditorToken)}, nil
}

// Local returns an invitation as this machine can use it, whatever address is advertised to others.
func (r *Relay) Local(invitation protocol.Invitation) protocol.Invitation {
	address := *r.address
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if invitation.Address = address.String(); invitation.TLS {
		invitation.Pin = protocol.BlobOf(r.options.Certificate.Certificate[0]).Hash
	}
	return invitation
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
	if r.conn != nil {
		r.conn.Close()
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

var errNotInvited = protocol.Refuse(protocol.NotInvited, "this invitation is not valid: ask the host for a new one")

// enter checks a token, and holds the room open until it is released.
func (r *Relay) enter(ctx context.Context, name string, token protocol.Token) (*room, protocol.Role, error) {
	if protocol.CheckRoom(name) != nil {
		return nil, "", errNotInvited
	}
	record, err := r.recordOf(ctx, name)
	if errors.Is(err, storage.ErrNoRoom) {
		return nil, "", errNotInvited
	} else if err != nil {
		return nil, "", err
	}
	role, invited := record.Role(token)
	if !invited {
		return nil, "", errNotInvited
	}
	r.mu.Lock()
	defer r.mu.Unlock()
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

func (r *Relay) recordOf(ctx context.Context, name string) (storage.Record, error) {
	if room := r.served(name); room != nil {
		return room.known(), nil
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return r.store.Load(ctx, name)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
