package tools

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// onLand returns a harness with a flat terrain of one sample to the metre, whose sample (16, 16) is the origin.
func onLand(t *testing.T, effect brush.Effect) *harness {
	d := harnessOn(t, parse(t, `"terrain": {"size": 32, "cells": 32}`), nil)
	d.take(effect)
	return d
}

func (d *harness) take(effect brush.Effect) {
	d.set(func(s *Settings) {
		s.Mode, s.Brush = Paint, brush.Brush{Effect: effect, Radius: 2, Strength: 1, Paint: 2}
	})
}

func (d *harness) sweep(steps int) {
	var path []mgl64.Vec2
	for i := range steps + 1 {
		path = append(path, d.screen(mgl64.Vec3{-3 + 6.2*float64(i)/float64(steps), 0, 0}))
	}
	d.drag(path...)
}

func TestAStrokeIsOneStepHoweverOftenThePointerReports(t *testing.T) {
	coarse, fine := onLand(t, brush.Raise), onLand(t, brush.Raise)
	coarse.sweep(1)
	fine.sweep(40)
	fine.wantSteps("Raise the terrain")
	heights := fine.place().Terrain.Heights
	if heights.At(16, 16) < 20 || heights.At(16, 19) != 0 {
		t.Fatalf("the ground is %d cm high under the brush and %d cm beside it", heights.At(16, 16), heights.At(16, 19))
	}
	if !edit.Equal(coarse.history.World(), fine.history.World()) {
		t.Fatal("the same path gave two terrains")
	}
}

func TestABrushHeldStillGoesOn(t *testing.T) {
	d := onLand(t, brush.Raise)
	d.modifiers.Ctrl = true
	d.hold(Primary, d.screen(mgl64.Vec3{}))
	first := d.content.Place.Terrain.Heights.At(16, 16)
	for range 4 {
		d.Tick()
	}
	d.Release(Primary)
	if last := d.place().Terrain.Heights.At(16, 16); first >= 0 || last != 4*first || d.Ticking() {
		t.Fatalf("the first dab dug to %d cm, and three more to %d cm", first, last)
	}
	d.wantSteps("Lower the terrain")
}

func TestSmoothingAndFlatteningTakeAPeakDown(t *testing.T) {
	for _, effect := range []brush.Effect{brush.Smooth, brush.Flatten} {
		d := onLand(t, brush.Raise)
		d.click(d.screen(mgl64.Vec3{}))
		peak := d.place().Terrain.Heights.At(16, 16)
		d.take(effect)
		d.sweep(4)
		if after := d.place().Terrain.Heights.At(16, 16); after > peak/2 {
			t.Fatalf("effect %d left %d cm of a peak of %d", effect, after, peak)
		}
	}
}

func TestPaintCoversAndFoliageGrowsOnlyUnderTheBrush(t *testing.T) {
	d := onLand(t, brush.Paint)
	d.sweep(4)
	if paint := d.place().Terrain.Paint; paint[1].At(16, 16) != 255 || paint[0] != nil || paint[2] != nil {
		t.Fatalf("rock covers %d, and other paints are %v and %v", paint[1].At(16, 16), paint[0], paint[2])
	}
	d.take(brush.Grow)
	d.sweep(4)
	if cleared := d.place().Terrain.Foliage.Cleared; cleared.At(16, 16) > 0 || cleared.At(16, 22) != 255 {
		t.Fatalf("%d is cleared under the brush and %d beside it", cleared.At(16, 16), cleared.At(16, 22))
	}
	d.modifiers.Ctrl = true
	d.sweep(4)
	if cleared := d.place().Terrain.Foliage.Cleared.At(16, 16); cleared != 255 {
		t.Fatalf("erasing cleared only %d", cleared)
	}
	d.wantSteps("Paint the terrain", "Paint foliage", "Erase foliage")
}

func TestAStrokeDoesNotBringBackATerrainThatWasReplaced(t *testing.T) {
	d := onLand(t, brush.Raise)
	d.hold(Primary, d.screen(mgl64.Vec3{}))
	d.Apply(edit.New("Resize", edit.UpdatePlace("yard", func(p *world.Place) { p.Terrain.Size = 50 })))
	d.MoveTo(Pointer{At: d.screen(mgl64.Vec3{2, 0, 0})})
	if caption := d.Overlay().Caption; !caption.Warning || d.content.Place.Terrain.Size != 50 {
		t.Fatalf("the terrain is %v m wide, and the caption is %+v", d.content.Place.Terrain.Size, caption)
	}
}

func TestABrushOffTheTerrainDoesNothing(t *testing.T) {
	for _, d := range []*harness{onLand(t, brush.Raise), newHarness(t, yard)} {
		d.take(brush.Raise)
		d.drag(mgl64.Vec2{5, 5}, mgl64.Vec2{60, 5})
		d.Overlay()
		d.wantSteps()
	}
}

func TestABrushShowsWhereTheTerrainEnds(t *testing.T) {
	d := onLand(t, brush.Raise)
	lines, edge := d.lines(), d.place().Terrain.Size/2
	if len(lines) == 0 || lines[0].From[0] != -edge || lines[0].From[2] != -edge {
		t.Fatalf("there are %d lines, and none begins at the corner", len(lines))
	}
}
