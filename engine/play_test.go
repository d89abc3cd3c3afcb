package engine_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

func TestPlayLeavesTheDocumentUntouched(t *testing.T) {
	r := enginetest.Headless(t)
	before := r.State()
	r.Start(play.Options{InputLog: enginetest.Jump})
	if pushed := enginetest.ShownAt(r.RunTo(enginetest.Jump.Until), "crate"); pushed[0] <= 2 {
		t.Errorf("the crate is at %v", pushed)
	}
	r.Play.Stop()
	r.Must(r.Document.Save())
	if now := r.State(); now.Document.World != before.Document.World || now.Scene != before.Scene || !bytes.Equal(r.Read(r.Path), r.Read(enginetest.YardFile)) {
		t.Errorf("the crate is left at %v, or the file changed", enginetest.ShownAt(now, "crate"))
	}
}

func TestRealTimePlayPausesAndSteps(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Play.Start(play.Options{}))
	r.Play.SetInput(state.Input{Move: [2]float64{0, -1}})
	r.Until("a step forward", func(s *engine.State) bool { return s.Play.State != nil && s.Play.State.Traveler.Position[2] < 0 })
	r.Play.Pause()
	paused := r.Rest().Play.State.Tick
	r.Play.Step(3)
	r.Play.Step(2)
	if run := r.Rest().Play; run.Phase != play.Paused || run.State.Tick != paused+5 {
		t.Errorf("five steps from tick %d, play is %v at %d", paused, run.Phase, run.State.Tick)
	}
}

func TestARecordingMadeAfterStopKnowsHowTheRunEnded(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Play.Start(play.Options{}))
	r.Until("a few ticks", func(s *engine.State) bool { return s.Play.State != nil && s.Play.State.Tick > 2 })
	r.Play.Stop()
	recording, err := r.Play.Recording()
	if r.Must(err); recording.Final == nil || recording.Final.Tick != recording.Last || recording.Path != r.Path {
		t.Errorf("the recording is %+v", recording)
	}
}

func TestARecipeEditLeavesTheSimulationAlone(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	before := r.RunTo(enginetest.MidJump)
	r.Must(r.Document.Apply(r.Repaint(enginetest.Labelled)))
	now := r.Until("the recipe", func(s *engine.State) bool { return s.Play.AtRest && s.Scene.Environment().Recipes["paint"].Format == 2 })
	if now.Play.Digest != before.Play.Digest {
		t.Errorf("the state went from %+v to %+v", before.Play.State, now.Play.State)
	}
}

func TestAFaultWaitsForItsCondition(t *testing.T) {
	r := enginetest.Headless(t)
	r.Must(r.Faults.Inject(fault.Fault{Kind: fault.Crash, When: fault.Condition(state.Airborne)}))
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.Must(r.Play.RunTo(enginetest.Jump.Until))
	now := r.Until("the recovery", func(s *engine.State) bool { return s.Play.Phase == play.Recovered })
	if len(now.QA.Armed) != 0 || len(now.QA.Fired) != 1 || *now.QA.Fired[0].Tick != 30 || now.Play.State.Tick != 30 {
		t.Errorf("armed %v, fired %v, and play is at tick %d", now.QA.Armed, now.QA.Fired, now.Play.State.Tick)
	}
}

func TestAFaultThatCannotStrikeIsRefused(t *testing.T) {
	r := enginetest.Headless(t)
	for want, f := range map[string]fault.Fault{
		"no fault":         {Kind: "flood"},
		"no condition":     {Kind: fault.Kill, When: "sleepy"},
		"press Play":       {Kind: fault.Kill},
		"needs a renderer": {Kind: fault.DeviceLost},
	} {
		if err := r.Faults.Inject(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v", f, err)
		}
	}
}

func rewind(r *enginetest.Rig, tick uint64) *engine.State {
	r.T.Helper()
	r.Must(r.Play.Rewind(tick))
	return r.Rest()
}

func TestRewindReachesAnyTickExactlyAcrossAnEdit(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.RunTo(15)
	r.Must(r.Document.Apply(enginetest.Move("crate", world.Vec3{2.5, 0.5, 0})))
	r.Rest()
	r.RunTo(enginetest.Jump.Until)
	recording, err := r.Play.Recording()
	r.Must(err)
	for _, tick := range []uint64{119, 61, 60, 36, 16, 120} {
		if now := rewind(r, tick); now.Play.Digest != recording.Digests[tick] || now.QA.LastTick != 120 {
			t.Errorf("at tick %d the state is %+v, and the run ends at %d", tick, now.Play.State, now.QA.LastTick)
		}
	}
	if err := r.Play.Rewind(121); err == nil {
		t.Error("a tick past the run was accepted")
	}
}

func TestPlayingOnFromARewindDropsTheFuture(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.RunTo(enginetest.Jump.Until)
	rewind(r, 20)
	branch := r.RunTo(50)
	if branch.QA.LastTick != 50 || !branch.Play.State.Traveler.Grounded {
		t.Fatalf("the run ends at %d, with the traveler %+v", branch.QA.LastTick, branch.Play.State.Traveler)
	}
	if run := r.Strike(fault.Kill).Play; run.Digest != branch.Play.Digest {
		t.Errorf("a recovery led to %+v, not back to the new branch", run.State)
	}
}

func TestReplayedInputMeetsTheChangedWorldBesideAGhost(t *testing.T) {
	r := enginetest.Headless(t)
	if err := r.Play.ReplayInput(); !errors.Is(err, play.ErrNoRun) {
		t.Errorf("with no run got %v", err)
	}
	r.Start(play.Options{InputLog: enginetest.Jump})
	old := r.RunTo(enginetest.Jump.Until).Play.State.Traveler.Position
	r.Play.Stop()
	r.Must(r.Document.Apply(enginetest.Move("pillar", world.Vec3{4, 1, 0})))
	r.Must(r.Play.ReplayInput())
	r.Until("the start", func(s *engine.State) bool { return s.Play.Phase == play.Running })
	now := r.RunTo(enginetest.Jump.Until)
	if ghost := now.QA.Ghost; ghost[len(ghost)-1] != old || now.Play.State.Traveler.Position[0] > old[0]-1 {
		t.Errorf("the ghost ends at %v, and the traveler at %v; the old run ended at %v", ghost[len(ghost)-1], now.Play.State.Traveler.Position, old)
	}
}

func TestThePlaytestReportHoldsMetadataOnly(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.RunTo(enginetest.MidJump)
	r.Strike(fault.Crash)
	text, err := r.Play.Report()
	r.Must(err)
	var report struct {
		Recovery struct {
			AttemptsLeft int                   `json:"attemptsLeft"`
			Recoveries   []play.RecoveryReport `json:"recoveries"`
		} `json:"simulationRecovery"`
		Checkpoint struct {
			Tick uint64 `json:"tick,string"`
		} `json:"simulationCheckpoint"`
		Watchdog struct {
			Watching bool `json:"watching"`
		} `json:"simulationWatchdog"`
	}
	r.Must(json.Unmarshal(text, &report))
	if report.Recovery.AttemptsLeft != 1 || report.Recovery.Recoveries[0].Fault != "crash" || report.Checkpoint.Tick != 35 || !report.Watchdog.Watching {
		t.Errorf("the report is\n%s", text)
	}
	if slices.ContainsFunc([]string{"crate", "position", "traveler"}, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
		t.Errorf("the report holds state:\n%s", text)
	}
}
