package edit

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// Add is Put for new objects. It numbers the name of the first if another object has it.
func Add(place string, objects ...*world.Object) Op {
	return inPlace(place, func(p *world.Place) error {
		for i, o := range objects {
			if i == 0 {
				o = new(*o)
				o.Name = labelsOf(p.Objects).claim(o.Name)
			}
			put(p, o)
		}
		return nil
	})
}

// HasPivot reports whether an object is a group, whose origin can move while all that it shows stays.
func HasPivot(p *world.Place, o *world.Object) bool {
	for range p.Objects.Children(o.ID) {
		return o.Shape == "" && o.Model == "" && o.Prefab == ""
	}
	return false
}

// SetPivot moves a group's origin to a point of the world, and leaves its children where they are.
func SetPivot(place, id string, point world.Vec3) Op {
	return inPlace(place, func(p *world.Place) error {
		group := p.Objects.Get(id)
		if group == nil {
			return errNoObject(id)
		}
		if !HasPivot(p, group) {
			return fmt.Errorf("%q is not a group: put it in one to give it a pivot", group.Label())
		}
		offset := mgl64.Vec3(point).Sub(p.WorldMatrix(id).Col(3).Vec3())
		move(p, group, world.Vec3(offset))
		for _, child := range slices.Collect(p.Objects.Children(id)) {
			move(p, child, world.Vec3(offset.Mul(-1)))
		}
		return nil
	})
}

// MoveFace moves the low or the high face of a shape, along one of its own axes, outwards by some metres. The opposite
// face and the children stay where they are. But a cut that reaches the face, or leaves only a wall before it, keeps up
// with it: one that passes the shape's middle stretches, and any other moves along.
func MoveFace(place, id string, axis int, high bool, metres float64) Op {
	return inPlace(place, func(p *world.Place) error {
		o := p.Objects.Get(id)
		if o == nil {
			return errNoObject(id)
		}
		f := faceMove{axis: axis, side: -1, length: p.WorldMatrix(id).Col(axis).Len()}
		if f.growth = metres / f.length; !(f.growth > -1) {
			return fmt.Errorf("a face of %q cannot pass the opposite one", o.Label())
		}
		if high {
			f.side = 1
		}
		resized := *o
		resized.Position = world.Vec3(mgl64.Vec3(o.Position).Add(o.Matrix().Col(axis).Vec3().Mul(f.side * f.growth / 2)))
		resized.Scale[axis] *= 1 + f.growth
		put(p, &resized)
		for _, child := range slices.Collect(p.Objects.Children(id)) {
			put(p, f.carry(*child))
		}
		return nil
	})
}

// faceMove is the move of one face. Growth is a share of the length, which is in metres.
type faceMove struct {
	axis                 int
	side, growth, length float64
}

// carry returns a child as it is within its resized parent.
func (f faceMove) carry(child world.Object) *world.Object {
	const thickestWall = 0.35
	// Both count towards the face, which lies at a half.
	centre, reach := f.side*child.Position[f.axis], 0.0
	turn := world.RotationMatrix(child.Rotation)
	for own, scale := range child.Scale {
		reach += math.Abs(turn.At(f.axis, own)*scale) / 2
	}
	stretch := 1.0
	switch {
	case !child.Cut || (0.5-centre-reach)*f.length > thickestWall:
	case centre-reach < 0 && 2*reach+f.growth > 0:
		centre, stretch = centre+f.growth/2, 1+f.growth/(2*reach)
	default:
		centre += f.growth
	}
	child.Position[f.axis] = f.side * (centre - f.growth/2) / (1 + f.growth)
	// A child that lies askew would have to shear to keep its size, so it stretches with its parent.
	for own := range child.Scale {
		if math.Abs(turn.At(f.axis, own)) > 1-1e-9 {
			child.Scale[own] *= stretch / (1 + f.growth)
		}
	}
	return &child
}
