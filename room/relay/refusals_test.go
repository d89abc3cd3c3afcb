package relay_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

// rawSession is a client that does not hold itself to the limits.
type rawSession struct {
	t      *testing.T
	socket *websocket.Conn
}

func authorized(invitation protocol.Invitation) http.Header {
	return http.Header{"Authorization": {"Bearer " + string(invitation.Token)}}
}

func dialRaw(t *testing.T, invitation protocol.Invitation, name string) rawSession {
	t.Helper()
	socket, _, err := websocket.Dial(roomtest.Context(t), invitation.URL("session"), &websocket.DialOptions{HTTPHeader: authorized(invitation)})
	check(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	s := rawSession{t, socket}
	s.say(`{"hello": {"name": %q, "key": %q}}`, name, keyOf(name))
	return s
}

func (s rawSession) say(format string, args ...any) {
	check(s.t, s.socket.Write(s.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

// refusal returns the next refusal or goodbye.
func (s rawSession) refusal() error {
	s.t.Helper()
	for ctx := roomtest.Context(s.t); ; {
		kind, data, err := s.socket.Read(ctx)
		check(s.t, err)
		var reply protocol.Reply
		if kind == websocket.MessageText {
			check(s.t, json.Unmarshal(data, &reply))
		}
		if reply.Refusal != nil {
			return reply.Refusal
		} else if reply.Goodbye != nil {
			return reply.Goodbye
		}
	}
}

// request makes one request with no retries, and returns its refusal, or nil.
func request(t *testing.T, invitation protocol.Invitation, method string, body io.Reader, length int64, resource ...string) error {
	t.Helper()
	r, err := http.NewRequestWithContext(roomtest.Context(t), method, invitation.URL(resource...), body)
	check(t, err)
	r.Header, r.ContentLength = authorized(invitation), length
	r.Header.Set("Expect", "100-continue")
	transport := &http.Transport{ExpectContinueTimeout: time.Hour, DisableKeepAlives: true}
	response, err := transport.RoundTrip(r)
	check(t, err)
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return nil
	}
	refusal := new(protocol.Refusal)
	check(t, json.UnmarshalRead(response.Body, refusal))
	return refusal
}

func TestEachTokenOpensOneRoomInOneRoleAndIsNeverLogged(t *testing.T) {
	t.Parallel()
	ctx, logPath := roomtest.Context(t), filepath.Join(t.TempDir(), "log")
	log, err := os.Create(logPath)
	check(t, err)
	defer log.Close()
	r := roomtest.Relay(t, relay.Options{Rooms: []string{"ours", "theirs"}, Log: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	ours, theirs := seeded(t, r, "ours", coins(1)), seeded(t, r, "theirs", coins(2))

	traveler := join(t, ours.Traveler, "Ann")
	_, err = publish(ctx, traveler.Revisions, 1, coins(3))
	expectRefusal(t, err, protocol.Forbidden, "a traveler cannot publish")
	expectRefusal(t, traveler.Upload(ctx, []byte("file")), protocol.Forbidden, "a traveler cannot publish")
	check(t, traveler.StartOver())
	expectRefusal(t, await(t, traveler, "a refusal", func(v client.View) bool { return v.Refusal != nil }).Refusal, protocol.Forbidden, "start the story over")

	theirWorld := protocol.BlobOf([]byte(coins(2))).Hash
	check(t, request(t, theirs.Traveler, http.MethodGet, nil, 0, "files", theirWorld))
	expectRefusal(t, request(t, ours.Editor, http.MethodGet, nil, 0, "files", theirWorld), protocol.NotFound, "no file")
	for _, token := range []protocol.Token{ours.Traveler.Token, ours.Editor.Token, ""} {
		for _, room := range []string{"theirs", "nowhere"} {
			wrong := protocol.Invitation{Address: r.Address(), Room: room, Token: token}
			_, err := tryJoin(t, wrong, "Ann")
			expectRefusal(t, err, protocol.NotInvited, "invitation is not valid")
			expectRefusal(t, request(t, wrong, http.MethodGet, nil, 0, "files", theirWorld), protocol.NotInvited, "invitation is not valid")
		}
	}

	neighbour := join(t, theirs.Traveler, "Bob")
	check(t, neighbour.Say("private"))
	await(t, neighbour, "the chat", func(v client.View) bool { return v.ChatCount == 1 })
	_, err = traveler.Baseline(ctx)
	if view := traveler.View(); err != nil || view.ChatCount != 0 || len(view.Roster) != 1 || view.State.Revision.Number != 1 {
		t.Errorf("the first room is now %+v, %v", view, err)
	}

	logged, err := os.ReadFile(logPath)
	check(t, err)
	if !bytes.Contains(logged, []byte("turned away")) || !bytes.Contains(logged, []byte("joined")) {
		t.Errorf("the log lacks what happened:\n%s", logged)
	}
	for _, secret := range []string{string(ours.Traveler.Token), string(ours.Editor.Token), string(theirs.Traveler.Token), keyOf("Ann")} {
		if bytes.Contains(logged, []byte(secret)) {
			t.Errorf("the log holds a secret:\n%s", logged)
		}
	}
}

func TestNobodyCanActAsAnotherTraveler(t *testing.T) {
	t.Parallel()
	room := seeded(t, roomtest.Relay(t, relay.Options{}), "main", coins(1))
	ann := join(t, room.Traveler, "Ann")
	self := ann.View().Self

	other := dialRaw(t, room.Traveler, "Bob")
	other.say(`{"intents": [{"id": "1", "claim": "coin0", "traveler": %q}]}`, self.ID)
	expectRefusal(t, other.refusal(), protocol.Invalid, "traveler")
	other.say(`{"hello": {"name": "Ann", "key": %q}}`, self.ID)
	expectRefusal(t, other.refusal(), protocol.Invalid, "asks for nothing")
	check(t, other.socket.Write(t.Context(), websocket.MessageBinary, protocol.Motion{Traveler: self.ID}.Append(nil)))
	expectRefusal(t, other.refusal(), protocol.Invalid, "motion")

	// All that the room shows of a traveler is a name and an ID, and neither is the key.
	double, err := client.Join(roomtest.Context(t), client.Options{Invitation: room.Traveler, Name: self.Name, Key: self.ID})
	check(t, err)
	defer double.Close()
	double.Intend(protocol.Intent{ID: 1, Claim: coin(0)})
	if winner := await(t, double, "the answer", answered).State.Progress.Winner(coin(0)); winner == self.ID || winner == "" {
		t.Errorf("the coin went to %q", winner)
	}

	if again := join(t, room.Traveler, "Ann"); again.View().Self != self {
		t.Errorf("the same key gave %+v", again.View().Self)
	}
	expectRefusal(t, await(t, ann, "the end", func(v client.View) bool { return v.Ended != nil }).Ended, protocol.Replaced, "another window")
}

func TestTheRoomHolds32(t *testing.T) {
	t.Parallel()
	room := roomtest.Invitations(t, roomtest.Relay(t, relay.Options{}), "main")
	var travelers []*client.Client
	for i := range protocol.MaxTravelers {
		travelers = append(travelers, join(t, room.Traveler, fmt.Sprint("Traveler ", i)))
	}
	_, err := tryJoin(t, room.Editor, "One more")
	expectRefusal(t, err, protocol.Full, "32 travelers")
	join(t, room.Traveler, "Traveler 31")
	travelers[5].Close()
	await(t, travelers[0], "one to leave", func(v client.View) bool { return len(v.Roster) == protocol.MaxTravelers-1 })
	if slot := join(t, room.Editor, "One more").View().Self.Slot; slot != 5 {
		t.Errorf("the newcomer has slot %d", slot)
	}
}

func TestSizesHaveLimits(t *testing.T) {
	t.Parallel()
	ctx := roomtest.Context(t)
	room := roomtest.Invitations(t, roomtest.Relay(t, relay.Options{}), "main")
	expectRefusal(t, dialRaw(t, room.Traveler, strings.Repeat("é", 33)).refusal(), protocol.TooLarge, "at most 32 characters")
	expectRefusal(t, dialRaw(t, room.Traveler, "two\nlines").refusal(), protocol.Invalid, "one line")

	s := dialRaw(t, room.Traveler, "Ann")
	s.say(`{"chat": %q}`, strings.Repeat("é", 501))
	expectRefusal(t, s.refusal(), protocol.TooLarge, "at most 500 characters")
	s.say(`{"intents": [%s{"id": "1"}]}`, strings.Repeat(`{"id": "1"},`, protocol.MaxIntents))
	expectRefusal(t, s.refusal(), protocol.TooLarge, "at most 64 interactions")
	s.say(`{"chat": `)
	expectRefusal(t, s.refusal(), protocol.Invalid, "cannot be read")
	s.say(`{"chat": %q}`, strings.Repeat("a", protocol.MaxRequestBytes))
	expectRefusal(t, s.refusal(), protocol.TooLarge, "32 KiB")

	hash, unsent := protocol.BlobOf([]byte("good")).Hash, strings.NewReader("never sent")
	expectRefusal(t, request(t, room.Editor, http.MethodPut, unsent, protocol.MaxFileBytes+1, "files", hash), protocol.TooLarge, "256 MiB")
	expectRefusal(t, request(t, room.Editor, http.MethodPost, unsent, protocol.MaxManifestBytes+1, "revision"), protocol.TooLarge, "8 MiB")
	expectRefusal(t, request(t, room.Editor, http.MethodPut, strings.NewReader("evil"), 4, "files", hash), protocol.Invalid, "hash")
	_, err := publish(ctx, revisions(t, room.Editor), 0, `{"format": 1, "places": [{"id": "a", "objcts": []}]}`)
	expectRefusal(t, err, protocol.Invalid, "objcts")
	if newest, err := revisions(t, room.Traveler).Newest(ctx); newest.Number != 0 || err != nil {
		t.Errorf("the room is at %+v, %v", newest, err)
	}
}

func TestRatesHaveLimits(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClock()
	room := roomtest.Invitations(t, roomtest.Relay(t, relay.Options{RateClock: clock}), "main")
	chatter := dialRaw(t, room.Traveler, "Chatter")
	for range protocol.ChatRate.Burst + 1 {
		chatter.say(`{"chat": "hi"}`)
	}
	expectRefusal(t, chatter.refusal(), protocol.TooFast, "chat messages: the limit is 1 a second, after a burst of 10")

	pinger := dialRaw(t, room.Traveler, "Pinger")
	for range protocol.RequestRate.Burst + 1 {
		pinger.say(`{"ping": 1}`)
	}
	expectRefusal(t, pinger.refusal(), protocol.TooFast, "requests")

	mover := dialRaw(t, room.Traveler, "Mover")
	for range protocol.MotionRate.Burst + 1 {
		check(t, mover.socket.Write(t.Context(), websocket.MessageBinary, protocol.Pose{}.Append(nil)))
	}
	expectRefusal(t, mover.refusal(), protocol.TooFast, "motion messages")

	for range protocol.PublishRate.Burst {
		expectRefusal(t, request(t, room.Editor, http.MethodPost, nil, 0, "revision"), protocol.Invalid, "cannot be read")
	}
	expectRefusal(t, request(t, room.Editor, http.MethodPost, nil, 0, "revision"), protocol.TooFast, "publication")

	for range protocol.JoinRate.Burst - 3 {
		socket, _, err := websocket.Dial(t.Context(), room.Traveler.URL("session"), &websocket.DialOptions{HTTPHeader: authorized(room.Traveler)})
		check(t, err)
		check(t, socket.CloseNow())
	}
	_, err := tryJoin(t, room.Traveler, "Late")
	expectRefusal(t, err, protocol.TooFast, "joins")
	clock.Advance(time.Second)
	if received := join(t, room.Traveler, "Late").View().ChatCount; received != protocol.ChatRate.Burst {
		t.Errorf("%d lines got through", received)
	}
}

func TestTLSAdmitsOnlyThePinnedCertificate(t *testing.T) {
	t.Parallel()
	options := relay.Options{Location: relay.Location{Store: t.TempDir()}, TLS: true, Listen: "127.0.0.1:0"}
	first := roomtest.Relay(t, options)
	pin := seeded(t, first, "main", coins(1)).Traveler.Pin
	first.Close()
	room := roomtest.Invitations(t, roomtest.Relay(t, options), "main")
	if room.Traveler.Pin != pin {
		t.Error("the certificate was not kept")
	}
	invitation, err := protocol.ParseInvitation(room.Traveler.Reveal())
	check(t, err)
	if join(t, invitation, "Ann").View().State.Revision.Number != 1 || !invitation.TLS {
		t.Error("the room was not reached by TLS")
	}
	for pin, words := range map[string]string{protocol.BlobOf(nil).Hash: "not the one in the invitation", "": "not trusted"} {
		invitation.Pin = pin
		_, err := tryJoin(t, invitation, "Bob")
		expectRefusal(t, err, protocol.NotInvited, words)
	}
}

func TestTLSIsTheDefaultBeyondLoopback(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		options        relay.Options
		prefix         string
		pinned, secure bool
	}{
		{relay.Options{}, "atelier://127.0.0.1:", false, false},
		{relay.Options{Listen: ":0", Advertise: "localhost"}, "ateliers://localhost:", true, true},
		{relay.Options{Advertise: "relay.example"}, "ateliers://relay.example:", true, true},
		{relay.Options{Advertise: "proxy.example", BehindProxy: true}, "ateliers://proxy.example:443/", false, false},
	} {
		r := roomtest.Relay(t, c.options)
		invitation, local := roomtest.Invitations(t, r, "main").Traveler, r.HostInvitation("main").Address
		if !strings.HasPrefix(invitation.Reveal(), c.prefix) || (invitation.Pin != "") != c.pinned {
			t.Errorf("%s: the invitation is %s", c.prefix, invitation.Reveal())
		}
		for _, secure := range []bool{false, true} {
			invitation.TLS = secure
			if _, err := tryJoin(t, via(local, invitation), "Ann"); (err == nil) != (secure == c.secure) {
				t.Errorf("%s: joining with TLS %v gave %v", c.prefix, secure, err)
			}
		}
	}
}
