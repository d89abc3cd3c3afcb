package simulation

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

func block(id string, x, z, width, depth float64) string {
	return fmt.Sprintf(`{"id": %q, "shape": "box", "position": [%g, 1.5, %g], "scale": [%g, 3, %g]}`, id, x, z, width, depth)
}

// walker patrols from a point to an offset, and stays there.
func walker(id string, x, z float64, offset string) string {
	return fmt.Sprintf(`{"id": %q, "position": [%g, 0, %g], "npc": {"speed": 3}, "route": {"waypoints": [%s], "wait": 1}}`, id, x, z, offset)
}

// reach plays until an NPC is at a point, and fails if it ever walks backwards or faster than it may.
func (g game) reach(id string, goal mgl64.Vec3, each func()) {
	g.t.Helper()
	before := g.at(id)
	g.until(still, id+" to arrive", func() bool {
		step := g.at(id).Sub(before)
		if step[1], before = 0, g.at(id); step.Dot(g.axis(id, 2)) > 1e-3 || step.Len() > 5.0/30 {
			g.t.Fatalf("tick %s: %s stepped by %.3f, facing %.2f", g.Tick(), id, step, g.axis(id, 2).Mul(-1))
		}
		if each != nil {
			each()
		}
		return before.Sub(goal).Len() < 0.1
	})
}

// TestEverySystemRestoresExactlyAtEveryTick restores this play before each of its ticks.
func TestAGuardPatrolsSeesChasesUpstairsLosesAndReturns(t *testing.T) {
	drill, _ := drillfile.Parse("", must(os.ReadFile("testdata/conformance/guard.drill.json"))(t))
	g := begin(t, string(must(os.ReadFile("testdata/conformance/guard.world.json"))(t)))
	var story []string
	note := func(what string, holds bool) {
		if holds && !slices.Contains(story, what) {
			story = append(story, what)
		}
	}
	for range drill.Ticks {
		must(g.StepLogged(drill.InputLog()))(t)
		note("patrols", g.at("guard").Sub(mgl64.Vec3{4, 0, -4}).Len() < 0.1)
		note("chases", g.Holds(state.Chased))
		note("climbs", g.Holds(state.Chased) && math.Abs(g.at("guard")[1]-3) < 0.01)
		note("loses", g.count(state.LostSight) > 0)
		note("returns", slices.Contains(story, "loses") && g.at("guard")[1] < 0.01 && g.at("guard")[0] < 4.1)
	}
	if got := strings.Join(story, " "); got != "patrols chases climbs loses returns" {
		t.Errorf("the guard %s", got)
	}
}

func TestAnNPCTakesAShortWayRoundWallsAndThroughANarrowDoorway(t *testing.T) {
	g := begin(t, yard(block("west", -20, -10, 40.1, 0.1), block("east", 20.5, -10, 39.3, 0.1), block("post", -5, -15, 1, 1), walker("a", 14, -3, "[-24, 0, -17]")))
	g.reach("a", mgl64.Vec3{-10, 0, -20}, func() {
		at := g.at("a")
		g.want("to keep out of the wall", math.Abs(at[2]+10) > 0.2 || at[0] > 0.2 && at[0] < 0.7)
	})
	g.wantNear("the seconds taken", g.Tick().Seconds(), 1+30.0/3, 1)
}

func TestAnNPCClimbsStepsAndFollowsTerrain(t *testing.T) {
	g := begin(t, yard(append(steps(10, 0), walker("a", 10, 4, "[0, 2.7, -12]"))...))
	g.reach("a", mgl64.Vec3{10, 2.7, -8}, nil)
	g.reach("a", mgl64.Vec3{10, 0, 4}, nil)

	ridge := slices.Repeat([]string{"[0, 0, 0, 40, 120, 250, 400, 480, 500, 480, 400, 250, 120, 40, 0, 0, 0]"}, 17)
	g = begin(t, worldOf(`{"id": "hill", "terrain": {"size": 40, "cells": 16, "heights": [`+strings.Join(ridge, ",")+`]}, "objects": [`+
		walker("a", -18, 3, "[36, 0, 0]")+`]}`))
	terrain := g.World().Places[0].Terrain
	height, _ := terrain.HeightAt(18, 3)
	g.hold(still, 20)
	g.reach("a", mgl64.Vec3{18, height, 3}, func() {
		height, _ := terrain.HeightAt(g.at("a")[0], g.at("a")[2])
		g.wantNear("the feet", g.at("a")[1], height, 0.03)
	})
}

