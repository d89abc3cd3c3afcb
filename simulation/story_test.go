package simulation

import (
	"reflect"
	"slices"
	"testing"

	"github.com/atelier/atelier/play/state"
)

const (
	key    = `{"id": "key", "name": "Brass key", "shape": "sphere", "position": [0, 1, 3], "scale": [0.3, 0.3, 0.3], "pickup": {"sets": "found"}}`
	keeper = `{"id": "keeper", "shape": "cylinder", "position": [1.5, 1, 0], "scale": [0.6, 2, 0.6],
		"dialogue": {"speaker": "Keeper", "lines": ["Halt.", "Very well."], "sets": "allowed"},
		"variants": [{"flag": "allowed", "dialogue": {"lines": ["Go on."]}}]}`
)

func gate(door string) string {
	return `{"id": "gate", "name": "Gate", "shape": "box", "position": [0, 1.25, -2], "scale": [2, 2.5, 0.1], "door": {` + door + `}}`
}

func TestEachKindOfDoorOpensAndCloses(t *testing.T) {
	for _, kind := range []string{"swing", "slide", "lift"} {
		t.Run(kind, func(t *testing.T) {
			g := begin(t, yard(gate(`"opens": "`+kind+`"`)))
			g.hold(north, 30)
			g.want("to be stopped and prompted", g.feet()[2] > -2 && g.Story().Prompt == "Open Gate")
			before := g.feet()
			g.hold(use, 20)
			g.want("a held key to open it once, without a shove", g.count(state.DoorOpened) == 1 && g.feet() == before)
			g.hold(north, 10)
			g.hold(still, 5)
			g.want("to be through", g.feet()[2] < -2.5 && g.Story().Prompt == "Close Gate" && len(g.Story().OpenDoors) == 1)
			g.press()
			g.want("the door to be moving", g.Holds(state.DoorMoving))
			g.hold(north, 20)
			g.hold(state.Input{Move: [2]float64{-g.feet()[0] / 3, 1}}, 40)
			g.want("to be shut out", g.feet()[2] < -2 && len(g.Story().OpenDoors) == 0)
		})
	}
}

func TestALockedDoorNeedsItsKey(t *testing.T) {
	g := begin(t, yard(gate(`"key": "key"`), key))
	g.hold(north, 20)
	g.press()
	g.want("the door to be locked", g.count(state.DoorLocked) == 1 && len(g.Story().OpenDoors) == 0)
	g.hold(south, 45)
	story := g.Story()
	g.want("the key and its flag", slices.Equal(story.Inventory, []state.Item{{ID: "key", Name: "Brass key"}}) && slices.Equal(story.Flags, []string{"found"}))
	object, _ := g.View().State().Object("key")
	g.want("the key to be gone", object.Absent)
	g.hold(north, 50)
	g.press()
	g.want("the door to open", g.count(state.DoorOpened) == 1)
}

func TestDialogueSetsAFlagThatChoosesVariants(t *testing.T) {
	g := begin(t, yard(keeper,
		`{"id": "barrier", "position": [0, 1, -2], "variants": [{"flag": "allowed", "absent": true}]}`,
		`{"id": "bar", "parent": "barrier", "shape": "box", "scale": [3, 2, 1]}`, crate("crate", 1, 2.5, -2)))
	g.hold(still, 20)
	g.want("a prompt", g.Story().Prompt == "Talk to Keeper")
	g.press()
	g.want("the first line", reflect.DeepEqual(*g.Story().Speech, state.Speech{Speaker: "Keeper", Text: "Halt.", Line: 1, Lines: 2}))
	g.hold(south, 40)
	g.want("walking off early to set nothing", g.Story().Speech == nil && len(g.Story().Flags) == 0)
	g.hold(north, 40)
	for range 4 {
		g.press()
	}
	g.want("the variant's line", g.Story().Speech.Text == "Go on.")
	g.hold(north, 45)
	g.want("the barrier to be gone, and its load to fall", g.feet()[2] < -4 && g.at("crate")[1] < 0.51)
}

var twoPlaces = worldOf(
	placeOf("yard", floor, crate("crate", 0, 0.5, 2),
		`{"id": "out", "shape": "box", "body": "none", "position": [0, 1, -3], "scale": [2, 2, 1], "gateway": {"place": "cellar"}}`),
	`{"id": "cellar", "spawn": {"position": [0, 0, 10], "yaw": 90}, "objects": [`+floor+`,
		{"id": "back", "position": [0, 1, 10], "scale": [2, 2, 2], "gateway": {"place": "yard", "arrival": {"position": [0, 0, -1], "yaw": 180}}}]}`)

func TestGatewaysLeadThereAndBack(t *testing.T) {
	g := begin(t, twoPlaces)
	g.hold(south, 20)
	g.hold(still, 20)
	pushed := g.at("crate")
	for g.Place() == "yard" {
		g.hold(north, 1)
	}
	g.want("the cellar's spawn", g.feet() == [3]float64{0, 0, 10} && g.Traveler().Yaw == 90 && g.Holds(state.Traveling))
	g.hold(north, 20)
	g.want("arriving in a gateway not to use it", g.Place() == "cellar")
	for g.Place() == "cellar" {
		g.hold(south, 1)
	}
	g.want("the arrival point", g.feet() == [3]float64{0, 0, -1} && g.Traveler().Yaw == 180)
	g.want("the crate to have been pushed", pushed[2] > 3)
	g.wantAt("the crate", g.at("crate"), pushed, 0.01)
}
