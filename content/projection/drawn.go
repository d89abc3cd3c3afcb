package projection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// DrawnMatrix returns the world matrix at which a scene draws an object, unless it has no record.
// For a model it is worked out from the first part, as if no clip moved that.
func DrawnMatrix(scene *presentation.Scene, o *world.Object, assets Library) (matrix mgl64.Mat4, drawn bool) {
	record, local := scene.Object(o.ID), mgl64.Ident4()
	modelled := o.Model != "" || o.NPC != nil && !o.Drawn()
	if record == nil && !modelled {
		record = scene.Object(o.ID + partSeparator + "0")
	}
	if record == nil && modelled && assets != nil {
		model, err := animate.Object(o, assets)
		if record = scene.Object(o.ID + partSeparator + "0"); err != nil || record == nil {
			return matrix, false
		}
		first := model.Place(nil, model.Fit)[0]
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
	return matrix.Mul4(rig.Inverse(local)), true
}
