package camera

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

func direct(d *Director, shot state.Camera, frames int) (view presentation.Camera, easing bool) {
	for range frames {
		easing = d.Direct(world.Follow, shot, presentation.Actor{}, 1.0/60, func(_ Ray, limit float64) (float64, mgl64.Vec3) { return limit, mgl64.Vec3{} })
	}
	return d.Camera(), easing
}

func TestAChangeOfKindCutsAndAChangeWithinOneEases(t *testing.T) {
	var d Director
	direct(&d, state.Camera{}, 1)
	fixed := state.Camera{Kind: "fixed", Eye: [3]float64{0, 5, 10}, Zoom: 1, FOV: 30, Ease: 0.5, WatchesTraveler: true}
	if view, easing := direct(&d, fixed, 1); view.Eye != fixed.Eye || math.Abs(view.FOV-30) > 1e-9 || easing || d.Pitch < 20 {
		t.Errorf("the first frame of another kind is %+v, easing %v", view, easing)
	}
	fixed.Eye[0], fixed.Zoom = 10, 2
	if view, easing := direct(&d, fixed, 1); view.Eye[0] < 0.5 || view.Eye[0] > 2 || view.FOV < 25 || !easing {
		t.Errorf("the first frame of a move is %+v", view)
	}
	if view, easing := direct(&d, fixed, 200); view.Eye != fixed.Eye || math.Abs(view.FOV-15.26) > 0.01 || math.Abs(d.Yaw-45) > 1e-6 || easing {
		t.Errorf("the move ends at %+v, yaw %g", view, d.Yaw)
	}
	if view, _ := direct(&d, state.Camera{Kind: "first-person", Zoom: 1}, 1); view.Eye != (presentation.Vec3{0, 1.58, 0}) {
		t.Errorf("the first frame from the head is %+v", view)
	}
}

func TestAnglesMeanTheSameForEveryKindAndThePlayerTurnsOnFromThem(t *testing.T) {
	for i, kind := range world.ShotKind("").Values() {
		var d Director
		shot := state.Camera{Kind: kind, Zoom: 1, Turn: i + 1, Yaw: 90, Pitch: 45, HasYaw: true, HasPitch: true}
		view, _ := direct(&d, shot, 1)
		if ahead := mgl64.Vec3(view.Target).Sub(mgl64.Vec3(view.Eye)).Normalize(); ahead.Sub(mgl64.Vec3{-1, -1, 0}.Normalize()).Len() > 1e-9 {
			t.Errorf("a %s camera looks along %.3f", kind, ahead)
		}
		d.Look(10, 0, 1)
		if direct(&d, shot, 5); d.stands() != (d.Yaw == 90) {
			t.Errorf("after the player's turn a %s camera has the yaw %g", kind, d.Yaw)
		}
		steady := d.Camera()
		shot.Shake = 2
		if shaken, _ := direct(&d, shot, 1); shaken.Target == steady.Target {
			t.Errorf("a %s camera does not shake", kind)
		}
	}
}
