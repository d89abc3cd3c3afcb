package simulation

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

// texts is scripts by their paths. Each of its models fails to load.
type texts map[string]string

func (s texts) Script(path string) *scriptfile.Source {
	return scriptfile.Read(fstest.MapFS{}, path, s)
}
func (texts) Model(string) (*mesh.Model, string, error) {
	return nil, "", fmt.Errorf("no model")
}

func scripted(t fataler, source string, scripts texts) *kernel.Content {
	t.Helper()
	return must(kernel.Load([]byte(source), scripts))(t)
}

// actor is an object with the script ID.ts.
func actor(id, fields string) string {
	return fmt.Sprintf(`{"id": %q, "script": {"file": "%s.ts"}%s}`, id, id, fields)
}

// played plays with a restore before every tick, and fails if a script was parked.
func played(t *testing.T, source string, scripts texts, ticks int, inputs ...state.Entry) game {
	t.Helper()
	g, _ := conform(t, trial{content: scripted(t, source, scripts), assemble: assemble, inputs: inputs, ticks: ticks})
	for _, parked := range g.Scripts().Parked {
		t.Errorf("parked: %+v", parked)
	}
	return g
}

func (g game) wantShared(want string) {
	g.t.Helper()
	if got := string(g.Scripts().Shared); got != want {
		g.t.Errorf("tick %s: shared is\n%s, want\n%s", g.Tick(), got, want)
	}
}

const note = "const note = (api, ...words) => (api.shared.log ??= []).push([api.tick, ...words].join(' '))\n"

func TestHooksRunOnceAndInOrder(t *testing.T) {
	g := played(t, yard(
		`{"id": "coin", "shape": "sphere", "body": "trigger", "position": [0, 1, -2], "script": {"file": "coin.ts", "props": {"worth": 5}}}`,
		actor("judge", ""), actor("mat", `, "shape": "box", "body": "trigger", "position": [0, 1, -1], "scale": [1, 1, 0.2]`),
	), texts{
		"coin.ts": note + `export const props = { worth: 1, kind: "gold" }
			export function onTouch(api, other) { api.emit("scored", { worth: api.props.worth, kind: api.props.kind }); api.destroy() }
			export function onDestroy(api) { note(api, "gone", api.position) }`,
		"judge.ts": note + `export function onSpawn(api) { note(api, "spawn"); api.after(0.1, "once", [7]); api.every(0.2, "beat") }
			export function onEnter(api, who) { note(api, "enter", who === api.traveler) }
			export function update(api, dt) { api.state.first ??= [api.tick, dt * 30] }
			export function onTimer(api, name, data) { note(api, name, data); if (api.tick > 10) api.cancel(name) }
			export function onEvent(api, name, data) { note(api, name, data.worth, data.kind, api.find("coin")); api.status("Score " + data.worth) }`,
		"mat.ts": `export const onTouch = (api) => { api.state.n = (api.state.n ?? 0) + 1 }; export const onLeave = (api) => { api.state.left = api.state.n }`,
	}, 30, state.Entry{Tick: 14, Input: north})
	g.wantShared(`{"log":["1 spawn","1 enter true","4 once 7","7 beat ","13 beat ","23 scored 5 gold ","23 gone 0,1,-2"]}`)
	if got := string(g.ScriptState("judge")) + string(g.ScriptState("mat")) + g.Story().Status; got != `{"first":[1,1]}{"n":1,"left":1}Score 5` {
		t.Errorf("got %s", got)
	}
}

func TestSequencesWaitAndLoop(t *testing.T) {
	g := played(t, yard(actor("gate", `, "shape": "box", "position": [0, 1, -1], "door": {"flag": "never"}`)), texts{
		"gate.ts": note + `import { wait, until } from "atelier"
			export const sequences = {
				cycle: [(api, who) => { api.openDoor(); note(api, who, api.isOpen()) }, 0.2, (api) => api.closeDoor(), until((api) => api.tick >= 12),
					wait((api) => 0.1), (api) => note(api, api.isOpen(), api.isRunning("cycle"))],
				loop: [(api) => { api.state.n = (api.state.n ?? 0) + 1 }, (api) => api.start("loop")],
			}
			export function onInteract(api, who) { api.start("cycle", who); api.start("loop") }`,
	}, 20, state.Entry{Tick: 2, Input: use})
	g.wantShared(`{"log":["2 @traveler true","15 false true"]}`)
	if got := string(g.ScriptState("gate")); got != `{"n":19}` {
		t.Errorf("the loop left %s", got)
	}
}

