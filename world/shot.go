package world

// Shot is a camera that a script sets. Its angles are in degrees, and the same for every kind: a yaw of 0 looks
// along −Z and turns to the left, and a positive pitch looks down.
type Shot struct {
	Kind   ShotKind `json:"kind" required:"true" help:"The first three follow the traveler. A fixed one stands somewhere, and a spline one travels."`
	FOV    float64  `json:"fov" default:"0" range:"5,150" help:"The angle from the picture's top to its bottom. Left out, the kind's own."`
	Zoom   float64  `json:"zoom" default:"1" range:"0.1,20" help:"Above 1, a follow or overhead camera comes nearer and any other magnifies."`
	Yaw    *float64 `json:"yaw" range:"-1e6,1e6" help:"Where it turns to. The player can turn one that follows further."`
	Pitch  *float64 `json:"pitch" range:"-89,89" help:"How far it looks down."`
	At     *Vec3    `json:"position" range:"-1e6,1e6" help:"Where a fixed camera stands."`
	From   string   `json:"from" help:"The object that a fixed camera rides on, looking along its −Z; or the spline that a spline camera travels."`
	Target string   `json:"target" help:"An object, or the traveler, for a fixed or a spline camera to look at."`
	Time   float64  `json:"seconds" range:"0,3600" help:"How long a spline camera takes from end to end. Left out, it keeps to the point nearest its target."`
	Ease   float64  `json:"ease" default:"0.5" range:"0,60" help:"About how many seconds a change within a kind takes."`
}

// ShotKind is a Camera, or one that does not follow the traveler.
type ShotKind string

// The kinds that no place starts with.
const (
	FixedShot  ShotKind = "fixed"
	SplineShot ShotKind = "spline"
)

// Values lists the kinds.
func (ShotKind) Values() []string {
	return append(Camera("").Values(), names(FixedShot, SplineShot)...)
}
