package tools

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/world"
)

// onPlateau returns a harness whose terrain is 2 m high, with the object "it" selected. The prefab "post" has one part.
func onPlateau(t failer, it string) *harness {
	w := parse(t, `"terrain": {"size": 128, "cells": 128, "foliage": {}, "heights": [`+strings.Repeat(`"200*129", `, 128)+`"200*129"]}`)
	withPosts, problems := world.Parse("", []byte(`{"format": 1, "prefabs": {"post": {"objects": [{"id": "pole", "shape": "box", "position": [0, 0.5, 0]}]}},
		"places": [{"id": "yard", "objects": [{"id": "it", `+it+`}]}]}`))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	w.Prefabs, w.Places[0].Objects = withPosts.Prefabs, withPosts.Places[0].Objects
	d := harnessOn(t, w, nil)
	d.look(presentation.Vec3{0, 30, 25}, presentation.Vec3{0, 2, 0})
	d.Select("it")
	return d
}

func (d *harness) onGround(x, z float64) mgl64.Vec2 { return d.screen(mgl64.Vec3{x, 2, z}) }

func (d *harness) wantPoints(want ...mgl64.Vec3) {
	d.t.Helper()
	s := selectedSpline(d.Controller)
	if len(s.Spline.Points) != len(want) {
		d.t.Fatalf("the points are %v, want %v", s.Spline.Points, want)
	}
	for i := range want {
		wantNear(d.t, "a point", s.point(i), want[i], 0.01)
	}
}

func TestASplineIsDrawnAndItsPointsEdited(t *testing.T) {
	d := onPlateau(t, `"spline": {"prefab": "post"}`)
	a, b, c := mgl64.Vec3{-8, 2, 0}, mgl64.Vec3{0, 2, 0}, mgl64.Vec3{8, 2, -6}
	for _, at := range []mgl64.Vec3{a, b, {5, 2, 5}} {
		d.click(d.screen(at))
	}
	d.Delete()
	d.click(d.screen(c))
	if !d.Confirm() || d.Confirm() {
		t.Fatal("Enter does not finish, or does so twice")
	}
	d.wantPoints(a, b, c)
	wantNear(t, "the object", d.origin("it"), a, 0.01)

	steps := len(d.history.Labels())
	d.drag(d.screen(b), d.onGround(1, 2), d.onGround(0, 4))
	if b[2] = 4; len(d.history.Labels()) != steps+1 {
		t.Fatal(d.history.Labels())
	}
	d.wantPoints(a, b, c)
	d.Escape()
	d.drag(d.handle(handleKey{kind: newPointHandle, index: 2}).At, d.onGround(6, 6))
	d.wantPoints(a, b, mgl64.Vec3{6, 2, 6}, c)
	d.Delete()
	d.wantPoints(a, b, c)

	d.click(d.handle(handleKey{kind: extendHandle}).At)
	d.click(d.onGround(0, -9))
	d.click(d.screen(a))
	if d.wantPoints(a, b, c, mgl64.Vec3{0, 2, -9}); !d.object("it").Spline.Closed {
		t.Error("a click on the first point does not close the loop")
	}

	d.Select()
	d.click(d.screen(d.effective().WorldMatrix("it/3/pole").Col(3).Vec3()))
	d.wantSelection("it")
}

func TestALoftIsPickedAndACopyFramed(t *testing.T) {
	d := onPlateau(t, `"spline": {"points": [[10, 0, 0], [20, 0, 0]], "profile": {}}`)
	d.Select()
	d.click(d.screen(mgl64.Vec3{14, 3, 0.2}))
	d.wantSelection("it")

	d = onPlateau(t, `"spline": {"points": [[10, 0, 0], [20, 0, 0]], "prefab": "post"}`)
	d.Focus()
	wantNear(t, "the camera's target", d.flight.Goal.Target, mgl64.Vec3{15, 2.5, 0}, 1)
}

func TestASplineThatIsLeftUndrawnIsDiscarded(t *testing.T) {
	d := onPlateau(t, `"spline": {}`)
	if d.click(d.onGround(1, 1)); !d.Escape() || d.object("it") != nil {
		t.Error("it is still there")
	}
}

func (d *harness) copiesNear(x, z, radius float64) (count int) {
	for o := range d.effective().Objects.Children("it") {
		if at := d.effective().WorldMatrix(o.ID).Col(3); math.Hypot(at[0]-x, at[2]-z) < radius && d.content.Scene.Object(o.ID+"/pole") != nil {
			count++
		}
	}
	return count
}

func TestTheBrushPaintsAndErasesAScatter(t *testing.T) {
	d := onPlateau(t, `"position": [3, 0, 1], "rotation": [0, 40, 0], "scatter": {"prefab": "post", "count": 0, "density": 100}`)
	d.set(func(s *Settings) {
		s.Mode, s.Brush = PaintScatter, brush.Brush{Effect: brush.Grow, Radius: 3, Strength: 1}
	})
	d.drag(d.onGround(-8, 0), d.onGround(0, 0), d.onGround(8, 0))
	left, right := d.copiesNear(-8, 0, 3), d.copiesNear(8, 0, 3)
	if left < 20 || right < 20 || d.copiesNear(0, 8, 4.9) > 0 {
		t.Fatalf("it painted %d and %d", left, right)
	}
	d.modifiers.Ctrl = true
	if d.click(d.onGround(8, 0)); d.copiesNear(8, 0, 2.9) > 0 || d.copiesNear(-8, 0, 3) != left {
		t.Error("it erased the wrong ones")
	}
	d.modifiers.Ctrl = false
	d.set(func(s *Settings) { s.Brush.Radius = 60 })
	if d.hold(Primary, d.onGround(0, 0)); !strings.Contains(d.Overlay().Caption.Text, "budget") {
		t.Errorf("past the budget it says %q", d.Overlay().Caption.Text)
	}
	d.Release(Primary)
	d.wantSteps("Paint it", "Erase from it")
}

func TestAScattersAreaIsResizedAtItsDensity(t *testing.T) {
	d := onPlateau(t, `"scatter": {"prefab": "post", "count": 10, "size": [10, 10]}`)
	d.drag(d.onGround(5, 5), d.onGround(10, 7.5))
	if s := d.object("it").Scatter; s.Size != (world.Vec2{20, 15}) || d.copiesNear(0, 0, 20) != 30 {
		t.Errorf("got %+v", s)
	}
}

// BenchmarkDragSplinePoint is one step of a drag, from the pointer to the scene and the guides, on a spline of 110 m.
func BenchmarkDragSplinePoint(b *testing.B) {
	for _, kind := range [][2]string{
		{"fencedPath", `"prefab": "post", "fit": true, "offset": 2, "bothSides": true, "path": {}`}, {"wall", `"profile": {}`}, {"pipe", `"profile": {"shape": "pipe"}`},
	} {
		b.Run(kind[0], func(b *testing.B) {
			d := onPlateau(b, `"spline": {"points": [[-50, 0, 0], [-25, 0, 10], [0, 0, 0], [25, 0, -10], [50, 0, 0]], `+kind[1]+`}`)
			d.Escape()
			d.hold(Primary, d.handle(handleKey{kind: pointHandle, index: 2}).At)
			step := 0.0
			for b.Loop() {
				step++
				d.MoveTo(d.pointAt(d.onGround(5*math.Sin(step/7), 5*math.Cos(step/11))))
				d.Overlay()
			}
			if d.content.Place.Objects.Get("it").Spline.Points[2] == (world.Vec3{}) {
				b.Fatal("the point has not moved")
			}
		})
	}
}