func TestScriptsMoveTurnAndChangeObjects(t *testing.T) {
	g := played(t, yard(
		actor("arm", `, "position": [5, 1, 0], "tags": ["rig"]`),
		actor("hand", `, "parent": "arm", "shape": "box", "position": [2, 0, 0], "tags": ["rig"]`),
		`{"id": "lamp", "shape": "box", "position": [-4, 0.5, 0], "light": {}}`,
		`{"id": "crate", "shape": "box", "body": "dynamic", "position": [-8, 0.5, 0]}`,
	), texts{
		"arm.ts": note + `export function update(api) {
			if (api.tick === 2) { api.setPosition(6, 1.1, 0); api.setRotation(0, 90, 0); note(api, api.position, api.rotation, api.positionOf("hand").map(Math.round)) }
			if (api.tick === 4) { api.set({ material: { color: "#ff0000" }, light: { intensity: 3 }, position: [-4, 0.5, 3] }, "lamp"); note(api, api.get("lamp").light.intensity, api.get("lamp").light.range, api.get("lamp").position) }
			if (api.tick === 5) { api.setVisible(false, "lamp"); note(api, api.isVisible("lamp"), api.withTag("rig"), api.near(3), api.nearest("rig"), api.children()) }
			if (api.tick === 6) { api.setPosition(-8, 5, 2, "crate"); api.set({ material: { opacity: 0.5 }, scale: [2, 2, 2] }, "crate") }
			if (api.tick === 8) api.set({ body: "static" }, "crate")
			if (api.tick === 9) note(api, api.raycast([-8, 9, 2], [0, -2, 0], 20).id, api.raycast([-4, 9, 3], [0, -1, 0], 20).id, api.raycast([0, 9, 9], [0, 1, 0], 5))
		}`,
		"hand.ts": `export function update(api) { if (api.tick === 3) api.set({ position: [3, 0, 0] }); if (api.tick === 7) api.setPosition(6, 3, 0, "arm") }`,
	}, 12)
	g.wantShared(`{"log":["2 6,1.1,0 0,90,0 6,1,-2","4 3 10 -4,0.5,3","5 false arm,hand hand hand hand","9 crate floor "]}`)
	g.wantAt("the hand", g.at("hand"), mgl64.Vec3{6, 3, -3}, 1e-9)
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{-8, 4.95, 2}, 0.1)
	lamp := g.World().Place("yard").Objects.Get("lamp")
	g.want("the lamp to be changed in play only", lamp.Light.Intensity == 3 && g.Content().World.Place("yard").Objects.Get("lamp").Light.Intensity == 20)
}

func TestAScaleThatKeepsChangingKeepsItsCollider(t *testing.T) {
	source, scripts := yard(actor("lung", `, "shape": "box", "position": [3, 1, 0]`)), texts{
		"lung.ts": `export function update(api) { if (api.tick <= 20) { const s = 1.01 + 0.15 * Math.sin(api.tick); api.setScale(s, s, s) } }`,
	}
	played(t, source, scripts, 23)
	g := start(t, scripted(t, source, scripts), Start{})
	g.hold(still, 1)
	body := g.bodies.Of(g.kernel.Entity("lung"))[0]
	g.hold(still, 19)
	scale := 1.01 + 0.15*math.Sin(20)
	g.want("the same body", g.bodies.Of(g.kernel.Entity("lung"))[0] == body)
	g.want("the exact scale to be drawn", math.Abs(g.World().Place("yard").Objects.Get("lung").Scale[0]-scale) < 1e-12)
	g.hold(still, 1)
	g.want("the exact collider once it is still", math.Abs(g.kernel.Entity("lung").Matrix[0]-scale) < 1e-12)
}

func TestKinematicBodiesCarryAndPush(t *testing.T) {
	const slide = `export function update(api, dt) { const [x, y, z] = api.position; if (api.tick > 3) api.setPosition(x + 3 * dt, y, z) }`
	g := played(t, yard(actor("raft", `, "shape": "box", "body": "kinematic", "position": [0, 0.1, 0], "scale": [3, 0.2, 3]`)), texts{"raft.ts": slide}, 23)
	g.wantAt("the rider", g.feet(), mgl64.Vec3{2, 0.2, 0}, 0.002)
	g = played(t, yard(actor("wall", `, "shape": "box", "body": "kinematic", "position": [-1, 1, 0], "scale": [0.2, 2, 3]`)), texts{"wall.ts": slide}, 33)
	g.wantAt("the traveler", g.feet(), mgl64.Vec3{2.4, 0, 0}, 0.05)
}

