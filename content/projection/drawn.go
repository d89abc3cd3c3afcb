package projection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// DrawnMatrix returns the world matrix at which a scene draws an object, unless it has no record.
// For a model it is worked out from the first part, as if no clip moved that.
func DrawnMatrix(scene *presentation.Scene, o *world.Object, assets Library) (matrix mgl64.Mat4, drawn bool) {
	record, local := scene.Object(o.ID), mgl64.Ident4()
	if record == nil && o.Model == "" {
		record = scene.Object(o.ID + partSeparator + "0")
	}
	if record == nil && o.Model != "" && assets != nil {
		model, _, err := assets.Model(string(o.Model))
		if record = scene.Object(o.ID + partSeparator + "0"); err != nil || record == nil {
			return matrix, false
		}
		first := model.Pose("", 0)[0]
		if local = first.Matrix; first.Mirrored {
			local = local.Mul4(mgl64.Scale3D(-1, 1, 1))
		}
	}
	if record == nil {
		return matrix, false
	}
	if matrix = mgl64.Mat4(record.Matrix); record.Mesh.Mirrored {
		matrix = matrix.Mul4(mgl64.Scale3D(-1, 1, 1))
	}
	// Inv takes a small determinant for zero, so the part's scale is taken out first.
	size := local.Col(0).Len()
	unscale := mgl64.Scale3D(1/size, 1/size, 1/size)
	return matrix.Mul4(unscale).Mul4(local.Mul4(unscale).Inv()), true
}
