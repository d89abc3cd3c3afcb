package relay_test

import (
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

func openAdmin(t *testing.T, location relay.Location) *relay.Admin {
	t.Helper()
	admin, err := relay.OpenAdmin(roomtest.Context(t), location)
	check(t, err)
	t.Cleanup(admin.Close)
	return admin
}

func expectEnded(t *testing.T, c *client.Client, words string) {
	t.Helper()
	expectRefusal(t, await(t, c, "the end", func(v client.View) bool { return v.Ended != nil }).Ended, protocol.NotInvited, words)
}

func expectNotInvited(t *testing.T, invitation protocol.Invitation) {
	t.Helper()
	_, err := tryJoin(t, invitation, "Stranger")
	expectRefusal(t, err, protocol.NotInvited, "not valid")
	expectRefusal(t, request(t, invitation, http.MethodGet, nil, 0, "revision"), protocol.NotInvited, "not valid")
}

func TestOnlyTheNamedRoomsAreServed(t *testing.T) {
	t.Parallel()
	location := relay.Location{Store: t.TempDir()}
	first := roomtest.Relay(t, relay.Options{Location: location, Rooms: []string{"old"}})
	old := seeded(t, first, "old", coins(1))
	first.Close()
	second := roomtest.Relay(t, relay.Options{Location: location, Rooms: []string{"new"}})
	expectNotInvited(t, via(second.Address(), old.Editor))
	if rooms, err := second.List(t.Context()); err != nil || len(rooms) != 2 || rooms[1].Name != "old" || rooms[1].Revision.Number != 1 {
		t.Errorf("the store holds %+v, %v", rooms, err)
	}
}

func TestRevokingEndsTheSessionsOfOneRole(t *testing.T) {
	t.Parallel()
	// The store's path is too long for a socket's address.
	ctx, location := roomtest.Context(t), relay.Location{Store: filepath.Join(t.TempDir(), strings.Repeat("long", 30))}
	r := roomtest.Relay(t, relay.Options{Location: location})
	old := seeded(t, r, "main", coins(1))
	editor, traveler, host := join(t, old.Editor, "Ed"), join(t, old.Traveler, "Ann"), join(t, r.HostInvitation("main"), "Host")

	admin := openAdmin(t, location)
	if rooms, err := admin.List(ctx); err != nil || len(rooms) != 1 || rooms[0].Travelers != 3 {
		t.Errorf("the list is %+v, %v", rooms, err)
	}
	check(t, admin.Revoke(ctx, "main", protocol.Editor))
	expectNotInvited(t, old.Editor)
	expectEnded(t, editor, "revoked")
	check(t, host.Say("still here"))
	await(t, traveler, "the host alone", func(v client.View) bool { return v.ChatCount == 1 && len(v.Roster) == 2 })

	fresh, err := admin.Invitations(ctx, "main")
	check(t, err)
	if view := join(t, fresh.Editor, "Ed").View(); view.Self.Role != protocol.Editor || view.State.Revision.Number != 1 || fresh.Traveler != old.Traveler {
		t.Errorf("the new invitation gives %+v", view)
	}
	admin.Close()
	r.Close()
	expectNotInvited(t, via(roomtest.Relay(t, relay.Options{Location: location}).Address(), old.Editor))
}

func TestRemovingARoomDeletesItAlone(t *testing.T) {
	t.Parallel()
	ctx, options := roomtest.Context(t), relay.Options{Location: relay.Location{Store: t.TempDir()}, Rooms: []string{"art", "art2"}}
	r := roomtest.Relay(t, options)
	doomed, kept := seeded(t, r, "art", coins(1)), seeded(t, r, "art2", coins(1))
	ann, bob := join(t, doomed.Editor, "Ann"), join(t, kept.Editor, "Bob")
	admin := openAdmin(t, options.Location)
	check(t, admin.Remove(ctx, "art"))
	expectEnded(t, ann, "closed the room")
	expectNotInvited(t, doomed.Editor)
	if rooms, err := admin.List(ctx); err != nil || len(rooms) != 1 || rooms[0].Name != "art2" || rooms[0].Travelers != 1 {
		t.Errorf("the list is %+v, %v", rooms, err)
	}
	expectRefusal(t, admin.Remove(ctx, "art"), protocol.NotFound, "no such room")
	expectRefusal(t, admin.Revoke(ctx, "art", protocol.Editor), protocol.NotFound, "no such room")
	world := protocol.BlobOf([]byte(coins(1)))
	_, err := bob.Download(ctx, world, nil)
	check(t, err)
	admin.Close()
	r.Close()

	r = roomtest.Relay(t, options)
	expectNotInvited(t, via(r.Address(), doomed.Editor))
	if held, err := r.Holds(ctx, "art", world); held || err != nil {
		t.Errorf("the removed room's world is still stored: %v", err)
	}
	seeded(t, r, "art", coins(1))
}

func startNode(t *testing.T, options *server.Options) *server.Server {
	t.Helper()
	options.Host, options.Port, options.NoLog, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, true, true
	options.JetStream, options.StoreDir = true, t.TempDir()
	node, err := server.NewServer(options)
	check(t, err)
	node.Start()
	t.Cleanup(node.Shutdown)
	if !node.ReadyForConnections(3 * time.Minute) {
		t.Fatal("the node did not start")
	}
	return node
}

func TestALoneLeafNodeIsNotTakenForACluster(t *testing.T) {
	t.Parallel()
	hub := &url.URL{Scheme: "nats", Host: roomtest.NewProxy(t, "").Address()}
	leaf := startNode(t, &server.Options{
		ServerName: "leaf", JetStreamDomain: "leaf", LeafNode: server.LeafNodeOpts{Remotes: []*server.RemoteLeafOpts{{URLs: []*url.URL{hub}}}},
	})
	if leaf.ClusterName() == "" {
		t.Fatal("the leaf has no cluster name, so this tests nothing")
	}
	room := seeded(t, roomtest.Relay(t, relay.Options{Location: relay.Location{NATS: leaf.ClientURL()}}), "main", coins(1))
	if revision := join(t, room.Traveler, "Ann").View().State.Revision; revision.Number != 1 {
		t.Errorf("the room is at %+v", revision)
	}
}

func TestAJetStreamAtItsLimitRefusesUntilARoomIsRemoved(t *testing.T) {
	t.Parallel()
	ctx, node := roomtest.Context(t), startNode(t, &server.Options{})
	check(t, node.GlobalAccount().UpdateJetStreamLimits(map[string]server.JetStreamAccountLimits{
		"": {MaxMemory: -1, MaxStore: 3 << 20, MaxStreams: -1, MaxConsumers: -1, MaxAckPending: -1, MemoryMaxStreamBytes: -1, StoreMaxStreamBytes: -1},
	}))
	r := roomtest.Relay(t, relay.Options{Location: relay.Location{NATS: node.ClientURL()}, Rooms: []string{"big", "main"}})
	file, editor := make([]byte, 2<<20), revisions(t, r.HostInvitation("main"))
	check(t, revisions(t, r.HostInvitation("big")).Upload(ctx, file))
	expectRefusal(t, editor.Upload(ctx, file), protocol.NoSpace, "JetStream is full")
	check(t, r.Remove(ctx, "big"))
	check(t, editor.Upload(ctx, file))
}