func TestSpawnedObjectsTakeRequestsAndFeelSolids(t *testing.T) {
	g := played(t, yard(actor("gun", ""), actor("spikes", `, "shape": "box", "position": [0, 0.5, -1.2]`), `{"id": "wall", "shape": "box", "position": [6, 2, 0], "scale": [1, 4, 4]}`), texts{
		"gun.ts": note + `export function onSpawn(api) {
			const id = api.spawn({ shape: "sphere", body: "dynamic", position: [3, 2, 0], scale: [0.3, 0.3, 0.3], script: { file: "shot.ts", props: { n: 2 } } })
			api.spawn({ parent: id, model: "models/flame.glb", body: "none" })
			api.preload("models/flame.glb")
			api.setVelocity(12, 0, 0, id); api.send(id, "aim", 4)
			for (const fields of [{ model: "models/" + "other".trim() + ".glb" }, { place: "cave" }, { shpe: "box" }, { scale: [0, 1, 1] }]) try { api.spawn(fields) } catch (e) { api.log(e.message) }
		}`,
		"shot.ts": note + `export const onEvent = (api, name, data) => note(api, api.id, name, data * api.props.n, Math.round(api.velocityOf()[0]))
			export function onTouch(api, other) { note(api, "hit", other); api.destroy() }`,
		"spikes.ts": note + `export function onTouch(api, other) { note(api, "spiked", other); api.impulse(0, 350, 0, other) }`,
	}, 20, state.Entry{Tick: 10, Input: north}, state.Entry{Tick: 16})
	g.wantShared(`{"log":["2 ~1 aim 8 12","7 hit wall","13 spiked @traveler"]}`)
	g.want("the traveler to be thrown", g.feet()[1] > 0.3)
	g.want("the model to be asked for", slices.Equal(g.Scripts().Preload, []string{"models/flame.glb"}))
	logs := g.TakeLogs()
	for i, want := range []string{"write its whole path", "from an onEnter hook there", `did you mean "shape"?`, "scale: a scale cannot be 0"} {
		if len(logs) != 4 || !strings.Contains(logs[i].Text, want) {
			t.Fatalf("logged %+v, want %q", logs, want)
		}
	}
}

func TestStoryChoicesAndTravel(t *testing.T) {
	g := played(t, worldOf(
		placeOf("yard", floor, actor("sage", `, "shape": "box", "position": [0, 1, -1.2]`), `{"id": "key", "shape": "box", "position": [9, 1, 9], "pickup": {}}`),
		placeOf("cave", floor, actor("bat", "")),
	), texts{
		"sage.ts": note + `export function onInteract(api) { api.say(["Hello.", "Which?"], { choices: ["Stay", "Go"] }) }
			export function onChoice(api, choice, index) {
				api.give("key"); api.give("map", "Old map"); api.give("rope"); api.take("rope"); api.setFlag("asked"); api.setFlag("other"); api.setFlag("other", false)
				note(api, choice, index, api.inventory, api.flag("asked"), api.pressed("choice2"), api.held("run"))
				api.after(0.1, "waits while away"); api.travel("cave-2", { from: "cave" })
			}
			export const onTimer = (api, name) => { note(api, name); api.take("key") }`,
		"bat.ts": note + `export function onEnter(api) { note(api, api.place); api.setSpawn(4, 0, 4); api.respawn(); api.after(0.2, "back") }
			export function onTimer(api) { note(api, api.positionOf(api.traveler)); api.travel("yard", { position: [2, 0, 2] }) }`,
	}, 20, state.Entry{Tick: 2, Input: use}, state.Entry{Tick: 3}, state.Entry{Tick: 4, Input: use}, state.Entry{Tick: 6, Input: state.Input{Choice2: true}})
	g.wantShared(`{"log":["6 Go 1 key,map true true false","7 cave-2","13 4,0,4","16 waits while away"]}`)
	story := g.Story()
	g.want("the map and the flag", slices.Equal(story.Inventory, []state.Item{{ID: "map", Name: "Old map"}}) && slices.Equal(story.Flags, []string{"asked"}))
	g.wantAt("the traveler", g.feet(), mgl64.Vec3{2, 0, 2}, 1e-6)
}