func TestAClosedDoorIsReportedOnceAndPassedWhenItOpens(t *testing.T) {
	for _, opens := range []string{"swing", "slide", "lift"} {
		g := begin(t, yard(block("west", -20.3, -1, 39.4, 0.2), block("east", 20.3, -1, 39.4, 0.2), walker("a", 3, -6, "[0, 0, 9]"),
			`{"id": "door", "shape": "box", "position": [0, 1.1, -1], "scale": [1.2, 2.2, 0.1], "door": {"opens": "`+opens+`"}}`))
		reports := 0
		for range 600 {
			g.hold(still, 1)
			if g.want("to stay behind the wall", g.at("a")[2] < -1.2); g.kernel.Events.Happened(state.NoPath) {
				reports++
			}
		}
		g.want("one report", reports == 1)
		g.press()
		g.hold(south, 30)
		g.reach("a", mgl64.Vec3{3, 0, 3}, nil)
	}
}

func TestAnEditChangesTheWay(t *testing.T) {
	npc := walker("a", 5, -2, "[0, 0, -12]")
	g, _ := conform(t, trial{content: load(t, yard(npc)), assemble: assemble, ticks: 110, edits: map[state.Tick]*kernel.Content{
		45: load(t, yard(npc, block("wall", 6, -6, 6, 0.2))),
	}})
	g.want("to go round the new wall", g.at("a")[0] < 3.9)
	must(g, g.Adopt(load(t, yard(walker("a", 9, -2, "[0, 0, -12]")))))(t)
	g.wantAt("an NPC that the edit moved", g.at("a"), mgl64.Vec3{9, 0, -2}, 0)
}

func TestNPCsKeepOutOfEachOthersWayAndTheTravelersAndGoRoundProps(t *testing.T) {
	const count = 8
	objects := []string{crate("crate", 20, 0.5, -6), walker("round", 20, -2, "[0, 0, -8]")}
	var goals []mgl64.Vec3
	for i := range count {
		z, x := math.Sincos(2 * math.Pi * float64(i) / count)
		objects = append(objects, strings.Replace(walker(fmt.Sprint("n", i), 6*x, 6*z, fmt.Sprintf("[%g, 0, %g]", -12*x, -12*z)), `"wait": 1`, `"wait": 9`, 1))
		goals = append(goals, mgl64.Vec3{-6 * x, 0, -6 * z})
	}
	g := begin(t, yard(objects...))
	g.reach("round", mgl64.Vec3{20, 0, -10}, nil)
	g.wantAt("the crate", g.at("crate"), mgl64.Vec3{20, 0.5, -6}, 0.1)
	for g.Tick() < 570 {
		g.hold(still, 1)
		for i := range count {
			at := g.at(fmt.Sprint("n", i))
			g.want("room for the traveler", at.Len() > 0.59)
			for j := range i {
				g.want("room between them", at.Sub(g.at(fmt.Sprint("n", j))).Len() > 0.59)
			}
		}
	}
	for i, goal := range goals {
		g.wantAt("one of the crowd", g.at(fmt.Sprint("n", i)), goal, 0.1)
	}
	g.wantAt("the traveler", g.feet(), mgl64.Vec3{}, 0.01)
}

func TestTwoWhoMeetInANarrowPassageGetPast(t *testing.T) {
	g := begin(t, yard(block("west", -20.25, -12, 39.5, 6), block("east", 20.25, -12, 39.5, 6), walker("a", 0, -5, "[0, 0, -14]"), walker("b", 0, -19, "[0, 0, 14]")))
	g.reach("a", mgl64.Vec3{0, 0, -19}, nil)
}

