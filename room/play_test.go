package room

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
)

func TestBothSeeAContestedKeyInHandAndOneKeepsIt(t *testing.T) {
	f := newRoom(t, roomtest.Yard, nil)
	slow, cut, mend := f.behindProxy(f.Traveler, "Slow")
	slow.playAt(world.Vec3{})
	f.host.playAt(world.Vec3{})
	cut()
	// With no link at all, the interaction still answers.
	slow.walkToKey()
	f.host.walkToKey()
	f.host.reach("the room's answer", func(s Status) bool { return s.State.Progress.Winner("key") != "" })
	if err := Disagreement([]*Member{f.host.Member, slow.Member}); err == nil {
		t.Error("two holders of one key count as agreeing")
	}
	mend()
	slow.await("the key to go", func(s *engine.State) bool { return !holdsKey(s) })
	converge(t, f.host, slow)
	lost := slices.ContainsFunc(slow.engine.State().Play.Events, func(e state.Event) bool { return e.Kind == state.PickupLost })
	if !lost || !holdsKey(f.host.engine.State()) {
		t.Errorf("the loser was told: %v; the winner has %+v", lost, f.host.engine.State().Play.State.Story)
	}

	f.host.engine.Play.Stop()
	slow.await("the other figure to go", func(s *engine.State) bool { return len(s.Scene.Actors()) == 1 })
}

func (p person) crash() {
	p.t.Helper()
	check(p.t, p.engine.Faults.Inject(fault.Fault{Kind: fault.Kill}))
	p.await("the fault", func(s *engine.State) bool { return len(s.QA.Fired) > 0 && s.Play.Phase != play.Running })
}

func recovered(s *engine.State) bool { return s.Play.Phase == play.Recovered }

func TestRecoveryKeepsWhatWasAcknowledgedAndDropsWhatWasNot(t *testing.T) {
	f := newRoom(t, roomtest.Yard, nil)
	ann, cut, mend := f.behindProxy(f.Traveler, "Ann")
	self := ann.Status().Self
	f.host.playAt(world.Vec3{5, 0, 5})
	ann.playAt(world.Vec3{})
	ann.walkToKey()
	ann.reach("the room's answer", func(s Status) bool { return s.State.Progress.Winner("key") == self.ID })
	ann.engine.Play.SetInput(state.Input{Move: [2]float64{0, -1}})
	ann.await("the gate", func(s *engine.State) bool { return s.Play.State.Story.Prompt != "" })

	cut()
	ann.interact()
	ann.await("the gate to open", func(s *engine.State) bool { return len(s.Play.State.Story.OpenDoors) == 1 })
	f.host.rename("gate", "Newer gate")
	f.host.publish()
	ann.crash()
	ann.reach("the intent to be dropped", func(s Status) bool { return s.Unanswered == 0 })
	if phase := ann.engine.State().Play.Phase; phase != play.Recovering {
		t.Errorf("with no room to rejoin, play is %v", phase)
	}
	mend()
	now := ann.await("the recovery", recovered)
	if story := now.Play.State.Story; !holdsKey(now) || len(story.OpenDoors) != 0 || ann.Status().Self != self {
		t.Errorf("%+v came back with %+v", ann.Status().Self, story)
	}
	converge(t, ann, f.host)
	if ann.nameOf("gate") != "Newer gate" {
		t.Error("the newer revision was not adopted")
	}

	report, err := ann.engine.Play.Report()
	check(t, err)
	if strings.Contains(string(report), string(f.Traveler.Token)) || !strings.Contains(string(report), `"inRoom": true`) {
		t.Errorf("the report is %s", report)
	}
}

func TestRecoveryEndsAConversation(t *testing.T) {
	ann := newRoom(t, roomtest.Yard, nil).host
	ann.playAt(world.Vec3{9, 0, 10.2})
	ann.interact()
	ann.awaitCheckpointAfter(ann.await("the keeper", func(s *engine.State) bool { return s.Play.State.Story.Speech != nil }))
	ann.crash()
	if speech := ann.await("the recovery", recovered).Play.State.Story.Speech; speech != nil {
		t.Errorf("the keeper still says %+v", speech)
	}
}

func (p person) awaitCheckpointAfter(moment *engine.State) {
	p.t.Helper()
	p.await("a checkpoint", func(s *engine.State) bool {
		return slices.ContainsFunc(s.QA.Timeline, func(e shared.Event) bool {
			return e.Kind == shared.CheckpointEvent && state.Tick(e.Tick) > moment.Play.State.Tick
		})
	})
}

// ferryAt returns how far the ferry has gone, and where the traveler stands on it.
func ferryAt(s *engine.State) (z, offset float64) {
	for _, o := range s.Scene.Objects() {
		if o.Owner == "ferry" {
			z = o.Matrix[14]
		}
	}
	return z, s.Scene.Actors()[0].Position[2] - z
}

