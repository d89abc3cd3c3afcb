package simulation

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/state"
)

// showing returns the name of the topmost clip of the traveler or of an object.
func (g game) showing(id string) string {
	layers, _ := g.View().State().Pose(id)
	if len(layers) == 0 {
		return ""
	}
	return g.animation.Animator(id).Clips[layers[len(layers)-1].Clip].Name
}

func TestTheTravelerAndNPCsPlayTheClipsOfWhatTheyDo(t *testing.T) {
	g := begin(t, yard(`{"id": "a", "position": [5, 0, 0], "npc": {}, "route": {"waypoints": [[0, 0, -9]], "wait": 0}}`, `{"id": "rider", "position": [-5, 0.1, 0], "npc": {}}`,
		`{"id": "raft", "shape": "box", "position": [-5, 0, 0], "scale": [3, 0.2, 3], "route": {"waypoints": [[0, 0, -9]], "speed": 1}}`))
	g.hold(still, 40)
	g.want("an idle traveler and a walking NPC", g.showing(state.TravelerID) == "Idle" && g.showing("a") == "Walk")
	g.want("a rider to be carried without a step", g.at("rider")[2] < -0.2 && g.showing("rider") == "")
	g.hold(north, 15)
	g.want("a run", g.showing(state.TravelerID) == "Run")
	g.hold(state.Input{Jump: true}, 6)
	g.want("a jump", g.showing(state.TravelerID) == "Jump")
	g.hold(still, 10)
	g.want("a fall", g.showing(state.TravelerID) == "Fall")
}

func TestClipsCallScriptsAtTheirEventsAndEnds(t *testing.T) {
	g := played(t, yard(actor("a", `, "position": [5, 0, 0], "model": "atelier/guard.glb", "animation": {"clip": "Fall", "events": [
	 {"clip": "Fall", "at": 0.5, "name": "loop"}, {"clip": "Wave", "name": "first"}, {"clip": "Wave", "at": 1, "name": "middle"}, {"clip": "Wave", "at": 9, "name": "last"}]}`)),
		texts{"a.ts": note + `export function update(api) {
			if (api.tick === 50) api.playClip("Wave", {speed: 2, fade: 0})
			if (api.tick === 60) { api.playClip("Jump", {}, api.traveler); note(api, api.playingClip(), api.playingClip("main", api.traveler), api.clips().length) }
		}
		export const onClipEvent = (api, name) => note(api, name)
		export const onClipEnd = (api, clip, who) => note(api, clip, who)`}, 80)
	g.wantShared(`{"log":["16 loop","40 loop","50 first","60 Wave Jump 7","65 middle","70 Jump @traveler","79 last","79 Wave a"]}`)
}

func TestObjectsFollowBones(t *testing.T) {
	g := played(t, yard(actor("a", `, "position": [5, 0, 0], "npc": {}`), `{"id": "hat", "shape": "box", "position": [9, 9, 9]}`,
		`{"id": "torch", "parent": "a", "shape": "box", "position": [0.28, 0.75, 0], "attachment": {"bone": "hand_r"}}`),
		texts{"a.ts": `export function update(api) {
			if (api.tick === 2) { api.playClip("Wave"); api.attach(api.traveler, "Head", "hat") }
			if (api.tick === 33) api.detach("hat")
		}`}, 1)
	g.wantAt("the torch at first", g.at("torch"), mgl64.Vec3{5.28, 0.75, 0}, 0.01)
	g.hold(north, 30)
	hand, _ := g.animation.Bone("a", "Hand.R")
	g.want("the torch to be raised in the hand", g.at("torch")[1] > 1.2 && g.at("torch").Sub(hand.Col(3).Vec3()).Len() < 0.1)
	g.want("a hat that does not block the way", g.feet()[2] < -3)
	g.wantAt("the hat", g.at("hat"), g.feet().Add(mgl64.Vec3{0, 1.3, 0}), 0.2)
	g.hold(north, 1)
	left := g.at("hat")
	g.hold(north, 10)
	g.wantAt("the hat once it is let go", g.at("hat"), left, 1e-6)
}

func TestAMissingClipHoldsTheRestPoseAndAMissingBoneIsAnError(t *testing.T) {
	g := played(t, yard(actor("a", `, "position": [5, 0, 0], "npc": {}`)), texts{"a.ts": `export function update(api) {
		api.playClip("Wav", {loop: true})
		try { api.playClip("Wave", {mask: "Hed"}) } catch (error) { api.shared.error = error.message.includes('"Head"') }
	}`}, 20)
	g.wantShared(`{"error":true}`)
	layers, _ := g.View().State().Pose("a")
	logs := g.TakeLogs()
	g.want("the rest pose", len(layers) == 1 && layers[0] == mesh.ClipLayer{Clip: -1, Weight: 1, Loop: true, Root: mesh.InPlace, Time: layers[0].Time})
	g.want("one line that suggests a clip", len(logs) == 1 && strings.Contains(logs[0].Text, `"Wave"`))
}

func TestLoopingClipsGoByTheRoomsClock(t *testing.T) {
	early, late := begin(t, yard()), begin(t, yard())
	early.hold(still, 100)
	late.SetClock(100)
	a, b := early.View().State(), late.View().State()
	early.want("the same pose", a.Clock == b.Clock && a.Poses[0].Layers[0] == b.Poses[0].Layers[0] && a.Poses[0].Layers[0].Time > 3)
}
