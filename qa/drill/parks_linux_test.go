package drill

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world/store"
)

const (
	// endlessBuiltIn is never interrupted, so no budget ends it.
	endlessBuiltIn = "Array.prototype.includes.call({length: 2 ** 50}, 1)"
	hangsAtTen     = "\nexport function update(api) {\n  if (api.tick >= 10) " + endlessBuiltIn + "\n}\n"
	counting       = "export function update(api) { api.shared.count = api.tick }\n"
)

// scriptedWorld writes a world with an object for each script, named after it, and a second for "bad".
func scriptedWorld(t *testing.T, scripts map[string]string) (path string) {
	folder := t.TempDir()
	objects := []string{`{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60]}`, `{"id": "twin", "script": {"file": "bad.ts"}}`}
	for _, name := range sortedKeys(scripts) {
		must(t, os.WriteFile(filepath.Join(folder, name+".ts"), []byte(scripts[name]), 0o600))
		objects = append(objects, fmt.Sprintf(`{"id": %q, "script": {"file": "%s.ts"}}`, name, name))
	}
	path = filepath.Join(folder, "scripted.world.json")
	must(t, os.WriteFile(path, []byte(`{"format": 1, "places": [{"id": "lab", "objects": [`+strings.Join(objects, ",")+`]}]}`), 0o600))
	return path
}

func playScripts(t *testing.T, path string, policy recovery.Policy) editing {
	e := editing{Engine: editorOn(t), t: t}
	must(t, e.Document.Open(patient(t), path))
	e.Play.Configure(policy)
	e.settle(e.Play.Start(play.Options{Paused: true}))
	return e
}

// playTo presses Continue after each recovery.
func (e editing) playTo(tick int) play.State {
	e.t.Helper()
	now, err := reach(patient(e.t), e.Engine, tick)
	if must(e.t, err); now.Play.Phase == play.Failed {
		e.t.Fatal(now.Play.Err)
	}
	return now.Play
}

// expectParked checks each parked object as "TICK ID FILE:LINE", and that the script which counts has run on.
func expectParked(t *testing.T, now play.State, want ...string) {
	t.Helper()
	var parked []string
	for _, p := range now.State.Scripts.Parked {
		parked = append(parked, fmt.Sprintf("%d %s %s:%d", p.Tick, p.Object, p.File, p.Line))
	}
	if shared := string(now.State.Scripts.Shared); !slices.Equal(parked, want) || shared != fmt.Sprintf(`{"count":%d}`, now.State.Tick) {
		t.Errorf("at tick %d, shared is %s and parked is %q, not %q", now.State.Tick, shared, parked, want)
	}
}

var impatient = recovery.Policy{Watchdog: 400 * time.Millisecond}

func TestAWorldWhoseScriptsNeverEndOpensAndPlaysEachTime(t *testing.T) {
	path := scriptedWorld(t, map[string]string{
		"bad": hangsAtTen, "good": counting, "loop": "export function update() {\n\n  for (;;) {}\n}\n",
		"load": "const never = " + endlessBuiltIn + "\nexport function onSpawn() { return never }\n",
	})
	files, digests := store.New(t.TempDir()), map[string]bool{}
	for range 2 {
		e := editing{Engine: engine.New(engine.Options{NoGraphics: true, Store: files}), t: t}
		t.Cleanup(e.Close)
		must(t, e.Document.Open(patient(t), path))
		e.Play.Configure(impatient)
		must(t, e.Play.Start(play.Options{Paused: true}))
		now := e.playTo(30)
		expectParked(t, now, "1 load load.ts:2", "1 loop loop.ts:3", "10 bad bad.ts:2", "10 twin bad.ts:2")
		if digests[now.Digest] = true; len(now.Recoveries) != 2 || now.Recoveries[1].Culprit != "bad.ts" || len(digests) != 1 {
			t.Errorf("the recoveries are %+v, and the digests %v", now.Recoveries, digests)
		}
		must(t, e.Document.Save())
		e.Close()
	}
}