func TestARiderStaysOnAFerryThatFollowsTheRoomsClock(t *testing.T) {
	ann := newRoom(t, roomtest.Yard, nil).host
	// A deck as long as its route is underfoot whatever the room's clock says.
	ann.change("ferry", func(o *world.Object) { o.Scale[2] = 50 })
	ann.playAt(world.Vec3{20, 0.6, 10})
	aboard := ann.await("the deck", func(s *engine.State) bool { return s.Play.State.Traveler.Support == "ferry" })
	ann.awaitCheckpointAfter(aboard)
	_, before := ferryAt(ann.engine.State())
	ann.crash()
	now := ann.await("the recovery", recovered)
	if _, after := ferryAt(now); math.Abs(after-before) > 1e-3 || now.Play.State.Traveler.Support != "ferry" {
		t.Errorf("the rider went from %v to %v, on %q", before, after, now.Play.State.Traveler.Support)
	}

	// A run that starts now has the ferry where the room's clock puts it, not at its start.
	ann.engine.Play.Stop()
	ann.playAt(world.Vec3{})
	roomtest.Eventually(t, func() error {
		const speed, length = 2, 20
		z, _ := ferryAt(ann.engine.State())
		if want := math.Abs(math.Remainder(ann.client.Clock().Seconds()*speed, 2*length)); math.Abs(z-want) > 0.5 {
			return fmt.Errorf("the ferry is at %v, and the clock says %v", z, want)
		}
		return nil
	})
}

func TestAPickupThatIsNotPublishedStaysWithItsEditor(t *testing.T) {
	ed := newRoom(t, roomtest.Yard, nil).host
	ed.change("keeper", func(o *world.Object) { o.Dialogue, o.Pickup, o.Position = nil, new(world.Pickup), world.Vec3{0, 1, 20} })
	ed.playAt(world.Vec3{0, 0, 20})
	ed.reach("the room's answer", func(s Status) bool { return s.State.Answered == 1 })
	answered := ed.await("the pickup", holdsKey).Play.State.Tick
	later := ed.await("some ticks", func(s *engine.State) bool { return s.Play.State.Tick > answered+10 })
	if status := ed.Status(); !holdsKey(later) || status.State.Answered != 1 || len(status.State.Progress.Claims) != 0 {
		t.Errorf("the editor has %+v, and the room %+v", later.Play.State.Story, status.State)
	}
}

func TestEachWindowIsATravelerAndIsTheSameOneNextTime(t *testing.T) {
	f := newRoom(t, roomtest.Yard, nil)
	options := Options{Invitation: f.Traveler, Name: "Ann", StateDir: t.TempDir()}
	first, second := enter(t, newEngine(t), options), enter(t, newEngine(t), options)
	id := first.Status().Self.ID
	first.Leave()
	if again := enter(t, newEngine(t), options); again.Status().Self.ID != id || second.Status().Self.ID == id {
		t.Errorf("%s came back as %s, beside %s", id, again.Status().Self.ID, second.Status().Self.ID)
	}
}

func TestAGuestWhoIsInvitedAgainIsTheSameTraveler(t *testing.T) {
	t.Parallel()
	ctx, e := roomtest.Context(t), newEngine(t)
	hosted, err := Host(ctx, false)
	check(t, err)
	t.Cleanup(hosted.Close)
	check(t, e.Document.Create(roomtest.World(t, roomtest.Yard), nil))
	host := enter(t, e, hosted.Options("Host"))
	options, ids := Options{Name: "Ann", StateDir: t.TempDir()}, map[string]bool{}
	for range 3 {
		invitations, err := hosted.Invitations(ctx)
		check(t, err)
		options.Invitation, err = protocol.ParseInvitation(invitations.Editor.Reveal())
		check(t, err)
		ann := enter(t, newEngine(t), options)
		check(t, hosted.Revoke(ctx, protocol.Editor))
		ids[ann.reach("the end", func(s Status) bool { return s.Ended != nil }).Self.ID] = true
		ann.Leave()
	}
	if status := host.Status(); len(ids) != 1 || status.Disconnected != nil {
		t.Errorf("the guest was %v, and the host is %+v", ids, status)
	}
}

func TestOthersSeeTheClipsThatScriptsPlayOnATraveler(t *testing.T) {
	room := newRoom(t, `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20],
	 "script": {"file": "greet.ts"}}]}]}`, fstest.MapFS{"greet.ts": {Data: []byte(
		`export const update = (api) => api.positionOf(api.traveler)[0] > 1 && api.playClip("Wave", {loop: true, mask: "upper"}, api.traveler)`)}})
	ann, bob := room.host, room.guest(room.Traveler, "Bob")
	ann.playAt(world.Vec3{3, 0, 0})
	bob.playAt(world.Vec3{})
	waving := func(index int) func(*engine.State) bool {
		return func(s *engine.State) bool {
			actors := s.Scene.Actors()
			return len(actors) == 2 && actors[index].Mix != nil && slices.ContainsFunc(actors[index].Mix.Layers, func(l mesh.ClipLayer) bool { return l.Mask != 0 && l.Weight == 1 })
		}
	}
	own, seen := ann.await("her wave", waving(0)).Scene.Actors()[0].Mix.Layers, bob.await("Ann's wave", waving(1))
	if got := seen.Scene.Actors()[1].Mix.Layers[0]; got.Clip != own[1].Clip || got.Mask != own[1].Mask || waving(0)(seen) {
		t.Errorf("Ann plays %+v, and Bob sees %+v", own, got)
	}
}
