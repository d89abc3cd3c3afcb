package roster

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

// A name tag's height above the feet and its greatest size, in metres.
const (
	tagAltitude = 2.05
	tagHeight   = 0.2
	tagWidth    = 2
)

// nameTag is the lettering over a traveler who has a name.
type nameTag struct {
	Record
	name   string
	aspect float64
}

// tag keeps a traveler's name overhead and facing the camera.
func (r *Roster) tag(t *traveler, camera presentation.Camera, unseen bool) {
	tag := &t.tag
	if tag.name != t.actor.Name {
		tag.name, tag.aspect = t.actor.Name, mesh.LetteringAspect(t.actor.Name)
	}
	if tag.name == "" {
		r.leave(&tag.Record)
		return
	}
	height := min(tagHeight, tagWidth/tag.aspect)
	right, up, forward := camera.Basis()
	object := &presentation.Object{
		Matrix: presentation.Matrix(mgl64.Mat4FromCols(
			mgl64.Vec3(right).Mul(height*tag.aspect).Vec4(0), mgl64.Vec3(up).Mul(height).Vec4(0),
			mgl64.Vec3(forward).Mul(-0.01).Vec4(0), mgl64.Vec3(t.actor.Position).Add(mgl64.Vec3{0, tagAltitude, 0}).Vec4(1))),
		Mesh:     presentation.Mesh{Shape: "lettering", Text: tag.name},
		Material: presentation.Material{Color: presentation.RGB{1, 1, 1}, Shading: presentation.Unlit, Opacity: 1},
	}
	if tag.Batch == nil || tag.Matrix != object.Matrix || tag.Mesh != object.Mesh || tag.unseen != unseen {
		tag.unseen = unseen
		r.place(&tag.Record, object, true)
	}
}
