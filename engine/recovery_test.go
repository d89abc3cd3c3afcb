package engine_test

import (
	"image/color"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestAFaultMidJumpLosesNoPlay(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	airborne := r.RunTo(enginetest.MidJump).Play
	clean := r.RunTo(enginetest.Jump.Until).Play
	if airborne.State.Traveler.Grounded {
		t.Fatal("the traveler is not in the air")
	}
	for _, kind := range []fault.Kind{fault.Stall, fault.Freeze, fault.Crash, fault.Kill} {
		r.Start(play.Options{InputLog: enginetest.Jump})
		lost := r.RunTo(enginetest.MidJump).Play.PID
		run := r.Strike(kind).Play
		if run.Phase != play.Recovered || run.PID == lost || run.Digest != airborne.Digest || run.State.Traveler != airborne.State.Traveler {
			t.Fatalf("after %s play is %v (%v) at %+v, not at %+v", kind, run.Phase, run.Err, run.State, airborne.State)
		}
		if record := run.Recoveries[0]; record.Fault != string(kind) || record.RestoredTick != 35 || record.ResumedTick != enginetest.MidJump || record.FrameVerified {
			t.Errorf("after %s the record is %+v", kind, record)
		}
		if end := r.RunTo(enginetest.Jump.Until).Play; end.Digest != clean.Digest {
			t.Errorf("after %s the run ends at %+v, not at %+v", kind, end.State, clean.State)
		}
	}
}

func TestRollbackRestoresTheAirborneCheckpointWithInputCleared(t *testing.T) {
	r := enginetest.Headless(t)
	r.ResumeBy(recovery.Rollback)
	r.Start(play.Options{InputLog: enginetest.Jump})
	sealed := r.RunTo(35).Play.State.Traveler
	r.RunTo(enginetest.MidJump)
	run := r.Strike(fault.Kill).Play
	if run.State.Tick != 35 || run.State.Traveler != sealed || sealed.Grounded || !run.State.Paused {
		t.Fatalf("restored %+v, not %+v", run.State, sealed)
	}
	if landed := r.RunTo(59).Play.State.Traveler; landed.Velocity[0] != 0 {
		t.Errorf("the traveler still moves at %v, as though the key were held", landed.Velocity)
	}
}

func TestARollbackClosesTheConversationAndTheJournalRepeatsThat(t *testing.T) {
	r := enginetest.Headless(t)
	r.ResumeBy(recovery.Rollback)
	r.Start(play.Options{InputLog: &play.InputLog{Until: 60, Checkpoints: []state.Tick{25}, Inputs: state.InputLog{
		{Tick: 1, Input: state.Input{Move: [2]float64{0, 1}}}, {Tick: 20, Input: state.Input{Interact: true}}, {Tick: 21},
	}}})
	if r.RunTo(30).Play.State.Story.Speech == nil {
		t.Fatal("the sage is not speaking")
	}
	if story := r.Strike(fault.Kill).Play.State.Story; story.Speech != nil || story.Prompt == "" {
		t.Fatalf("after the rollback the story is %+v", story)
	}
	end := r.RunTo(40).Play
	if story := end.State.Story; story.Speech != nil || len(story.Flags) > 0 {
		t.Fatalf("on going on the story is %+v", story)
	}
	r.Must(r.Play.Rewind(40))
	if again := r.Rest().Play; again.Digest != end.Digest {
		t.Errorf("replayed from the checkpoint, the story is %+v", again.State.Story)
	}
}

func TestInputIsReleasedFromTheFaultUntilContinue(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{})
	forward := state.Input{Move: [2]float64{0, -1}}
	r.Play.SetInput(forward)
	if walking := r.RunTo(5).Play.State.Traveler; walking.Velocity[2] >= 0 {
		t.Fatalf("the traveler does not walk: %+v", walking)
	}
	r.Strike(fault.Kill)
	r.Play.SetInput(forward)
	if after := r.RunTo(15).Play.State.Traveler; after.Velocity != [3]float64{} {
		t.Errorf("the traveler goes on at %v", after.Velocity)
	}
}

