package presentation

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// MeshFacts is what a receiver must know of a skinned mesh to check a palette against it.
type MeshFacts struct {
	// Joints is how many palette entries the vertices refer to.
	Joints int
	// Min and Max bound the vertices before skinning.
	Min, Max Vec3
}

// CheckMeshes makes the receiver refuse a palette that misses a joint of its mesh, or that poses the
// mesh out of bounds. A mesh that describe does not know passes.
func (r *Receiver) CheckMeshes(describe func(Mesh) (MeshFacts, bool)) { r.describe = describe }

func (r *Receiver) checkPalettes(objects []*Object) error {
	for _, object := range objects {
		if r.describe == nil || !object.Mesh.Skinned {
			continue
		}
		facts, known := r.describe(object.Mesh)
		switch {
		case !known:
		case object.Cost().SkinMatrices < facts.Joints:
			return conflictf("object %q has %d of its mesh's %d joints", object.ID, object.Cost().SkinMatrices, facts.Joints)
		case !posedInBounds(object, facts):
			return conflictf("object %q is posed beyond ±1e9", object.ID)
		}
	}
	return nil
}

// posedInBounds tries each joint on the whole mesh, since a skinned vertex is a blend of those results.
func posedInBounds(object *Object, facts MeshFacts) bool {
	for _, joint := range object.Skin {
		posed := mgl64.Mat4(object.Matrix).Mul4(mgl64.Mat4(joint))
		for row := range 3 {
			reach := math.Abs(posed.At(row, 3))
			for axis := range 3 {
				reach += math.Abs(posed.At(row, axis)) * max(math.Abs(facts.Min[axis]), math.Abs(facts.Max[axis]))
			}
			if !(reach <= maxCoordinate) {
				return false
			}
		}
	}
	return true
}
