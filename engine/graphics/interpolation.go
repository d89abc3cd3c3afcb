package graphics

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
	// A move of more than maxTravel metres in one tick is a teleport, and is not interpolated.
	maxTravel = 3
	// Past this share of an axis's length, about 40°, linear interpolation would visibly shrink the object.
	maxAxisChange = 0.7
)

// interpolation interpolates transforms between the last two ticks. The zero value is inactive.
type interpolation struct {
	from, to *presentation.Scene
	moved    []*presentation.Object
	began    time.Time
}

// newInterpolation is inactive when nothing moved.
func newInterpolation(from, to *presentation.Scene, now time.Time) interpolation {
	if from == nil || to == nil || from.Environment().Place != to.Environment().Place {
		return interpolation{}
	}
	patch := presentation.Diff(from, to)
	moved := slices.DeleteFunc(patch.Objects, func(o *presentation.Object) bool {
		old := from.Object(o.ID)
		return old == nil || old.Mesh != o.Mesh || len(old.Skin) != len(o.Skin) || !continuous(old.Matrix, o.Matrix)
	})
	if len(moved) == 0 && patch.Actors == nil {
		return interpolation{}
	}
	return interpolation{from: from, to: to, moved: moved, began: now}
}

// at returns the scene of a moment, or nil once the tick's length has passed.
func (t interpolation) at(now time.Time) *presentation.Scene {
	share := now.Sub(t.began).Seconds() / tickInterval.Seconds()
	if t.to == nil || share >= 1 {
		return nil
	}
	patch := presentation.Patch{Actors: new(actorsBetween(t.from.Actors(), t.to.Actors(), share))}
	for _, o := range t.moved {
		patch.Objects = append(patch.Objects, objectBetween(t.from.Object(o.ID), *o, share))
	}
	// A degenerate matrix on the way gives a nil scene, so the tick is shown uninterpolated.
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
	to.Mix = presentation.Between(from.Mix, to.Mix, share)
	if len(from.Morph) == len(to.Morph) {
		to.Morph = slices.Clone(to.Morph)
		mix(to.Morph, from.Morph, float32(share))
	}
	return &to
}

// actorsBetween leaves the stamped travelers of a room to the renderer's playout.
func actorsBetween(from, to []presentation.Actor, share float64) []presentation.Actor {
	between := slices.Clone(to)
	for i, actor := range to {
		was := slices.IndexFunc(from, func(old presentation.Actor) bool { return old.ID == actor.ID })
		if was < 0 || actor.Stamp != nil || mgl64.Vec3(actor.Position).Sub(mgl64.Vec3(from[was].Position)).Len() > maxTravel {
			continue
		}
		mix(between[i].Position[:], from[was].Position[:], share)
		between[i].Mix = presentation.Between(from[was].Mix, actor.Mix, share)
		between[i].Yaw -= (1 - share) * math.Remainder(actor.Yaw-from[was].Yaw, 360)
	}
	return between
}

// mix interpolates from origins to values, in place. A value that did not change stays exact.
func mix[F float32 | float64](values, origins []F, share F) {
	for i, origin := range origins {
		values[i] = origin + (values[i]-origin)*share
	}
}

func continuous(a, b presentation.Matrix) bool {
	return mgl64.Mat4(b).Col(3).Sub(mgl64.Mat4(a).Col(3)).Len() <= maxTravel && turnsLittle(a, b)
}

func turnsLittle(a, b presentation.Matrix) bool {
	for axis := range 3 {
		was := mgl64.Mat4(a).Col(axis)
		if mgl64.Mat4(b).Col(axis).Sub(was).Len() > maxAxisChange*was.Len() {
			return false
		}
	}
	return true
}