func TestTheThirdFaultEndsInTryAgainWhichResetsTheAttempts(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	reached := r.RunTo(60).Play.State.Traveler.Position
	for left := 1; left >= 0; left-- {
		if run := r.Strike(fault.Kill).Play; run.Phase != play.Recovered || run.AttemptsLeft != left {
			t.Fatalf("play is %v with %d attempts left, not %d", run.Phase, run.AttemptsLeft, left)
		}
	}
	failed := r.Strike(fault.Kill)
	r.ExpectFailure(failed, recovery.ErrAttempts)
	if len(failed.Scene.Actors()) != 1 {
		t.Error("the last picture of play is gone")
	}
	r.Play.TryAgain()
	r.Play.Pause()
	if run := r.Rest().Play; run.Phase != play.Paused || run.AttemptsLeft != 2 || run.State.Traveler.Position[0] != reached[0] {
		t.Errorf("play is %v at %v with %d attempts; the journey save was at %v", run.Phase, run.State.Traveler.Position, run.AttemptsLeft, reached)
	}
	stale := func(e shared.Event) bool { return e.Kind != shared.CheckpointEvent || e.Tick > 0 }
	if now := r.State(); slices.ContainsFunc(now.QA.Timeline, stale) || len(now.QA.Fired)+len(now.Play.Recoveries) > 0 {
		t.Errorf("the last run left %+v", now.QA)
	}
}

func TestACorruptCheckpointIsRefusedAndNothingIsSubstituted(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.RunTo(enginetest.MidJump)
	r.Strike(fault.CorruptCheckpoint)
	run := r.Strike(fault.Kill).Play
	if run.Phase != play.Failed || !strings.Contains(run.Err.Error(), "checkpoint was refused") || run.PID != 0 || run.AttemptsLeft != 1 {
		t.Errorf("play is %v with worker %d and %d attempts: %v", run.Phase, run.PID, run.AttemptsLeft, run.Err)
	}
}

func TestLivePlayIsCapturedEveryTwoSeconds(t *testing.T) {
	r := enginetest.Headless(t)
	r.Play.Configure(recovery.Policy{Watchdog: time.Hour, Attempts: 2})
	first := r.Start(play.Options{}).QA.Timeline[0]
	r.RunTo(20)
	r.Elapse("a second checkpoint", func(s *engine.State) bool { return len(s.QA.Timeline) > 1 })
	second := r.State().QA.Timeline[1]
	if second.Kind != shared.CheckpointEvent || second.Tick != 20 || second.At.Sub(first.At) < recovery.CaptureInterval {
		t.Errorf("after %+v came %+v", first, second)
	}
}

func killSimulation(r *enginetest.Rig) {
	r.Must(syscall.Kill(r.Until("a worker", func(s *engine.State) bool { return s.Play.PID > 0 }).Play.PID, syscall.SIGKILL))
}

func TestAFailureWhileStartingEndsInTryAgain(t *testing.T) {
	r, room := enginetest.Headless(t), enginetest.NewSlowRoom()
	r.Must(r.Play.Start(play.Options{Room: room}))
	<-room.Joins
	killSimulation(r)
	r.ExpectFailure(r.Rest(), recovery.ErrStartup)
}

func TestAFailedReplacementEndsInTryAgain(t *testing.T) {
	r := enginetest.Headless(t)
	r.HoldRecovery(play.Options{})
	killSimulation(r)
	r.ExpectFailure(r.Rest(), recovery.ErrReplacement)
}

func TestARecoveryHas45SecondsAndALateAnswerIsFenced(t *testing.T) {
	r := enginetest.Headless(t)
	port := r.HoldRecovery(play.Options{})
	r.Clock.Advance(recovery.AttemptDeadline - time.Millisecond)
	if r.Sync(); r.State().Play.Phase != play.Recovering {
		t.Fatalf("play is %v before the deadline", r.State().Play.Phase)
	}
	r.Clock.Advance(time.Millisecond)
	r.ExpectFailure(r.Rest(), recovery.ErrDeadline)
	port.Ready()
	r.Sync()
	r.ExpectFailure(r.State(), recovery.ErrDeadline)
}

func TestStopCancelsARecovery(t *testing.T) {
	r := enginetest.Headless(t)
	port := r.HoldRecovery(play.Options{})
	r.Play.Stop()
	port.Ready()
	if r.Sync(); r.State().Play.Phase != play.Stopped || r.State().Play.PID != 0 || len(r.State().Scene.Actors()) != 0 {
		t.Errorf("play is %+v", r.State().Play)
	}
}

func TestARoomRollsBackWhateverThePolicy(t *testing.T) {
	r := enginetest.Headless(t)
	r.HoldRecovery(play.Options{}).Ready()
	if record := r.Rest().Play.Recoveries[0]; record.Mode != recovery.Rollback || record.ResumedTick != 35 {
		t.Errorf("the record is %+v", record)
	}
}

