package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

var errNoSelection = errors.New("select at least one object")

// Delete removes objects and all below them, and drops the references to them: a door whose key goes is left unlocked.
func Delete(place string, ids ...string) Op {
	return removing(place, func(p *world.Place) ([]*world.Object, error) {
		removed := families(p.Objects, ids)
		for _, o := range removed {
			p.Objects = p.Objects.Without(o.ID)
		}
		return removed, nil
	})
}

// families lists some objects with all below them, each once.
func families(objects world.Objects, ids []string) (members []*world.Object) {
	for _, root := range objects.Roots(ids...) {
		members = slices.AppendSeq(append(members, root), objects.Descendants(root.ID))
	}
	return members
}

// Reparent puts objects under a parent, or at the top for "", keeping their poses. It fails, and says
// why, when no position, rotation and scale under that parent can give the pose.
func Reparent(place, parent string, ids ...string) Op {
	return inPlace(place, func(p *world.Place) error { return reparent(p, parent, p.Objects.Roots(ids...)) })
}

func reparent(p *world.Place, parentID string, objects []*world.Object) error {
	parent := p.Objects.Get(parentID)
	if parent == nil && parentID != "" {
		return errNoObject(parentID)
	}
	lineage := slices.AppendSeq([]*world.Object{parent}, p.Objects.Ancestors(parentID))
	toParent := inverse(p.WorldMatrix(parentID))
	for _, o := range objects {
		if slices.Contains(lineage, o) {
			return fmt.Errorf("%q cannot go inside itself or one of its own children", o.Label())
		}
		if o.Parent == parentID {
			continue
		}
		moved := *o
		var ok bool
		moved.Position, moved.Rotation, moved.Scale, ok = world.Decompose(toParent.Mul4(p.WorldMatrix(o.ID)), o.Scale)
		if !ok {
			return fmt.Errorf("%q cannot keep its pose there: it is turned against a parent whose scale differs between axes, "+
				"which shears it; give that parent an even scale, or put both in a group", o.Label())
		}
		if turn := world.RotationMatrix(moved.Rotation); turn.ApproxFuncEqual(world.RotationMatrix(o.Rotation), near) {
			// The same turn has many spellings; the creator's stays.
			moved.Rotation = o.Rotation
		}
		moved.Parent = parentID
		put(p, &moved)
	}
	return nil
}

func near(a, b float64) bool { return mgl64.Abs(a-b) < 1e-12 }

// inverse inverts an affine matrix at any scale; mgl64's own gives up on a small determinant.
func inverse(m mgl64.Mat4) mgl64.Mat4 {
	x, y, z := m.Mat3().Cols()
	basis := mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / x.Dot(y.Cross(z)))
	inverted := basis.Mat4()
	inverted.SetCol(3, basis.Mul3x1(m.Col(3).Vec3()).Mul(-1).Vec4(1))
	return inverted
}

// groupName is what a new group is called.
const groupName = "Group"

// Group puts objects under a new empty one at their middle, keeping their poses.
func Group(place, groupID string, ids ...string) Op {
	return inPlace(place, func(p *world.Place) error {
		members := p.Objects.Roots(ids...)
		if len(members) == 0 {
			return errNoSelection
		}
		if p.Objects.Get(groupID) != nil {
			return fmt.Errorf("the ID %q is taken", groupID)
		}
		group := world.NewObject(groupID)
		group.Name, group.Parent = labelsOf(p.Objects).claim(groupName), commonAncestor(p.Objects, members)
		var middle mgl64.Vec3
		for _, member := range members {
			middle = middle.Add(p.WorldMatrix(member.ID).Col(3).Vec3().Mul(1 / float64(len(members))))
		}
		for axis, coordinate := range mgl64.TransformCoordinate(middle, inverse(p.WorldMatrix(group.Parent))) {
			group.Position[axis] = mgl64.Round(coordinate, 2)
		}
		put(p, group)
		p.Objects = p.Objects.WithAfter(p.Objects.Previous(members[0].ID), p.Objects.Get(groupID))
		return reparent(p, groupID, members)
	})
}

func commonAncestor(objects world.Objects, members []*world.Object) string {
	common := slices.Collect(objects.Ancestors(members[0].ID))
	for _, member := range members[1:] {
		own := slices.Collect(objects.Ancestors(member.ID))
		common = slices.DeleteFunc(common, func(o *world.Object) bool { return !slices.Contains(own, o) })
	}
	if len(common) == 0 {
		return ""
	}
	return common[0].ID
}

// Ungroup moves the objects' children up one level, keeping their poses, and removes each object that
// was nothing but a group.
func Ungroup(place string, ids ...string) Op {
	return removing(place, func(p *world.Place) (removed []*world.Object, _ error) {
		for _, group := range p.Objects.Roots(ids...) {
			// A cut belongs to the shape that it cuts.
			children := slices.DeleteFunc(slices.Collect(p.Objects.Children(group.ID)), func(o *world.Object) bool { return o.Cut && group.Drawn() })
			if err := reparent(p, group.Parent, children); err != nil {
				return nil, err
			}
			if len(children) > 0 && onlyGroups(group) {
				p.Objects, removed = p.Objects.Without(group.ID), append(removed, group)
			}
		}
		return removed, nil
	})
}

// onlyGroups reports whether an object does nothing but hold its children.
func onlyGroups(o *world.Object) bool {
	return !o.Drawn() && !o.Cut && o.Prefab == "" && len(o.Components())+len(o.Variants) == 0
}

// MoveBy moves objects along the world's axes, whatever their parents' transforms.
func MoveBy(place string, offset world.Vec3, ids ...string) Op {
	return inPlace(place, func(p *world.Place) error {
		for _, o := range p.Objects.Roots(ids...) {
			move(p, o, offset)
		}
		return nil
	})
}

func move(p *world.Place, o *world.Object, offset world.Vec3) {
	moved := *o
	local := inverse(p.WorldMatrix(o.Parent)).Mat3().Mul3x1(mgl64.Vec3(offset))
	moved.Position = world.Vec3(mgl64.Vec3(o.Position).Add(local))
	put(p, &moved)
}

// Side is the part of their bounds by which objects are aligned.
type Side int

// The sides.
const (
	Lowest Side = iota
	Middle
	Highest
)

func (s Side) of(low, high float64) float64 { return low + (high-low)*float64(s)/2 }

// Align moves objects along one of the world's axes (0, 1 or 2) until one side of each lines up with
// that side of them all. bounds gives an object's box in the world; nil stands for Place.Bounds.
func Align(place string, axis int, side Side, bounds func(id string) (low, high world.Vec3), ids ...string) Op {
	return inPlace(place, func(p *world.Place) error {
		objects, measure := p.Objects.Roots(ids...), bounds
		if len(objects) == 0 {
			return errNoSelection
		}
		if measure == nil {
			measure = func(id string) (low, high world.Vec3) { return p.Bounds(id) }
		}
		lows, highs := make([]float64, len(objects)), make([]float64, len(objects))
		for i, o := range objects {
			low, high := measure(o.ID)
			lows[i], highs[i] = low[axis], high[axis]
		}
		line := side.of(slices.Min(lows), slices.Max(highs))
		for i, o := range objects {
			var offset world.Vec3
			offset[axis] = line - side.of(lows[i], highs[i])
			move(p, o, offset)
		}
		return nil
	})
}
