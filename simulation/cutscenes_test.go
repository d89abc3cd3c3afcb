package simulation

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

func TestAKeyedLiftCarriesItsRiderUpAndBack(t *testing.T) {
	g := begin(t, yard(`{"id": "lift", "shape": "box", "scale": [3, 0.2, 3], "timeline": {"mode": "once", "start": "interact",
	 "tracks": [{"field": "position.y", "keys": [{"time": 2, "value": 4}]}, {"field": "rotation.y", "keys": [{"time": 2, "value": 90, "ease": "linear"}]}]}}`))
	g.hold(still, 10)
	g.wantAt("the lift before the press", g.at("lift"), mgl64.Vec3{}, 0)
	g.hold(use, 15)
	g.wantNear("the eased height a quarter of the way", g.feet()[1], 0.1+4*0.15625, 1e-3)
	g.hold(still, 60)
	g.wantAt("the rider", g.feet(), mgl64.Vec3{0, 4.1, 0}, 1e-3)
	g.wantAt("the lift's back", g.axis("lift", 2), mgl64.Vec3{1, 0, 0}, 1e-9)
	g.press()
	g.hold(still, 60)
	g.wantAt("the rider", g.feet(), mgl64.Vec3{0, 0.1, 0}, 1e-3)
}

func TestAKeyedPressWaitsForATravelerUnderIt(t *testing.T) {
	g := played(t, yard(`{"id": "press", "shape": "box", "position": [0, 3, 0], "scale": [6, 1, 6],
	 "timeline": {"tracks": [{"field": "position.y", "keys": [{"time": 1, "value": -2.5}]}]}}`), nil, 40)
	g.want("the press to wait above the head", g.at("press")[1] > 2.19 && g.at("press")[1] < 2.4 && g.feet() == mgl64.Vec3{})
}

func TestKeysChangeAnyNumberOfAuthoredAndSpawnedObjects(t *testing.T) {
	const timeline = `{"mode": "return", "tracks": [{"field": "light.intensity", "keys": [{"time": 1, "value": 80, "ease": "linear"}]},
	 {"field": "light.color.g", "keys": [{"time": 1, "value": 0, "ease": "step"}]}]}`
	g := played(t, yard(`{"id": "lamp", "light": {}, "timeline": `+timeline+`}`, actor("maker", "")),
		texts{"maker.ts": `export const onSpawn = (api) => api.spawn({light: {}, timeline: ` + timeline + `})`}, 30)
	light := func(id string) *world.Light { return g.kernel.Object("yard", id).Light }
	g.want("the keys' values", light("lamp").Intensity == 80 && light("lamp").Color == world.Color{255, 0, 255})
	g.hold(still, 15)
	g.wantNear("the way back", light("lamp").Intensity, 50, 1e-9)
	g.wantNear("the spawned one, a tick behind", light("~1").Intensity, 52, 1e-9)
	g.want("the step to have been taken back", light("~1").Color == world.Color{255, 255, 255})
}

func TestScriptsDriveTimelines(t *testing.T) {
	g := played(t, yard(actor("a", `, "position": [9, 0, 0], "timeline": {"mode": "once", "start": "script", "tracks": [{"field": "position.x", "keys": [{"time": 1, "value": 3, "ease": "linear"}]}]}`)),
		texts{"a.ts": note + `export function onSpawn(api) { api.seekTimeline(0.5); api.playTimeline(); api.after(1, "stop") }
		export function onTimelineEnd(api) { note(api, api.timelineTime(), api.position[0]); api.reverseTimeline() }
		export const onTimer = (api) => api.stopTimeline()`}, 40)
	g.wantShared(`{"log":["15 1 12"]}`)
	g.wantNear("where it was stopped", g.at("a")[0], 9+3*14.0/30, 1e-9)
}

