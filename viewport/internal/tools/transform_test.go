package tools

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world"
)

const underAStretchedParent = `
	{"id": "parent", "rotation": [0, 45, 0], "scale": [2, 1, 0.5]},
	{"id": "child", "parent": "parent", "shape": "box", "position": [0.5, 0, 1], "scale": [1, 2, 3]}`

func TestAChildMovesAlongTheWorldsAxis(t *testing.T) {
	d := newHarness(t, underAStretchedParent)
	d.Select("child")
	before := d.origin("child")
	d.pull(d.onGizmo(before, mgl64.Vec3{0.8, 0, 0}), mgl64.Vec3{1, 0, 0})
	wantNear(t, "the move", d.origin("child").Sub(before), mgl64.Vec3{1, 0, 0}, 1e-6)
	d.wantSteps("Move child")
}

func TestTheObjectStaysUnderThePointer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, low, high int) int { return rapid.IntRange(low, high).Draw(t, name) }
		mirror := 1 - 2*number("mirror", 0, 1)
		d := newHarness(t, fmt.Sprintf(`{"id": "parent", "rotation": [%d, %d, 0], "scale": [%d, 1, 0.5]}, {"id": "child", "parent": "parent", "shape": "box"}`,
			number("pitch", -80, 80), number("yaw", -180, 180), mirror*number("stretch", 1, 4)))
		orbit := camera.Orbit{Yaw: float64(number("quarter", 0, 3)*90 + number("heading", 25, 65)), Pitch: float64(number("down", 20, 50)), Distance: 12}
		orbit.Orthographic = rapid.Bool().Draw(t, "flat")
		d.SetCamera(orbit.Camera())
		d.Select("child")
		var grip, offset mgl64.Vec3
		axis := number("axis", 0, 2)
		grip[axis], offset[axis] = 0.85, float64(number("way", 5, 30))/10
		if at := d.handleAt(d.screen(d.onGizmo(mgl64.Vec3{}, grip))); at == nil || at.key.part != (gizmo.Part{Kind: gizmo.Arrow, Axis: axis}) {
			t.Skip("another handle covers this one")
		}
		d.pull(d.onGizmo(mgl64.Vec3{}, grip), offset)
		wantNear(t, "the child", d.origin("child"), offset, 1e-6)
	})
}

func TestASquareMovesInItsPlaneAndLocalAxesFollowTheObject(t *testing.T) {
	d := newHarness(t, `{"id": "crate", "shape": "box", "rotation": [0, 90, 0]}`)
	d.Select("crate")
	d.pull(d.onGizmo(mgl64.Vec3{}, mgl64.Vec3{0.41, 0, 0.41}), mgl64.Vec3{1, 0, -2})
	wantNear(t, "the crate", d.origin("crate"), mgl64.Vec3{1, 0, -2}, 1e-6)

	d.set(func(s *Settings) { s.Local = true })
	d.pull(d.onGizmo(d.origin("crate"), mgl64.Vec3{0, 0, -0.9}), mgl64.Vec3{0, 0, -1})
	wantNear(t, "the crate", d.origin("crate"), mgl64.Vec3{1, 0, -3}, 1e-6)
}

// swing drags the ring about Y from one bearing to another, in degrees from +Z towards +X.
func (d *harness) swing(centre mgl64.Vec3, from, to float64) {
	var path []mgl64.Vec2
	for step := range 13 {
		sin, cos := math.Sincos(mgl64.DegToRad(from + (to-from)*float64(step)/12))
		path = append(path, d.screen(centre).Add(d.view().Slant(centre, mgl64.Vec3{sin, 0, cos}).Mul(gizmo.Reach)))
	}
	d.drag(path...)
}

func TestRotatingLeavesScaleAndPositionAlone(t *testing.T) {
	d := newHarness(t, underAStretchedParent)
	d.set(func(s *Settings) { s.Mode = Rotate })
	d.Select("child")
	d.swing(d.origin("child"), 45, 45+120)
	if o := d.object("child"); o.Rotation != (world.Vec3{0, 120, 0}) || o.Scale != (world.Vec3{1, 2, 3}) || o.Position != (world.Vec3{0.5, 0, 1}) {
		t.Fatalf("position, rotation and scale are %v, %v and %v", o.Position, o.Rotation, o.Scale)
	}
	d.wantSteps("Rotate child")
}

