package relay_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

func seeAt(t *testing.T, viewer, mover *client.Client, x float64) (seen protocol.Motion) {
	t.Helper()
	mover.Move(protocol.Pose{Place: "yard", Position: [3]float64{x}})
	roomtest.Eventually(t, func() error {
		if seen = viewer.Others()[mover.View().Self.ID]; seen.Position[0] != x {
			return fmt.Errorf("the mover is seen at %+v", seen)
		}
		return nil
	})
	return seen
}

func TestTravelersSeeHearAndMissEachOther(t *testing.T) {
	t.Parallel()
	room := roomtest.Invitations(t, roomtest.Relay(t, relay.Options{}), "main")
	ann, bob := join(t, room.Editor, "Ann"), join(t, room.Traveler, "鲍勃 <b>")
	roster := await(t, ann, "both", func(v client.View) bool { return len(v.Roster) == 2 }).Roster
	if roster[0].Role != protocol.Editor || roster[1] != bob.View().Self || roster[1].Role != protocol.Traveler || roster[1].Slot != 1 {
		t.Errorf("the roster is %+v", roster)
	}
	first, second := seeAt(t, bob, ann, 1), seeAt(t, bob, ann, 2)
	if second.Stream != first.Stream || second.Sequence <= first.Sequence || second.TimeMs <= first.TimeMs {
		t.Errorf("the stamps are %+v, then %+v", first, second)
	}
	check(t, bob.Say("*.> hello"))
	want := []protocol.Line{{From: bob.View().Self, Text: "*.> hello"}}
	await(t, ann, "the chat", func(v client.View) bool { return slices.Equal(v.Chat, want) })

	bob.Close()
	await(t, ann, "one to leave", func(v client.View) bool { return len(v.Roster) == 1 })
	if others := ann.Others(); len(others) != 0 {
		t.Errorf("still seen: %+v", others)
	}
	if late := join(t, room.Traveler, "Cy").View(); !slices.Equal(late.Chat, want) {
		t.Errorf("a latecomer hears %+v", late.Chat)
	}
}

func TestAContestedPickupHasOneWinner(t *testing.T) {
	t.Parallel()
	const count = 100
	room := seeded(t, roomtest.Relay(t, relay.Options{}), "main", coins(count))
	var rivals []*client.Client
	for i := range 6 {
		rivals = append(rivals, join(t, room.Traveler, fmt.Sprint("Rival ", i)))
	}
	contest(t, rivals, 0, count)
	agreeOnWinners(t, rivals, count)
}

// contest has every rival reach for the same coins at once, and waits for their answers.
func contest(t *testing.T, rivals []*client.Client, from, to int) {
	t.Helper()
	var reaching sync.WaitGroup
	for r, rival := range rivals {
		reaching.Go(func() {
			for i := from; i < to; i++ {
				rival.Intend(protocol.Intent{ID: uint64(i + 1), Claim: coin(from + (i+7*r)%(to-from))})
			}
		})
	}
	reaching.Wait()
	for _, rival := range rivals {
		await(t, rival, "the answers", answered)
	}
}

func agreeOnWinners(t *testing.T, rivals []*client.Client, count int) protocol.Progress {
	t.Helper()
	newest, err := rivals[0].Baseline(roomtest.Context(t))
	check(t, err)
	for i := range count {
		if newest.Progress.Winner(coin(i)) == "" {
			t.Errorf("nobody has %s", coin(i))
		}
	}
	if claims := len(newest.Progress.Claims); claims != count {
		t.Errorf("%d coins have %d winners", count, claims)
	}
	for _, rival := range rivals {
		await(t, rival, "agreement", func(v client.View) bool { return v.State.Progress.Equal(newest.Progress) })
	}
	return newest.Progress
}

func hatch(id uint64, open bool) protocol.Intent {
	return protocol.Intent{ID: id, Door: &state.DoorState{Place: "yard", Object: "hatch", Open: open}}
}