func TestFollowingFleeingAndWanderingNeedNoCode(t *testing.T) {
	g := played(t, yard(
		`{"id": "dog", "position": [0, 0, 9], "npc": {"behaviour": "follow", "gap": 2}}`,
		`{"id": "deer", "position": [2, 0, 0], "npc": {"behaviour": "flee", "range": 10}}`,
		`{"id": "hen", "position": [-20, 0, 0], "npc": {"behaviour": "wander", "range": 4}}`), nil, 120, state.Entry{Tick: 1, Input: north}, state.Entry{Tick: 20})
	walked := 0.0
	for range 900 {
		before := g.at("hen")
		g.hold(still, 1)
		walked += g.at("hen").Sub(before).Len()
		g.want("the hen near home", g.at("hen").Sub(mgl64.Vec3{-20, 0, 0}).Len() < 4.1)
	}
	g.want("the hen to have walked", walked > 10)
	g.wantNear("the dog's distance", g.at("dog").Sub(g.feet()).Len(), 2, 0.2)
	g.wantNear("the deer's distance", g.at("deer").Sub(g.feet()).Len(), 10.1, 0.2)
}

func TestSightComesOnTheVeryTickAndSteadyWatchingIsCheap(t *testing.T) {
	const watcher = note + `export function update(api) {
		const x = api.positionOf(api.traveler)[0], seen = api.canSee(api.traveler), aware = api.awarenessOf(api.traveler)
		if (seen !== x > 1.002) throw Error("at " + x + " it " + (seen ? "sees" : "does not see"))
		const now = [seen, aware === 1, aware === 0].join()
		if (now !== api.state.was) note(api, api.state.was = now)
		api.shared.others = ["behind", "far", "near", "gone"].map((id) => api.canSee(id)).join() + " " + api.awarenessOf("near")
	}`
	source := yard(actor("eye", `, "position": [1, 0, 8], "npc": {"noticeTime": 0.5, "forgetTime": 1}`), block("wall", -1, 4, 4, 0.002),
		`{"id": "behind", "position": [1, 1, 10]}`, `{"id": "far", "position": [5, 1, -9]}`, block("near", 5, 3, 1, 1))
	g := played(t, source, texts{"eye.ts": watcher}, 150, state.Entry{Tick: 1, Input: east}, state.Entry{Tick: 15})
	g.wantShared(`{"log":["1 false,false,true","10 true,false,false","24 true,true,false"],"others":"false,false,true,false 1"}`)
	before := g.npcs.Rays
	g.hold(still, 50)
	g.want("one ray in five ticks for each of two targets", g.npcs.Rays-before == 20)
}

func TestAwarenessDecaysOutOfSight(t *testing.T) {
	g := begin(t, yard(`{"id": "eye", "position": [0, 0, 5], "npc": {"visionRange": 6, "forgetTime": 2}}`))
	g.hold(still, 15)
	g.want("to be noticed", g.count(state.Noticed) == 1)
	g.until(north, "the range's end", func() bool { return g.NPCs(1)[0].Awareness < 1 })
	g.hold(still, 29)
	g.wantNear("the awareness", g.NPCs(1)[0].Awareness, 0.5, 1e-6)
	g.hold(still, 30)
	g.want("to be lost", g.count(state.LostSight) == 1)
}

func TestScriptsSendNPCsAndHearNoises(t *testing.T) {
	g := played(t, yard(
		actor("a", `, "position": [5, 0, 0], "npc": {"speed": 3}`), actor("bell", `, "position": [-8, 0, 6]`),
		`{"id": "guard", "position": [-5, 0, 6], "rotation": [0, 180, 0], "npc": {"reaction": "chase", "speed": 3, "visionRange": 0}}`,
		actor("deaf", `, "position": [-9, 0, 9], "npc": {"hearing": 2}`),
	), texts{
		"a.ts": note + `export const onSpawn = (api) => { api.moveTo(5, 0, -3); note(api, api.moveState()) }
		export function onArrive(api) { note(api, "arrived", api.position.map(Math.round), api.moveState()); api.runTo(5, 50, -6) }
		export function onNoPath(api, goal) { note(api, "no path", goal, api.moveState()); api.stopMoving(); api.setPosition(9, 0, 9); api.setRotation(0, 135, 0) }
		export const onNoise = (api, at, source) => note(api, "heard", at, source)`,
		"bell.ts": `export const onSpawn = (api) => api.after(2, "ring"), onTimer = (api) => api.makeNoise(18)`,
		"deaf.ts": `export function onNoise() { throw Error("heard") }`,
	}, 110)
	g.wantShared(`{"log":["1 moving","39 arrived 5,0,-3 idle","40 no path 5,50,-6 no-path","62 heard -8,0,6 bell"]}`)
	g.wantAt("the NPC that was put down", g.at("a"), mgl64.Vec3{9, 0, 9}, 1e-3)
	g.wantAt("its back", g.axis("a", 2), mgl64.Vec3{math.Sqrt(0.5), 0, -math.Sqrt(0.5)}, 1e-6)
	g.wantAt("the guard who went to look", g.at("guard"), mgl64.Vec3{-8, 0, 6}, 0.65)
	g.hold(still, 150)
	g.wantAt("the guard who came back", g.at("guard"), mgl64.Vec3{-5, 0, 6}, 0.05)
}

