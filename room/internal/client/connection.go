package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"golang.org/x/time/rate"

	"github.com/atelier/atelier/room/protocol"
)

const (
	// silenceLimit gives up a connection on which not even a ping is answered.
	silenceLimit = 15 * time.Second
	// joinTimeout outlasts the relay's own wait for a slot, so that its refusal is heard.
	joinTimeout = 30 * time.Second
	// senderInterval is how often the sender checks for pings and resends that are due.
	senderInterval = 100 * time.Millisecond
)

func (c *Client) connect(ctx context.Context) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	socket, response, err := websocket.Dial(ctx, c.invitation.URL("session"), &websocket.DialOptions{HTTPClient: c.http, HTTPHeader: c.header()})
	if err != nil {
		if response != nil && response.StatusCode != http.StatusSwitchingProtocols {
			return nil, c.refusalIn(response)
		}
		return nil, c.unreachable(err)
	}
	socket.SetReadLimit(protocol.MaxReplyBytes)
	if err := c.handshake(ctx, socket); err != nil {
		_ = socket.CloseNow() // The first error is the one that matters.
		return nil, c.unreachable(err)
	}
	return socket, nil
}

func (c *Client) handshake(ctx context.Context, socket *websocket.Conn) error {
	if err := writeRequest(ctx, socket, protocol.Request{Hello: &protocol.Hello{Name: c.options.Name, Key: c.options.Key}}); err != nil {
		return err
	}
	_, data, err := socket.Read(ctx)
	if err != nil {
		return err
	}
	reply, err := parseReply(data)
	if err != nil {
		return err
	}
	if reply.Welcome == nil {
		return errors.New("it did not begin with a welcome")
	}
	c.applyReply(reply)
	return nil
}

func writeRequest(ctx context.Context, socket *websocket.Conn, request protocol.Request) error {
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return socket.Write(ctx, websocket.MessageText, data)
}

// parseReply returns a goodbye as an error.
func parseReply(data []byte) (reply protocol.Reply, err error) {
	if err := json.Unmarshal(data, &reply); err != nil {
		return reply, fmt.Errorf("the relay's message cannot be read: %w", err)
	}
	if reply.Goodbye != nil {
		return reply, reply.Goodbye
	}
	return reply, nil
}

// run keeps a session going until the client is closed or refused for good.
func (c *Client) run(ctx context.Context, socket *websocket.Conn) {
	defer close(c.stopped)
	for {
		err := c.runSession(ctx, socket)
		for pause := firstPause; err != nil; pause = min(2*pause, lastPause) {
			c.change(func() { c.view.Disconnected = err })
			// A room or a disk that filled during the break may have space later.
			if !protocol.Temporary(err) && !protocol.Is(err, protocol.Full) && !protocol.Is(err, protocol.NoSpace) {
				c.stop(err)
			}
			if !sleep(ctx, pause/2+rand.N(pause/2)) || ctx.Err() != nil {
				c.change(func() {
					c.view.Disconnected, c.view.Ended = context.Cause(ctx), context.Cause(ctx)
					c.setRoster(nil)
				})
				return
			}
			socket, err = c.connect(ctx)
		}
	}
}

func (c *Client) runSession(parent context.Context, socket *websocket.Conn) error {
	ctx, end := context.WithCancelCause(parent)
	var sender sync.WaitGroup
	// A failed write is left for the reader to notice, as a goodbye may still be waiting to be read.
	sender.Go(func() { _ = c.send(ctx, socket) })
	silence := time.AfterFunc(silenceLimit, func() { end(nil) })
	defer silence.Stop()
	defer context.AfterFunc(ctx, func() { _ = socket.CloseNow() })()
	end(c.receive(socket, silence))
	_ = socket.CloseNow() // It is of no more use, however that goes.
	sender.Wait()
	if refusal, ok := errors.AsType[*protocol.Refusal](context.Cause(ctx)); ok {
		return refusal
	}
	return fmt.Errorf("lost the relay at %s", c.invitation.Address)
}

func (c *Client) receive(socket *websocket.Conn, silence *time.Timer) error {
	var motions []protocol.Motion
	for {
		kind, data, err := socket.Read(context.Background())
		if err != nil {
			return err
		}
		if kind == websocket.MessageBinary {
			if motions, err = protocol.ParseMotions(motions[:0], data); err != nil {
				return err
			}
			c.applyMotion(motions)
			continue
		}
		silence.Reset(silenceLimit)
		reply, err := parseReply(data)
		if err != nil {
			return err
		}
		c.applyReply(reply)
	}
}

// limiterBelow leaves a margin under a rate, since the network can deliver messages in bursts.
func limiterBelow(limit protocol.Rate) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(limit.PerSecond)*2/3, limit.Burst/6)
}

func (c *Client) send(ctx context.Context, socket *websocket.Conn) error {
	ticks := time.NewTicker(senderInterval)
	defer ticks.Stop()
	poses, requests := limiterBelow(protocol.MotionRate), limiterBelow(protocol.RequestRate)
	for {
		var pose protocol.Pose
		var request protocol.Request
		var poseDue, requestDue bool
		now := time.Now()
		c.mu.Lock()
		if poses.TokensAt(now) >= 1 {
			pose, poseDue = c.outbox.nextPose(now)
		}
		if requests.TokensAt(now) >= 1 {
			request, requestDue = c.outbox.nextRequest(now)
		}
		c.mu.Unlock()
		if poseDue && poses.AllowN(now, 1) {
			if err := socket.Write(context.Background(), websocket.MessageBinary, pose.Append(nil)); err != nil {
				return err
			}
		}
		if requestDue && requests.AllowN(now, 1) {
			if err := writeRequest(context.Background(), socket, request); err != nil {
				return err
			}
			continue
		}
		select {
		case <-ctx.Done():
			return nil
		case <-c.wake:
		case <-ticks.C:
		}
	}
}
