// Package roomtest is what the rooms' tests share: a small world, relays, and a link that can be cut.
// All that it starts is on loopback, at a free port.
package roomtest

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/atelier/atelier/room/relay"
	"github.com/atelier/atelier/world"
)

// Yard has, along −Z from the spawn, a key at 2 m and the gate that it unlocks at 5 m.
const Yard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "objects": [
	{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60]},
	{"id": "key", "shape": "sphere", "position": [0, 1, -2], "scale": [0.3, 0.3, 0.3], "pickup": {"sets": "found"}},
	{"id": "gate", "shape": "box", "position": [0, 1.25, -5], "scale": [2, 2.5, 0.1], "door": {"key": "key"}},
	{"id": "hatch", "shape": "box", "position": [-9, 1.25, 0], "scale": [2, 2.5, 0.1], "door": {}},
	{"id": "keeper", "shape": "cylinder", "position": [9, 1, 9], "dialogue": {"lines": ["Halt.", "Go on."], "sets": "allowed"}},
	{"id": "ferry", "shape": "box", "position": [20, 0.25, 0], "scale": [4, 0.5, 4], "route": {"waypoints": [[0, 0, 20]], "wait": 0}}],
	"spawn": {"position": [0, 0, 0]}}]}`

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Context ends with the test, or after longer than any loaded machine needs.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// Eventually waits until check returns nil, and otherwise fails the test with its last error.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	ctx := Context(t)
	for err := check(); err != nil; err = check() {
		if ctx.Err() != nil {
			t.Fatal(err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// World parses a world's text.
func World(t testing.TB, text string) *world.World {
	t.Helper()
	w, problems := world.Parse("test.world.json", []byte(text))
	Check(t, problems.Err())
	return w
}

// Relay starts a relay that ends with the test. By default it has a new store, and the room "main".
func Relay(t testing.TB, options relay.Options) *relay.Relay {
	t.Helper()
	if options.NATS == "" && options.Store == "" {
		options.Store = t.TempDir()
	}
	if options.Rooms == nil {
		options.Rooms = []string{"main"}
	}
	r, err := relay.Start(Context(t), options)
	Check(t, err)
	t.Cleanup(r.Close)
	return r
}

// Invitations returns those of a room.
func Invitations(t testing.TB, r *relay.Relay, name string) relay.Invitations {
	t.Helper()
	invitations, err := r.Invitations(Context(t), name)
	Check(t, err)
	return invitations
}

// Proxy forwards TCP connections to an address that a test can change.
type Proxy struct {
	listener net.Listener

	mu     sync.Mutex
	target string
	ends   []net.Conn
}

// NewProxy returns a proxy to an address, or with "", to nowhere.
func NewProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	c := &Proxy{listener: listener, target: target}
	t.Cleanup(func() {
		_ = listener.Close()
		c.Redirect("")
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			c.connect(near)
		}
	}()
	return c
}

// Address is where the proxy listens.
func (c *Proxy) Address() string { return c.listener.Addr().String() }

// Redirect breaks every connection, and has new ones lead to another address, or with "", nowhere.
func (c *Proxy) Redirect(target string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, end := range c.ends {
		_ = end.Close()
	}
	c.target, c.ends = target, nil
}

func (c *Proxy) connect(near net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var far net.Conn
	if c.target != "" {
		far, _ = net.Dial("tcp", c.target)
	}
	if far == nil {
		_ = near.Close()
		return
	}
	c.ends = append(c.ends, near, far)
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go pass(near, far)
	go pass(far, near)
}
