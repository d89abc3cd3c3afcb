package gizmo

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Change is a Move, a Turn or a Stretch, in the world's frame.
type Change interface {
	// Verb names the change in the history.
	Verb() string
	// Op makes the change to objects of a place, none of which is below another.
	Op(place string, ids []string) edit.Op
}

// Move is an offset.
type Move mgl64.Vec3

func (Move) Verb() string { return "Move" }

func (m Move) Op(place string, ids []string) edit.Op {
	return edit.MoveBy(place, world.Vec3(m), ids...)
}

// Turn is a rotation about a line. It leaves every scale alone, even under a parent that is stretched.
type Turn struct {
	Pivot, Axis mgl64.Vec3
	Degrees     float64
}

func (Turn) Verb() string { return "Rotate" }

func (t Turn) Op(place string, ids []string) edit.Op {
	rotation := mgl64.HomogRotate3D(mgl64.DegToRad(t.Degrees), t.Axis).Mat3()
	return reshape(place, ids, t.Pivot, rotation, func(p *world.Place, o *world.Object) {
		parent := Orientation(p, o.Parent)
		o.Rotation = world.Euler(parent.Transpose().Mul3(rotation).Mul3(parent).Mul3(world.RotationMatrix(o.Rotation)))
	})
}

// Stretch scales along a frame's axes, from its origin. An object that lies askew grows along its own axes by
// as much as each is stretched, since it cannot shear.
type Stretch struct {
	Frame
	Factors mgl64.Vec3
}

func (Stretch) Verb() string { return "Scale" }

func (s Stretch) Op(place string, ids []string) edit.Op {
	stretch := s.Axes.Mul3(mgl64.Diag3(s.Factors)).Mul3(s.Axes.Transpose())
	return reshape(place, ids, s.Origin, stretch, func(p *world.Place, o *world.Object) {
		stretched := stretch.Mul3(Orientation(p, o.ID))
		for axis := range o.Scale {
			o.Scale[axis] *= stretched.Col(axis).Len()
		}
	})
}

// reshape carries each object's origin through a linear map about a pivot, and lets own do the rest.
func reshape(place string, ids []string, pivot mgl64.Vec3, linear mgl64.Mat3, own func(*world.Place, *world.Object)) edit.Op {
	return func(w *world.World) (_ *world.World, err error) {
		if linear.ApproxFuncEqual(mgl64.Ident3(), func(a, b float64) bool { return mgl64.Abs(a-b) < 1e-12 }) {
			return w, nil
		}
		before := w.Place(place)
		for _, id := range ids {
			w, err = edit.Update(place, id, func(o *world.Object) {
				arm := before.WorldMatrix(id).Col(3).Vec3().Sub(pivot)
				offset := pick.Inverse(before.WorldMatrix(o.Parent).Mat3()).Mul3x1(linear.Mul3x1(arm).Sub(arm))
				o.Position = world.Vec3(mgl64.Vec3(o.Position).Add(offset))
				own(before, o)
			})(w)
			if err != nil {
				return nil, err
			}
		}
		return w, nil
	}
}

// Orientation returns an object's axes in the world, with its own and its ancestors' mirroring but none of their scale.
func Orientation(place *world.Place, id string) mgl64.Mat3 {
	axes := mgl64.Ident3()
	for o := place.Objects.Get(id); o != nil; o = place.Objects.Get(o.Parent) {
		signs := mgl64.Vec3{1, 1, 1}
		for axis, scale := range o.Scale {
			if scale < 0 {
				signs[axis] = -1
			}
		}
		axes = world.RotationMatrix(o.Rotation).Mul3(mgl64.Diag3(signs)).Mul3(axes)
	}
	return axes
}
