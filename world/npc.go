package world

// NPC makes an object a walking character. Its position is its feet, it faces −Z, and it sees from head height.
type NPC struct {
	Behaviour Behaviour `json:"behaviour" default:"patrol" help:"What it does when left alone. Patrol walks the object's route, or stands if it has none."`
	Reaction  Reaction  `json:"reaction" default:"ignore" help:"What it does once it has noticed its target, or heard a noise."`
	Target    string    `json:"target" ref:"object" help:"Whom it follows, flees from and looks out for. Left empty, the traveler."`
	Speed     float64   `json:"speed" default:"1.5" range:"0,20" unit:"m/s" step:"0.02" help:"How fast it walks."`
	RunSpeed  float64   `json:"runSpeed" default:"4.5" range:"0,20" unit:"m/s" step:"0.02" help:"How fast it chases, flees and catches up."`
	Range     float64   `json:"range" default:"8" range:"1,200" unit:"m" step:"0.05" help:"How far it wanders from where it began, and how far it flees."`
	Gap       float64   `json:"gap" default:"1.5" range:"0,100" unit:"m" step:"0.02" help:"How near it comes to whom it follows."`
	Height    float64   `json:"height" default:"1.7" range:"0.3,10" unit:"m" step:"0.01" help:"How tall its body is."`
	Width     float64   `json:"width" default:"0.6" range:"0.1,2" unit:"m" step:"0.01" help:"How much room others give it."`

	VisionRange float64 `json:"visionRange" default:"12" range:"0,500" unit:"m" step:"0.1" help:"How far it sees."`
	VisionFov   float64 `json:"visionFov" default:"110" range:"0,360" unit:"°" label:"Vision angle" help:"How wide it sees, from left to right."`
	NoticeTime  float64 `json:"noticeTime" default:"0.5" range:"0,600" unit:"s" step:"0.02" help:"How long it must see someone for its awareness to rise from 0 to 1."`
	ForgetTime  float64 `json:"forgetTime" default:"4" range:"0,600" unit:"s" step:"0.02" help:"How long its awareness takes to fall from 1 to 0 once they are out of sight."`
	Hearing     float64 `json:"hearing" default:"20" range:"0,500" unit:"m" step:"0.1" help:"How far away it can hear a noise that carries that far."`
}

// HeadShare is how far up a character's height its eyes are.
const HeadShare = 0.92

// Behaviour is what an NPC does when left alone.
type Behaviour string

// The behaviours.
const (
	Patrol       Behaviour = "patrol"
	Stand        Behaviour = "stand"
	Wander       Behaviour = "wander"
	FollowTarget Behaviour = "follow"
	Flee         Behaviour = "flee"
)

// Values lists the behaviours.
func (Behaviour) Values() []string { return names(Patrol, Stand, Wander, FollowTarget, Flee) }

// Reaction is what an NPC does about a target that it has noticed.
type Reaction string

// The reactions.
const (
	Ignore  Reaction = "ignore"
	Watch   Reaction = "watch"
	Chase   Reaction = "chase"
	RunAway Reaction = "flee"
)

// Values lists the reactions.
func (Reaction) Values() []string { return names(Ignore, Watch, Chase, RunAway) }

// IsPlatform reports whether the object's route moves it as a platform. An NPC walks its route instead.
func (o *Object) IsPlatform() bool { return o.Route != nil && o.NPC == nil }
