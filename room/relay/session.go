package relay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"golang.org/x/time/rate"

	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/room/protocol"
)

const (
	// silenceLimit ends a session whose client, which pings every second, says nothing.
	silenceLimit = 20 * time.Second
	// A client that is outboxSize messages behind is dropped. Motion is skipped well before that.
	outboxSize    = 256
	motionBacklog = 32
	// workBacklog is how many of a client's requests may wait for JetStream.
	workBacklog = 8
	minKeyBytes = 16
)

// outgoing is a message for a client. With no data, it stands for the session's newest state.
type outgoing struct {
	kind websocket.MessageType
	data []byte
}

// session is one client's connection. One goroutine reads it, one writes it, and one waits for JetStream,
// so that a slow store never holds up motion.
type session struct {
	id    uint64
	room  *room
	peer  protocol.Peer
	token protocol.Token
	// done is closed when the connection is.
	done   chan struct{}
	socket *websocket.Conn
	end    context.CancelCauseFunc
	outbox chan outgoing
	// state is the newest that has not been written. States are whole, so older ones are skipped.
	state atomic.Pointer[protocol.State]
	work  chan func(context.Context) error

	motions, requests, chats *rate.Limiter
	sequence                 uint64
	lastRefusal              time.Time
}

func serveSession(v call) error {
	if err := v.room.spend(v.room.joins, protocol.JoinRate); err != nil {
		return err
	}
	socket, err := websocket.Accept(v.response, v.request, nil)
	if err != nil {
		return nil // Accept has answered.
	}
	// read applies the limit itself, so that the refusal can name it.
	socket.SetReadLimit(-1)
	s := &session{
		id: rand.Uint64(), room: v.room, peer: protocol.Peer{Role: v.role}, token: v.token, socket: socket, done: make(chan struct{}),
		outbox: make(chan outgoing, outboxSize), work: make(chan func(context.Context) error, workBacklog),
		motions: protocol.MotionRate.Limiter(), requests: protocol.RequestRate.Limiter(), chats: protocol.ChatRate.Limiter(),
	}
	s.serve(v.room.relay.ctx)
	return nil
}

func (s *session) serve(parent context.Context) {
	defer close(s.done)
	ctx, end := context.WithCancelCause(parent)
	s.end = end
	closeSocket := func() { _ = s.socket.CloseNow() }
	// The grace lets a client read the reason, and unblocks the writer if it will not.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, closeSocket) })
	defer context.AfterFunc(parent, closeSocket)()
	defer closeSocket()
	tasks := &s.room.relay.tasks
	tasks.Go(func() { s.write(ctx) })
	tasks.Go(func() { s.workLoop(ctx) })

	silence := time.AfterFunc(silenceLimit, func() { end(errors.New("the client fell silent")) })
	defer silence.Stop()
	if end(s.readLoop(ctx, silence)); s.peer.ID != "" {
		s.room.removeSession(s)
		s.room.log.Info("left", "name", s.peer.Name)
	}
	// Closing with unread input would reset the connection, and take the goodbye with it.
	for {
		_, rest, err := s.socket.Reader(context.Background())
		if err != nil {
			return
		}
		_, _ = io.Copy(io.Discard, rest) // The next read reports any failure.
	}
}

func (s *session) readLoop(ctx context.Context, silence *time.Timer) error {
	if err := s.handshake(ctx); err != nil {
		return err
	}
	s.room.log.Info("joined", "name", s.peer.Name, "role", s.peer.Role)
	for ctx.Err() == nil {
		silence.Reset(silenceLimit)
		kind, data, err := s.read()
		// What arrives after the session was ended, as by a revocation, reaches nobody.
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if kind == websocket.MessageText {
			s.sendRefusal(s.handle(data))
		} else if err := s.stamp(data); err != nil && time.Since(s.lastRefusal) > time.Second {
			s.lastRefusal = time.Now()
			s.sendRefusal(err)
		}
	}
	return ctx.Err()
}

func (s *session) read() (websocket.MessageType, []byte, error) {
	kind, reader, err := s.socket.Reader(context.Background())
	if err != nil {
		return 0, nil, err
	}
	data, err := bounded.ReadAll(reader, protocol.MaxRequestBytes)
	if errors.Is(err, bounded.ErrTooLarge) {
		_, _ = io.Copy(io.Discard, bounded.Reader(reader, protocol.MaxReplyBytes))
		err = protocol.Refuse(protocol.TooLarge, "a message is past the limit of %d KiB", protocol.MaxRequestBytes>>10)
	}
	return kind, data, err
}

func parseRequest(data []byte) (request protocol.Request, err error) {
	if err := json.Unmarshal(data, &request, json.RejectUnknownMembers(true)); err != nil {
		return request, protocol.Refuse(protocol.Invalid, "a message cannot be read: %.200v", err)
	}
	return request, nil
}

