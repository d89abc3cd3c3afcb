package relay_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

var check = roomtest.Check

func keyOf(name string) string { return "the secret key of " + name }

func tryJoin(t testing.TB, invitation protocol.Invitation, name string) (*client.Client, error) {
	c, err := client.Join(roomtest.Context(t), client.Options{Invitation: invitation, Name: name, Key: keyOf(name)})
	if err == nil {
		t.Cleanup(c.Close)
	}
	return c, err
}

func join(t testing.TB, invitation protocol.Invitation, name string) *client.Client {
	t.Helper()
	c, err := tryJoin(t, invitation, name)
	check(t, err)
	return c
}

func await(t testing.TB, c *client.Client, what string, condition func(client.View) bool) client.View {
	t.Helper()
	view, err := c.Await(roomtest.Context(t), condition)
	if err != nil {
		t.Fatalf("waiting for %s: %v; the view is %+v", what, err, view)
	}
	return view
}

func answered(v client.View) bool { return v.Unanswered == 0 }

func revisions(t testing.TB, invitation protocol.Invitation) *client.Revisions {
	c := client.NewRevisions(invitation)
	t.Cleanup(c.Close)
	return c
}

func publish(ctx context.Context, c *client.Revisions, base uint64, text string) (protocol.Receipt, error) {
	manifest := protocol.Manifest{Format: protocol.ManifestFormat, World: protocol.BlobOf([]byte(text))}
	return c.Publish(ctx, protocol.Publication{Base: base, Author: "Ed", Manifest: manifest}, func(string) ([]byte, error) { return []byte(text), nil })
}

// seeded opens a room whose first revision is a world.
func seeded(t testing.TB, r *relay.Relay, name, text string) relay.Invitations {
	t.Helper()
	invitations := roomtest.Invitations(t, r, name)
	_, err := publish(roomtest.Context(t), revisions(t, invitations.Editor), 0, text)
	check(t, err)
	return invitations
}

func via(address string, invitation protocol.Invitation) protocol.Invitation {
	invitation.Address = address
	return invitation
}

func coin(i int) string { return fmt.Sprint("coin", i) }

// coins is a world of pickups.
func coins(count int) string {
	objects := make([]string, count)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"id": %q, "shape": "sphere", "pickup": {}}`, coin(i))
	}
	return `{"format": 1, "places": [{"id": "yard", "objects": [` + strings.Join(objects, ",") + `]}]}`
}

func expectRefusal(t *testing.T, err error, code protocol.Code, words string) {
	t.Helper()
	if !protocol.Is(err, code) || !strings.Contains(err.Error(), words) {
		t.Errorf("wanted a refusal as %s that says %q, got %v", code, words, err)
	}
}
