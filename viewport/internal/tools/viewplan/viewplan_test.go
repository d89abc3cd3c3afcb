package viewplan

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// set is a yard with a wall across z = 3, a thin post at x = 20, a doorway at x = 200 and a van at x = 300, and an attic watched from overhead.
type set struct {
	Planner
	t       *testing.T
	world   *world.World
	now     time.Time
	vehicle string
}

func newSet(t *testing.T) *set {
	w, problems := world.Parse("set.world.json", []byte(`{"format": 1, "places": [
		{"id": "yard", "objects": [
			{"id": "wall", "shape": "box", "position": [0, 2, 3], "scale": [6, 8, 0.2]},
			{"id": "post", "shape": "box", "position": [20, 2, 3], "scale": [0.2, 8, 0.2]},
			{"id": "west", "shape": "box", "position": [197, 2, 0], "scale": [5, 4, 0.2]},
			{"id": "east", "shape": "box", "position": [203, 2, 0], "scale": [5, 4, 0.2]},
			{"id": "lintel", "shape": "box", "position": [200, 3.05, 0], "scale": [1, 1.9, 0.2]},
			{"id": "van", "body": "dynamic", "position": [300, 0, 0]},
			{"id": "cargo", "parent": "van", "shape": "box", "position": [0, 2, 2], "scale": [2, 4, 2]}]},
		{"id": "attic", "atmosphere": {"camera": "overhead"}}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	s := &set{t: t, world: w, now: time.Unix(1e9, 0)}
	s.SetRequest(Request{World: w, Pixels: image.Pt(320, 200)})
	return s
}

// watch returns where the eye is, relative to a traveler's feet, a sixtieth of a second on.
func (s *set) watch(place string, feet mgl64.Vec3, yaw float64) (eye mgl64.Vec3, again bool) {
	live := &state.State{Place: place, Traveler: state.Traveler{Position: feet, Yaw: yaw, Vehicle: s.vehicle}}
	scene, err := projection.New(nil).Project(projection.Input{World: s.world, State: live})
	if err != nil {
		s.t.Fatal(err)
	}
	s.now = s.now.Add(time.Second / 60)
	var view presentation.View
	view, again = s.Plan(scene, s.now)
	return mgl64.Vec3(view.Camera.Eye).Sub(feet), again
}

func TestTheCameraStaysInFrontOfAWallAndEasesBackOut(t *testing.T) {
	s := newSet(t)
	if eye, _ := s.watch("yard", mgl64.Vec3{}, 0); eye[2] < 2.5 || eye[2] > 2.9 {
		t.Fatalf("with a wall 2.9 m behind, the eye is at %v", eye)
	}
	open := mgl64.Vec3{4, 0, 0}
	eye, again := s.watch("yard", open, 0)
	if !again || eye[2] > 3.3 {
		t.Fatalf("just past the wall the eye jumps to %v, and again is %v", eye, again)
	}
	open[0] = 8
	for frames := 0; again; frames++ {
		if eye, again = s.watch("yard", open, 0); frames > 240 {
			t.Fatal("the camera never comes to rest")
		}
	}
	if eye[2] < 4.8 {
		t.Fatalf("in the open the eye rests at %v", eye)
	}
}

func TestAPostDoesNotPushTheCamera(t *testing.T) {
	if eye, _ := newSet(t).watch("yard", mgl64.Vec3{20, 0, 0}, 0); eye[2] < 4.8 {
		t.Fatalf("the eye is at %v", eye)
	}
}

func TestTheCameraKeepsItsHeadingUntilTheTravelerIsPutElsewhere(t *testing.T) {
	s := newSet(t)
	s.watch("yard", mgl64.Vec3{40, 0, 0}, 0)
	if eye, _ := s.watch("yard", mgl64.Vec3{40.1, 0, 0}, 90); math.Abs(eye[0]) > 1e-9 {
		t.Fatalf("a traveler who turns swings the eye to %v", eye)
	}
	if eye, _ := s.watch("yard", mgl64.Vec3{80, 0, 0}, 90); eye[0] < 4.8 {
		t.Fatalf("after a respawn facing −X the eye is at %v", eye)
	}
}

func TestAnotherKindOfCameraCutsAndAZoomEases(t *testing.T) {
	s, feet := newSet(t), mgl64.Vec3{40, 0, 0}
	s.watch("yard", feet, 0)
	high, again := s.watch("attic", feet, 0)
	if again || high[1] < 14 {
		t.Fatalf("the first frame overhead has the eye at %v, and again is %v", high, again)
	}
	s.Look(0, 0, 0.5)
	if eye, again := s.watch("attic", feet, 0); !again || eye[1] >= high[1] || eye[1] < 0.8*high[1] {
		t.Fatalf("one frame into a zoom the eye is at %v, and again is %v", eye, again)
	}

	attic := *s.world.Place("attic")
	attic.Atmosphere.Camera = world.FirstPerson
	s.world = s.world.WithPlace(&attic)
	s.looked = false
	if !s.SetRequest(Request{World: s.world, Pixels: image.Pt(320, 200)}) {
		t.Fatal("changing the place's camera asks for no frame")
	}
	if eye, again := s.watch("attic", feet, 0); again || eye != (mgl64.Vec3{0, 1.58, 0}) {
		t.Fatalf("the first frame in the first person has the eye at %v, and again is %v", eye, again)
	}
}

func TestTheEyeSlidesAlongAWallAsItTurnsIntoIt(t *testing.T) {
	s, feet := newSet(t), mgl64.Vec3{-2.5, 0, 2.4}
	last, _ := s.watch("yard", feet, 120)
	for range 240 {
		s.Look(-0.5, 0, 1)
		eye, _ := s.watch("yard", feet, 120)
		if s.follow.Yaw == 80 && eye[0] < 4.5 {
			t.Fatalf("ten degrees into the wall, the eye has come in to %v", eye)
		}
		if gap, step := 0.5-eye[2], eye.Sub(last).Len(); gap < 0.15 || step > 0.45 {
			t.Fatalf("at a yaw of %v the eye is %.2f m from the wall, after a step of %.2f m", s.follow.Yaw, gap, step)
		}
		last = eye
	}
}

func TestTheCameraFollowsThroughADoorwayWithoutAJump(t *testing.T) {
	for _, x := range []float64{200, 200.2} {
		s := newSet(t)
		last, _ := s.watch("yard", mgl64.Vec3{x, 0, 3}, 0)
		for z := 3.0; z > -8; z -= 4.0 / 60 {
			eye, _ := s.watch("yard", mgl64.Vec3{x, 0, z}, 0)
			if step := eye.Sub(last).Len(); step > 0.5 || math.Abs(z+eye[2]) < 0.2 && eye[1] > 2 {
				t.Fatalf("with the traveler at %v, %.2f the eye is at %v, after a step of %.2f m", x, z, eye, step)
			}
			last = eye
		}
	}
}

func TestTheCameraFitsTheTravelersSize(t *testing.T) {
	usual, _ := newSet(t).watch("yard", mgl64.Vec3{40, 0, 0}, 0)
	s := newSet(t)
	giant, measures := *s.world, *s.world.Measures()
	measures.Height, giant.Traveler, s.world = 3.4, &measures, &giant
	if eye, _ := s.watch("yard", mgl64.Vec3{40, 0, 0}, 0); eye.Sub(usual.Mul(2)).Len() > 1e-6 {
		t.Fatalf("at twice the height the eye is at %v, and usually at %v", eye, usual)
	}
}

func TestADriversCameraIgnoresTheVehicleAndDriftsBehindIt(t *testing.T) {
	s, seat := newSet(t), mgl64.Vec3{300, 0, 0}
	s.vehicle = "van"
	if eye, _ := s.watch("yard", seat, 0); eye[2] < 6 {
		t.Fatalf("in front of the cargo the eye is at %v", eye)
	}
	driveWest := func(frames int) float64 {
		for range frames {
			seat[0] -= 0.2
			s.watch("yard", seat, 90)
		}
		return s.follow.Yaw
	}
	s.Look(-10, 0, 1)
	yaw := driveWest(60)
	if ahead, _ := s.Heading(); yaw != -10 || ahead != 90 {
		t.Fatalf("a second after looking around, the camera's yaw is %v and ahead is %v", yaw, ahead)
	}
	if yaw := driveWest(120); math.Abs(yaw-90) > 1 {
		t.Fatalf("two seconds later its yaw is %v", yaw)
	}
}
