package engine

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

func TestAFaultMidJumpLosesNoPlay(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	airborne := r.runTo(midJump).Play
	clean := r.runTo(jump.Until).Play
	if airborne.State.Traveler.Grounded {
		t.Fatal("the traveler is not in the air")
	}
	for _, kind := range []fault.Kind{fault.Stall, fault.Freeze, fault.Crash, fault.Kill} {
		r.start(PlayOptions{Script: jump})
		lost := r.runTo(midJump).Play.PID
		play := r.strike(kind).Play
		if play.Phase != Recovered || play.PID == lost || play.Digest != airborne.Digest || play.State.Traveler != airborne.State.Traveler {
			t.Fatalf("after %s play is %v (%v) at %+v, not at %+v", kind, play.Phase, play.Err, play.State, airborne.State)
		}
		if record := play.Recoveries[0]; record.Fault != string(kind) || record.RestoredTick != 35 || record.ResumedTick != midJump || record.FrameVerified {
			t.Errorf("after %s the record is %+v", kind, record)
		}
		if end := r.runTo(jump.Until).Play; end.Digest != clean.Digest {
			t.Errorf("after %s the run ends at %+v, not at %+v", kind, end.State, clean.State)
		}
	}
}

func TestRollbackRestoresTheAirborneCheckpointWithInputCleared(t *testing.T) {
	r := headless(t)
	r.resumeBy(recovery.Rollback)
	r.start(PlayOptions{Script: jump})
	sealed := r.runTo(35).Play.State.Traveler
	r.runTo(midJump)
	play := r.strike(fault.Kill).Play
	if play.State.Tick != 35 || play.State.Traveler != sealed || sealed.Grounded || !play.State.Paused {
		t.Fatalf("restored %+v, not %+v", play.State, sealed)
	}
	if landed := r.runTo(59).Play.State.Traveler; landed.Velocity[0] != 0 {
		t.Errorf("the traveler still moves at %v, as though the key were held", landed.Velocity)
	}
}

func TestARollbackClosesTheConversationAndTheJournalRepeatsThat(t *testing.T) {
	r := headless(t)
	r.resumeBy(recovery.Rollback)
	r.start(PlayOptions{Script: &Script{Until: 60, Checkpoints: []state.Tick{25}, Inputs: state.Script{
		{Tick: 1, Input: state.Input{Move: [2]float64{0, 1}}}, {Tick: 20, Input: state.Input{Interact: true}}, {Tick: 21},
	}}})
	if r.runTo(30).Play.State.Story.Speech == nil {
		t.Fatal("the sage is not speaking")
	}
	if story := r.strike(fault.Kill).Play.State.Story; story.Speech != nil || story.Prompt == "" {
		t.Fatalf("after the rollback the story is %+v", story)
	}
	end := r.runTo(40).Play
	if story := end.State.Story; story.Speech != nil || len(story.Flags) > 0 {
		t.Fatalf("on going on the story is %+v", story)
	}
	r.must(r.Rewind(40))
	if again := r.rest().Play; again.Digest != end.Digest {
		t.Errorf("replayed from the checkpoint, the story is %+v", again.State.Story)
	}
}

func TestInputIsReleasedFromTheFaultUntilContinue(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{})
	forward := state.Input{Move: [2]float64{0, -1}}
	r.SetInput(forward)
	if walking := r.runTo(5).Play.State.Traveler; walking.Velocity[2] >= 0 {
		t.Fatalf("the traveler does not walk: %+v", walking)
	}
	r.strike(fault.Kill)
	r.SetInput(forward)
	if after := r.runTo(15).Play.State.Traveler; after.Velocity != [3]float64{} {
		t.Errorf("the traveler goes on at %v", after.Velocity)
	}
}