func TestRecoveryAdoptsAnEditMadeMeanwhile(t *testing.T) {
	for _, mode := range []recovery.Mode{recovery.Replay, recovery.Rollback} {
		r := enginetest.Headless(t)
		r.ResumeBy(mode)
		r.Start(play.Options{InputLog: enginetest.Jump})
		r.RunTo(38)
		r.Must(r.Document.Apply(enginetest.Move("sage", world.Vec3{1, 0.8, 9})))
		r.Rest()
		r.RunTo(enginetest.MidJump)
		frozen := r.State().Play.PID
		r.Must(r.Faults.Inject(fault.Fault{Kind: fault.Freeze}))
		r.Must(r.Document.Apply(enginetest.Move("pillar", world.Vec3{9, 1, 9})))
		r.Elapse("the watchdog", func(s *engine.State) bool { return s.Play.PID != frozen })
		now := r.Rest()
		if now.Play.Phase != play.Recovered || enginetest.ShownAt(now, "pillar") != (world.Vec3{9, 1, 9}) || enginetest.ShownAt(now, "sage")[2] != 9 || now.Play.State.Traveler.Grounded {
			t.Errorf("by %s play is %v (%v), with the pillar at %v and the sage at %v", mode, now.Play.Phase, now.Play.Err, enginetest.ShownAt(now, "pillar"), enginetest.ShownAt(now, "sage"))
		}
	}
}

func TestAStallWhilePreparingAnEditIsFollowedByAGoodApply(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	stalled := r.RunTo(enginetest.MidJump).Play.PID
	r.Must(r.Faults.Inject(fault.Fault{Kind: fault.Stall, When: fault.Revising}))
	r.Must(r.Document.Apply(enginetest.Move("pillar", world.Vec3{9, 1, 9})))
	r.Until("the fault", func(s *engine.State) bool { return len(s.QA.Fired) == 1 })
	r.Elapse("the watchdog", func(s *engine.State) bool { return s.Play.PID != stalled })
	if now := r.Rest(); now.Play.Phase != play.Recovered || enginetest.ShownAt(now, "pillar")[0] != 9 {
		t.Fatalf("play is %v (%v), with the pillar at %v", now.Play.Phase, now.Play.Err, enginetest.ShownAt(now, "pillar"))
	}
	r.Must(r.Document.Apply(enginetest.Move("pillar", world.Vec3{10, 1, 9})))
	r.Until("the second edit", func(s *engine.State) bool { return enginetest.ShownAt(s, "pillar")[0] == 10 })
}

// The lost worker built its world from patches, and its replacement is sent that world whole. The checkpoint
// is refused unless the two are the same.
func TestACheckpointOfAPatchedWorldIsRestored(t *testing.T) {
	r := enginetest.Headless(t)
	r.Play.Configure(recovery.Policy{Attempts: 100})
	apply := func(ops ...edit.Op) func() error {
		return func() error { return r.Document.Apply(edit.New("Edit", ops...)) }
	}
	ball := world.NewObject("ball")
	ball.Shape, ball.Position = world.Sphere, world.Vec3{0.1 + 0.2, 4, 1e-7}
	r.WriteLabel(color.RGBA{G: 255, A: 255})
	edits := []func() error{
		apply(edit.MoveBy("yard", world.Vec3{1.0 / 3, 0, 0}, "crate")),
		apply(edit.Put("yard", ball)),
		apply(edit.Delete("yard", "crate")),
		r.Document.Undo,
		apply(r.Repaint(enginetest.Labelled).Ops...),
		apply(edit.Put("cellar", ball)),
		func() error { return r.Document.Preview(enginetest.Move("pillar", world.Vec3{5, 1, 5})) },
		func() error { return r.Document.GoTo(0) },
	}
	everyTick := &play.InputLog{Until: 60}
	for tick := range everyTick.Until {
		everyTick.Checkpoints = append(everyTick.Checkpoints, tick)
	}
	r.Start(play.Options{InputLog: everyTick})
	// The second round leaves one worker to take most of the edits, so that patches build on patches.
	for i, change := range slices.Concat(edits, edits) {
		r.Must(change())
		r.Rest()
		before := r.RunTo(state.Tick(i + 1)).Play
		if i >= len(edits) && i < 2*len(edits)-2 {
			continue
		}
		if now := r.Strike(fault.Kill); now.Play.Phase != play.Recovered || now.Play.Digest != before.Digest || len(now.Notices) > 0 {
			t.Fatalf("after edit %d play is %v (%v), with the notices %v", i, now.Play.Phase, now.Play.Err, now.Notices)
		}
	}
}
