package drill

import (
	"bytes"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

func TestTheExamplesPassAndEndAsACleanRunDoes(t *testing.T) {
	for _, name := range []string{"jump", "gate", "keep", "physics"} {
		plan := load(t, filepath.Join(examples, name+drillfile.Extension))
		faulted, clean := run(t, plan, headless), run(t, plan.withoutFaults(), headless)
		if !faulted.Passed || len(faulted.Recoveries) != len(plan.Drill.Faults) || faulted.Final.Digest != clean.Final.Digest {
			t.Errorf("with faults:\n%v\nwithout:\n%v", faulted, clean)
		}
	}
}

func TestARollbackLosesTheHeldInput(t *testing.T) {
	plan := planOf(t, jumping+`, "resume": "rollback", "faults": [{"tick": 40, "kind": "kill"}]`)
	faulted, clean := run(t, plan, headless), run(t, plan.withoutFaults(), headless)
	if r := faulted.Recoveries; !faulted.Passed || len(r) != 1 || r[0].ResumedTick != 35 || faulted.Final.Position[0] >= clean.Final.Position[0] {
		t.Errorf("with the fault:\n%v\nwithout:\n%v", faulted, clean)
	}
}

func TestAFaultThatARollbackUndoesWaitsForItsTickAgain(t *testing.T) {
	result := run(t, planOf(t, jumping+`, "resume": "rollback", "faults": [{"tick": 40, "kind": "kill"}, {"tick": 40, "kind": "crash"}]`), headless)
	if want := []Fired{{Tick: 40, Kind: fault.Kill}, {Tick: 40, Kind: fault.Crash}}; !result.Passed || !slices.Equal(result.Faults, want) {
		t.Error(result)
	}
}

func TestAFaultThatNeedsNoRecoveryTellsItsOutcome(t *testing.T) {
	result := run(t, planOf(t, `"ticks": 5, "watchdogMs": 400, "faults": [{"tick": 5, "kind": "withhold-ack"}]`), headless)
	if !result.Passed || !strings.Contains(result.String(), "no false alarm") {
		t.Error(result)
	}
}

func TestVerdicts(t *testing.T) {
	const thrice = `"faults": [{"tick": 5, "kind": "kill"}, {"tick": 5, "kind": "crash"}, {"tick": 7, "kind": "kill"}]`
	for fields, want := range map[string]string{
		`"expect": [{"position": [0, 0, 0.04], "grounded": true, "flags": {"warned": false}}]`: "",
		`"expect": [{"tick": 3, "position": [0, 0, 1]}]`:                                       "tick 3: the traveler is at [0 0 0], 1.000 m from [0 0 1]",
		`"expect": [{"grounded": false}]`:                                                      "on the ground",
		`"expect": [{"place": "cellar"}]`:                                                      `in "yard", not "cellar"`,
		`"expect": [{"inventory": {"key": true}}]`:                                             `lacks "key"`,
		`"expect": [{"flags": {"warned": true}}]`:                                              `"warned" is not set`,
		`"expect": [{"doors": {"gate": "open"}}]`:                                              `"gate" is closed`,
		`"expect": [{"tryAgain": true}]`:                                                       "but it finished",
		`"faults": [{"when": "riding", "kind": "kill"}]`:                                       "never fired: kill when riding",
		`"faults": [{"tick": 11, "kind": "kill"}]`:                                             "never fired: kill at tick 11",
		`"faults": [{"tick": 0, "kind": "kill"}, {"tick": 10, "kind": "kill"}]`:                "",
		thrice:                     "tick 7: the run ended in Try again",
		thrice + `, "attempts": 3`: "",
		thrice + `, "expect": [{"tryAgain": true}]`:                                          "",
		`"faults": [{"tick": 5, "kind": "corrupt-checkpoint"}, {"tick": 6, "kind": "kill"}]`: "checkpoint was refused",
	} {
		result := run(t, planOf(t, `"ticks": 10, `+fields), headless)
		if result.Passed != (want == "") || !strings.Contains(result.String(), want) {
			t.Errorf("%s gave\n%v\nwant %q", fields, result, want)
		}
	}
}

func TestABadDrillIsRefusedAtItsPlace(t *testing.T) {
	for fields, want := range map[string]string{
		`"faults": [{"tick": 1, "kind": "stal"}]`:                                   `faults.0.kind`,
		`"faults": [{"kind": "stall"}]`:                                             `needs a "tick"`,
		`"inputs": [{"tick": 1}, {"tick": 1}]`:                                      `inputs.1.tick`,
		`"expect": [{}]`:                                                            `expects nothing`,
		`"expect": [{"tick": 11, "grounded": true}]`:                                `ends at tick 10`,
		`"expect": [{"inventory": {"kye": false}}]`:                                 `no pickup "kye"`,
		`"watch": ["crat"]`:                                                         `watch.0`,
		`"watch": ["crate/lid"]`:                                                    `no object "crate/lid"`,
		`"watch": ["~0"]`:                                                           `no object "~0"`,
		`"expect": [{"objects": {"kye": {"absent": true}}}]`:                        `no object "kye"`,
		`"expect": [{"objects": {"key": {}}}]`:                                      `expects nothing`,
		`"expect": [{"objects": {"key": {"absent": true, "position": [0, 0, 0]}}}]`: `nothing else`,
		`"place": "attic"`:                                                          `no place "attic"`,
		`"edits": [{"tick": 1, "world": "absent.world.json"}]`:                      `edits.0.world`,
		`"edits": [{"tick": 1}]`:                                                    `either a "world" or a "patch"`,
	} {
		plan, problems := Load(writeDrill(t, `"ticks": 10, `+fields))
		if plan != nil || !strings.Contains(problems.Error(), want) || problems[0].Line != 1 {
			t.Errorf("%s gave %v, want %q with its line", fields, problems, want)
		}
	}
}

func TestJUnitTellsFailuresFromRefusals(t *testing.T) {
	const awkward = `<a & "b">.drill.json`
	_, problems := Load(filepath.Join(t.TempDir(), awkward))
	text, err := JUnit([]*Result{
		run(t, planOf(t, `"ticks": 1`), headless),
		run(t, planOf(t, `"ticks": 1, "expect": [{"grounded": false}]`), headless),
		Refused(awkward, problems),
	})
	must(t, err)
	var report junitReport
	must(t, xml.Unmarshal(text, &report))
	if s := report.Suite; s.Tests != 3 || s.Failures != 1 || s.Errors != 1 || s.Cases[0].Failure != nil || s.Cases[1].Failure == nil || s.Cases[2].Name != awkward {
		t.Errorf("the report is\n%s", text)
	}
}

func TestASweepMatchesByReplayAndNamesTheFieldThatRollbackChanges(t *testing.T) {
	const swept = jumping + `, "faults": [{"tick": 0, "kind": "kill"}]`
	result, err := Sweep(patient(t), planOf(t, swept), 28, 37, headless, nil)
	if must(t, err); !result.Passed || result.Sweep.Runs != 10 || len(result.Recoveries) != 10 {
		t.Errorf("by replay:\n%v", result)
	}
	result, err = Sweep(patient(t), planOf(t, swept+`, "resume": "rollback"`), 40, 40, headless, nil)
	if must(t, err); result.Passed || len(result.Sweep.Mismatches) != 1 {
		t.Fatalf("by rollback:\n%v", result)
	}
	if m := result.Sweep.Mismatches[0]; m.FaultTick != 40 || m.Tick != 36 || m.Entity != "traveler" || m.Field == "" || m.Expected == m.Actual {
		t.Errorf("the mismatch is %+v", m)
	}
}

func TestARiderKeepsItsPlaceThroughTenRoundTripsAndAStallAtAReversal(t *testing.T) {
	plan := planOf(t, `"ticks": 0, "spawn": {"position": [-5.6, 0.6, 0.3]}, "watchdogMs": 500`)
	route := plan.worlds[0].StartPlace().Objects.Get("ferry").Route
	period := route.Period() * state.TicksPerSecond
	d := &plan.Drill
	d.Ticks = int(10 * period)
	d.Faults = []drillfile.Fault{{Kind: fault.Stall, Tick: new(int(math.Round(4.5 * period)))}}
	for tick := 2; tick < d.Ticks; tick += 7 {
		at := route.OffsetAt(state.Tick(tick).Seconds())
		d.Expect = append(d.Expect, drillfile.Expectation{Tick: &tick, Position: &world.Vec3{at[0] - 5.6, at[1] + 0.6, at[2] + 0.3}, Within: 0.001, Grounded: new(true)})
	}
	faulted, clean := run(t, plan, headless), run(t, plan.withoutFaults(), headless)
	if !faulted.Passed || len(faulted.Recoveries) != 1 || faulted.Final.Digest != clean.Final.Digest || faulted.recording.Final.Traveler.Support != "ferry" {
		t.Errorf("with the stall:\n%v\nwithout:\n%v", faulted, clean)
	}
}

// playByHand walks into a crate that is moved meanwhile, loses the simulation once, and returns the last digest.
func playByHand(t *testing.T, e *engine.Engine) string {
	ctx := patient(t)
	settle := func(err error) *engine.State {
		must(t, err)
		now, err := e.Await(ctx, atRest)
		must(t, err)
		return now
	}
	settle(e.Play.Start(play.Options{Paused: true}))
	e.Play.SetInput(state.Input{Move: [2]float64{1, 0}})
	settle(e.Play.RunTo(5))
	settle(e.Document.Apply(edit.New("Move", edit.MoveBy("yard", world.Vec3{0.5, 0, 0}, "crate"))))
	settle(e.Play.RunTo(12))
	settle(e.Faults.Inject(fault.Fault{Kind: fault.Crash}))
	return settle(e.Play.RunTo(30)).Play.Digest
}

func editorOn(t *testing.T) *engine.Engine {
	e := engine.New(engine.Options{NoGraphics: true, Store: store.New(t.TempDir())})
	t.Cleanup(e.Close)
	return e
}

func TestARecordedPlayIsADrillThatEndsTheSame(t *testing.T) {
	for _, saved := range []bool{true, false} {
		e, original := editorOn(t), planOf(t, `"ticks": 0`)
		if saved {
			must(t, e.Document.Open(patient(t), original.worldFile))
		} else {
			must(t, e.Document.Create(original.worlds[0], nil))
		}
		digest := playByHand(t, e)
		e.Play.Stop()
		recording, err := e.Play.Recording()
		must(t, err)
		plan, err := FromRecording(recording)
		must(t, err)
		path := filepath.Join(t.TempDir(), "played"+drillfile.Extension)
		must(t, plan.Save(path))
		again := load(t, path)
		result := run(t, again, headless)
		if !result.Passed || result.Final.Digest != digest || len(result.Recoveries) != 1 || len(again.Drill.Expect) != 1 || (again.worldFile == original.worldFile) != saved {
			t.Errorf("saved is %t, the world is %s, and the result\n%v", saved, again.worldFile, result)
		}
	}
}

func TestThePinnedDrillReadsAndWritesUnchanged(t *testing.T) {
	const path = pinnedDrill
	pinned, err := os.ReadFile(path)
	must(t, err)
	plan := load(t, path)
	written, err := drillfile.Marshal(&plan.Drill)
	if must(t, err); !bytes.Equal(written, pinned) {
		t.Errorf("it is written as\n%s", written)
	}
	if result := run(t, plan, headless); !result.Passed {
		t.Error(result)
	}
}
