package gpuscene

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

// A name tag's height above the hat and its greatest size, in metres.
const (
	tagAltitude = 0.4
	tagHeight   = 0.2
	tagWidth    = 2
)

// nameTag is the lettering over a traveler who has a name, on a plate that keeps it legible.
type nameTag struct {
	letters, plate Record
	name           string
	aspect         float64
}

// tag keeps a traveler's name overhead and facing the camera.
func (r *Scene) tag(t *traveler, camera presentation.Camera, unseen bool) {
	const margin, thickness = 0.1, 0.01
	tag := &t.tag
	if tag.name != t.actor.Name {
		tag.name, tag.aspect = t.actor.Name, mesh.LetteringAspect(t.actor.Name)
	}
	if tag.name == "" {
		r.untag(t)
		return
	}
	right, up, forward := camera.Basis()
	centre := mgl64.Vec3(t.actor.Position).Add(mgl64.Vec3{0, topOf(t.actor) + tagAltitude, 0})
	facing := mgl64.Mat4FromCols(mgl64.Vec3(right).Vec4(0), mgl64.Vec3(up).Vec4(0), mgl64.Vec3(forward).Mul(-1).Vec4(0), centre.Vec4(1))
	put := func(record *Record, form presentation.Mesh, level float32, width, height, depth float64) {
		matrix := presentation.Matrix(facing.Mul4(mgl64.Scale3D(width, height, depth)))
		if record.Batch == nil || record.Matrix != matrix || record.Mesh != form || record.unseen != unseen {
			record.unseen = unseen
			material := presentation.Material{Color: presentation.RGB{level, level, level}, Shading: presentation.Unlit, Opacity: 1}
			r.place(record, &presentation.Object{Matrix: matrix, Mesh: form, Material: material}, true)
		}
	}
	height := min(tagHeight, tagWidth/tag.aspect)
	put(&tag.plate, presentation.Mesh{Shape: "box"}, 0.02, height*tag.aspect+margin, height+margin, thickness)
	put(&tag.letters, presentation.Mesh{Shape: "lettering", Text: tag.name}, 1, height*tag.aspect, height, 3*thickness)
}

func (r *Scene) untag(t *traveler) {
	r.leave(&t.tag.letters)
	r.leave(&t.tag.plate)
}