func TestAChildOfAMirrorTurnsWithThePointer(t *testing.T) {
	d := newHarness(t, `{"id": "mirror", "scale": [-1, 1, 1]}, {"id": "child", "parent": "mirror", "shape": "box"}`)
	d.set(func(s *Settings) { s.Mode = Rotate })
	d.Select("child")
	d.swing(mgl64.Vec3{}, 45, 135)
	wantNear(t, "the child's Z", d.place().WorldMatrix("child").Col(2).Vec3(), mgl64.Vec3{1, 0, 0}, 1e-6)
}

func TestSeveralObjectsTurnAboutTheirMiddleInSteps(t *testing.T) {
	d := newHarness(t, `{"id": "a", "shape": "box", "position": [-2, 0, 0]}, {"id": "b", "shape": "box", "position": [2, 0, 0]},
		{"id": "fixed", "shape": "box", "position": [0, 0, -5], "locked": true}`)
	d.set(func(s *Settings) { s.Mode, s.Snap = Rotate, true })
	d.Select("a", "b", "fixed")
	d.swing(mgl64.Vec3{}, 45, 45+86)
	wantNear(t, "a", d.origin("a"), mgl64.Vec3{0, 0, 2}, 1e-6)
	wantNear(t, "b", d.origin("b"), mgl64.Vec3{0, 0, -2}, 1e-6)
	wantNear(t, "the locked one", d.origin("fixed"), mgl64.Vec3{0, 0, -5}, 0)
	d.wantSteps("Rotate 2 objects")
}

func TestARingSeenEdgeOnStillTurns(t *testing.T) {
	d := newHarness(t, `{"id": "crate", "shape": "box"}`)
	d.set(func(s *Settings) { s.Mode, s.Snap = Rotate, true })
	d.look([3]float64{0, 0, 10}, [3]float64{})
	d.Select("crate")
	d.drag(mgl64.Vec2{420, 300}, mgl64.Vec2{420 + gizmo.Reach*math.Pi/2, 300})
	wantNear(t, "the rotation", d.object("crate").Rotation, mgl64.Vec3{0, 90, 0}, 0)
}

func TestScalingFollowsTheObjectsAxesAndNeverCollapses(t *testing.T) {
	d := newHarness(t, `{"id": "crate", "shape": "box", "rotation": [0, 90, 0], "scale": [1, 2, 3]}`)
	d.set(func(s *Settings) { s.Mode = Scale })
	d.Select("crate")
	centre := d.screen(mgl64.Vec3{})
	arm := d.view().Slant(mgl64.Vec3{}, mgl64.Vec3{1, 0, 0}).Mul(gizmo.Reach)
	d.drag(centre.Add(arm), centre.Add(arm.Mul(2)))
	wantNear(t, "the scale", d.object("crate").Scale, mgl64.Vec3{1, 2, 6}, 0)
	d.drag(centre, centre.Add(mgl64.Vec2{-90, 0}))
	wantNear(t, "the scale", d.object("crate").Scale, mgl64.Vec3{0.5, 1, 3}, 0)
	d.drag(centre.Add(arm), centre.Sub(arm))
	wantNear(t, "the scale", d.object("crate").Scale, mgl64.Vec3{0.5, 1, 0.03}, 0)
}

func TestTenSnappedMovesStoreOne(t *testing.T) {
	d := newHarness(t, `{"id": "dragged", "shape": "box"}, {"id": "nudged", "shape": "box"}`)
	d.set(func(s *Settings) { s.Snap = true })
	for range 10 {
		d.Select("dragged")
		d.pull(d.onGizmo(d.origin("dragged"), mgl64.Vec3{0.8, 0, 0}), mgl64.Vec3{0.12, 0, 0})
		d.Select("nudged")
		d.Nudge(1, 0, 0)
	}
	text, err := world.Marshal(d.history.World())
	d.must(err)
	if bytes.Count(text, []byte("[1, 0, 0]")) != 2 {
		t.Fatalf("the file is\n%s", text)
	}
}

func TestNudgesFollowTheCamera(t *testing.T) {
	d := newHarness(t, `{"id": "crate", "shape": "box"}`)
	d.look([3]float64{10, 4, 2}, [3]float64{})
	d.Select("crate")
	d.Nudge(1, 2, 3)
	wantNear(t, "the crate", d.origin("crate"), mgl64.Vec3{-0.3, 0.2, -0.1}, 0)
}