func TestTheThirdFaultEndsInTryAgainWhichResetsTheAttempts(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	reached := r.runTo(60).Play.State.Traveler.Position
	for left := 1; left >= 0; left-- {
		if play := r.strike(fault.Kill).Play; play.Phase != Recovered || play.AttemptsLeft != left {
			t.Fatalf("play is %v with %d attempts left, not %d", play.Phase, play.AttemptsLeft, left)
		}
	}
	failed := r.strike(fault.Kill)
	r.expectFailure(failed, recovery.ErrAttempts)
	if len(failed.Scene.Actors()) != 1 {
		t.Error("the last picture of play is gone")
	}
	r.TryAgain()
	r.Pause()
	if play := r.rest().Play; play.Phase != Paused || play.AttemptsLeft != 2 || play.State.Traveler.Position[0] != reached[0] {
		t.Errorf("play is %v at %v with %d attempts; the light save was at %v", play.Phase, play.State.Traveler.Position, play.AttemptsLeft, reached)
	}
}

func TestACorruptCheckpointIsRefusedAndNothingIsSubstituted(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	r.runTo(midJump)
	r.strike(fault.CorruptCheckpoint)
	play := r.strike(fault.Kill).Play
	if play.Phase != Failed || !strings.Contains(play.Err.Error(), "checkpoint was refused") || play.PID != 0 || play.AttemptsLeft != 1 {
		t.Errorf("play is %v with worker %d and %d attempts: %v", play.Phase, play.PID, play.AttemptsLeft, play.Err)
	}
}

func TestWithNoCheckpointAFaultEndsInTryAgain(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{})
	r.do(func() { r.player.keeper = recovery.Keeper[int]{} })
	r.expectFailure(r.strike(fault.Kill), recovery.ErrNoCheckpoint)
}

func TestAFailedCaptureKeepsThePreviousCheckpointAndIsReported(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	r.runTo(midJump)
	r.do(func() { r.player.keeper.Verify = func([]byte) error { return errors.New("the seal is broken") } })
	r.runTo(70)
	report, err := r.PlaytestReport()
	if r.must(err); !bytes.Contains(report, []byte(`"issue": "the seal is broken"`)) {
		t.Errorf("the report has no issue:\n%s", report)
	}
	if record := r.strike(fault.Kill).Play.Recoveries[0]; record.RestoredTick != 35 || record.ResumedTick != 70 {
		t.Errorf("the record is %+v", record)
	}
}

func TestLivePlayIsCapturedEveryTwoSeconds(t *testing.T) {
	r := headless(t)
	r.Configure(recovery.Policy{Watchdog: time.Hour, Attempts: 2})
	first := r.start(PlayOptions{}).QA.Timeline[0]
	r.runTo(20)
	r.elapse("a second checkpoint", func(s *State) bool { return len(s.QA.Timeline) > 1 })
	second := r.State().QA.Timeline[1]
	if second.Kind != CheckpointEvent || second.Tick != 20 || second.At.Sub(first.At) < recovery.CaptureInterval {
		t.Errorf("after %+v came %+v", first, second)
	}
}

// slowRoom is a room whose baseline comes when the test sends it, which holds a start or a recovery midway.
type slowRoom struct{ joins chan *RoomPort }

func newSlowRoom() slowRoom               { return slowRoom{joins: make(chan *RoomPort, 8)} }
func (room slowRoom) Join(port *RoomPort) { room.joins <- port }
func (slowRoom) Observe(simproto.Reply)   {}
func (slowRoom) Leave()                   {}

// holdRecovery plays to a fault, and returns once the replacement is waiting for the room.
func (r *rig) holdRecovery(options PlayOptions) *RoomPort {
	r.t.Helper()
	room := newSlowRoom()
	options.Room, options.Script, options.Paused = room, jump, true
	r.Configure(recovery.Policy{Watchdog: time.Hour, Attempts: 2})
	r.must(r.StartPlay(options))
	(<-room.joins).Ready()
	r.rest()
	r.runTo(midJump)
	r.must(r.Inject(fault.Fault{Kind: fault.Kill}))
	r.await("the room's turn", func(s *State) bool { return s.Play.Step == recovery.Rejoining })
	return <-room.joins
}

func (r *rig) killSimulation() {
	r.do(func() { r.player.sim.Kill() })
}

func TestAFailureWhileStartingEndsInTryAgain(t *testing.T) {
	r, room := headless(t), newSlowRoom()
	r.must(r.StartPlay(PlayOptions{Room: room}))
	<-room.joins
	r.killSimulation()
	r.expectFailure(r.rest(), recovery.ErrStartup)
}