func TestAnEndingStopsHooksAndInputAndTheNextPlayBeginsAgain(t *testing.T) {
	content := scripted(t, yard(actor("goal", "")), texts{"goal.ts": `export function update(api) { api.shared.last = api.tick; if (api.tick === 3) { api.win("Done"); api.lose() } }`})
	g := start(t, content, Start{})
	g.hold(still, 4)
	again, _, err := Restore(content, sealed(t, g.Simulation))
	g = closing(t, must(again, err)(t))
	g.hold(north, 10)
	g.wantShared(`{"last":3}`)
	g.want("a win, and no walking", *g.Story().Ending == state.Ending{Won: true, Message: "Done"} && g.feet().Len() < 1e-6)
	again, _, err = Resume(content, must(g.Journey())(t))
	closing(t, must(again, err)(t)).wantShared("")
}

func TestAFailedHookChangesNothingAndParksOnlyItsObject(t *testing.T) {
	for body, message := range map[string]string{
		`throw new Error("boom")`: "boom",
		`for (;;) {}`:             "steps",
		`for (const a = []; ; ) a.push(new Uint8Array(1e6))`:           "memory",
		`for (;;) api.spawn({})`:                                       "may spawn 1000",
		`for (;;) api.after(1, "x")`:                                   "1000 timers",
		`for (;;) api.emit("x")`:                                       "1000 events",
		`api.state.f = () => 1`:                                        "is a function",
		`api.positionOf("nobody")`:                                     `no object "nobody"`,
		`for (let i = 0; ; i++) api.store("k" + i, "x".repeat(50000))`: "may store",
	} {
		content := scripted(t, yard(actor("bad", ""), actor("good", "")), texts{
			"good.ts": `export function update(api) { api.shared.good = api.tick }`,
			"bad.ts": `export function update(api) {
				if (api.tick < 3) return
				api.shared.bad = api.random(); api.setPosition(1, 1, 1); api.setFlag("x"); api.destroy("good"); api.set({ name: "x" }); api.store("a", 1); api.lose()
				` + body + "\n}",
		})
		g, seen := conform(t, trial{content: content, assemble: assemble, ticks: 4})
		parked := g.Scripts().Parked
		if len(parked) != 1 || parked[0].Tick != 3 || parked[0].File != "bad.ts" || parked[0].Line != 4 || !strings.Contains(parked[0].Message, message) {
			t.Errorf("%s: parked %+v", body, parked)
		}
		g.wantShared(`{"good":4}`)
		g.want("nothing to have changed", g.at("bad").Len() == 0 && !seen["flags"] && !seen["spawns"] && g.TakeStored() == nil && g.Story().Ending == nil)
	}
}

func TestEventsThatAnswerEachOtherAreParked(t *testing.T) {
	g := start(t, scripted(t, yard(actor("echo", "")), texts{"echo.ts": `export const onSpawn = (api) => api.emit("x"), onEvent = onSpawn`}), Start{})
	g.hold(still, 1)
	g.want("the echo to be parked", len(g.Scripts().Parked) == 1)
}

func TestObjectsThatSpawnTheirLikeAreParked(t *testing.T) {
	g := start(t, scripted(t, yard(actor("cell", "")), texts{"cell.ts": `export function onSpawn(api) { for (let i = 0; i < 200; i++) api.spawn({ script: { file: "cell.ts" } }) }`}), Start{})
	g.hold(still, 2)
	parked := g.Scripts().Parked
	g.want("those past the limit to be parked", len(parked) > 0 && strings.Contains(parked[0].Message, "may exist at once"))
}

func TestAnEditSwapsTheCodeKeepsTheStateAndUnparks(t *testing.T) {
	version := func(body string) *kernel.Content {
		return scripted(t, yard(actor("a", "")), texts{"a.ts": "export function onSpawn(api) { api.shared.n = 0; api.after(0.1, 'x') }\n" +
			"export function onTimer(api) { api.shared.timer = api.tick }\nexport function update(api) { " + body + " }"})
	}
	last := version("api.shared.n += 10")
	parking := func(content *kernel.Content) *Simulation {
		s, call := assemble(content), state.ScriptCall{File: "a.ts", Hash: last.Program("a.ts").Hash, Object: "a", Hook: "update"}
		// At tick 1 the script has another text.
		s.SetParks([]state.Park{{Tick: 1, ScriptCall: call}, {Tick: 8, ScriptCall: call}})
		return s
	}
	g, _ := conform(t, trial{
		content: version("api.shared.n += 1"), assemble: parking, ticks: 9,
		edits: map[state.Tick]*kernel.Content{2: version("syntax error"), 5: last},
	})
	g.wantShared(`{"n":22,"timer":6}`)
	var faults []string
	for _, line := range g.TakeLogs() {
		faults = append(faults, fmt.Sprint(line.Tick, " ", line.File, ":", line.Line))
	}
	if want := []string{"3 a.ts:3", "8 a.ts:3"}; !slices.Equal(faults, want) || len(g.Scripts().Parked) != 1 {
		t.Errorf("the faults were %q, want %q", faults, want)
	}
}

