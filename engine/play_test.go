package engine

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

func TestPlayLeavesTheDocumentUntouched(t *testing.T) {
	r := headless(t)
	before := r.State()
	r.start(PlayOptions{Script: jump})
	if pushed := shownAt(r.runTo(jump.Until), "crate"); pushed[0] <= 2 {
		t.Errorf("the crate is at %v", pushed)
	}
	r.StopPlay()
	r.must(r.Save())
	if now := r.State(); now.Document.World != before.Document.World || now.Scene != before.Scene || !bytes.Equal(r.read(r.path), r.read(yardFile)) {
		t.Errorf("the crate is left at %v, or the file changed", shownAt(now, "crate"))
	}
}

func TestRealTimePlayPausesAndSteps(t *testing.T) {
	r := headless(t)
	r.must(r.StartPlay(PlayOptions{}))
	r.SetInput(state.Input{Move: [2]float64{0, -1}})
	r.await("a step forward", func(s *State) bool { return s.Play.State != nil && s.Play.State.Traveler.Position[2] < 0 })
	r.Pause()
	paused := r.rest().Play.State.Tick
	r.Step(3)
	r.Step(2)
	if play := r.rest().Play; play.Phase != Paused || play.State.Tick != paused+5 {
		t.Errorf("five steps from tick %d, play is %v at %d", paused, play.Phase, play.State.Tick)
	}
}

func TestARecordingMadeAfterStopKnowsHowTheRunEnded(t *testing.T) {
	r := headless(t)
	r.must(r.StartPlay(PlayOptions{}))
	r.await("a few ticks", func(s *State) bool { return s.Play.State != nil && s.Play.State.Tick > 2 })
	r.StopPlay()
	recording, err := r.Recording()
	if r.must(err); recording.Final == nil || recording.Final.Tick != recording.Last || recording.Path != r.path {
		t.Errorf("the recording is %+v", recording)
	}
}

func TestARecipeEditLeavesTheSimulationAlone(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	before := r.runTo(midJump)
	r.must(r.Apply(r.repaint(labelled)))
	now := r.await("the recipe", func(s *State) bool { return s.Play.AtRest && s.Scene.Environment().Recipes["paint"].Format == 2 })
	if now.Play.Digest != before.Play.Digest {
		t.Errorf("the state went from %+v to %+v", before.Play.State, now.Play.State)
	}
}

func TestAFaultWaitsForItsCondition(t *testing.T) {
	r := headless(t)
	r.must(r.Inject(fault.Fault{Kind: fault.Crash, When: fault.Condition(state.Airborne)}))
	r.start(PlayOptions{Script: jump})
	r.must(r.RunTo(jump.Until))
	now := r.await("the recovery", func(s *State) bool { return s.Play.Phase == Recovered })
	if len(now.QA.Armed) != 0 || len(now.QA.Fired) != 1 || *now.QA.Fired[0].Tick != 30 || now.Play.State.Tick != 30 {
		t.Errorf("armed %v, fired %v, and play is at tick %d", now.QA.Armed, now.QA.Fired, now.Play.State.Tick)
	}
}

func TestAFaultThatCannotStrikeIsRefused(t *testing.T) {
	r := headless(t)
	for want, fault := range map[string]fault.Fault{
		"no fault":         {Kind: "flood"},
		"no condition":     {Kind: fault.Kill, When: "sleepy"},
		"press Play":       {Kind: fault.Kill},
		"needs a renderer": {Kind: fault.DeviceLost},
	} {
		if err := r.Inject(fault); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v", fault, err)
		}
	}
}

func (r *rig) rewind(tick uint64) *State {
	r.t.Helper()
	r.must(r.Rewind(tick))
	return r.rest()
}

func TestRewindReachesAnyTickExactlyAcrossAnEdit(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	r.runTo(15)
	r.must(r.Apply(move("crate", world.Vec3{2.5, 0.5, 0})))
	r.rest()
	r.runTo(jump.Until)
	recording, err := r.Recording()
	r.must(err)
	for _, tick := range []uint64{119, 61, 60, 36, 16, 120} {
		if now := r.rewind(tick); now.Play.Digest != recording.Digests[tick] || now.QA.LastTick != 120 {
			t.Errorf("at tick %d the state is %+v, and the run ends at %d", tick, now.Play.State, now.QA.LastTick)
		}
	}
	if err := r.Rewind(121); err == nil {
		t.Error("a tick past the run was accepted")
	}
}

func TestPlayingOnFromARewindDropsTheFuture(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	r.runTo(jump.Until)
	r.rewind(20)
	branch := r.runTo(50)
	if branch.QA.LastTick != 50 || !branch.Play.State.Traveler.Grounded {
		t.Fatalf("the run ends at %d, with the traveler %+v", branch.QA.LastTick, branch.Play.State.Traveler)
	}
	if play := r.strike(fault.Kill).Play; play.Digest != branch.Play.Digest {
		t.Errorf("a recovery led to %+v, not back to the new branch", play.State)
	}
}

func TestReplayedInputMeetsTheChangedWorldBesideAGhost(t *testing.T) {
	r := headless(t)
	if err := r.ReplayInput(); !errors.Is(err, ErrNoRun) {
		t.Errorf("with no run got %v", err)
	}
	r.start(PlayOptions{Script: jump})
	old := r.runTo(jump.Until).Play.State.Traveler.Position
	r.StopPlay()
	r.must(r.Apply(move("pillar", world.Vec3{4, 1, 0})))
	r.must(r.ReplayInput())
	r.await("the start", func(s *State) bool { return s.Play.Phase == Running })
	now := r.runTo(jump.Until)
	if ghost := now.QA.Ghost; ghost[len(ghost)-1] != old || now.Play.State.Traveler.Position[0] > old[0]-1 {
		t.Errorf("the ghost ends at %v, and the traveler at %v; the old run ended at %v", ghost[len(ghost)-1], now.Play.State.Traveler.Position, old)
	}
}

func TestThePlaytestReportHoldsMetadataOnly(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	r.runTo(midJump)
	r.strike(fault.Crash)
	text, err := r.PlaytestReport()
	r.must(err)
	var report playtestReport
	r.must(json.Unmarshal(text, &report))
	if report.Recovery.AttemptsLeft != 1 || report.Recovery.Recoveries[0].Fault != "crash" || report.Checkpoint.Tick != 35 || !report.Watchdog.Watching {
		t.Errorf("the report is\n%s", text)
	}
	var sections map[string]jsontext.Value
	r.must(json.Unmarshal(text, &sections))
	for _, name := range []string{"simulationRecovery", "simulationCheckpoint", "simulationWatchdog"} {
		if sections[name] == nil {
			t.Errorf("there is no %s", name)
		}
	}
	if slices.ContainsFunc([]string{"crate", "position", "traveler"}, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
		t.Errorf("the report holds state:\n%s", text)
	}
}