func TestAnInteractionOutlastsABreakButNotItsSimulation(t *testing.T) {
	t.Parallel()
	r := roomtest.Relay(t, relay.Options{})
	room, proxy := seeded(t, r, "main", roomtest.Yard), roomtest.NewProxy(t, r.Address())
	ann := join(t, via(proxy.Address(), room.Traveler), "Ann")
	self, away := ann.View().Self, func(v client.View) bool { return v.Disconnected != nil }

	proxy.Redirect("")
	await(t, ann, "the break", away)
	ann.Intend(protocol.Intent{ID: 1, Claim: "key"})
	proxy.Redirect(r.Address())
	if view := await(t, ann, "the answer", answered); view.Self != self || view.State.Progress.Winner("key") != self.ID {
		t.Fatalf("after the break: %+v", view)
	}

	proxy.Redirect("")
	await(t, ann, "the break", away)
	ann.Intend(hatch(2, true))
	baseline := make(chan protocol.State)
	go func() {
		state, _ := ann.Baseline(roomtest.Context(t))
		baseline <- state
	}()
	await(t, ann, "the intent to be dropped", answered)
	proxy.Redirect(r.Address())
	if got := <-baseline; len(got.Progress.Doors) != 0 || got.Answered != 2 || got.Progress.Winner("key") != self.ID {
		t.Errorf("the baseline is %+v", got)
	}
}

func TestAnIntentThatArrivesTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	room := seeded(t, roomtest.Relay(t, relay.Options{}), "main", roomtest.Yard)
	ann, bob := join(t, room.Traveler, "Ann"), join(t, room.Traveler, "Bob")
	for _, turn := range []struct {
		who     *client.Client
		intents []protocol.Intent
	}{{ann, []protocol.Intent{hatch(1, true)}}, {bob, []protocol.Intent{hatch(1, false)}}, {ann, []protocol.Intent{hatch(1, true), {ID: 2, Flag: "allowed"}}}} {
		turn.who.Intend(turn.intents...)
		await(t, turn.who, "the answer", answered)
	}
	if story := ann.View().State.Progress; story.Doors[0].Open || len(story.Flags) != 1 {
		t.Errorf("the story is %+v", story)
	}
	check(t, join(t, room.Editor, "Ed").StartOver())
	await(t, bob, "a new story", func(v client.View) bool { return v.State.Progress.Equal(protocol.Progress{}) })
}

func bytesIn(t *testing.T, folder string) (total int64) {
	t.Helper()
	check(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && strings.HasSuffix(path, ".blk") {
			total += info.Size()
		}
		return nil
	}))
	return total
}

func TestAPublicationThatIsStaleOrChangesNothingStoresNothing(t *testing.T) {
	t.Parallel()
	ctx, store := roomtest.Context(t), t.TempDir()
	editor := revisions(t, seeded(t, roomtest.Relay(t, relay.Options{Location: relay.Location{Store: store}}), "main", coins(1)).Editor)
	before := bytesIn(t, store)
	for _, base := range []uint64{1, 0} {
		if receipt, err := publish(ctx, editor, base, coins(1)); err != nil || !receipt.Unchanged || receipt.Revision.Number != 1 {
			t.Errorf("from base %d: %+v, %v", base, receipt, err)
		}
	}
	_, err := publish(ctx, editor, 0, coins(2))
	expectRefusal(t, err, protocol.Stale, "the room is at 1")
	if after := bytesIn(t, store); after > before {
		t.Errorf("the store grew from %d to %d bytes", before, after)
	}
	if receipt, err := publish(ctx, editor, 1, coins(200)); err != nil || receipt.Revision.Number != 2 || bytesIn(t, store) <= before {
		t.Errorf("a real change gave %+v, %v", receipt, err)
	}
}

