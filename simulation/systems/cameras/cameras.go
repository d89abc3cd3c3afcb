// Package cameras keeps the camera that scripts have set. Where the player has turned it since is not part of a play.
package cameras

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// System is the current shot and shake. Both end when the traveler leaves the place.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	shot   *world.Shot
	saved  saved
}

type saved struct {
	// Shot is spelled as a script gives it.
	Shot  jsontext.Value `json:"shot,omitzero"`
	Place string         `json:"place,omitempty"`
	Since state.Tick     `json:"since,omitzero"`
	Turn  int            `json:"turn,omitzero"`
	// Shake is the strength that it began with, and fades over ShakeTicks, of which ShakeLeft are left.
	Shake      float64 `json:"shake,omitzero"`
	ShakeTicks int     `json:"shakeTicks,omitzero"`
	ShakeLeft  int     `json:"shakeLeft,omitzero"`
}

// New returns the system with the place's own camera.
func New(k *kernel.Kernel) *System { return &System{kernel: k} }

// Shot returns the shot that was last set, or nil.
func (s *System) Shot() *world.Shot { return s.shot }

// Set changes the shot, or with nil gives the place its own camera back. Setting the same one again changes nothing.
func (s *System) Set(shot *world.Shot) {
	if fields.Equal(shot, s.shot) {
		return
	}
	old := s.shot
	s.saved.Place = s.kernel.Place().ID
	if s.shot, s.saved.Shot = shot, nil; shot == nil {
		return
	}
	if old == nil || old.Kind != shot.Kind || old.From != shot.From || old.Time != shot.Time {
		s.saved.Since = s.kernel.Tick
	}
	if old == nil || old.Kind != shot.Kind || !fields.Equal(old.Yaw, shot.Yaw) || !fields.Equal(old.Pitch, shot.Pitch) {
		s.saved.Turn++
	}
	var err error
	s.saved.Shot, err = jsonfile.Compact(shot)
	s.kernel.Fail(err)
}

func (s *System) shake() float64 {
	return s.saved.Shake * float64(s.saved.ShakeLeft) / float64(max(s.saved.ShakeTicks, 1))
}

// Shake makes the view tremble by some degrees, unless it already does by more.
func (s *System) Shake(degrees, seconds float64) {
	if ticks := int(math.Ceil(seconds / kernel.Dt)); degrees >= s.shake() && ticks > 0 {
		s.saved.Shake, s.saved.ShakeTicks, s.saved.ShakeLeft = degrees, ticks, ticks
	}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Respond {
		return
	}
	if s.saved.ShakeLeft--; s.saved.ShakeLeft <= 0 {
		s.saved.Shake, s.saved.ShakeTicks, s.saved.ShakeLeft = 0, 0, 0
	}
}

func (s *System) Arrive(world.Spawn) {
	if s.saved.Place != s.kernel.Place().ID {
		s.shot, s.saved = nil, saved{Turn: s.saved.Turn}
	}
}

func (s *System) Publish(story *state.Story) {
	story.Camera.Shake = s.shake()
	shot := s.shot
	if shot == nil {
		return
	}
	c := state.Camera{Kind: string(shot.Kind), FOV: shot.FOV, Zoom: shot.Zoom, Ease: shot.Ease, Turn: s.saved.Turn, Shake: s.shake()}
	if shot.Kind == world.FixedShot || shot.Kind == world.SplineShot {
		// One whose object has gone leaves the view to the place.
		if !s.stand(&c) {
			return
		}
	}
	if c.HasYaw = shot.Yaw != nil; c.HasYaw && shot.Target == "" {
		c.Yaw, c.WatchesTraveler = *shot.Yaw, false
	}
	if c.HasPitch = shot.Pitch != nil; c.HasPitch && shot.Target == "" {
		c.Pitch, c.WatchesTraveler = *shot.Pitch, false
	}
	story.Camera = c
}

