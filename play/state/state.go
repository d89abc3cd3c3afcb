// Package state is the plain data that passes in and out of the simulation: input, the live state that
// projection and the HUD show, and events. A value is never changed once it has been handed over.
package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/mesh"
)

// TravelerID stands for the traveler where an object's ID could. No object can have it.
const TravelerID = "@traveler"

// SpawnPrefix and a number from 1 are the ID of a spawned object. No authored or expanded ID can hold it.
const SpawnPrefix = "~"

// The size in metres of the traveler's figure as it is modelled. A world may give the traveler another.
const (
	TravelerHeight = 1.7
	TravelerRadius = 0.3
)

// State is what can be seen of a simulation after one tick.
type State struct {
	Tick Tick
	// Clock is the place's own, which looping clips go by. Everyone in a room has the same.
	Clock    Tick
	Place    string
	Traveler Traveler
	// Objects lists, sorted by ID, the objects of the place that differ from how they were authored.
	// Consecutive states share the slice while none of them changes.
	Objects []Object
	// Poses lists, sorted by ID, the traveler and the objects whose poses do not follow from the clock alone.
	Poses []Pose
	// Remotes lists the room's other travelers who are in this place, sorted by ID.
	Remotes []Remote
	Story   Story
}

// Object returns how an object differs from its authored form, if it does.
func (s *State) Object(id string) (Object, bool) {
	i, found := slices.BinarySearchFunc(s.Objects, id, func(o Object, id string) int { return strings.Compare(o.ID, id) })
	if !found {
		return Object{}, false
	}
	return s.Objects[i], true
}

// Pose is the layers of clips that a model is showing.
type Pose struct {
	ID     string
	Layers []mesh.ClipLayer
}

// Pose returns the layers of an object or of the traveler, if it is listed.
func (s *State) Pose(id string) (layers []mesh.ClipLayer, listed bool) {
	i, listed := slices.BinarySearchFunc(s.Poses, id, func(p Pose, id string) int { return strings.Compare(p.ID, id) })
	if !listed {
		return nil, false
	}
	return s.Poses[i].Layers, true
}

// Traveler is the player's figure.
type Traveler struct {
	// Position is the feet.
	Position [3]float64
	Velocity [3]float64
	// Yaw is in degrees, and 0 faces −Z.
	Yaw      float64
	Grounded bool
	// Support is the ID of the moving or movable object underfoot, or empty.
	Support string
	// Vehicle is the ID of what the traveler is driving, or empty. Position is then under its seat.
	Vehicle string
}

// Object is the live difference of one authored object. It holds for the object's descendants too,
// except for Variant, and except that a descendant with a Moved entry of its own uses that alone.
type Object struct {
	ID string
	// Moved says that Offset applies.
	Moved bool
	// Offset is a column-major rigid transform: the live world matrix is Offset × the authored one.
	Offset [16]float64
	// Absent marks an object that was picked up, or that a variant removes.
	Absent bool
	// Variant is 1 + the index of the variant in force, or 0 for none.
	Variant int
}

// Remote is another traveler of a room, as last stamped by the relay.
type Remote struct {
	ID, Name string
	Color    [3]uint8
	Place    string
	Position [3]float64
	Yaw      float64
	Grounded bool
	Seated   bool
	// Layers lies over its gait.
	Layers   []mesh.ClipLayer
	Stream   string
	Sequence uint64
	TimeMs   float64
}

// Story is the traveler's progress, and what the HUD says about it.
type Story struct {
	// Inventory is in the order of picking up; Flags and OpenDoors are sorted.
	Inventory []Item
	Flags     []string
	OpenDoors []Ref
	// Prompt says what interacting would do now, as in "Open Garden gate"; it is empty with nothing in reach.
	Prompt string
	Speech *Speech
	// Status is the line that scripts show, and Ending is set once one has won or lost the game.
	Status string
	Ending *Ending
	Camera Camera
	// Look is nil while the place has its own.
	Look *Look
}

// Ref names an object anywhere in the world.
type Ref struct {
	Place  string `json:"place"`
	Object string `json:"object"`
}

// CompareRefs orders references by place and ID.
func CompareRefs(a, b Ref) int {
	return cmp.Or(strings.Compare(a.Place, b.Place), strings.Compare(a.Object, b.Object))
}

// Item is a pickup that the traveler holds.
type Item struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Speech is the line of dialogue being shown; Line counts from 1 to Lines.
type Speech struct {
	Speaker, Text string
	Line, Lines   int
	// Choices lists the answers that the player must pick from, if any.
	Choices []string
}
