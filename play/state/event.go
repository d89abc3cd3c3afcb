package state

import "github.com/go-json-experiment/json/jsontext"

// Event is something that happened in a tick. Sequence rises by one from event to event.
type Event struct {
	Sequence uint64    `json:"sequence,string"`
	Tick     Tick      `json:"tick"`
	Kind     EventKind `json:"kind"`
	// Subject is the object, flag or place concerned, and Label is what a player would call it.
	Subject string `json:"subject,omitempty"`
	Label   string `json:"label,omitempty"`
	// Data is whatever else the kind of event says, as JSON.
	Data jsontext.Value `json:"data,omitzero"`
}

// EventKind says what happened.
type EventKind string

// The kinds of event that more than one package names.
const (
	Jumped        EventKind = "jumped"
	Landed        EventKind = "landed"
	Respawned     EventKind = "respawned"
	DoorOpened    EventKind = "door-opened"
	DoorClosed    EventKind = "door-closed"
	DoorLocked    EventKind = "door-locked"
	PickedUp      EventKind = "picked-up"
	PickupLost    EventKind = "pickup-lost"
	FlagSet       EventKind = "flag-set"
	DialogueBegan EventKind = "dialogue-began"
	DialogueEnded EventKind = "dialogue-ended"
	Traveled      EventKind = "traveled"
)

// Condition is a circumstance that QA can wait for, to inject a fault.
type Condition string

// The conditions.
const (
	Airborne   Condition = "airborne"
	Grounded   Condition = "grounded"
	Moving     Condition = "moving"
	Falling    Condition = "falling"
	Landing    Condition = "landing"
	Pushing    Condition = "pushing"
	Riding     Condition = "riding"
	Talking    Condition = "talking"
	DoorMoving Condition = "door-moving"
	PickingUp  Condition = "picking-up"
	Traveling  Condition = "traveling"
)

// Values lists the conditions.
func (Condition) Values() []string {
	return []string{
		string(Airborne), string(Grounded), string(Moving), string(Falling), string(Landing), string(Pushing), string(Riding),
		string(Talking), string(DoorMoving), string(PickingUp), string(Traveling),
	}
}
