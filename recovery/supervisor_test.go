package recovery

import (
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var stall = Incident{Fault: "stall", CheckpointTick: 35, Tick: 40}

// finish completes the remaining phases, a millisecond each.
func finish(s *Supervisor) (phases []Phase) {
	for now := epoch; s.Phase() != Idle; s.Advance(now) {
		phases, now = append(phases, s.Phase()), now.Add(time.Millisecond)
	}
	return phases
}

func begin(t *testing.T, s *Supervisor, incident Incident) {
	t.Helper()
	if err := s.Begin(epoch, incident); err != nil {
		t.Fatal(err)
	}
}

func TestEachKindOfRecoveryHasItsPhases(t *testing.T) {
	shared, graphics := stall, stall
	shared.InRoom, graphics.Graphics = true, true
	for name, c := range map[string]struct {
		resume   Mode
		incident Incident
		phases   []Phase
		resumed  uint64
	}{
		"replay":   {Replay, stall, []Phase{Retiring, Restoring, Replaying, Adopting, Presenting, Verifying}, 40},
		"rollback": {Rollback, stall, []Phase{Retiring, Restoring, Adopting, Presenting, Verifying}, 35},
		"room":     {Replay, shared, []Phase{Retiring, Restoring, Adopting, Rejoining, Presenting, Verifying}, 35},
		"graphics": {Rollback, graphics, []Phase{Retiring, Restoring, Verifying}, 40},
	} {
		s := &Supervisor{Policy: Policy{Attempts: 1, Resume: c.resume}}
		begin(t, s, c.incident)
		phases, record := finish(s), s.Record()
		if !slices.Equal(phases, c.phases) || record.ResumedTick != c.resumed || !record.FrameVerified || record.Err != "" {
			t.Errorf("%s went through %v, with the record %+v", name, phases, record)
		}
		if len(record.Phases) != len(phases) || record.Recover != time.Duration(len(phases))*time.Millisecond {
			t.Errorf("%s took %v, as %v", name, record.Recover, record.Phases)
		}
	}
}

func TestSomeFailuresAreLeftToTryAgain(t *testing.T) {
	for want, incident := range map[error]Incident{
		ErrStartup: {Starting: true}, ErrNoCheckpoint: {NoCheckpoint: true}, ErrOverlap: {Overlapping: true},
	} {
		s := &Supervisor{Policy: DefaultPolicy()}
		if err := s.Begin(epoch, incident); !errors.Is(err, want) || s.Phase() != Idle || s.AttemptsLeft() != 2 || s.Record().Err == "" {
			t.Errorf("%+v gave %v, in phase %v with %d attempts left", incident, err, s.Phase(), s.AttemptsLeft())
		}
	}
}

func TestSuccessfulAttemptsCountUntilTheyAreReset(t *testing.T) {
	s := &Supervisor{Policy: DefaultPolicy()}
	for range 2 {
		begin(t, s, stall)
		finish(s)
	}
	if err := s.Begin(epoch, stall); !errors.Is(err, ErrAttempts) {
		t.Errorf("the third failure gave %v", err)
	}
	s.ResetAttempts()
	begin(t, s, stall)
}

func TestAFailureWithACulpritUsesNoAttempt(t *testing.T) {
	s, now := Supervisor{Policy: Policy{Attempts: 1}}, time.Time{}
	for _, incident := range []Incident{{Culprit: "a"}, {}, {Culprit: "b"}} {
		if err := s.Begin(now, incident); err != nil || s.Record().Culprit != incident.Culprit {
			t.Fatalf("%+v gave %v and %+v", incident, err, s.Record())
		}
		for s.Phase() != Idle {
			s.Advance(now)
		}
	}
	used := s.AttemptsLeft()
	s.Refund()
	if s.Refund(); used != 0 || s.AttemptsLeft() != 1 {
		t.Errorf("%d attempts were left, and %d after two refunds", used, s.AttemptsLeft())
	}
}

func TestAFaultThatRecursInReplayFallsBackOnce(t *testing.T) {
	s := &Supervisor{Policy: DefaultPolicy()}
	begin(t, s, stall)
	for s.Phase() != Replaying {
		s.Advance(epoch)
	}
	begin(t, s, stall)
	if phases, record := finish(s), s.Record(); slices.Contains(phases, Replaying) || record.Mode != Rollback || record.ResumedTick != 35 {
		t.Errorf("it went on through %v, with the record %+v", phases, record)
	}
	if s.AttemptsLeft() != 1 {
		t.Errorf("%d attempts are left; the fallback is part of the first", s.AttemptsLeft())
	}
}

func TestAFailedReplacementIsNotReplaced(t *testing.T) {
	s := &Supervisor{Policy: DefaultPolicy()}
	begin(t, s, stall)
	s.Advance(epoch)
	if err := s.Begin(epoch, stall); !errors.Is(err, ErrReplacement) || s.Phase() != Idle || s.Record().FrameVerified {
		t.Errorf("got %v in phase %v, with the record %+v", err, s.Phase(), s.Record())
	}
}

func TestNoOrderOfEventsExceedsTheAttemptsOrSkipsTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &Supervisor{Policy: Policy{Attempts: rapid.IntRange(0, 4).Draw(t, "attempts"), Resume: Replay}}
		begun := 0
		t.Repeat(map[string]func(*rapid.T){
			"fault": func(t *rapid.T) {
				idle := s.Phase() == Idle
				incident := Incident{InRoom: rapid.Bool().Draw(t, "room"), Overlapping: rapid.IntRange(0, 9).Draw(t, "overlap") == 0}
				if err := s.Begin(epoch, incident); (err == nil) != (s.Phase() == Retiring) {
					t.Fatalf("got %v in phase %v", err, s.Phase())
				} else if err == nil && idle {
					begun++
				}
			},
			"advance": func(t *rapid.T) {
				if was := s.Phase(); was != Idle && s.Advance(epoch) == Idle && (was != Verifying || !s.Record().FrameVerified) {
					t.Fatalf("the recovery ended after %v", was)
				}
			},
			"deadline": func(*rapid.T) { _ = s.Fail(epoch, ErrDeadline) },
			"": func(t *rapid.T) {
				if begun+s.AttemptsLeft() != s.Policy.Attempts {
					t.Fatalf("%d begun and %d left of %d", begun, s.AttemptsLeft(), s.Policy.Attempts)
				}
			},
		})
	})
}
