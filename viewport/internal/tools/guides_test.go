package tools

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func (d *harness) wantWaypoints(want ...world.Vec3) {
	d.t.Helper()
	if got := d.object("lift").Route.Waypoints; !slices.Equal(got, want) {
		d.t.Fatalf("the waypoints are %v, want %v", got, want)
	}
}

func TestWaypointsAreDraggedAddedAndDeleted(t *testing.T) {
	d := newHarness(t, `{"id": "lift", "shape": "box", "position": [-4, 0, 0], "rotation": [0, 30, 0], "route": {"waypoints": [[6, 0, 0]]}}`)
	d.Select("lift")
	d.pull(mgl64.Vec3{2, 0, 0}, mgl64.Vec3{2, 0, -2})
	d.wantWaypoints(world.Vec3{8, 0, -2})

	d.pull(d.onGizmo(mgl64.Vec3{4, 0, -2}, mgl64.Vec3{0, 0.8, 0}), mgl64.Vec3{0, 2, 0})
	d.wantWaypoints(world.Vec3{8, 2, -2})

	d.click(d.handle(handleKey{kind: adderHandle, index: 1}).At)
	d.Nudge(0, 1, 0)
	d.wantWaypoints(world.Vec3{4, 1.1, -1}, world.Vec3{8, 2, -2})

	d.click(d.screen(mgl64.Vec3{4, 2, -2}))
	if !d.Delete() || d.Delete() {
		t.Fatal("Delete should take the active waypoint, and then have none")
	}
	d.wantWaypoints(world.Vec3{4, 1.1, -1})
	wantNear(t, "the lift", d.origin("lift"), mgl64.Vec3{-4, 0, 0}, 0)
	if steps := len(d.history.Labels()); steps != 5 {
		t.Fatalf("five edits made %d steps", steps)
	}
}

func TestAnAdderLeavesTheArrowBeneathItFree(t *testing.T) {
	d := newHarness(t, `{"id": "lift", "shape": "box", "route": {"waypoints": [[3, 0, 0]]}}`)
	d.Select("lift")
	d.pull(mgl64.Vec3{1.5, 0, 0}, mgl64.Vec3{1, 0, 0})
	wantNear(t, "the lift", d.origin("lift"), mgl64.Vec3{1, 0, 0}, 1e-9)
	d.click(d.handle(handleKey{kind: adderHandle, index: 1}).At)
	d.wantWaypoints(world.Vec3{1.5, 0, 0}, world.Vec3{3, 0, 0})
}

func TestARouteWithNoWaypointsOffersItsFirst(t *testing.T) {
	d := newHarness(t, `{"id": "lift", "shape": "box", "route": {}}`)
	d.Select("lift")
	grip, _ := d.view().Ray(d.handle(handleKey{kind: adderHandle, index: 1}).At).Plane(mgl64.Vec3{}, mgl64.Vec3{0, 1, 0})
	d.pull(grip, mgl64.Vec3{3, 0, 0})
	d.wantWaypoints(world.Vec3{3, 0, -2})
	d.wantSteps("Add a waypoint of lift")
}

func TestTheSpawnIsDraggedAndTurned(t *testing.T) {
	d := newHarness(t, furnished)
	d.Apply(edit.New("", edit.UpdatePlace("yard", func(p *world.Place) { p.Spawn.Position = world.Vec3{-3, 0, 2} })))
	head := mgl64.Vec2{0, -20}
	d.drag(d.screen(mgl64.Vec3{-3, 0, 2}).Add(head), d.screen(mgl64.Vec3{3, 1, 0}).Add(head))
	wantNear(t, "the spawn", d.place().Spawn.Position, mgl64.Vec3{3, 1, 0}, 0)

	arrow := d.handle(handleKey{kind: spawnHandle, index: 1})
	d.drag(arrow.At.Add(arrow.Shapes[len(arrow.Shapes)-1].Points[0]), d.screen(mgl64.Vec3{0, 1, 0}))
	if yaw := d.place().Spawn.Yaw; yaw != 90 {
		t.Fatalf("dragged towards −X, the yaw is %v", yaw)
	}
}

func TestSpawnAtFindsSomewhereToStand(t *testing.T) {
	d := newHarness(t, furnished)
	wantNear(t, "on the table", d.SpawnAt(d.screen(mgl64.Vec3{3, 1, 0})).Position, mgl64.Vec3{3, 1, 0}, 0)
	wantNear(t, "by its side", d.SpawnAt(d.screen(mgl64.Vec3{3, 0.5, 1})).Position, mgl64.Vec3{3, 0, 1.5}, 0)
	wantNear(t, "off the floor", d.SpawnAt(d.screen(mgl64.Vec3{0, 0, -14})).Position, mgl64.Vec3{0, 0, -14}, 0)
	wantNear(t, "in the sky", d.SpawnAt(mgl64.Vec2{400, -200}).Position, mgl64.Vec3{}, 0)
}

func TestLinesFollowEdits(t *testing.T) {
	d := newHarness(t, `{"id": "key", "shape": "sphere", "position": [4, 1, 0], "pickup": {}}, {"id": "door", "shape": "box", "door": {"key": "key"}},
		{"id": "spot", "position": [0, 5, 0], "light": {"kind": "spot", "range": 5, "angle": 60}}`)
	reaches := func(point mgl64.Vec3) bool {
		view, _ := d.Planner.Plan(d.content.Scene, d.clock)
		return slices.ContainsFunc(view.Lines, func(l presentation.Line) bool { return mgl64.Vec3(l.To).Sub(point).Len() < 1e-3 })
	}
	d.Apply(edit.New("", edit.MoveBy("yard", world.Vec3{0, 0, 2}, "key")))
	if !reaches(mgl64.Vec3{4, 1, 2}) {
		t.Fatal("no line leads from the door to where its key is now")
	}
	d.Apply(edit.New("", edit.Update("yard", "door", func(o *world.Object) { o.Door.Key = "" })))
	if len(d.lines()) > 0 {
		t.Fatal("a door without a key still has a link")
	}
	d.Select("spot")
	if !reaches(mgl64.Vec3{0, 2.5, 4.330}) {
		t.Fatal("the selected spot's cone does not end at its range and angle")
	}
}

func TestTheCopiesOfAScatterHaveNoIcons(t *testing.T) {
	d := newHarness(t, `{"id": "wood", "generator": {"file": "unbuilt.ts"}, "scatter": {"count": 1, "size": [1, 1]}}`)
	if d.effective().Objects.Get("wood/0") == nil {
		t.Fatal("there is no copy")
	}
	if d.find(handleKey{kind: iconHandle, id: "wood/0"}) != nil {
		t.Error("the copy has an icon")
	}
}

func TestAGroupGetsAnIconOnceItIsEmpty(t *testing.T) {
	d := newHarness(t, `{"id": "group", "position": [0, 2, 0]}, {"id": "crate", "parent": "group", "shape": "box", "position": [3, 0, 0]}`)
	icon := handleKey{kind: iconHandle, id: "group"}
	if d.find(icon) != nil {
		t.Fatal("a group that draws something has an icon")
	}
	d.Apply(edit.New("", edit.Delete("yard", "crate")))
	d.click(d.handle(icon).At)
	d.wantSelection("group")
}