func TestAnEditOverrulesOnlyTheFieldsThatItChanges(t *testing.T) {
	scripts := texts{"a.ts": `export function onSpawn(api) { api.set({ name: "played", mass: 7, parent: "b" }); api.travel("copy", { from: "yard" }); api.travel("yard") }`}
	g, _ := conform(t, trial{
		content: scripted(t, yard(actor("a", ""), `{"id": "b"}`), scripts), assemble: assemble, ticks: 4,
		edits: map[state.Tick]*kernel.Content{2: scripted(t, yard(actor("a", `, "name": "edited"`), `{"id": "b", "parent": "a"}`), scripts)},
	})
	a := g.World().Place("yard").Objects.Get("a")
	g.want("the edited name and the played mass", a.Name == "edited" && a.Mass == 7 && g.kernel.Entity("a") != nil && g.kernel.Entity("b") != nil)
	g.want("the copy to follow the edit", g.World().Place("copy").Objects.Get("a").Name == "edited")
}

func TestStorageReportsOnlyChanges(t *testing.T) {
	g := start(t, scripted(t, yard(actor("a", "")), texts{
		"a.ts": `export function update(api) { api.store("same", { a: 1 }); if (api.tick === 2) { api.store("plays", api.load("plays") + 1); api.store("old", undefined) } }`,
	}), Start{})
	must(g, g.SetStorage(state.Storage{"same": []byte(`{"a": 1}`), "plays": []byte("4"), "old": []byte("true")}))(t)
	g.hold(still, 1)
	g.want("no write of an unchanged value", g.TakeStored() == nil)
	g.hold(still, 2)
	if stored := g.TakeStored(); len(stored) != 2 || string(stored["plays"]) != "5" || stored["old"] != nil {
		t.Errorf("stored %s", stored)
	}
}

func TestADifferenceNamesTheObjectAndTheKey(t *testing.T) {
	play := func(count int) *Simulation {
		g := start(t, scripted(t, yard(actor("chest", "")), texts{"chest.ts": fmt.Sprintf(`export function onSpawn(api) { api.state.loot = [{ id: "gem", count: %d }] }`, count)}), Start{})
		g.hold(still, 1)
		return g.Simulation
	}
	a, b := must(play(1).kernel.Save(false).Play())(t), must(play(2).kernel.Save(false).Play())(t)
	if got := a.Compare(&b).String(); got != "chest.state.loot.0.count is 1 in one and 2 in the other" {
		t.Error(got)
	}
}

func TestPartsOfPrefabsRunAndFindEachOtherWhenPlacedOrSpawned(t *testing.T) {
	source := `{"prefabs": {"lamp": {"surfaceGraphs": {"plain": {"format": 2, "nodes": [{"id": "c", "op": "input", "source": "color"}, {"id": "r", "op": "input", "source": "roughness"}],
			"outputs": {"color": "c", "roughness": "r", "metalness": "r", "emission": "c"}}},
		"objects": [{"id": "pole", "shape": "box", "material": {"graph": "plain"}, "script": {"file": "pole.ts"}}, {"id": "bulb", "position": [0, 2, 0]}]}},` +
		worldOf(placeOf("yard", floor, `{"id": "post", "prefab": "lamp", "position": [3, 0, 0]}`, actor("maker", "")), placeOf("cave", floor, actor("maker", "")))[1:]
	g := played(t, source, texts{
		"pole.ts": note + `export const onSpawn = (api) => note(api, api.find("bulb"), api.positionOf("bulb"))`,
		"maker.ts": note + `export function onSpawn(api) {
			if (api.place === "yard") { note(api, api.find("bulb")); api.travel("cave"); return }
			const id = api.spawn({ prefab: "lamp", position: [6, 0, 0] })
			api.set({ hidden: true }, id + "/pole")
			try { api.set({ prefab: "lamp" }) } catch (e) { note(api, e.message) }
		}`,
	}, 4)
	g.wantShared(`{"log":["1 post/bulb","1 post/bulb 3,2,0","2 api.set: an object cannot be given a prefab or the like in play: spawn a new one","3 ~1/bulb 6,2,0"]}`)
	cave := g.World().Place("cave")
	g.want("the recipe, and a hidden pole", cave.SurfaceGraphs[cave.Objects.Get("~1/pole").Material.Graph] != nil && g.kernel.Entity("~1/pole").Absent())
}