// Spline returns an object's spline as it was authored, since expansion leaves only what is laid along it. It is nil
// if there is none, or it has no point.
func (s *System) Spline(id string) *world.Spline {
	authored := s.kernel.Content().World
	if place := authored.Place(s.kernel.Place().ID); place != nil {
		if o := authored.Find(place, id); o != nil && o.Spline != nil && len(o.Spline.Points) > 0 {
			return o.Spline
		}
	}
	return nil
}

// stand works out the eye and the direction of a camera that does not follow.
func (s *System) stand(c *state.Camera) bool {
	shot, from := s.shot, s.kernel.Entity(s.shot.From)
	subject := mgl64.Vec3(s.kernel.Traveler.Position)
	target := s.kernel.Entity(shot.Target)
	if target != nil {
		if subject = collider.Apply(target.Offset(), target.Matrix.Col(3).Vec3()); target.Object.NPC != nil {
			subject[1] += world.HeadShare * target.Object.NPC.Height
		}
	}
	var eye, ahead mgl64.Vec3
	switch {
	case shot.Kind == world.FixedShot && shot.At != nil:
		eye = mgl64.Vec3(*shot.At)
	case from == nil || shot.Kind == world.SplineShot && s.Spline(from.ID) == nil:
		return false
	case shot.Kind == world.FixedShot:
		matrix := from.Offset().Mul4(from.Matrix)
		eye, ahead = matrix.Col(3).Vec3(), matrix.Col(2).Vec3().Mul(-1)
	default:
		eye, ahead = s.travel(from, subject)
	}
	if target != nil {
		ahead = subject.Sub(eye)
	}
	c.Eye, c.WatchesTraveler = eye, shot.Target == state.TravelerID || ahead.Len() == 0
	c.Yaw = mgl64.RadToDeg(math.Atan2(0-ahead[0], 0-ahead[2]))
	c.Pitch = mgl64.RadToDeg(math.Atan2(0-ahead[1], collider.Ground(ahead).Len()))
	return true
}

// travel returns a spline camera's eye, and for one that goes by time, the way ahead.
func (s *System) travel(track *kernel.Entity, subject mgl64.Vec3) (eye, ahead mgl64.Vec3) {
	spline := s.Spline(track.ID)
	frame := layout.NewFrame(track.Offset().Mul4(track.Matrix), s.kernel.Place().Terrain, spline.FollowGround)
	points := layout.Sample(spline).Mapped(frame.ToPlace).Points
	length, least := 0.0, math.Inf(1)
	eye = points[0]
	for i, to := range points[1:] {
		along := to.Sub(points[i])
		near := points[i].Add(along.Mul(mgl64.Clamp(subject.Sub(points[i]).Dot(along)/along.LenSqr(), 0, 1)))
		if length += along.Len(); near.Sub(subject).LenSqr() < least {
			eye, least = near, near.Sub(subject).LenSqr()
		}
	}
	if s.shot.Time == 0 {
		return eye, ahead
	}
	left := length * world.EaseSmooth.Apply(min((s.kernel.Tick-s.saved.Since).Seconds()/s.shot.Time, 1))
	for i := 1; i < len(points) && left >= 0; i++ {
		ahead = points[i].Sub(points[i-1])
		eye, left = points[i-1].Add(ahead.Mul(min(left/ahead.Len(), 1))), left-ahead.Len()
	}
	return eye, ahead
}

func (s *System) Section() kernel.Section {
	return kernel.Section{Name: "cameras", Version: 1, Durable: true}
}

func (s *System) Save() any {
	if s.saved.Turn == 0 && s.saved.ShakeLeft == 0 {
		return nil
	}
	return s.saved
}

func (s *System) Load(section checkpoint.Section) error {
	if err := section.Decode(&s.saved); err != nil || s.saved.Shot == nil {
		return err
	}
	s.shot = new(world.Shot)
	return jsonfile.Read("", s.saved.Shot, s.shot, nil).Err()
}
