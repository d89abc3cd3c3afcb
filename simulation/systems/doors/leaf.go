package doors

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// shown is the share of a sliding or lifting door that stays in its doorway.
const shown = 0.05

var noShift mgl64.Vec3

// leaf is a door of the current place, and the box around it and its children in its own frame.
type leaf struct {
	*kernel.Entity
	extent collider.Box
}

// opened returns the transform of a door that has travelled some way.
func (l *leaf) opened(d door) mgl64.Mat4 {
	share := float64(d.Travel) / travelTicks
	share = share * share * (3 - 2*share)
	across, up := l.Matrix.Col(0).Vec3(), l.Matrix.Col(1).Vec3()
	size := l.extent.Size()
	switch {
	case d.Travel == 0:
		return mgl64.Ident4()
	case l.Object.Door.Opens == world.Slide:
		return mgl64.Translate3D(across.Mul(size[0] * share * (1 - shown)).Elem())
	case l.Object.Door.Opens == world.Lift:
		return mgl64.Translate3D(up.Mul(size[1] * share * (1 - shown)).Elem())
	case !(up.Len() > 0):
		return mgl64.Ident4()
	case d.Reversed:
		share = -share
	}
	center := l.extent.Center()
	hinge := collider.Apply(l.Matrix, mgl64.Vec3{l.extent.Min[0], center[1], center[2]})
	swing := mgl64.HomogRotate3D(share*math.Pi/2, up.Normalize())
	return mgl64.Translate3D(hinge.Elem()).Mul4(swing).Mul4(mgl64.Translate3D(hinge.Mul(-1).Elem()))
}

// swingsTowards reports whether a door that is not reversed would open in a point's direction.
func (l *leaf) swingsTowards(point mgl64.Vec3) bool {
	closed := l.Offset().Mul4(l.Matrix)
	sweep := closed.Col(1).Vec3().Cross(closed.Col(0).Vec3())
	return sweep.Dot(point.Sub(collider.Apply(closed, l.extent.Center()))) > 0
}
