package world

// Door makes an object, with its children, open and close when a traveler interacts with it.
type Door struct {
	Key   string   `json:"key" ref:"pickup" help:"The pickup that unlocks the door; none leaves it unlocked."`
	Flag  string   `json:"flag" ref:"flag" label:"Needs flag" help:"A story flag that must be set before the door opens."`
	Opens DoorKind `json:"opens" default:"swing" help:"Swing turns about the −X edge; slide moves along X; lift rises."`
	Open  bool     `json:"open" label:"Starts open" help:"Whether the door starts open."`
}

// DoorKind is the way a door moves.
type DoorKind string

// The ways a door moves.
const (
	Swing DoorKind = "swing"
	Slide DoorKind = "slide"
	Lift  DoorKind = "lift"
)

// Pickup lets a traveler take an object by walking into it. The inventory then holds the object's ID,
// which is what a door's key names, in any place of the world.
type Pickup struct {
	Sets string `json:"sets" ref:"setsFlag" label:"Sets flag" help:"A story flag that taking it sets."`
}

// Dialogue is what an object says when a traveler interacts with it.
type Dialogue struct {
	Speaker string   `json:"speaker" help:"The name shown with the lines."`
	Lines   []string `json:"lines" limit:"256" help:"What is said, one line at a time."`
	Sets    string   `json:"sets" ref:"setsFlag" label:"Sets flag" help:"A story flag that hearing the last line sets."`
}

// Route makes an object, with its children, a platform that carries riders.
// It starts at its own position and visits each waypoint in turn.
type Route struct {
	Waypoints []Vec3    `json:"waypoints" limit:"256" range:"-1e6,1e6" step:"0.02" help:"Offsets from the object's own position, along the world's axes."`
	Speed     float64   `json:"speed" default:"2" range:"0.01,20" step:"0.02" help:"Metres a second."`
	Wait      float64   `json:"wait" default:"1" range:"0,600" unit:"s" step:"0.02" help:"Seconds spent at each stop."`
	Mode      RouteMode `json:"mode" default:"return" help:"Return retraces the route; loop goes straight back to the start."`
	Nonstop   bool      `json:"nonstop" help:"Waits only at the ends, and not at each waypoint."`
	Spline    string    `json:"spline" ref:"object" help:"A spline to travel along from its first point, nonstop, in place of the waypoints."`
}

// RouteMode is what a platform does at its last waypoint.
type RouteMode string

// The route modes.
const (
	Return RouteMode = "return"
	Loop   RouteMode = "loop"
)

// Gateway sends a traveler who walks into the object's bounds to another place.
type Gateway struct {
	Place   string `json:"place" required:"true" ref:"place" help:"The place that the gateway leads to."`
	Arrival *Spawn `json:"arrival" help:"Where the traveler appears; the place's spawn when left out."`
}

// Variant changes an object while a story flag is set.
type Variant struct {
	Flag     string    `json:"flag" required:"true" ref:"flag" help:"The story flag that selects this variant."`
	Unless   bool      `json:"unless" help:"Apply while the flag is not set instead."`
	Absent   bool      `json:"absent" help:"Remove the object and its children from play."`
	Material *Material `json:"material" help:"Replaces the object's material."`
	Dialogue *Dialogue `json:"dialogue" help:"Replaces the object's dialogue."`
}