func TestAFailedReplacementEndsInTryAgain(t *testing.T) {
	r := headless(t)
	r.holdRecovery(PlayOptions{})
	r.killSimulation()
	r.expectFailure(r.rest(), recovery.ErrReplacement)
}

func TestARecoveryHas45SecondsAndALateAnswerIsFenced(t *testing.T) {
	r := headless(t)
	port := r.holdRecovery(PlayOptions{})
	r.clock.Advance(recovery.AttemptDeadline - time.Millisecond)
	if r.do(func() {}); r.State().Play.Phase != Recovering {
		t.Fatalf("play is %v before the deadline", r.State().Play.Phase)
	}
	r.clock.Advance(time.Millisecond)
	r.expectFailure(r.rest(), recovery.ErrDeadline)
	port.Ready()
	r.do(func() {})
	r.expectFailure(r.State(), recovery.ErrDeadline)
}

func TestStopCancelsARecovery(t *testing.T) {
	r := headless(t)
	port := r.holdRecovery(PlayOptions{})
	r.StopPlay()
	port.Ready()
	if r.do(func() {}); r.State().Play.Phase != Stopped || r.State().Play.PID != 0 || len(r.State().Scene.Actors()) != 0 {
		t.Errorf("play is %+v", r.State().Play)
	}
}

func TestARoomRollsBackWhateverThePolicy(t *testing.T) {
	r := headless(t)
	r.holdRecovery(PlayOptions{}).Ready()
	if record := r.rest().Play.Recoveries[0]; record.Mode != recovery.Rollback || record.ResumedTick != 35 {
		t.Errorf("the record is %+v", record)
	}
}

func TestAFaultThatRecursInReplayFallsBackToRollback(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	r.runTo(midJump)
	// The replacement is given a trap before it has restored anything, as though tick 38 itself were fatal.
	armed := false
	r.do(func() {
		settle, original := r.settle, r.player.sim
		r.settle = func() {
			if sim := r.player.sim; !armed && sim != nil && sim != original {
				armed = true
				sim.Send(simproto.Request{Traps: &simproto.Traps{Armed: []simproto.Trap{{Tick: 38, Effect: simproto.Crash}}}})
			}
			settle()
		}
	})
	play := r.strike(fault.Kill).Play
	if play.Phase != Recovered || play.State.Tick != 35 || play.Recoveries[0].Mode != recovery.Rollback || play.AttemptsLeft != 1 {
		t.Errorf("play is %v at tick %d with %d attempts: %+v", play.Phase, play.State.Tick, play.AttemptsLeft, play.Recoveries)
	}
}

func TestRecoveryAdoptsAnEditMadeMeanwhile(t *testing.T) {
	for _, mode := range []recovery.Mode{recovery.Replay, recovery.Rollback} {
		r := headless(t)
		r.resumeBy(mode)
		r.start(PlayOptions{Script: jump})
		r.runTo(38)
		r.must(r.Apply(move("sage", world.Vec3{1, 0.8, 9})))
		r.rest()
		r.runTo(midJump)
		frozen := r.State().Play.PID
		r.must(r.Inject(fault.Fault{Kind: fault.Freeze}))
		r.must(r.Apply(move("pillar", world.Vec3{9, 1, 9})))
		r.elapse("the watchdog", func(s *State) bool { return s.Play.PID != frozen })
		now := r.rest()
		if now.Play.Phase != Recovered || shownAt(now, "pillar") != (world.Vec3{9, 1, 9}) || shownAt(now, "sage")[2] != 9 || now.Play.State.Traveler.Grounded {
			t.Errorf("by %s play is %v (%v), with the pillar at %v and the sage at %v", mode, now.Play.Phase, now.Play.Err, shownAt(now, "pillar"), shownAt(now, "sage"))
		}
	}
}

func TestAStallWhilePreparingAnEditIsFollowedByAGoodApply(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Script: jump})
	stalled := r.runTo(midJump).Play.PID
	r.must(r.Inject(fault.Fault{Kind: fault.Stall, When: fault.Revising}))
	r.must(r.Apply(move("pillar", world.Vec3{9, 1, 9})))
	r.await("the fault", func(s *State) bool { return len(s.QA.Fired) == 1 })
	r.elapse("the watchdog", func(s *State) bool { return s.Play.PID != stalled })
	if now := r.rest(); now.Play.Phase != Recovered || shownAt(now, "pillar")[0] != 9 {
		t.Fatalf("play is %v (%v), with the pillar at %v", now.Play.Phase, now.Play.Err, shownAt(now, "pillar"))
	}
	r.must(r.Apply(move("pillar", world.Vec3{10, 1, 9})))
	r.await("the second edit", func(s *State) bool { return shownAt(s, "pillar")[0] == 10 })
}

