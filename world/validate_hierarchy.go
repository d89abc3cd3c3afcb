package world

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// The limits on a transform with all its parents' applied. They lie inside those of the presentation,
// which leaves room for a model's own transforms and for movement in play.
const (
	maxNesting    = 256
	maxDistance   = 1e7
	maxAxisLength = 1e6
	minAxisLength = 1e-7
	// minSquareness is the least volume that the unit axes may enclose; shear lowers it from 1.
	minSquareness = 1e-5
)

// checkHierarchy checks every parent and every composed transform.
func (v *placeValidator) checkHierarchy() {
	objects := v.place.Objects
	parents := objects.Named(ParentRef)
	v.parents = make(map[string]bool, len(parents))
	for _, parent := range parents {
		v.parents[parent] = true
	}
	for root := range objects.Children("") {
		v.checkSubtree(root, mgl64.Ident4(), 1)
	}
	for _, parent := range parents {
		if parent != "" {
			v.checkParent(parent)
		}
	}
}

// checkChangedHierarchy checks the subtrees of the objects that came, went or moved.
func (v *placeValidator) checkChangedHierarchy(changes []ObjectChange) {
	var moved []string
	parents := map[string]bool{"": true}
	for _, change := range changes {
		before, after := change.Before, change.After
		parent := change.ID
		if after != nil {
			parent = after.Parent
			if before != nil && before.Parent == parent && before.Position == after.Position && before.Rotation == after.Rotation && before.Scale == after.Scale {
				continue
			}
			moved = append(moved, change.ID)
		}
		if !parents[parent] {
			parents[parent] = true
			v.checkParent(parent)
		}
	}
	for _, top := range v.place.Objects.Roots(moved...) {
		depth := 1
		for range v.place.Objects.Ancestors(top.ID) {
			depth++
		}
		v.checkSubtree(top, v.place.WorldMatrix(top.Parent), depth)
	}
}

// checkParent checks that an ID which objects give as their parent exists, and is not its own ancestor.
func (v *placeValidator) checkParent(id string) {
	objects := v.place.Objects
	parent := objects.Get(id)
	if parent == nil {
		for orphan := range objects.Children(id) {
			v.problems = append(v.problems, v.unknown(objectPath(v.path, orphan, "parent"), v.place, ObjectRef, id))
		}
		return
	}
	depth := 1
	for ancestor := range objects.Ancestors(id) {
		if ancestor == parent {
			v.refuse(parent, "parent", "the parents form a cycle: %q would be inside itself", parent.Label())
			return
		}
		depth++
	}
	if depth > maxNesting {
		// The chain may be a cycle too long to go round, which no walk from a root would reach.
		v.refuse(parent, "parent", "the parents go on past the limit of %d levels, or form a cycle", maxNesting)
	}
}

func (v *placeValidator) checkSubtree(o *Object, parent mgl64.Mat4, depth int) {
	if o.collapsed() || o.ID == "" {
		return
	}
	if depth > maxNesting {
		v.refuse(o, "parent", "nested deeper than the limit of %d levels", maxNesting)
		return
	}
	matrix := parent.Mul4(o.Matrix())
	if field, fault := matrixFault(matrix); o.Parent != "" && fault != "" {
		v.refuse(o, field, "with its parents' transforms applied, %s", fault)
		return
	}
	if v.parents != nil && !v.parents[o.ID] {
		return
	}
	for child := range v.place.Objects.Children(o.ID) {
		v.checkSubtree(child, matrix, depth+1)
	}
}

func matrixFault(m mgl64.Mat4) (field, fault string) {
	basis := m.Mat3()
	lengths := []float64{basis.Col(0).Len(), basis.Col(1).Len(), basis.Col(2).Len()}
	switch {
	case max(math.Abs(m[12]), math.Abs(m[13]), math.Abs(m[14])) > maxDistance:
		return "position", "the object lies more than 10,000 km from the origin"
	case slices.Max(lengths) > maxAxisLength*(1+1e-9):
		return "scale", "the object's scale is over 1,000,000"
	case slices.Min(lengths) < minAxisLength:
		return "scale", "the object's scale is under 0.0000001"
	case math.Abs(basis.Det()) < minSquareness*lengths[0]*lengths[1]*lengths[2]:
		return "rotation", "the object is sheared flat"
	}
	return "", ""
}
