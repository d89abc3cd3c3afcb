package drill

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
)

const scriptsDrill = "../../simulation/testdata/conformance/scripts.drill.json"

// scriptedPlan loads a drill with some fields beside a copy of the scripts' world, and returns its folder too.
func scriptedPlan(t *testing.T, fields string) (*Plan, string) {
	t.Helper()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(filepath.Dir(scriptsDrill))))
	path := filepath.Join(folder, "test"+drillfile.Extension)
	must(t, os.WriteFile(path, []byte(`{"format": 1, "world": "scripts.world.json", "inputs": [{"tick": 20, "move": [0, -1]}], `+fields+`}`), 0o600))
	return load(t, path), folder
}

func TestScriptsGiveTheCleanDigestWhenTheWorkerIsKilled(t *testing.T) {
	plan := load(t, scriptsDrill)
	plan.Drill.Faults = []drillfile.Fault{{Tick: new(1), Kind: fault.Kill}}
	result, err := Sweep(patient(t), plan, 9, 14, headless, nil)
	if must(t, err); !result.Passed {
		t.Error(result)
	}
}

func TestWhatScriptsDidIsReportedAndJudged(t *testing.T) {
	plan, _ := scriptedPlan(t, `"ticks": 60, "watch": ["mint"], "expect": [
		{"shared": {"score": 1, "none": null}, "status": "", "game": "won", "objects": {"mint": {"state": {"minted": 2}}}, "parked": {"mint": true}}]`)
	result := run(t, plan, headless)
	for _, want := range []string{
		"shared.score is 15, not 1", `the status line is "Score 15", not ""`, "the game is unfinished, not won", "mint.state.minted is 6, not 2",
		`the script of "mint" has not been parked`, `tick 12: the script of "flaky" was parked: scripts/flaky.ts:4: worn out; if that is intended`,
	} {
		if !strings.Contains(result.String(), want) || len(result.Failures) != 6 {
			t.Errorf("%s\nlacks %q, or has other failures", result, want)
		}
	}
	if got := string(result.Final.Shared) + string(result.Final.Objects["mint"].State); got != `{"score":15}{"minted":6}` {
		t.Errorf("the final state is %s", got)
	}
}

func TestACapsuleAndASavedDrillCarryScriptsTheirEditsAndTheStorage(t *testing.T) {
	plan, folder := scriptedPlan(t, `"ticks": 60, "storage": {"best": 70}, "faults": [{"tick": 40, "kind": "kill"}],
		"edits": [{"tick": 30, "scripts": {"scripts/flaky.ts": "export function update(api) { api.shared.best = api.load('best') }"}}],
		"expect": [{"shared": {"best": 70, "score": 15}, "parked": {"flaky": true}}]`)
	result := run(t, plan, Options{NoGraphics: true, Digests: true})
	if !result.Passed {
		t.Fatal(result)
	}
	capsule, drill := filepath.Join(t.TempDir(), "run"+CapsuleExtension), filepath.Join(t.TempDir(), "run"+drillfile.Extension)
	must(t, result.SaveCapsule(capsule))
	recorded, err := FromRecording(result.recording)
	must(t, err)
	must(t, recorded.Save(drill))
	must(t, os.RemoveAll(folder))

	replayed, err := Replay(patient(t), capsule, headless)
	if must(t, err); replayed.Difference != nil {
		t.Error(replayed)
	}
	if again := run(t, load(t, drill), headless); !again.Passed || again.Final.Digest != result.Final.Digest {
		t.Errorf("the saved drill gives %s\nafter %s", again, result)
	}
}
