package shared

import (
	"time"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
)

// Notice is a message for the user. IDs rise from 1.
type Notice struct {
	ID    uint64
	Text  string
	Error bool
	// Withdrawn says that the earlier error with this text no longer holds.
	Withdrawn bool
}

// EventKind classifies the timeline's events.
type EventKind string

// The kinds of event.
const (
	CheckpointEvent EventKind = "checkpoint"
	FaultEvent      EventKind = "fault"
	RecoveryEvent   EventKind = "recovery"
	RevisionEvent   EventKind = "revision"
	GraphicsEvent   EventKind = "graphics"
	RewindEvent     EventKind = "rewind"
	FallEvent       EventKind = "fall"
)

// Event is one mark on the timeline.
type Event struct {
	Kind EventKind
	Tick uint64
	At   time.Time
	Took time.Duration
	Text string
	// Phases are those of a recovery that succeeded.
	Phases []recovery.Span
	// Survived names the injected fault whose end this is, if that needed no new worker.
	Survived fault.Kind
}
