package play_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/atelier/atelier/engine/internal/enginetest"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
)

func TestWithNoCheckpointAFaultEndsInTryAgain(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{})
	r.Play.WithKeeper(func(k *recovery.Keeper[int]) { *k = recovery.Keeper[int]{} })
	r.ExpectFailure(r.Strike(fault.Kill), recovery.ErrNoCheckpoint)
}

func TestAFailedCaptureKeepsThePreviousCheckpointAndIsReported(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.RunTo(enginetest.MidJump)
	r.Play.WithKeeper(func(k *recovery.Keeper[int]) {
		k.Verify = func([]byte) error { return errors.New("the seal is broken") }
	})
	r.RunTo(70)
	report, err := r.Play.Report()
	if r.Must(err); !bytes.Contains(report, []byte(`"issue": "the seal is broken"`)) {
		t.Errorf("the report has no issue:\n%s", report)
	}
	if record := r.Strike(fault.Kill).Play.Recoveries[0]; record.RestoredTick != 35 || record.ResumedTick != 70 {
		t.Errorf("the record is %+v", record)
	}
}

func TestAFaultThatRecursInReplayFallsBackToRollback(t *testing.T) {
	r := enginetest.Headless(t)
	r.Start(play.Options{InputLog: enginetest.Jump})
	r.RunTo(enginetest.MidJump)
	// The replacement is given a trap before it has restored anything, as though tick 38 itself were fatal.
	r.Play.TrapReplacement(simproto.Trap{Tick: 38, Effect: simproto.Crash})
	run := r.Strike(fault.Kill).Play
	if run.Phase != play.Recovered || run.State.Tick != 35 || run.Recoveries[0].Mode != recovery.Rollback || run.AttemptsLeft != 1 {
		t.Errorf("play is %v at tick %d with %d attempts: %+v", run.Phase, run.State.Tick, run.AttemptsLeft, run.Recoveries)
	}
}

func TestAWithheldAcknowledgementRaisesNoAlarm(t *testing.T) {
	r := enginetest.Headless(t)
	before := r.Start(play.Options{InputLog: enginetest.Jump}).Play.PID
	r.Must(r.Faults.Inject(fault.Fault{Kind: fault.WithholdAck}))
	for !r.State().Play.AtRest {
		// Time passes only once each probe has been answered, however slow the machine is.
		if r.Play.ProbeAnswered() {
			r.Clock.Advance(100 * time.Millisecond)
		}
		time.Sleep(time.Millisecond)
		r.Must(r.Ctx.Err())
	}
	if run := r.RunTo(enginetest.MidJump).Play; run.PID != before || len(run.Recoveries) != 0 {
		t.Errorf("play is %+v", run)
	}
}
