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
	// Fell has the data of a Fall. It is followed by Respawned.
	Fell EventKind = "fell"
	// Touched and Left have a trigger or a kinematic body as their subject, and the data of a Touch.
	Touched EventKind = "touched"
	Left    EventKind = "left"
	// Won and Lost have the object whose script ended the game as their subject, and its message as their label.
	Won  EventKind = "won"
	Lost EventKind = "lost"
	// ScriptParked has the object as its subject, and the data of a Parked.
	ScriptParked EventKind = "script-parked"
	// Boarded and Alighted have a vehicle as their subject.
	Boarded  EventKind = "boarded"
	Alighted EventKind = "alighted"
	// These have an NPC as their subject. NoPath has the data of a Goal.
	Noticed   EventKind = "noticed"
	LostSight EventKind = "lost-sight"
	Arrived   EventKind = "arrived"
	NoPath    EventKind = "no-path"
)

// Logged reports whether a run's log keeps events of this kind for as long as it keeps their ticks.
func (k EventKind) Logged() bool { return k == Fell }

// Fall is where the traveler was on falling out of the world.
type Fall struct {
	Position [3]float64 `json:"position"`
}

// Touch names the prop or the traveler that began or ceased to touch something.
type Touch struct {
	Other string `json:"other"`
}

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
	Driving    Condition = "driving"
	Talking    Condition = "talking"
	DoorMoving Condition = "door-moving"
	PickingUp  Condition = "picking-up"
	Traveling  Condition = "traveling"
	Chased     Condition = "chased"
)

// Values lists the conditions.
func (Condition) Values() []string {
	return []string{
		string(Airborne), string(Grounded), string(Moving), string(Falling), string(Landing), string(Pushing), string(Riding), string(Driving),
		string(Talking), string(DoorMoving), string(PickingUp), string(Traveling), string(Chased),
	}
}
