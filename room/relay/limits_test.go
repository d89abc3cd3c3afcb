package relay

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
)

func TestInvitationsNameTheAdvertisedAddress(t *testing.T) {
	bound := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7000}
	for wanted, want := range map[string]string{"": "127.0.0.1:7000", "relay.example": "relay.example:7000", "relay.example:443": "relay.example:443", "[::1]": "[::1]:7000"} {
		if got := advertised(bound, wanted); got != want {
			t.Errorf("%q gave %q", wanted, got)
		}
	}
}

// The limits that take too long to reach are tested on a room that is set just short of them.
func TestARoomNearItsLimitsRefusesMore(t *testing.T) {
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(err error, words string) {
		t.Helper()
		if refusal, ok := errors.AsType[*protocol.Refusal](err); !ok || !strings.Contains(refusal.Message, words) {
			t.Errorf("wanted %q, got %v", words, err)
		}
	}
	relay, err := Start(ctx, Options{Location: Location{Store: t.TempDir()}, Rooms: []string{"main"}})
	must(err)
	defer relay.Close()
	invitations, err := relay.Invitations(ctx, "main")
	must(err)
	token := invitations.Editor.Token
	r, _, err := relay.enter(ctx, "main", token)
	must(err)

	w, problems := world.Parse("", []byte(`{"format": 1, "places": [{"id": "a", "objects": [{"id": "coin", "shape": "box", "pickup": {}}]}]}`))
	must(problems.Err())
	revision := protocol.Revision{Number: 1, Manifest: protocol.BlobOf(nil)}
	r.worlds.remember(revision.Manifest, w)
	_, err = r.update(ctx, token, func(_ context.Context, record *storage.Record) (bool, error) {
		record.Revision, record.StoredBytes = revision, protocol.MaxStoredBytes-1
		record.Progress.Flags = []string{strings.Repeat("f", protocol.MaxProgressBytes-50)}
		record.Slots = nil
		for i := range protocol.MaxTravelers {
			record.Assign(storage.Slot{Traveler: fmt.Sprint(i), Relay: "GONE"})
		}
		return true, nil
	})
	must(err)

	expect(r.storeFile(ctx, token, []byte("ab")), "limit of 4 GiB")
	expect(r.settle(ctx, token, "ann", []protocol.Intent{{ID: 1, Claim: "coin"}}), "limit of 512 KiB")
	if record := r.known(); record.Answered("ann") != 1 || len(record.Progress.Claims) != 0 {
		t.Errorf("the claim was left unanswered, or granted: %+v", record.Answers)
	}
	for range protocol.MaxTransfers {
		r.transfers <- struct{}{}
	}
	expect(download(call{room: r, response: httptest.NewRecorder(), request: httptest.NewRequest(http.MethodGet, "/", nil)}), "64 transfers at once")

	newcomer := &session{id: 1, room: r, token: token, peer: protocol.Peer{ID: "new"}, outbox: make(chan outgoing, outboxSize), end: func(error) {}}
	must(r.admit(ctx, newcomer))
	if slots := r.known().Slots; len(slots) != 1 {
		t.Errorf("the slots of a relay that has gone were not freed: %+v", slots)
	}

	// A request that was let in before its token was revoked stores nothing afterwards.
	must(relay.Revoke(ctx, "main", protocol.Editor))
	expect(r.startOver(ctx, token), "revoked")
}
