package drill

import (
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
)

// falling is the fields of a drill that drops off the yard at once, walks off it again by tick 400, and then
// stands for longer than events are retained.
const falling = `"ticks": 600, "spawn": {"position": [40, 0, 0]}, "inputs": [{"tick": 60, "move": [-1, 1]}, {"tick": 400}]`

func TestAFallFailsADrillThatDoesNotExpectIt(t *testing.T) {
	for fields, want := range map[string]string{
		`"expect": [{"grounded": true}]`:                      `in "yard"; if that is intended, add {"falls": 2} to "expect"`,
		`"expect": [{"falls": 2}]`:                            "",
		`"expect": [{"tick": 100, "falls": 1}, {"falls": 2}]`: "",
		`"allowFalls": true`:                                  "",
		`"expect": [{"tick": 100, "falls": 1}]`:               `add {"falls": 2}`,
		`"expect": [{"falls": 1}]`:                            "by tick 600 the count of falls is 2, not 1",
		`"allowFalls": true, "expect": [{"falls": 3}]`:        "is 2, not 3",
	} {
		result := run(t, planOf(t, falling+", "+fields), headless)
		if result.Passed != (want == "") || !strings.Contains(result.String(), want) || len(result.Falls) != 2 {
			t.Errorf("%s gave\n%v\nwant %q", fields, result, want)
		}
	}
}

func TestARecoveryNeitherRepeatsNorLosesAFall(t *testing.T) {
	plan := planOf(t, falling)
	clean := run(t, plan, headless)
	first := clean.Falls[0]
	if first.Position[0] != 40 || first.Position[1] > -10 || clean.Failures[0].Tick != first.Tick {
		t.Fatalf("the falls are %v: %v", clean.Falls, clean)
	}
	for _, mode := range []recovery.Mode{recovery.Replay, recovery.Rollback} {
		for tick := int(first.Tick) - 1; tick <= int(first.Tick)+1; tick++ {
			plan.Drill.Resume, plan.Drill.Faults = mode, []drillfile.Fault{{Tick: &tick, Kind: fault.Kill}}
			if faulted := run(t, plan, headless); !slices.Equal(faulted.Falls, clean.Falls) {
				t.Errorf("by %s from a kill at tick %d the falls are %v, not %v", mode, tick, faulted.Falls, clean.Falls)
			}
		}
	}
}

func fallsOnTimeline(now *engine.State) int {
	return len(shared.Without(now.QA.Timeline, func(e shared.Event) bool { return e.Kind != shared.FallEvent }))
}

func TestARecordedFallIsExpectedUntilItIsPlayedOver(t *testing.T) {
	e := startEditing(t, engine.Options{NoGraphics: true})
	for tick := state.Tick(10); fallsOnTimeline(e.State()) == 0; tick += 10 {
		e.Play.SetInput(state.Input{Move: [2]float64{-1, 1}, Run: true})
		e.settle(e.Play.RunTo(tick))
	}
	expectPass := func(when string, falls int) {
		t.Helper()
		if result := e.runAsDrill(headless); !result.Passed || len(result.Falls) != falls {
			t.Errorf("%s, the falls are %v: %v", when, result.Falls, result)
		}
	}
	expectPass("as played", 1)
	if about, replayed := e.replayAsCapsule(headless); !about.Passed || !replayed.Identical || len(replayed.Result.Falls) != 1 {
		t.Errorf("the capsule says %+v: %v", about, replayed)
	}
	last := e.State().Play.State.Tick
	e.replayTo(5)
	expectPass("midway through a replay", 1)
	e.settle(e.Play.RunTo(last))
	if now := e.settle(e.Play.Rewind(20)); fallsOnTimeline(now) != 1 {
		t.Errorf("after a rewind the timeline is %v", now.QA.Timeline)
	}
	expectPass("rewound", 1)
	if now := e.settle(e.Play.RunTo(last)); fallsOnTimeline(now) != 0 {
		t.Errorf("played over, the timeline is %v", now.QA.Timeline)
	}
	expectPass("played over", 0)
}

func TestAFallIsNoFailureInACapsuleOfTheFirstRules(t *testing.T) {
	const pinned = "../../testdata/formats/fall-1.capsule"
	replayed, err := Replay(patient(t), pinned, headless)
	if must(t, err); !replayed.Identical || !replayed.Result.Passed || len(replayed.Result.Falls) != 1 {
		t.Error(replayed)
	}
	_, err = OpenCapsule(patient(t), editorOn(t), pinned)
	must(t, err)
}
