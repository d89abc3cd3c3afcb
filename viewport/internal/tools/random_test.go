package tools

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world/edit"
)

// randomUser is a harness whose host, like the editor, shrugs off a refused edit and forgets objects that have gone.
type randomUser struct {
	*harness
	*rand.Rand
}

func (r randomUser) Apply(t edit.Transaction) bool {
	next, err := r.history.Apply(t)
	return r.goTo(next, err)
}

func (r randomUser) goTo(next *edit.History, err error) bool {
	if err == nil && r.show(next.World()) == nil {
		r.history = next
	}
	r.selection = slices.DeleteFunc(slices.Clone(r.selection), func(id string) bool { return r.object(id) == nil })
	r.EndPreview()
	return err == nil
}

// somewhere is as often on a handle as anywhere in or around the viewport.
func (r randomUser) somewhere() Pointer {
	p := Pointer{At: mgl64.Vec2{r.Float64()*1200 - 200, r.Float64()*1000 - 200}, Shift: r.IntN(8) == 0, Ctrl: r.IntN(8) == 0}
	if all := r.handles(); len(all) > 0 && r.IntN(3) > 0 {
		h := all[r.IntN(len(all))]
		points := h.Shapes[r.IntN(len(h.Shapes))].Points
		p.At = h.At.Add(points[r.IntN(len(points))])
	}
	return p
}

func (r randomUser) act() {
	ids := []string{"floor", "left", "right", "lamp", "parent", "child", "lift"}
	id := ids[r.IntN(len(ids))]
	actions := []func(){
		func() { r.Press(Primary, r.somewhere(), func() {}); r.MoveTo(r.somewhere()) },
		func() { r.Release(r.Held()); r.Press(Primary, r.somewhere(), func() {}) },
		func() { r.Press(Button(1+r.IntN(3)), r.somewhere(), func() {}) },
		func() { r.MoveTo(r.somewhere()) },
		func() { r.MoveTo(r.somewhere()); r.Release(r.Held()) },
		func() { r.Scroll(float64(r.IntN(13)-6), r.somewhere()) },
		func() { r.HoldKeys(Keys(r.IntN(256))); r.Tick() },
		func() { r.Nudge(1, 0, -1); r.Delete(); _ = r.DropToFloor() },
		func() { r.Face(r.IntN(3), r.IntN(2) == 0) },
		func() { r.Escape(); r.Focus() },
		func() {
			r.Select(slices.DeleteFunc([]string{id}, func(id string) bool { return r.object(id) == nil })...)
		},
		func() { r.Apply(edit.New("Delete", edit.Delete("yard", id))) },
		func() { r.goTo(r.history.GoTo(r.IntN(r.history.Done() + 1))) },
		func() {
			r.set(func(s *Settings) {
				s.Mode, s.Local, s.Snap, s.Colliders = Mode(r.IntN(5)), r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(4) == 0
				s.Brush = brush.Brush{Effect: brush.Effect(r.IntN(7)), Radius: 3, Strength: 1}
			})
		},
	}
	actions[r.IntN(len(actions))]()
}

func TestRandomInputAlwaysLeavesSomethingDrawableAndCanBeUndone(t *testing.T) {
	start := parse(t, `"terrain": {"size": 32, "cells": 16}, "objects": [`+yard+`,`+underAStretchedParent+`,
		{"id": "lift", "shape": "box", "position": [0, 1, -3], "route": {"waypoints": [[3, 0, 0], [3, 2, 0]]}}]`)
	var rasterizer overlay.Rasterizer
	for seed := range uint64(20) {
		r := randomUser{harnessOn(t, start, nil), rand.New(rand.NewPCG(seed, 0))}
		r.host = r
		for step := range 300 {
			r.clock = r.clock.Add(100 * time.Millisecond)
			r.act()
			r.UpdatePlan()
			view, _ := r.Planner.Plan(r.content.Scene, r.clock)
			if _, err := view.MarshalBinary(); err != nil {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
			r.SetPresentedView(view)
			figures := r.Overlay().Figures
			for _, figure := range figures {
				if math.IsNaN(figure.Distance(mgl64.Vec2{})) {
					t.Fatalf("seed %d, step %d: a figure is %+v", seed, step, figure)
				}
			}
			if r.editing() {
				rasterizer.Draw(figures[len(figures)-1], 1, image.Rect(-64, -64, 64, 64))
			}
		}
		r.Cancel()
		if r.goTo(r.history.GoTo(0)); !edit.Equal(r.content.World, start) {
			t.Fatalf("seed %d: undoing everything left another world", seed)
		}
	}
}
