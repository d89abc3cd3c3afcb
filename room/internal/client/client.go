// Package client is one traveler's connection to a room. It reconnects by itself, as the
// same traveler, and resends what the room had not answered. It knows nothing of the engine.
package client

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/atelier/atelier/room/protocol"
)

const chatHistory = 200

// ErrLeft is the View's Ended once the client has been closed.
var ErrLeft = errors.New("you have left the room")

// Options says who joins what.
type Options struct {
	Invitation protocol.Invitation
	Name       string
	// Key is the secret that makes this the same traveler as before.
	Key string
	// OnMotion, which may be nil, is shown each batch of motion, with the client's own. It must not block or keep it.
	OnMotion func([]protocol.Motion)
}

// View is the client's latest copy of the room. Its slices never change.
type View struct {
	Self   protocol.Peer
	State  protocol.State
	Roster []protocol.Peer
	// Chat holds the latest lines, and ChatCount counts all there have been.
	Chat      []protocol.Line
	ChatCount int
	// Unanswered counts the interactions that the room has not settled.
	Unanswered int
	// Refusal is the latest from the relay.
	Refusal *protocol.Refusal
	// Disconnected is set while there is no connection, and Ended once the client has stopped retrying.
	Disconnected, Ended error
}

// Client is safe from any goroutine. Only the methods that take a context block.
type Client struct {
	*Revisions
	options Options
	stop    context.CancelCauseFunc
	stopped chan struct{}
	// wake tells the sender that there is something for it.
	wake chan struct{}

	mu      sync.Mutex
	view    View
	changed chan struct{}
	others  map[string]protocol.Motion
	clock   clock
	outbox  outbox
}

// Join returns once the room has admitted the client. ctx bounds the joining alone.
func Join(ctx context.Context, options Options) (*Client, error) {
	if err := protocol.CheckName(options.Name); err != nil {
		return nil, err
	}
	c := &Client{
		Revisions: NewRevisions(options.Invitation), options: options, stopped: make(chan struct{}),
		wake: make(chan struct{}, 1), changed: make(chan struct{}), others: map[string]protocol.Motion{},
	}
	socket, err := c.connect(ctx)
	if err != nil {
		c.Revisions.Close()
		return nil, err
	}
	ctx, c.stop = context.WithCancelCause(context.Background())
	go c.run(ctx, socket)
	return c, nil
}

// Close leaves the room.
func (c *Client) Close() {
	c.stop(ErrLeft)
	<-c.stopped
	c.Revisions.Close()
}

// Watch returns the view, and a channel that is closed when it next changes.
func (c *Client) Watch() (View, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view, c.changed
}

// View returns the latest copy of the room.
func (c *Client) View() View {
	view, _ := c.Watch()
	return view
}

// Await blocks until the view satisfies a condition, or the client has ended.
func (c *Client) Await(ctx context.Context, condition func(View) bool) (View, error) {
	for {
		view, changed := c.Watch()
		if condition(view) {
			return view, nil
		}
		if view.Ended != nil {
			return view, view.Ended
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return view, ctx.Err()
		}
	}
}

// change alters the view or the outbox, and tells both the watchers and the sender.
func (c *Client) change(alter func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	alter()
	c.view.Unanswered = len(c.outbox.intents)
	close(c.changed)
	c.changed = make(chan struct{})
	c.wakeSender()
}

func (c *Client) wakeSender() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Others returns the newest motion of each other traveler, by ID.
func (c *Client) Others() map[string]protocol.Motion {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.others)
}

// Clock returns the time since the room was made, as the relay has it.
func (c *Client) Clock() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.clock.zero)
}

// Move says where the traveler is. Of poses that come faster than the limit, the newest is sent.
func (c *Client) Move(pose protocol.Pose) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outbox.pose, c.outbox.moved = pose, true
	c.wakeSender()
}

// Intend hands interactions to the room, which answers by its state. IDs must rise.
func (c *Client) Intend(intents ...protocol.Intent) {
	c.change(func() {
		for _, intent := range intents {
			c.outbox.intents, c.outbox.highest = append(c.outbox.intents, intent), max(c.outbox.highest, intent.ID)
		}
	})
}

// Say sends a line of chat.
func (c *Client) Say(text string) error {
	if err := protocol.CheckChat(text); err != nil {
		return err
	}
	return c.request(protocol.Request{Chat: text})
}

// StartOver asks for the room's doors, flags and pickups to be as authored again.
func (c *Client) StartOver() error { return c.request(protocol.Request{Reset: true}) }

func (c *Client) request(request protocol.Request) (err error) {
	c.change(func() {
		if err = c.view.Disconnected; err == nil {
			c.outbox.requests = append(c.outbox.requests, request)
		}
	})
	return err
}

// Baseline returns a state for a new simulation to start from, which is at least as new as this call.
// Earlier intents are not resent after a reconnection. The state's Answered is at least the highest of their
// IDs, so the new simulation reuses none.
func (c *Client) Baseline(ctx context.Context) (protocol.State, error) {
	var wanted uint64
	c.change(func() {
		c.outbox.abandoned = c.outbox.highest
		if c.view.Disconnected != nil {
			c.outbox.dropThrough(c.outbox.abandoned)
		}
		c.outbox.syncWanted++
		wanted = c.outbox.syncWanted
	})
	_, err := c.Await(ctx, func(View) bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.outbox.synced >= wanted
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	state := c.view.State
	state.Answered = max(state.Answered, c.outbox.highest)
	return state, err
}

func (c *Client) applyReply(reply protocol.Reply) {
	c.change(func() {
		switch {
		case reply.Welcome != nil:
			c.welcome(reply.Welcome)
		case reply.State != nil:
			c.setState(*reply.State)
		case reply.Roster != nil:
			c.setRoster(reply.Roster)
		case reply.Chat != nil:
			c.view.Chat = append(c.view.Chat[max(len(c.view.Chat)-chatHistory+1, 0):], *reply.Chat)
			c.view.ChatCount++
		case reply.Pong != nil:
			c.clock.measure(*reply.Pong, time.Now())
		case reply.Synced != 0:
			c.outbox.synced = reply.Synced
		case reply.Refusal != nil:
			c.view.Refusal = reply.Refusal
		}
	})
}

func (c *Client) welcome(welcome *protocol.Welcome) {
	if c.view.Self.ID == "" {
		c.view.Chat, c.view.ChatCount = welcome.Chat, len(welcome.Chat)
	}
	c.view.Self, c.view.Disconnected = welcome.You, nil
	c.clock.restart(welcome.ClockMs, time.Now())
	c.setState(welcome.State)
	c.setRoster(welcome.Roster)
	c.outbox.reconnected()
}

func (c *Client) setState(state protocol.State) {
	c.view.State = state
	c.outbox.dropThrough(state.Answered)
}

func (c *Client) setRoster(roster []protocol.Peer) {
	c.view.Roster = roster
	maps.DeleteFunc(c.others, func(id string, _ protocol.Motion) bool { return !c.isOther(id) })
}

func (c *Client) isOther(id string) bool {
	return id != c.view.Self.ID && slices.ContainsFunc(c.view.Roster, func(p protocol.Peer) bool { return p.ID == id })
}

func (c *Client) applyMotion(motions []protocol.Motion) {
	c.mu.Lock()
	for _, motion := range motions {
		if _, known := c.others[motion.Traveler]; known || c.isOther(motion.Traveler) {
			c.others[motion.Traveler] = motion
		}
	}
	c.mu.Unlock()
	if c.options.OnMotion != nil {
		c.options.OnMotion(motions)
	}
}
