package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// JointFrame returns where a joint is and the unit vector of its axis, given its object's world matrix.
// The object's scale moves the anchor, and does not bend the axis.
func JointFrame(joint *world.Joint, matrix mgl64.Mat4) (anchor, axis mgl64.Vec3) {
	longest := max(math.Abs(joint.Axis[0]), math.Abs(joint.Axis[1]), math.Abs(joint.Axis[2]))
	for i, along := range joint.Axis {
		axis = axis.Add(matrix.Col(i).Vec3().Normalize().Mul(along / longest))
	}
	return Apply(matrix, mgl64.Vec3(joint.Anchor)), axis.Normalize()
}
