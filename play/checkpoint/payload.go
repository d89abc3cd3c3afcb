// Package checkpoint is the simulation's stored forms: the sealed checkpoint, which restores exactly, and
// the light journey save. It knows their shape and integrity; whether one fits a world is for package sim.
package checkpoint

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
)

// The bounds of a payload's counters.
const (
	// DoorTicks is how long a door takes to open.
	DoorTicks = 15
	// SleepTicks is how long a prop lies still before it sleeps.
	SleepTicks = 15
	// EventLifetime is how many ticks an event is retained, and MostEvents how many are at once.
	EventLifetime = 90
	MostEvents    = 256
)

// Checkpoint is a simulation at a completed tick. It holds what changes, and only hashes of what was authored.
type Checkpoint struct {
	Content Content
	Play    Play
	Session Session
}

// Content identifies what a checkpoint was taken against.
type Content struct {
	World    string `json:"world"`
	Compiler string `json:"compiler"`
	// Entities covers the IDs and solids compiled from the current place, and Assets its models.
	Entities string `json:"entities"`
	Assets   string `json:"assets"`
}

// Play is everything that the inputs so far have brought about. The digest covers exactly this.
type Play struct {
	Tick         state.Tick     `json:"tick"`
	Place        string         `json:"place"`
	Traveler     motor.Traveler `json:"traveler"`
	InteractHeld bool           `json:"interactHeld"`
	// InGateway keeps a traveler who arrives inside a gateway from being sent straight back.
	InGateway bool     `json:"inGateway"`
	Inventory []string `json:"inventory"`
	// Taken lists the pickups that other travelers hold. It and Flags are sorted.
	Taken []string `json:"taken"`
	Flags []string `json:"flags"`
	Talk  *Talk    `json:"talk"`
	// Doors lists those that have been used, sorted by place and ID.
	Doors []Door `json:"doors"`
	// Visits lists the places that have been entered, sorted by ID.
	Visits   []Visit       `json:"visits"`
	Contacts []Contact     `json:"contacts"`
	Events   []state.Event `json:"events"`
	// LastEvent is the sequence of the newest event, even once it has expired.
	LastEvent uint64 `json:"lastEvent,string"`
}

// Talk is a conversation under way. Line counts from 0.
type Talk struct {
	Object string `json:"object"`
	Line   int    `json:"line"`
}

// Door is a door and how far it has opened, from 0 to DoorTicks.
type Door struct {
	state.DoorState
	Travel int `json:"travel"`
}

// CompareDoors orders doors by place and ID.
func CompareDoors(a, b Door) int {
	return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Object, b.Object))
}

// Visit is what moves in one place. Its clock, which drives the routes, stops while the traveler is away.
type Visit struct {
	Place string     `json:"place"`
	Clock state.Tick `json:"clock"`
	// Props is sorted by ID.
	Props []Prop `json:"props"`
}

// Prop is a dynamic body. Position is the middle of its underside; Turn and Spin are in radians about Y.
type Prop struct {
	ID       string     `json:"id"`
	Position mgl64.Vec3 `json:"position"`
	Turn     float64    `json:"turn"`
	// Velocity is relative to the support, whose own speed over the last tick is Carry.
	Velocity mgl64.Vec3 `json:"velocity"`
	Spin     float64    `json:"spin"`
	Carry    mgl64.Vec2 `json:"carry"`
	Grounded bool       `json:"grounded"`
	Support  string     `json:"support,omitempty"`
	// Idle counts ticks without movement, up to SleepTicks.
	Idle int `json:"idle"`
}

// Asleep reports whether the prop has stopped being simulated.
func (p *Prop) Asleep() bool { return p.Idle >= SleepTicks }

// Contact is the solver's warm start for one point at which a prop, or the traveler when A is empty,
// pressed on a piece of B.
type Contact struct {
	A       string  `json:"a"`
	B       string  `json:"b"`
	Piece   int     `json:"piece"`
	Feature uint64  `json:"feature,string"`
	Normal  float64 `json:"normal"`
	Tangent float64 `json:"tangent"`
}

// Session is how the play is being driven and watched, which has no bearing on what has happened.
type Session struct {
	Paused bool  `json:"paused"`
	Input  Input `json:"input"`
	// Completed is the last tick that the scheduler finished, or nil before its first.
	Completed *state.Tick `json:"completed"`
	// EventCursor is the newest event that the presentation has acknowledged.
	EventCursor uint64         `json:"eventCursor,string"`
	Motor       motor.Settings `json:"motor"`
}

// Input is the accepted input, and the presses since the last tick that may already have been released.
type Input struct {
	Sequence   uint64     `json:"sequence,string"`
	Age        int        `json:"age"`
	Move       [2]float64 `json:"move"`
	Run        bool       `json:"run"`
	Jump       bool       `json:"jump"`
	Interact   bool       `json:"interact"`
	Jumped     bool       `json:"jumped"`
	Interacted bool       `json:"interacted"`
}

// Clone returns a copy that shares nothing that either side may change.
func (p Play) Clone() Play {
	p.Inventory, p.Taken, p.Flags = slices.Clone(p.Inventory), slices.Clone(p.Taken), slices.Clone(p.Flags)
	p.Doors, p.Contacts, p.Events = slices.Clone(p.Doors), slices.Clone(p.Contacts), slices.Clone(p.Events)
	p.Visits = slices.Clone(p.Visits)
	for i := range p.Visits {
		p.Visits[i].Props = slices.Clone(p.Visits[i].Props)
	}
	if p.Talk != nil {
		p.Talk = new(*p.Talk)
	}
	return p
}