func (s *session) handshake(ctx context.Context) error {
	_, data, err := s.read()
	if err != nil {
		return err
	}
	request, err := parseRequest(data)
	if err != nil {
		return err
	}
	if request.Hello == nil || len(request.Hello.Key) < minKeyBytes {
		return protocol.Refuse(protocol.Invalid, "the first message is a hello, with a key of at least %d bytes", minKeyBytes)
	}
	if err := protocol.CheckName(request.Hello.Name); err != nil {
		return err
	}
	s.peer.ID, s.peer.Name = protocol.TravelerID(request.Hello.Key), request.Hello.Name
	return s.room.admit(ctx, s)
}

func (s *session) stamp(data []byte) error {
	if err := s.room.spend(s.motions, protocol.MotionRate); err != nil {
		return err
	}
	pose, err := protocol.ParsePose(data)
	if err != nil {
		return err
	}
	s.sequence++
	s.room.move(protocol.Motion{
		Pose: pose, Traveler: s.peer.ID, Stream: s.id, Sequence: s.sequence, TimeMs: milliseconds(time.Since(s.room.relay.started)),
	})
	return nil
}

func (s *session) handle(data []byte) error {
	if err := s.room.spend(s.requests, protocol.RequestRate); err != nil {
		return err
	}
	request, err := parseRequest(data)
	switch {
	case err != nil:
		return err
	case request.Ping != 0:
		s.send(protocol.Reply{Pong: &protocol.Pong{Ping: request.Ping, ClockMs: clockOf(s.room.known())}})
		return nil
	case request.Chat != "":
		return s.chat(request.Chat)
	case len(request.Intents) > protocol.MaxIntents:
		return protocol.Refuse(protocol.TooLarge, "a message holds at most %d interactions", protocol.MaxIntents)
	case len(request.Intents) > 0:
		return s.queue(func(ctx context.Context) error { return s.room.settle(ctx, s.token, s.peer.ID, request.Intents) })
	case request.Sync != 0:
		return s.queue(func(ctx context.Context) error { return s.sync(ctx, request.Sync) })
	case request.Reset && s.peer.Role != protocol.Editor:
		return protocol.Refuse(protocol.Forbidden, "a traveler cannot start the story over: that takes the editors' invitation")
	case request.Reset:
		return s.queue(func(ctx context.Context) error { return s.room.startOver(ctx, s.token) })
	}
	return protocol.Refuse(protocol.Invalid, "a message asks for nothing that a session can do")
}

func (s *session) chat(text string) error {
	if err := protocol.CheckChat(text); err != nil {
		return err
	}
	if err := s.room.spend(s.chats, protocol.ChatRate); err != nil {
		return err
	}
	s.room.say(protocol.Line{From: s.peer, Text: text})
	return nil
}

func (s *session) sync(ctx context.Context, id uint64) error {
	_, err := s.room.reload(ctx)
	if err == nil {
		s.send(protocol.Reply{Synced: id})
	}
	return err
}

func (s *session) queue(work func(context.Context) error) error {
	select {
	case s.work <- work:
		return nil
	default:
		return protocol.Refuse(protocol.TooFast, "too many changes are waiting to be stored: the limit is %d", workBacklog)
	}
}

// workLoop ends the session if JetStream stays away. The client then comes back with all that is unanswered.
func (s *session) workLoop(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case work := <-s.work:
			if err := work(ctx); protocol.Is(err, protocol.Unavailable) {
				s.end(err)
			} else {
				s.sendRefusal(err)
			}
		}
	}
}

func (s *session) sendRefusal(err error) {
	if err != nil {
		s.send(protocol.Reply{Refusal: protocol.RefusalOf(err)})
	}
}

func (s *session) send(reply protocol.Reply) { s.sendText(encode(reply)) }

func (s *session) sendText(data []byte) {
	select {
	case s.outbox <- outgoing{websocket.MessageText, data}:
	default:
		s.end(errors.New("the client does not keep up"))
	}
}

func (s *session) sendState(state protocol.State) {
	if s.state.Swap(&state) == nil {
		s.sendText(nil)
	}
}

func (s *session) sendMotion(batch []byte) {
	if len(s.outbox) < motionBacklog {
		select {
		case s.outbox <- outgoing{websocket.MessageBinary, batch}:
		default:
		}
	}
}

func (s *session) write(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			goodbye := protocol.Reply{Goodbye: protocol.RefusalOf(context.Cause(ctx))}
			_ = s.socket.Write(context.Background(), websocket.MessageText, encode(goodbye)) // It may well have gone.
			return
		case message := <-s.outbox:
			if message.data == nil {
				message.data = encode(protocol.Reply{State: s.state.Swap(nil)})
			}
			if err := s.socket.Write(context.Background(), message.kind, message.data); err != nil {
				s.end(err)
			}
		}
	}
}