func TestAnAbandonedDragLeavesNothing(t *testing.T) {
	for name, abandon := range map[string]func(*harness){
		"Escape":            func(d *harness) { d.Escape() },
		"the other button":  func(d *harness) { d.Press(Secondary, d.pointer, nil) },
		"another selection": func(d *harness) { d.Select("right") },
		"another tool":      func(d *harness) { d.set(func(s *Settings) { s.Mode = Rotate }) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newHarness(t, yard)
			d.Select("left")
			grip := d.onGizmo(d.origin("left"), mgl64.Vec3{0, 0.8, 0})
			d.hold(Primary, d.screen(grip), d.screen(grip.Add(camera.Up)))
			if caption := d.Overlay().Caption; caption.Text != "Y +1.00 m" || d.content.Place.Objects.Get("left").Position[1] != 1.5 {
				t.Fatalf("the drag is not previewed; the caption is %q", caption.Text)
			}
			abandon(d)
			d.MoveTo(Pointer{At: d.screen(grip.Add(camera.Up.Mul(2)))})
			d.Release(Primary)
			d.wantSteps()
		})
	}
}

func TestADragThatComesBackIsNoStep(t *testing.T) {
	d := newHarness(t, `{"id": "crate", "shape": "box", "rotation": [0, 400, 0]}`)
	d.Select("crate")
	for _, tool := range []Mode{Move, Rotate, Scale} {
		d.set(func(s *Settings) { s.Mode = tool })
		at := d.screen(mgl64.Vec3{}).Add(d.view().Slant(mgl64.Vec3{}, camera.Up).Mul(gizmo.Reach))
		d.hold(Primary, at, at.Add(mgl64.Vec2{20, 20}), at)
		if !d.editing() {
			t.Fatalf("tool %d has no handle there", tool)
		}
		d.Release(Primary)
	}
	d.wantSteps()
}

func TestARefusedDragSaysWhyAndKeepsTheLastGoodPose(t *testing.T) {
	d := newHarness(t, `{"id": "crate", "shape": "box", "position": [999998, 0, 0]}`)
	d.look([3]float64{999998, 3, 10}, [3]float64{999998, 0, 0})
	d.Select("crate")
	grip := d.onGizmo(d.origin("crate"), mgl64.Vec3{0.8, 0, 0})
	d.hold(Primary, d.screen(grip), d.screen(grip.Add(mgl64.Vec3{1, 0, 0})), d.screen(grip.Add(mgl64.Vec3{3, 0, 0})))
	if caption := d.Overlay().Caption; !caption.Warning || !strings.HasPrefix(caption.Text, "Cannot go there: ") {
		t.Fatalf("the caption is %+v", caption)
	}
	d.Release(Primary)
	wantNear(t, "the crate", d.origin("crate"), mgl64.Vec3{999999, 0, 0}, 0)
}

const furnished = `
	{"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
	{"id": "table", "shape": "box", "position": [3, 0.5, 0], "scale": [2, 1, 2]},
	{"id": "vase", "shape": "box", "position": [0, 0.25, 0], "scale": [0.5, 0.5, 0.5]}`

func TestThePuckSlidesOntoSurfaces(t *testing.T) {
	d := newHarness(t, furnished)
	d.Select("vase")
	grab := d.screen(d.origin("vase"))
	d.drag(grab, grab.Add(d.screen(mgl64.Vec3{3, 1, 0}).Sub(d.screen(mgl64.Vec3{}))))
	wantNear(t, "the vase", d.origin("vase"), mgl64.Vec3{3, 1.25, 0}, 1e-6)
}

func TestDropToFloor(t *testing.T) {
	d := newHarness(t, furnished+`, {"id": "high", "position": [3.5, 5, 0]}, {"id": "bowl", "parent": "high", "shape": "sphere", "position": [0, 1, 0]},
		{"id": "sunk", "shape": "box", "position": [-3, 0.2, 0]}, {"id": "lost", "shape": "box", "position": [50, 3, 0]}`)
	d.Select("high", "sunk")
	d.must(d.DropToFloor())
	wantNear(t, "the bowl", d.origin("bowl"), mgl64.Vec3{3.5, 1.5, 0}, 1e-6)
	wantNear(t, "the sunk box", d.origin("sunk"), mgl64.Vec3{-3, 0.5, 0}, 1e-6)
	d.must(d.DropToFloor())
	d.Select("lost")
	if err := d.DropToFloor(); err == nil || err.Error() != "there is nothing below lost" {
		t.Fatalf("over the void, the error is %v", err)
	}
	d.wantSteps("Drop 2 objects")
}