func TestARoomOutlastsItsRelay(t *testing.T) {
	t.Parallel()
	options := relay.Options{Location: relay.Location{Store: t.TempDir()}, Listen: "127.0.0.1:0"}
	first := roomtest.Relay(t, options)
	room, proxy := seeded(t, first, "main", roomtest.Yard), roomtest.NewProxy(t, first.Address())
	if _, err := relay.Start(roomtest.Context(t), options); err == nil || !strings.Contains(err.Error(), "another relay is using") {
		t.Errorf("a second relay on the store gave %v", err)
	}
	ann := join(t, via(proxy.Address(), room.Traveler), "Ann")
	ann.Intend(protocol.Intent{ID: 1, Claim: "key"})
	before := await(t, ann, "the answer", answered).State
	proxy.Redirect("")
	first.Close()

	second := roomtest.Relay(t, options)
	if again := roomtest.Invitations(t, second, "main"); again.Editor.Token != room.Editor.Token {
		t.Error("the invitation has changed")
	}
	proxy.Redirect(second.Address())
	after, err := ann.Baseline(roomtest.Context(t))
	if err != nil || after.Revision != before.Revision || !after.Progress.Equal(before.Progress) || len(after.Progress.Claims) != 1 {
		t.Errorf("%+v became %+v, %v", before, after, err)
	}
}

func TestRecordFormat1IsPinned(t *testing.T) {
	pinned, err := os.ReadFile("../../testdata/formats/room-record-1.json")
	check(t, err)
	record, err := storage.ParseRecord(pinned, 9)
	check(t, err)
	if role, _ := record.Role("e-example"); role != protocol.Editor || record.Answered("0011223344556677") != 1<<53+1 || record.Created.Month() != time.March {
		t.Errorf("read %+v", record)
	}
	if written, _ := json.Marshal(record); string(written) != strings.TrimSpace(string(pinned)) {
		t.Errorf("it is now written as %s", written)
	}
	_, err = storage.ParseRecord([]byte(`{"format": 2}`), 1)
	expectRefusal(t, err, protocol.Invalid, "format 2")
}

func TestAStoreOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	ctx, location := roomtest.Context(t), relay.Location{Store: t.TempDir()}
	pinned, err := zip.OpenReader("../../testdata/formats/room-store-1.zip")
	check(t, err)
	defer pinned.Close()
	check(t, os.CopyFS(location.Store, pinned))
	r := roomtest.Relay(t, relay.Options{Location: location})
	old := protocol.Invitation{Address: r.Address(), Room: "main", Token: "e-ILBO3EG6CAP6EZUHK4NQ5356U6"}
	// Travelers' keys are stored under this name.
	if series := old.Token.Series(); series != "8676e67734d39039" {
		t.Errorf("the token's series is %s", series)
	}
	ed := join(t, old, "Ed")
	manifest, err := ed.Manifest(ctx, ed.View().State.Revision.Manifest)
	check(t, err)
	text, err := ed.Download(ctx, manifest.World, nil)
	check(t, err)
	if roomtest.World(t, string(text)).Pickup("coin") == nil {
		t.Errorf("the world is %s", text)
	}
	check(t, r.Revoke(ctx, "main", protocol.Editor))
	expectEnded(t, ed, "revoked")
}

func TestARelayMovesOnFromARememberedPortThatIsTaken(t *testing.T) {
	t.Parallel()
	store, taken := t.TempDir(), roomtest.NewProxy(t, "").Address()
	memo := filepath.Join(store, "port")
	check(t, os.WriteFile(memo, []byte(strings.TrimPrefix(taken, "127.0.0.1:")), 0o600))
	address := roomtest.Relay(t, relay.Options{Location: relay.Location{Store: store}}).Address()
	if port, err := os.ReadFile(memo); err != nil || address == taken || "127.0.0.1:"+string(port) != address+"\n" {
		t.Errorf("it listens on %s, and remembers %q: %v", address, port, err)
	}
}
