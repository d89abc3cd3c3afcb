package recovery

import (
	"errors"
	"slices"
	"time"
)

// The reasons for leaving a fault to the user's "Try again".
var (
	ErrStartup      = errors.New("it failed while starting")
	ErrNoCheckpoint = errors.New("there is no checkpoint to return to")
	ErrOverlap      = errors.New("the simulation and the graphics failed together")
	ErrAttempts     = errors.New("the automatic recoveries are used up")
	ErrReplacement  = errors.New("the replacement failed too")
	ErrDeadline     = errors.New("the recovery did not finish within 45 seconds")
)

// Incident is a worker's failure and its circumstances.
type Incident struct {
	Fault  string
	Detect time.Duration
	// Graphics marks the renderer's failure. It has no checkpoint: it is rebuilt from the accepted scene.
	Graphics bool
	// CheckpointTick is the tick of the retained checkpoint, and Tick is the last one completed.
	CheckpointTick, Tick uint64
	NoCheckpoint         bool
	// Starting means that the worker had never become ready.
	Starting bool
	// Overlapping means that the graphics were being recovered at that moment.
	Overlapping bool
	// InRoom means that play is shared, so it rolls back and reconciles with the room.
	InRoom bool
	// Culprit names what caused the failure, if the caller knows and has set it aside. Such a failure cannot
	// recur, so its recovery uses no attempt.
	Culprit string
}

// Supervisor counts the attempts of one worker and leads each through its phases.
type Supervisor struct {
	Policy Policy

	used       int
	record     Record
	plan       []Phase
	phaseBegan time.Time
}

// Begin answers a failure. With a nil error the phase is Retiring. With any other the caller stops the
// worker and offers "Try again".
//
// A failure during Replaying starts the same attempt over as a rollback, since the input may be what
// causes it. A failure in any other phase ends the attempt.
func (s *Supervisor) Begin(now time.Time, incident Incident) error {
	if s.Phase() == Replaying && !incident.Overlapping {
		s.closePhase(now)
		s.rollBack(incident)
		return nil
	}
	if s.Phase() != Idle {
		return s.Fail(now, ErrReplacement)
	}
	s.record = Record{
		Fault: incident.Fault, Began: now, Detect: incident.Detect, Graphics: incident.Graphics, Culprit: incident.Culprit,
		Mode: s.Policy.Resume, RestoredTick: incident.CheckpointTick, ResumedTick: incident.Tick,
	}
	s.phaseBegan = now
	if err := s.refusal(incident); err != nil {
		return s.Fail(now, err)
	}
	if incident.Culprit == "" {
		s.used++
	}
	switch {
	case incident.Graphics:
		s.plan = []Phase{Retiring, Restoring, Verifying}
	case incident.InRoom || s.Policy.Resume == Rollback:
		s.rollBack(incident)
	default:
		s.plan = []Phase{Retiring, Restoring, Replaying, Adopting, Presenting, Verifying}
	}
	return nil
}

func (s *Supervisor) refusal(incident Incident) error {
	switch {
	case incident.Starting:
		return ErrStartup
	case incident.Overlapping:
		return ErrOverlap
	case incident.NoCheckpoint:
		return ErrNoCheckpoint
	case s.AttemptsLeft() == 0 && incident.Culprit == "":
		return ErrAttempts
	}
	return nil
}

func (s *Supervisor) rollBack(incident Incident) {
	s.record.Mode, s.record.ResumedTick = Rollback, s.record.RestoredTick
	s.plan = []Phase{Retiring, Restoring, Adopting, Rejoining, Presenting, Verifying}
	if !incident.InRoom {
		s.plan = slices.DeleteFunc(s.plan, func(p Phase) bool { return p == Rejoining })
	}
}

// Phase returns what the caller should be doing.
func (s *Supervisor) Phase() Phase {
	if len(s.plan) == 0 {
		return Idle
	}
	return s.plan[0]
}

// Advance completes the current phase and returns the next. Completing Verifying ends the recovery.
func (s *Supervisor) Advance(now time.Time) Phase {
	if s.Phase() == Idle {
		return Idle
	}
	s.closePhase(now)
	s.record.FrameVerified = s.Phase() == Verifying
	s.plan = s.plan[1:]
	return s.Phase()
}

// Fail ends the attempt and returns cause. No other attempt follows by itself.
func (s *Supervisor) Fail(now time.Time, cause error) error {
	if s.Phase() != Idle {
		s.closePhase(now)
	}
	s.plan, s.record.Err = nil, cause.Error()
	return cause
}

// Record returns the account of the current or latest recovery.
func (s *Supervisor) Record() Record {
	record := s.record
	record.Phases = slices.Clone(record.Phases)
	return record
}

// AttemptsLeft is how many more failures will be recovered from unasked.
func (s *Supervisor) AttemptsLeft() int { return max(s.Policy.Attempts-s.used, 0) }

// Refund gives back the attempt of an earlier failure whose culprit has since been found.
func (s *Supervisor) Refund() { s.used = max(s.used-1, 0) }

// ResetAttempts gives all the attempts back, as "Try again" and a new run do.
func (s *Supervisor) ResetAttempts() { s.used = 0 }

func (s *Supervisor) closePhase(now time.Time) {
	s.record.Phases = append(s.record.Phases, Span{Phase: s.Phase(), Duration: now.Sub(s.phaseBegan)})
	s.record.Recover = now.Sub(s.record.Began)
	s.phaseBegan = now
}
