package drillfile

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Expectation is what must be true at one tick. Whatever it leaves out is not checked.
type Expectation struct {
	Tick      *int                         `json:"tick" range:"0,1000000" help:"When to check; at the end when left out."`
	Place     string                       `json:"place"`
	Position  *world.Vec3                  `json:"position" range:"-1e12,1e12" help:"Where the traveler's feet are."`
	Within    float64                      `json:"within" default:"0.05" range:"0,1e6" help:"How many metres from that position they may be."`
	Grounded  *bool                        `json:"grounded"`
	Inventory map[string]bool              `json:"inventory" limit:"65536" help:"Pickups, and whether each is held."`
	Flags     map[string]bool              `json:"flags" limit:"65536" help:"Story flags, and whether each is set."`
	Doors     map[string]Door              `json:"doors" limit:"65536" help:"Doors, as ID in the traveler's place or as PLACE/ID."`
	Objects   map[string]ObjectExpectation `json:"objects" limit:"65536" help:"Objects of the traveler's place, by ID."`
	Falls     *int                         `json:"falls" range:"0,1000000" help:"How many times the traveler has fallen out of the world."`
	Shared    map[string]jsontext.Value    `json:"shared" limit:"65536" help:"Keys of the scripts' shared state, and the value of each."`
	Parked    map[string]bool              `json:"parked" limit:"65536" help:"Objects, and whether the script of each has been parked by then."`
	Status    *string                      `json:"status" help:"The line that scripts show."`
	Game      Outcome                      `json:"game" help:"Whether a script has ended the game."`
	TryAgain  bool                         `json:"tryAgain" help:"The run must end in Try again."`
}

// ObjectExpectation is what must be true of one object, in world space.
type ObjectExpectation struct {
	Absent        *bool                     `json:"absent" help:"Whether it is gone."`
	Position      *world.Vec3               `json:"position" range:"-1e12,1e12"`
	Within        float64                   `json:"within" default:"0.05" range:"0,1e6" help:"How many metres from that position it may be."`
	Rotation      *world.Vec3               `json:"rotation" range:"-1e6,1e6" help:"XYZ Euler angles in degrees."`
	WithinDegrees float64                   `json:"withinDegrees" default:"1" range:"0,180" help:"How far from that rotation it may be turned."`
	State         map[string]jsontext.Value `json:"state" limit:"65536" help:"Keys of its script's state, and the value of each."`
}

func (x ObjectExpectation) check() (problems diag.Problems) {
	switch described := x.Position != nil || x.Rotation != nil || len(x.State) > 0; {
	case x.Absent == nil && !described:
		problems.Addf("", "this expects nothing: give a position, rotation, state or absent")
	case x.Absent != nil && *x.Absent && described:
		problems.Addf("absent", "nothing else can be expected of an object that is absent")
	}
	return problems
}

// Outcome is how a game stands.
type Outcome string

// The outcomes.
const (
	Unfinished Outcome = "unfinished"
	Won        Outcome = "won"
	Lost       Outcome = "lost"
)

// Values lists the outcomes.
func (Outcome) Values() []string { return []string{string(Unfinished), string(Won), string(Lost)} }

// Door is the state that a door is expected to be in.
type Door string

// The states of a door.
const (
	Open   Door = "open"
	Closed Door = "closed"
)

// Values lists the states of a door.
func (Door) Values() []string { return []string{string(Open), string(Closed)} }

func (x Expectation) check(ticks int) (problems diag.Problems) {
	if x.Tick != nil && *x.Tick > ticks {
		problems.Addf("tick", "the run ends at tick %d", ticks)
	}
	if x.Tick != nil && x.TryAgain {
		problems.Addf("tryAgain", `Try again is how a run ends, so leave out "tick"`)
	}
	if x.Place == "" && x.Position == nil && x.Grounded == nil && x.Falls == nil && !x.TryAgain && x.Status == nil && x.Game == "" &&
		len(x.Inventory)+len(x.Flags)+len(x.Doors)+len(x.Objects)+len(x.Shared)+len(x.Parked) == 0 {
		problems.Addf("", "this expects nothing: give a place, position, grounded, inventory, flags, doors, objects, falls, shared, parked, status, game or tryAgain")
	}
	for _, id := range sortedKeys(x.Objects) {
		problems = append(problems, x.Objects[id].check().Under(diag.Join("objects", id))...)
	}
	return problems
}

// DoorName is a door's full name in a drill.
func DoorName(door state.Ref) string { return door.Place + "/" + door.Object }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