func TestScriptsSetCamerasWithOneConventionForAngles(t *testing.T) {
	g := played(t, yard(actor("a", ""), `{"id": "tower", "position": [-10, 0, 0]}`, `{"id": "crane", "position": [0, 5, 0], "rotation": [-30, 0, 0]}`,
		`{"id": "rail", "position": [0, 10, 0], "spline": {"points": [[0, 0, 20], [0, 0, -20]], "followGround": false}}`), texts{"a.ts": `
		const shots = {
			1: {kind: "follow", yaw: 90, pitch: 30, zoom: 2}, 3: {kind: "fixed", from: "crane"}, 4: {kind: "fixed", position: [0, 10, 0], target: "tower"},
			5: {kind: "spline", from: "rail"}, 6: {kind: "spline", from: "rail", seconds: 1}, 30: null,
		}
		export function update(api) {
			if (api.tick in shots) api.setCamera(shots[api.tick])
			else if (api.tick < 30) api.setCamera(api.getCamera())
			if (api.tick === 30) api.shake(3, 1)
			api.shared.kind = api.getCamera().kind
		}`}, 1)
	want := func(ticks int, want state.Camera) {
		t.Helper()
		g.hold(still, ticks)
		got := g.Story().Camera
		g.wantAt("the eye", got.Eye, want.Eye, 1e-6)
		g.wantAt("the yaw, pitch and shake", mgl64.Vec3{got.Yaw, got.Pitch, got.Shake}, mgl64.Vec3{want.Yaw, want.Pitch, want.Shake}, 1e-6)
		g.want("the kind "+want.Kind, got.Kind == want.Kind && got.WatchesTraveler == want.WatchesTraveler)
	}
	want(1, state.Camera{Kind: "follow", Yaw: 90, Pitch: 30})
	g.want("a camera that is given back to change nothing", g.Story().Camera.Turn == 1)
	want(1, state.Camera{Kind: "fixed", Eye: [3]float64{0, 5, 0}, Pitch: 30})
	want(1, state.Camera{Kind: "fixed", Eye: [3]float64{0, 10, 0}, Yaw: 90, Pitch: 45})
	want(1, state.Camera{Kind: "spline", Eye: [3]float64{0, 10, 0}, WatchesTraveler: true})
	want(16, state.Camera{Kind: "spline", Eye: [3]float64{0, 10, 0}})
	want(19, state.Camera{Shake: 2})
	g.wantShared(`{"kind":"follow"}`)
}

func TestABadCameraOrTrackIsNamed(t *testing.T) {
	for shot, want := range map[string]string{
		`{kind: "folow"}`: "follow", `{kind: "fixed"}`: "needs either", `{kind: "spline", from: "floor"}`: "has a spline",
		`{kind: "follow", fov: 500}`: "5 to 150", `{kind: "fixed", from: "nobody"}`: `no object "nobody"`, `{kind: "follow", target: "floor"}`: "only a",
	} {
		g := start(t, scripted(t, yard(actor("a", "")), texts{"a.ts": `export const onSpawn = (api) => api.setCamera(` + shot + `)`}), Start{})
		if g.hold(still, 1); len(g.Scripts().Parked) != 1 || !strings.Contains(g.Scripts().Parked[0].Message, want) {
			t.Errorf("%s gives %+v, want %q", shot, g.Scripts().Parked, want)
		}
	}
	for fields, want := range map[string]string{
		`"timeline": {"tracks": [{"field": "positon.y"}]}`:                                           `"position.y"`,
		`"timeline": {"tracks": [{"field": "material.opacity", "keys": [{"time": 1, "value": 2}]}]}`: "keys.0.value: material.opacity must be from 0 to 1",
		`"door": {}, "timeline": {"tracks": [{"field": "position.y"}]}`:                              "put it in a group",
	} {
		if _, problems := world.Parse("", []byte(yard(`{"id": "a", "shape": "box", `+fields+`}`))); problems.Err() == nil || !strings.Contains(problems.Err().Error(), want) {
			t.Errorf("%s gives %v, want %q", fields, problems, want)
		}
	}
}
