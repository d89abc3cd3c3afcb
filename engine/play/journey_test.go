package play_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
)

func savedJourney(r *enginetest.Rig) *checkpoint.Journey {
	r.T.Helper()
	journey, err := checkpoint.ReadJourney(r.Read(play.JourneyPath(r.Path)))
	r.Must(err)
	return journey
}

func TestTheJourneyIsResumedByTheNextRun(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{Journey: true, InputLog: enginetest.Jump})
	left := r.RunTo(100).Play.State.Traveler.Position
	r.Close()

	again := enginetest.Headless(t)
	again.Must(again.Document.OpenReadOnly(again.Ctx, r.Path))
	if resumed := again.Start(play.Options{Journey: true}).Play.State.Traveler.Position; resumed != left {
		t.Errorf("the traveler left from %v and came back at %v", left, resumed)
	}
	if fresh := again.Start(play.Options{Journey: true, Fresh: true}).Play.State.Traveler.Position; fresh != [3]float64{} {
		t.Errorf("a new journey begins at %v", fresh)
	}
}

func TestARecoveryThatNeverEndsLeavesTheJourneyAlone(t *testing.T) {
	r := enginetest.Headless(t)
	r.HoldRecovery(play.Options{Journey: true})
	r.Close()
	witness := enginetest.Headless(t)
	witness.Start(play.Options{InputLog: enginetest.Jump})
	if saved, want := savedJourney(r).Position, witness.RunTo(35).Play.State.Traveler.Position; saved != want {
		t.Errorf("the journey is at %v, not at the last checkpoint's %v", saved, want)
	}
}

func TestASuccessfulRecoveryUpdatesTheJourney(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{Journey: true})
	r.Play.SetInput(state.Input{Move: [2]float64{0, -1}})
	r.RunTo(10)
	recovered := r.Strike(fault.Kill).Play.State.Traveler.Position
	r.Until("a checkpoint", func(s *engine.State) bool { return s.QA.Timeline[len(s.QA.Timeline)-1].Kind == shared.CheckpointEvent })
	// Failing the run means that closing writes no last save of its own.
	r.Play.Fail(errors.New("enough"))
	r.Close()
	if saved := savedJourney(r).Position; saved != recovered || saved == [3]float64{} {
		t.Errorf("the journey is at %v, not at %v", saved, recovered)
	}
}

func TestADamagedJourneyIsSetAsideNotOverwritten(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{Journey: true})
	r.Close()
	r.Must(os.WriteFile(play.JourneyPath(r.Path), []byte(`{"format": 99}`), 0o600))

	again := enginetest.Headless(t)
	again.Must(again.Document.OpenReadOnly(again.Ctx, r.Path))
	if run := again.Start(play.Options{Journey: true}).Play; run.Phase != play.Failed || !strings.Contains(run.Err.Error(), "cannot be resumed") {
		t.Fatalf("play is %v: %v", run.Phase, run.Err)
	}
	again.Play.TryAgain()
	again.Until("a new journey", func(s *engine.State) bool { return s.Play.Phase == play.Running })
	if kept := again.Read(play.JourneyPath(r.Path) + ".refused"); string(kept) != `{"format": 99}` {
		t.Errorf("what was kept is %q", kept)
	}
}

func TestTheJourneyIsSavedWhileCapturesFail(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{Journey: true, InputLog: enginetest.Jump})
	r.Play.WithKeeper(func(k *recovery.Keeper[int]) {
		k.Verify = func([]byte) error { return errors.New("the seal is broken") }
	})
	reached := r.RunTo(60).Play.State.Traveler.Position
	// Failing the run means that closing writes no last save of its own.
	r.Play.Fail(errors.New("enough"))
	r.Close()
	if saved := savedJourney(r).Position; saved != reached || saved == [3]float64{} {
		t.Errorf("the journey is at %v, not at %v", saved, reached)
	}
}

func TestAMachineWithoutJoltLeavesTheJourneyAlone(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{Journey: true, InputLog: enginetest.Jump})
	left := r.RunTo(100).Play.State.Traveler.Position
	r.Close()

	t.Setenv("ATELIER_JOLT_LIB", t.TempDir())
	again := enginetest.Headless(t)
	again.Must(again.Document.OpenReadOnly(again.Ctx, r.Path))
	again.Must(again.Play.Start(play.Options{Journey: true}))
	if run := again.Until("play to fail", func(s *engine.State) bool { return s.Play.Phase == play.Failed }).Play; !run.Missing() {
		t.Errorf("got %v, want a missing prerequisite", run.Err)
	}
	again.Close()
	if saved := savedJourney(r).Position; saved != left {
		t.Errorf("the journey is at %v, not at %v", saved, left)
	}
}