func TestAChaserTouchesWithoutShovingAndBlocksTheWay(t *testing.T) {
	g := played(t, yard(actor("guard", `, "position": [0, 0, 4], "npc": {"reaction": "chase"}`)),
		texts{"guard.ts": `export function onTouch(api, other) { (api.shared.touched ??= []).push(other) }`}, 70)
	g.wantShared(`{"touched":["@traveler"]}`)
	g.hold(south, 20)
	g.wantAt("the traveler", g.feet(), mgl64.Vec3{}, 0.1)
}

func TestAnNPCWithNoMeshUnderItStillStands(t *testing.T) {
	g := begin(t, yard(walker("lost", 100, 0, "[5, 0, 0]"), `{"id": "rider", "position": [10, 1.1, 0], "npc": {}}`,
		`{"id": "ferry", "shape": "box", "position": [10, 1, 0], "scale": [3, 0.2, 3], "route": {"waypoints": [[0, 0, -20]], "wait": 0.1}}`))
	g.hold(still, 60)
	g.wantAt("the NPC beyond the floor", g.at("lost"), mgl64.Vec3{100, 0, 0}, 0)
	g.want("a report", g.count(state.NoPath) > 0)
	g.wantAt("the rider", g.at("rider"), g.at("ferry").Add(mgl64.Vec3{0, 0.1, 0}), 0.01)
}

func TestAFollowerSaysOnceThatItsTargetIsOffTheMesh(t *testing.T) {
	g := begin(t, yard(`{"id": "kite", "position": [5, 30, -5]}`, `{"id": "dog", "position": [3, 0, 0], "npc": {"behaviour": "follow", "target": "kite"}}`))
	reports := 0
	for range 150 {
		if g.hold(still, 1); g.kernel.Events.Happened(state.NoPath) {
			reports++
		}
	}
	g.want("one report", reports == 1)
	g.want("to stand on the floor", math.Abs(g.at("dog")[1]) < 0.1)
}

func patrols(count int) string {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	objects := []string{fmt.Sprintf(`{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [%d, 1, %[1]d]}`, 4*side+30)}
	for i := range count {
		x, z := float64(4*(i%side)-2*side), float64(4*(i/side)-2*side)
		objects = append(objects, fmt.Sprintf(`{"id": "n%d", "position": [%g, 0, %g], "npc": {}, "route": {"waypoints": [[6, 0, 1], [5, 0, 7]], "mode": "loop", "wait": 0.2}}`, i, x+0.7, z))
		if i%3 == 0 {
			objects = append(objects, block(fmt.Sprint("pillar", i), x+2, z+2, 0.8, 0.8))
		}
	}
	return worldOf(`{"id": "field", "budget": "extended", "objects": [` + strings.Join(objects, ",") + `]}`)
}

// The first tick, which builds the tiles, is reported apart.
func BenchmarkPatrols(b *testing.B) {
	for _, count := range []int{200, 2000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := must(New(load(b, patrols(count)), Start{}))(b)
			defer s.Close()
			b.ResetTimer()
			must(s, s.Step(still))(b)
			first := b.Elapsed()
			for b.Loop() {
				must(s, s.Step(still))(b)
			}
			b.ReportMetric(first.Seconds()*1000, "first-ms")
		})
	}
}
