package engine

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
)

const (
	tickInterval = time.Second / state.TicksPerSecond
	// What goes further than leap metres in a tick was put there, and did not travel.
	leap = 3
	// An axis that changes by more than swing of its length, about 40°, would visibly shrink on the straight way.
	swing = 0.7
)

// tween carries what a tick moved from where it was drawn to where it now is, over the length of a tick.
// The zero value is at rest.
type tween struct {
	from, to *presentation.Scene
	moved    []*presentation.Object
	began    time.Time
}

// newTween is at rest when there is nothing to carry.
func newTween(from, to *presentation.Scene, now time.Time) tween {
	if from == nil || to == nil || from.Environment().Place != to.Environment().Place {
		return tween{}
	}
	patch := presentation.Diff(from, to)
	moved := slices.DeleteFunc(patch.Objects, func(o *presentation.Object) bool {
		old := from.Object(o.ID)
		return old == nil || old.Mesh != o.Mesh || len(old.Skin) != len(o.Skin) || !adjoins(old.Matrix, o.Matrix)
	})
	if len(moved) == 0 && patch.Actors == nil {
		return tween{}
	}
	return tween{from: from, to: to, moved: moved, began: now}
}

// at returns the scene of a moment, or nil once everything has arrived.
func (t tween) at(now time.Time) *presentation.Scene {
	share := now.Sub(t.began).Seconds() / tickInterval.Seconds()
	if t.to == nil || share >= 1 {
		return nil
	}
	patch := presentation.Patch{Actors: new(actorsBetween(t.from.Actors(), t.to.Actors(), share))}
	for _, o := range t.moved {
		patch.Objects = append(patch.Objects, objectBetween(t.from.Object(o.ID), *o, share))
	}
	// Should a matrix pass through a shape that cannot be drawn, the scene is nil, and the tick is shown as it is.
	scene, _ := t.to.Apply(patch)
	return scene
}

func objectBetween(from *presentation.Object, to presentation.Object, share float64) *presentation.Object {
	mix(to.Matrix[:], from.Matrix[:], share)
	mix(to.Pivot[:], from.Pivot[:], share)
	if slices.EqualFunc(from.Skin, to.Skin, turnsLittle) {
		to.Skin = slices.Clone(to.Skin)
		for i := range to.Skin {
			mix(to.Skin[i][:], from.Skin[i][:], share)
		}
	}
	return &to
}

// actorsBetween leaves the stamped travelers of a room to the renderer's playout.
func actorsBetween(from, to []presentation.Actor, share float64) []presentation.Actor {
	between := slices.Clone(to)
	for i, actor := range to {
		was := slices.IndexFunc(from, func(old presentation.Actor) bool { return old.ID == actor.ID })
		if was < 0 || actor.Stamp != nil || mgl64.Vec3(actor.Position).Sub(mgl64.Vec3(from[was].Position)).Len() > leap {
			continue
		}
		mix(between[i].Position[:], from[was].Position[:], share)
		between[i].Yaw -= (1 - share) * math.Remainder(actor.Yaw-from[was].Yaw, 360)
	}
	return between
}

// mix pulls values back to a share of the way from their origins. One that did not change stays exact.
func mix(values, origins []float64, share float64) {
	for i, origin := range origins {
		values[i] = origin + (values[i]-origin)*share
	}
}

func adjoins(a, b presentation.Matrix) bool {
	return mgl64.Mat4(b).Col(3).Sub(mgl64.Mat4(a).Col(3)).Len() <= leap && turnsLittle(a, b)
}

func turnsLittle(a, b presentation.Matrix) bool {
	for axis := range 3 {
		was := mgl64.Mat4(a).Col(axis)
		if mgl64.Mat4(b).Col(axis).Sub(was).Len() > swing*was.Len() {
			return false
		}
	}
	return true
}
