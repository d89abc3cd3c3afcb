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

// set is a yard with a wall across z = 3 and a thin post at x = 20, and an attic watched from overhead.
type set struct {
	Planner
	t     *testing.T
	world *world.World
	now   time.Time
}

func newSet(t *testing.T) *set {
	w, problems := world.Parse("set.world.json", []byte(`{"format": 1, "places": [
		{"id": "yard", "objects": [
			{"id": "wall", "shape": "box", "position": [0, 2, 3], "scale": [6, 8, 0.2]},
			{"id": "post", "shape": "box", "position": [20, 2, 3], "scale": [0.2, 8, 0.2]}]},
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
	live := &state.State{Place: place, Traveler: state.Traveler{Position: feet, Yaw: yaw}}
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
	for frames := 0; again; frames++ {
		if eye, again = s.watch("yard", open, 0); frames > 120 {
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