func TestExtremeRequestsAreServedOrRefusedAndNeverStopThePlay(t *testing.T) {
	for _, body := range []string{
		`let a = {}; for (let i = 0; i < 30; i++) a = { a }; api.state.a = a; api.shared.a = a; api.after(1, "x", a); api.store("a", a)`,
		`let a = {}; for (let i = 0; i < 28; i++) a = { a }; api.spawn({ script: { file: "a.ts", props: { a } } })`,
		`api.state.big = Array.from({ length: 110000 }, () => api.random())`,
		`api.state.s = "\0\u2028\ud800" + 1e21; api.state.n = [1e21, 5e-324, 2 ** 53 + 2, 1.7976931348623157e308]; api.state[""] = 1`,
		`api.spawn({ shape: "box", body: "dynamic", scale: [1e6, 1e-6, 1e6], mass: 0.1 })`,
		`api.spawn({ shape: "sphere", body: "dynamic", scale: [1e-6, 1e-6, 1e-6], position: [1e6, -1e6, 1e6] })`,
		`let parent = api.id; for (let i = 0; i < 12; i++) parent = api.spawn({ parent, shape: "box", scale: [1e6, 1e6, 1e6], position: [1e6, 0, 0] })`,
		`let parent = api.id; for (let i = 0; i < 200; i++) parent = api.spawn({ parent, scale: [1e-6, 1e-6, 1e-6] }); api.setPosition(1, 1, 1, parent)`,
		`let parent = api.id; for (let i = 0; i < 20; i++) parent = api.spawn({ parent, scale: [1e-6, 1e-6, 1e-6] }); api.setPosition(1, 1, 1, parent); api.state.p = parent; api.after(0, "read")`,
		`api.setPosition(1e6, -1e6, 1e6)`, `api.setRotation(1e300, -1e300, 5e-324)`, `api.setPosition(3000, 1, 0)`, `api.setPosition(-3, 1, 0.2)`,
		`api.setPosition(1e6, 1e6, 1e6, "crate"); api.setRotation(1e300, 0, 0, "crate"); api.impulse(1e11, 0, 0, "crate")`,
		`api.teleport(5e5, -5e5, 5e5, 1e6); api.setVelocity(1e11, 1e11, 0, api.traveler)`,
		`api.setSpawn(0, -9e5, 0); api.respawn(); api.raycast([1e6, 0, 0], [-1, 0, 0], 1e300)`,
		`api.set({ parent: api.id })`, `api.set({ id: "other", scale: null, material: null })`, `api.destroy("floor"); api.destroy("floor"); api.destroy()`,
		`api.set({ joint: { to: "crate" }, body: "dynamic" }); api.destroy("crate")`, `api.set(api.get("crate"), "crate"); api.spawn(api.get("crate"))`,
		`api.set({ script: null })`, `api.set({ script: { file: "b.ts" } }); api.emit("x")`, `api.every(-1, "a"); api.every(1e300, "b"); api.say("", { choices: [] })`,
	} {
		content := scripted(t, yard(actor("a", `, "shape": "box", "position": [3, 1, 0]`), `{"id": "crate", "shape": "box", "body": "dynamic", "position": [-3, 1, 0]}`), texts{
			"a.ts": `export function update(api) { if (api.tick === 2 && api.id === "a") { ` + body + ` } }
				export function onTimer(api, name) { if (name === "read") api.state.got = [api.get(api.state.p).position, api.rotationOf(api.state.p)] }`,
			"b.ts": `export function update(api) { api.state.b = true }`,
		})
		t.Run(fmt.Sprintf("%.60s", body), func(t *testing.T) {
			g, _ := conform(t, trial{content: content, assemble: assemble, ticks: 6})
			must(projection.New(nil).Project(projection.Input{World: g.World(), State: g.View().State()}))(t)
			t.Log(g.Scripts().Parked)
		})
	}
}