func TestAWithheldAcknowledgementRaisesNoAlarm(t *testing.T) {
	r := headless(t)
	before := r.start(PlayOptions{Script: jump}).Play.PID
	r.must(r.Inject(fault.Fault{Kind: fault.WithholdAck}))
	for !r.State().Play.AtRest {
		// Time passes only once each probe has been answered, however slow the machine is.
		answered := false
		if r.do(func() { answered = r.player.sim.watchdog.Silence(r.now().Add(1)) == 0 }); answered {
			r.clock.Advance(100 * time.Millisecond)
		}
		time.Sleep(time.Millisecond)
		r.must(r.ctx.Err())
	}
	if play := r.runTo(midJump).Play; play.PID != before || len(play.Recoveries) != 0 {
		t.Errorf("play is %+v", play)
	}
}

func (r *rig) savedJourney() *checkpoint.Journey {
	r.t.Helper()
	journey, err := checkpoint.ReadJourney(r.read(journeyPath(r.path)))
	r.must(err)
	return journey
}

func TestTheJourneyIsResumedByTheNextRun(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Journey: true, Script: jump})
	left := r.runTo(100).Play.State.Traveler.Position
	r.Close()

	again := headless(t)
	again.must(again.OpenReadOnly(again.ctx, r.path))
	if resumed := again.start(PlayOptions{Journey: true}).Play.State.Traveler.Position; resumed != left {
		t.Errorf("the traveler left from %v and came back at %v", left, resumed)
	}
	if fresh := again.start(PlayOptions{Journey: true, Fresh: true}).Play.State.Traveler.Position; fresh != [3]float64{} {
		t.Errorf("a new journey begins at %v", fresh)
	}
}

func TestARecoveryThatNeverEndsLeavesTheJourneyAlone(t *testing.T) {
	r := headless(t)
	r.holdRecovery(PlayOptions{Journey: true})
	r.Close()
	witness := headless(t)
	witness.start(PlayOptions{Script: jump})
	if saved, want := r.savedJourney().Position, witness.runTo(35).Play.State.Traveler.Position; saved != want {
		t.Errorf("the journey is at %v, not at the last checkpoint's %v", saved, want)
	}
}

func TestASuccessfulRecoveryUpdatesTheJourney(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Journey: true})
	r.SetInput(state.Input{Move: [2]float64{0, -1}})
	r.runTo(10)
	recovered := r.strike(fault.Kill).Play.State.Traveler.Position
	r.await("a checkpoint", func(s *State) bool { return s.QA.Timeline[len(s.QA.Timeline)-1].Kind == CheckpointEvent })
	// Failing the run means that closing writes no last save of its own.
	r.do(func() { r.player.fail(errors.New("enough")) })
	r.Close()
	if saved := r.savedJourney().Position; saved != recovered || saved == [3]float64{} {
		t.Errorf("the journey is at %v, not at %v", saved, recovered)
	}
}

func TestADamagedJourneyIsSetAsideNotOverwritten(t *testing.T) {
	r := headless(t)
	r.start(PlayOptions{Journey: true})
	r.Close()
	r.must(os.WriteFile(journeyPath(r.path), []byte(`{"format": 99}`), 0o600))

	again := headless(t)
	again.must(again.OpenReadOnly(again.ctx, r.path))
	if play := again.start(PlayOptions{Journey: true}).Play; play.Phase != Failed || !strings.Contains(play.Err.Error(), "cannot be resumed") {
		t.Fatalf("play is %v: %v", play.Phase, play.Err)
	}
	again.TryAgain()
	again.await("a new journey", func(s *State) bool { return s.Play.Phase == Running })
	if kept := again.read(journeyPath(r.path) + ".refused"); string(kept) != `{"format": 99}` {
		t.Errorf("what was kept is %q", kept)
	}
}
