package projection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// Geometry returns a record's triangles, posed by its morph weights and palette, and the matrix that places them,
// which may mirror. The mesh is nil for a record that draws nothing, or whose model is not at hand.
func Geometry(record *presentation.Object, assets Library) (*mesh.Mesh, mgl64.Mat4) {
	geometry, flip := meshOf(record.Mesh, assets)
	matrix := mgl64.Mat4(record.Matrix)
	if geometry != nil {
		geometry = geometry.Morphed(record.Morph)
	}
	if model, found := modelOf(record.Mesh, assets); found && record.Mix != nil {
		return geometry.Skinned(model.Palette(record.Mesh.Part, record.Mix.Layers)), matrix
	}
	if geometry == nil || len(record.Skin) == 0 {
		return geometry, matrix.Mul4(flip)
	}
	palette := make([]mgl64.Mat4, len(record.Skin))
	for i, joint := range record.Skin {
		palette[i] = mgl64.Mat4(joint).Mul4(flip)
	}
	return geometry.Skinned(palette), matrix
}

// Bounds returns a box in the world that holds all of a record, without visiting its vertices.
// Around a skinned part it is generous.
func Bounds(record *presentation.Object, assets Library) (mesh.Bounds, bool) {
	name := record.Mesh
	if record.Mix != nil {
		model, found := modelOf(name, assets)
		if !found {
			return mesh.Bounds{}, false
		}
		return model.PosedBounds(name.Part, record.Mix.Layers).Transformed(mgl64.Mat4(record.Matrix)), true
	}
	if name.Shape == string(world.Lettering) {
		// Letters fill the same cube, and are costly to build.
		name.Shape = string(world.Box)
	}
	geometry, flip := meshOf(name, assets)
	if geometry == nil {
		return mesh.Bounds{}, false
	}
	local := geometry.MorphedBounds(record.Morph)
	under := func(joint presentation.Matrix) mesh.Bounds {
		return local.Transformed(mgl64.Mat4(record.Matrix).Mul4(mgl64.Mat4(joint)).Mul4(flip))
	}
	if len(record.Skin) == 0 {
		return under(presentation.Identity), true
	}
	box := under(record.Skin[0])
	for _, joint := range record.Skin[1:] {
		box = box.Union(under(joint))
	}
	return box, true
}

// meshOf returns the mesh as stored, and the flip that the name asks for.
func meshOf(name presentation.Mesh, assets Library) (*mesh.Mesh, mgl64.Mat4) {
	flip := mgl64.Ident4()
	if name.Mirrored {
		flip[0] = -1
	}
	if name.Built != nil {
		return name.Built.Mesh(), flip
	}
	if name.Shape == string(world.Lettering) {
		return mesh.Lettering(name.Text), flip
	}
	if shape, builtIn := mesh.Shape(name.Shape); builtIn {
		return shape, flip
	}
	if model, found := modelOf(name, assets); found {
		return model.Parts[name.Part].Mesh, flip
	}
	return nil, flip
}

// modelOf returns the model that a mesh is a part of, if that is at hand.
func modelOf(name presentation.Mesh, assets Library) (model rig.Loaded, found bool) {
	if name.Model.Path == "" {
		return model, false
	}
	model, err := rig.Load(assets, name.Model.Path)
	return model, err == nil && model.Hash == name.Model.Hash && name.Part < len(model.Parts)
}
