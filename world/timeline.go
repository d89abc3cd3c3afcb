package world

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Timeline changes an object's numeric fields over time.
type Timeline struct {
	Mode   TimelineMode  `json:"mode" default:"loop" help:"Once stops at the last key; loop starts again; return plays backwards and then starts again."`
	Start  TimelineStart `json:"start" default:"play" label:"Starts on" help:"It starts with play, when a traveler interacts, or when a script says so. A second press plays a finished one backwards."`
	Flag   string        `json:"flag" ref:"flag" help:"A story flag without which it waits."`
	Tracks []Track       `json:"tracks" limit:"64" help:"The fields that change."`
}

// Track is the keys of one number. Unless it has a key at 0, it starts from the object's own value.
type Track struct {
	Field string `json:"field" required:"true" help:"A number of the object, such as position.y, light.intensity or material.color.r."`
	Keys  []Key  `json:"keys" limit:"4096" help:"Its values, in any order. Those of position and rotation are added to the object's own."`
}

// Key is a value at a time.
type Key struct {
	Time  float64 `json:"time" required:"true" range:"0,3600" unit:"s" step:"0.02" help:"Seconds from the timeline's start."`
	Value float64 `json:"value" required:"true" range:"-1e6,1e6" step:"0.02" help:"The field's value. For position and rotation, how far from the object's own."`
	Ease  Ease    `json:"ease" default:"smooth" help:"How the value gets here from the key before."`
}

// TimelineMode is what a timeline does at its last key.
type TimelineMode string

// The timeline modes.
const (
	PlayOnce   TimelineMode = "once"
	PlayLoop   TimelineMode = "loop"
	PlayReturn TimelineMode = "return"
)

// Values lists the modes.
func (TimelineMode) Values() []string { return names(PlayOnce, PlayLoop, PlayReturn) }

// TimelineStart is what sets a timeline going.
type TimelineStart string

// The ways to start.
const (
	WithPlay   TimelineStart = "play"
	OnInteract TimelineStart = "interact"
	ByScript   TimelineStart = "script"
)

// Values lists the ways to start.
func (TimelineStart) Values() []string { return names(WithPlay, OnInteract, ByScript) }

// Ease is the curve from one key to the next.
type Ease string

// The eases. EaseStep holds the earlier value until the key.
const (
	EaseSmooth Ease = "smooth"
	EaseLinear Ease = "linear"
	EaseIn     Ease = "in"
	EaseOut    Ease = "out"
	EaseStep   Ease = "step"
)

// Values lists the eases.
func (Ease) Values() []string { return names(EaseSmooth, EaseLinear, EaseIn, EaseOut, EaseStep) }

// Apply returns the share of the change that has been made after a share of the time.
func (e Ease) Apply(t float64) float64 {
	switch e {
	case EaseLinear:
		return t
	case EaseIn:
		return t * t
	case EaseOut:
		return t * (2 - t)
	case EaseStep:
		return math.Floor(t)
	default:
		return t * t * (3 - 2*t)
	}
}

// Duration returns the time of the last key.
func (t *Timeline) Duration() (seconds float64) {
	for _, track := range t.Tracks {
		for _, key := range track.Keys {
			seconds = max(seconds, key.Time)
		}
	}
	return seconds
}

// Moment returns where on the timeline it is after playing for some seconds.
func (t *Timeline) Moment(seconds float64) float64 {
	switch duration := t.Duration(); {
	case seconds <= duration || t.Mode == PlayOnce || duration == 0:
		return min(seconds, duration)
	case t.Mode == PlayReturn:
		return math.Abs(math.Remainder(seconds, 2*duration))
	default:
		return math.Mod(seconds, duration)
	}
}

// Relative reports whether the track's values are added to the object's own.
func (t *Track) Relative() bool {
	return strings.HasPrefix(t.Field, "position.") || strings.HasPrefix(t.Field, "rotation.")
}

// At returns the track's value at a moment, for an object as it was authored.
func (t *Track) At(o *Object, moment float64) float64 {
	before, after := Key{}, Key{Time: math.Inf(1)}
	if number, found := NumberAt(t.Field); found && !t.Relative() {
		before.Value = number.Get(o)
	}
	for _, key := range t.Keys {
		if key.Time <= moment && key.Time >= before.Time {
			before = key
		} else if key.Time > moment && key.Time < after.Time {
			after = key
		}
	}
	if math.IsInf(after.Time, 1) {
		return before.Value
	}
	return before.Value + (after.Value-before.Value)*after.Ease.Apply((moment-before.Time)/(after.Time-before.Time))
}

// KeyedMotion reports whether the object's timeline moves or turns it.
func (o *Object) KeyedMotion() bool {
	return o.Timeline != nil && slices.ContainsFunc(o.Timeline.Tracks, func(t Track) bool { return t.Relative() })
}

// Offset returns the rigid transform by which the timeline has moved an object at a moment, given its parent's world matrix.
func (t *Timeline) Offset(o *Object, parent mgl64.Mat4, moment float64) mgl64.Mat4 {
	moved := Object{Position: o.Position, Rotation: o.Rotation}
	for i := range t.Tracks {
		if number, found := NumberAt(t.Tracks[i].Field); found && t.Tracks[i].Relative() {
			number.Set(&moved, number.Get(o)+t.Tracks[i].At(o, moment))
		}
	}
	turn := mgl64.Ident3()
	if moved.Rotation != o.Rotation {
		// The parent's axes without its stretch, which would shear the turn.
		z := parent.Col(2).Vec3().Normalize()
		y := parent.Col(1).Vec3()
		y = y.Sub(z.Mul(y.Dot(z))).Normalize()
		axes := mgl64.Mat3FromCols(y.Cross(z).Mul(math.Copysign(1, parent.Mat3().Det())), y, z)
		turn = axes.Mul3(RotationMatrix(moved.Rotation)).Mul3(RotationMatrix(o.Rotation).Transpose()).Mul3(axes.Transpose())
	}
	from, to := parent.Mul4x1(mgl64.Vec3(o.Position).Vec4(1)), parent.Mul4x1(mgl64.Vec3(moved.Position).Vec4(1))
	offset := turn.Mat4()
	offset.SetCol(3, to.Vec3().Sub(turn.Mul3x1(from.Vec3())).Vec4(1))
	return offset
}

// Onto returns an object with all but its position and rotation as they are at a moment. Tracks start from the values of own.
func (t *Timeline) Onto(o, own *Object, moment float64) *Object {
	changed := o
	for i := range t.Tracks {
		if number, found := NumberAt(t.Tracks[i].Field); found && !t.Tracks[i].Relative() {
			if changed == o {
				changed = new(*o)
			}
			number.Set(changed, t.Tracks[i].At(own, moment))
		}
	}
	return changed
}