func TestAScriptThatHungIsParkedAgainWithoutHanging(t *testing.T) {
	path := scriptedWorld(t, map[string]string{"bad": hangsAtTen, "good": counting})
	e := playScripts(t, path, recovery.Policy{Watchdog: impatient.Watchdog, Attempts: 1})
	hung := e.playTo(30)
	expectSame := func(when string, now play.State, recoveries int) {
		t.Helper()
		if now.Digest != hung.Digest || len(now.Recoveries) != recoveries {
			t.Errorf("%s, the play is %+v", when, now)
		}
	}
	if hung.AttemptsLeft != 1 {
		t.Errorf("the hang left %d attempts", hung.AttemptsLeft)
	}
	expectSame("recovered from a kill", e.kill().Play, 2)
	expectParked(t, e.settle(e.Play.Rewind(9)).Play)
	expectSame("rewound and played over", e.playTo(30), 2)
	expectSame("replayed", e.replayTo(30).Play, 0)
	_, replayed := e.replayAsCapsule(headless)
	for _, result := range []*Result{e.runAsDrill(headless), replayed.Result} {
		if !result.Passed || result.Final.Digest != hung.Digest || len(result.Recoveries) > 0 {
			t.Error(result)
		}
	}

	must(t, os.WriteFile(filepath.Join(filepath.Dir(path), "bad.ts"), []byte(counting), 0o600))
	e.until(func(now *engine.State) bool { return now.Play.AtRest && len(now.Play.State.Scripts.Parked) == 0 })
	expectParked(t, e.replayTo(30).Play)
}

func TestADrillFindsTheHangOnceForItsCapsuleAndItsSweep(t *testing.T) {
	spawning := `export function update(api) { if (api.tick == 15) api.spawn({script: {file: "bad.ts"}}) }`
	world := scriptedWorld(t, map[string]string{"bad": hangsAtTen, "spawner": spawning})
	path := filepath.Join(filepath.Dir(world), "hang"+drillfile.Extension)
	must(t, os.WriteFile(path, []byte(`{"format": 1, "world": "scripted.world.json", "ticks": 20, "watchdogMs": 400, "faults": [{"tick": 3, "kind": "kill"}]}`), 0o600))
	swept, err := Sweep(patient(t), load(t, path), 9, 11, headless, nil)
	if must(t, err); len(swept.Sweep.Mismatches) > 0 || len(swept.Recoveries) != 1+3 {
		t.Error(swept)
	}
	capsule, recorded := capsuleOf(t, load(t, path))
	if text := recorded.String(); recorded.Passed || len(recorded.Recoveries) != 2 || len(recorded.Parked) != 3 || !strings.Contains(text, "parked bad.ts") || !strings.Contains(text, "hung the simulation") {
		t.Error(recorded)
	}
	replayed, err := Replay(patient(t), capsule, headless)
	if must(t, err); !replayed.Identical || len(replayed.Result.Recoveries) != 1 {
		t.Error(replayed)
	}
}

// signalInTheHang plays into tick 10, and signals the worker once it has spent longer there than any tick takes.
func (e editing) signalInTheHang(signal syscall.Signal) play.State {
	e.t.Helper()
	before := e.playTo(9)
	busyTicks := func() int {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", before.PID))
		must(e.t, err)
		ticks, err := strconv.Atoi(strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))[11])
		must(e.t, err)
		return ticks
	}
	idle := busyTicks()
	must(e.t, e.Play.RunTo(10))
	for busyTicks() < idle+30 {
		time.Sleep(10 * time.Millisecond)
	}
	must(e.t, syscall.Kill(before.PID, signal))
	return e.until(func(now *engine.State) bool {
		return len(now.Play.Recoveries) > len(before.Recoveries) && now.Play.AtRest
	}).Play
}

func TestAScriptIsParkedForACrashAtOnceAndForAKillOnlyTheSecondTime(t *testing.T) {
	path := scriptedWorld(t, map[string]string{"bad": hangsAtTen, "good": counting})
	for _, mode := range []recovery.Mode{recovery.Replay, recovery.Rollback} {
		policy := recovery.Policy{Watchdog: time.Hour, Attempts: 1, Resume: mode}
		crashed, killed := playScripts(t, path, policy), playScripts(t, path, policy)
		crashed.signalInTheHang(syscall.SIGABRT)
		if now := killed.signalInTheHang(syscall.SIGKILL); now.AttemptsLeft != 0 || now.Recoveries[0].Culprit != "" {
			t.Errorf("after one kill, the play is %+v", now)
		}
		killed.signalInTheHang(syscall.SIGKILL)
		for _, e := range []editing{crashed, killed} {
			now := e.playTo(20)
			expectParked(t, now, "10 bad bad.ts:2", "10 twin bad.ts:2")
			if now.AttemptsLeft != 1 || !strings.Contains(now.State.Scripts.Parked[0].Message, "crashed") {
				t.Errorf("by %s, the play is %+v", mode, now)
			}
		}
	}
}
