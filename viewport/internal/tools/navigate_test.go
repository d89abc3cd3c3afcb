package tools

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

func wantAt(t *testing.T, what string, got, want mgl64.Vec2) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.01) {
		t.Fatalf("%s is seen at %v, want %v", what, got, want)
	}
}

func TestOrbitPanAndZoom(t *testing.T) {
	for _, flat := range []bool{false, true} {
		d, spot := newHarness(t, yard), mgl64.Vec3{-2, 0, 3}
		start := d.Camera()
		start.Orthographic = flat
		d.SetCamera(start)

		d.hold(Middle, mgl64.Vec2{100, 100}, mgl64.Vec2{400, 100})
		d.Release(Middle)
		wantNear(t, "the eye after a quarter turn", d.Camera().Eye, mgl64.Vec3{-10, 6, 5}, 1e-9)

		from := d.screen(spot)
		to := from.Add(mgl64.Vec2{80, -30})
		d.modifiers.Shift = true
		d.hold(Secondary, from, to)
		d.Release(Secondary)
		wantAt(t, "the spot that was dragged", d.screen(spot), to)

		unit := d.view().UnitAt(spot)
		d.Scroll(3, Pointer{At: to})
		wantAt(t, "the spot that was zoomed to", d.screen(spot), to)
		if closer := d.view().UnitAt(spot) / unit; closer > 0.7 {
			t.Fatalf("three notches left %v of the distance", closer)
		}
		d.wantSteps()
	}
}

func TestFlyingLastsWhileTheKeyAndTheButtonAreHeld(t *testing.T) {
	d := newHarness(t, yard)
	d.look([3]float64{0, 2, 10}, [3]float64{0, 2, 0})
	eye := func(after time.Duration) presentation.Vec3 {
		d.clock = d.clock.Add(after)
		d.UpdatePlan()
		view, _ := d.Planner.Plan(d.content.Scene, d.clock)
		return view.Camera.Eye
	}
	d.HoldKeys(Ahead)
	wantNear(t, "without the button, the eye", eye(time.Second), mgl64.Vec3{0, 2, 10}, 1e-9)
	d.HoldKeys(0)
	d.Press(Secondary, Pointer{}, func() { t.Error("a flight opened the menu") })
	d.HoldKeys(Ahead)
	wantNear(t, "after a second, the eye", eye(time.Second), mgl64.Vec3{0, 2, 4}, 1e-9)
	d.HoldKeys(Rise | Fast)
	wantNear(t, "after rising, the eye", eye(time.Second), mgl64.Vec3{0, 20, 4}, 1e-9)
	d.Release(Secondary)
	wantNear(t, "after letting go, the eye", eye(time.Second), mgl64.Vec3{0, 20, 4}, 1e-9)
}

func TestFocusGlidesToTheSelection(t *testing.T) {
	d := newHarness(t, yard)
	d.set(func(s *Settings) { s.ReducedMotion = false })
	d.Select("right")
	d.Focus()
	d.UpdatePlan()
	if view, again := d.Planner.Plan(d.content.Scene, d.clock.Add(50*time.Millisecond)); !again || view.Camera.Target[0] <= 0 || view.Camera.Target[0] >= 3 {
		t.Fatalf("part of the way, the target is %v and again is %v", view.Camera.Target, again)
	}
	view, again := d.Planner.Plan(d.content.Scene, d.clock.Add(time.Second))
	wantNear(t, "the target", view.Camera.Target, d.origin("right"), 1e-6)
	if share := 1 / d.view().UnitAt(d.origin("right")) / 600; again || share < 0.25 || share > 0.7 {
		t.Fatalf("the sphere fills %v of the height, and again is %v", share, again)
	}
}

func TestTheCompassGivesAxisViews(t *testing.T) {
	d := newHarness(t, yard)
	top := d.handle(handleKey{kind: compassHandle, index: 2})
	centre := top.At
	d.click(centre.Add(top.Shapes[1].Points[0]))
	wantNear(t, "the view from the top", d.view().Forward, mgl64.Vec3{0, -1, 0}, 1e-9)
	d.click(centre)
	wantNear(t, "the view after a second click", d.view().Forward, camera.Up, 1e-9)
	if !d.Camera().Orthographic {
		t.Fatal("an axis view has perspective")
	}
	d.drag(centre, centre.Add(mgl64.Vec2{0, 40}))
	if d.Camera().Orthographic {
		t.Fatal("orbiting away did not bring perspective back")
	}
}

func TestClicksGoByThePictureOnTheScreen(t *testing.T) {
	d := newHarness(t, yard)
	at := d.screen(d.origin("left"))
	d.SetPresentedView(presentation.View{Camera: d.Camera()})
	d.look([3]float64{-5, 6, -10}, [3]float64{})
	d.click(at)
	d.wantSelection("left")
}

func TestPlayWalksByTheCameraAndPutsTheToolsAway(t *testing.T) {
	d := newHarness(t, yard)
	d.Select("left")
	content := d.content
	scene, err := content.Scene.Apply(presentation.Patch{Actors: &[]presentation.Actor{{ID: "you", Yaw: 90}}})
	d.must(err)
	content.Scene, content.Playing = scene, true
	d.SetContent(content)
	d.UpdatePlan()
	view, _ := d.Planner.Plan(scene, d.clock)
	if figures := d.Overlay().Figures; len(figures)+len(view.Selection)+len(view.Lines) > 0 {
		t.Fatalf("play begins with %d figures and %q outlined", len(figures), view.Selection)
	}
	if move := d.Walk(0, 0.5); move != [2]float64{-0.5, 0} {
		t.Fatalf("facing −X, the move is %v", move)
	}
	d.drag(mgl64.Vec2{100, 100}, mgl64.Vec2{400, 100})
	if move := d.Walk(1, 1); move != [2]float64{0.707, -0.707} || !d.UpdatePlan() {
		t.Fatalf("after a quarter turn to the right, the move is %v", move)
	}
	d.wantSelection("left")
}

func TestTheOpeningViewFitsTheViewportButIgnoresEdits(t *testing.T) {
	d := newHarness(t, yard)
	d.Reframe()
	d.Resize(mgl64.Vec2{200, 600}, image.Pt(200, 600))
	d.UpdatePlan()
	for _, id := range []string{"left", "right"} {
		if _, visible := d.view().Visible(d.origin(id), 0); !visible {
			t.Fatalf("%s is out of view", id)
		}
	}
	opening := d.Camera()
	d.Select("left")
	if d.Nudge(-50, 0, 0); d.Camera() != opening {
		t.Fatal("with no picture yet, an edit moved the camera")
	}
}
