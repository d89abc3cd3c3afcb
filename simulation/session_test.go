package simulation

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

func TestInputIsOrderedAndLapses(t *testing.T) {
	g := begin(t, yard())
	g.want("only a later sequence to be taken", g.Accept(1<<53+1, north) && !g.Accept(1<<53, south) && !g.Accept(1<<53+1, south))
	for range state.InputLifetime {
		g.want("the input to be held", must(g.StepHeld())(t) == north)
	}
	g.want("the input to have lapsed", must(g.StepHeld())(t) == still)
	g.want("the facing to be kept", g.Traveler().Yaw == 0)
}

func TestAPressBetweenTwoTicksIsNotLost(t *testing.T) {
	g := begin(t, yard(keeper))
	for sequence, in := range []state.Input{use, still} {
		g.Accept(uint64(sequence)+1, in)
	}
	must(g.StepHeld())(t)
	g.want("the first line", g.Story().Speech.Line == 1)
	g.Accept(3, use)
	g.Accept(4, still)
	for range 2 {
		must(g.StepHeld())(t)
	}
	g.want("a second quick press to count too", g.Story().Speech.Line == 2)
}

func TestEventsWaitForTheCursorAndExpire(t *testing.T) {
	g := begin(t, yard())
	g.hold(jump, 30)
	events := g.Events()
	g.want("a jump and a landing", len(events) == 2)
	g.AcknowledgeEvents(events[0].Sequence)
	g.AcknowledgeEvents(0)
	g.want("the landing alone", reflect.DeepEqual(g.Events(), events[1:]))
	g.hold(still, kernel.EventLifetime)
	g.want("nothing", len(g.Events()) == 0)
}

func TestAViewFollowsTheJournalAsABaselineWould(t *testing.T) {
	g := closing(t, busy(t))
	eager, lagging := g.View(), g.View()
	lagging.State()
	for range 1 << 15 {
		g.hold(still, 1)
		if g.Tick()%97 == 0 {
			g.want("a following view to equal a fresh one", reflect.DeepEqual(eager.State(), g.View().State()))
		}
	}
	g.want("a view that fell behind the journal to catch up", reflect.DeepEqual(lagging.State(), g.View().State()))

	g = begin(t, yard(crate("crate", 3, 0.5, 0)))
	g.hold(still, 30)
	view := g.View()
	before := view.State().Objects
	g.hold(north, 5)
	g.want("an unchanged list to be shared", &view.State().Objects[0] == &before[0])
}

func (g game) adopt(source string) {
	g.t.Helper()
	if err := g.Adopt(load(g.t, source)); err != nil {
		g.t.Fatal(err)
	}
	restored(g.t, g.Content(), sealed(g.t, g.Simulation)).Close()
}

func TestAnEditOfLooksChangesNoState(t *testing.T) {
	g := closing(t, busy(t))
	before := must(g.Digest())(t)
	g.adopt(strings.Replace(busyWorld, `"id": "crate",`, `"id": "crate", "material": {"color": "#f00"},`, 1))
	g.want("the same digest", must(g.Digest())(t) == before)
}

func TestAnEditKeepsWhatStillFits(t *testing.T) {
	g := closing(t, busy(t))
	feet, pushed := g.feet(), g.at("crate")
	g.adopt(yard(key, crate("crate", 0, 0.5, 4), crate("load", 5, 1.5, 5)))
	g.want("the traveler, the key and the pushed crate", g.feet() == feet && len(g.Story().Inventory) == 1 && g.at("crate") == pushed)
	g.want("the deleted door to be forgotten", len(g.Story().OpenDoors) == 0)
	g.hold(still, 20)
	g.wantAt("the moved crate, which starts again and falls", g.at("load"), mgl64.Vec3{5, 0.5, 5}, 0.02)
	g.adopt(worldOf(placeOf("attic", floor)))
	g.want("a deleted place to be left", g.Place() == "attic" && g.count(state.Respawned) == 1)
}

func TestARiderStaysOnAPlatformWhoseRouteIsEdited(t *testing.T) {
	g := begin(t, worldOf(placeOf("gorge", ferry)))
	g.hold(still, 40)
	g.adopt(worldOf(placeOf("gorge", strings.Replace(ferry, `"speed": 5`, `"speed": 1`, 1))))
	g.hold(still, 5)
	g.wantNear("x on the deck", g.feet()[0]-g.kernel.Entity("ferry").Offset()[12], 0, 1e-9)
}

func TestInARoomAPickupAnswersAtOnceAndMayBeLost(t *testing.T) {
	g := begin(t, yard(key))
	g.Join(state.Authority{})
	g.hold(south, 25)
	g.want("one claim, handed over once", reflect.DeepEqual(g.Intents(), []state.Intent{{ID: 1, Claim: "key", Sets: "found"}}) && len(g.Intents()) == 0)
	g.Settle(state.Authority{Flags: []string{"other"}})
	g.want("an unanswered claim to stand", len(g.Story().Inventory) == 1 && slices.Equal(g.Story().Flags, []string{"found", "other"}))
	g.Settle(state.Authority{Taken: []string{"key"}, Answered: 1})
	object, _ := g.View().State().Object("key")
	g.want("the key to be another's", len(g.Story().Inventory) == 0 && object.Absent && g.count(state.PickupLost) == 1)
}

func TestRejoiningKeepsMotionAndDropsWhatWasPending(t *testing.T) {
	g := begin(t, yard(gate(""), keeper))
	g.Join(state.Authority{})
	g.hold(north, 12)
	g.press()
	g.hold(south, 12)
	g.hold(east, 2)
	g.press()
	g.hold(jump, 3)
	g.want("an open door and a conversation", len(g.Story().OpenDoors) == 1 && g.Holds(state.Talking))
	before := g.Traveler()
	g = closing(t, replaced(t, g.Simulation, sealed(t, g.Simulation)))
	g.Join(state.Authority{Flags: []string{"agreed"}})
	story := g.Story()
	g.want("the room's state alone", len(story.OpenDoors) == 0 && story.Speech == nil && slices.Equal(story.Flags, []string{"agreed"}))
	g.want("the same motion, and nothing sent again", g.Traveler() == before && len(g.Intents()) == 0)
}

func TestRoutesFollowTheRoomsClockWithTheirRiders(t *testing.T) {
	g := begin(t, worldOf(placeOf("gorge", ferry, crate("cargo", 1.5, 0.5, 1))))
	g.hold(still, 20)
	for _, c := range []struct{ room, want state.Tick }{{21, 20}, {25, 21}, {15, 20}, {70, 70}} {
		g.SetClock(c.room)
		deck := [3]float64(g.kernel.Entity("ferry").Object.Route.OffsetAt(c.want.Seconds()))
		g.wantNear("the rider's drift", g.feet().Sub(deck).Len(), 0, 1e-3)
		g.wantNear("the cargo's drift", g.at("cargo").Sub(deck).Sub([3]float64{1.5, 0.5, 1}).Len(), 0, 0.02)
		g.want("to be riding", g.Holds(state.Riding))
	}
}
