package gpuassets

import (
	"bytes"
	"image"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// built returns the geometry of a built mesh, or of a shape that has maps. A map that cannot be read is left out.
func (s *Store) built(want GeometryKey, assets Assets) (*Geometry, error) {
	shape, _ := mesh.Shape(want.Mesh.Shape)
	switch {
	case want.Mesh.Built != nil:
		shape = want.Mesh.Built.Mesh()
	case want.Mesh.Shape == "lettering":
		shape = mesh.Lettering(want.Mesh.Text)
	}
	g, err := s.bareGeometry(shape, want)
	if err != nil {
		return nil, err
	}
	texture := func(file presentation.Asset) *mesh.Texture {
		if file.Path != "" && assets != nil {
			if picture, err := assets.Image(file.Path); err == nil {
				return mesh.NewTexture(picture)
			}
		}
		return nil
	}
	material, maps := mesh.DefaultMaterial(), want.Maps
	material.DoubleSided = want.Mesh.TwoSided || want.Mesh.Shape == "plane"
	material.ColorMap, material.NormalMap = texture(maps.Color), texture(maps.Normal)
	material.MetalRoughMap, material.OcclusionMap = texture(maps.Roughness), texture(maps.Occlusion)
	if material.ColorMap != nil && mayBeTransparent(material.ColorMap.Image) {
		material.Alpha = mesh.Mask
	}
	if want.Mesh.Built != nil {
		g.Sway = shape.Sway()
	}
	g.Features |= shader.Sway.If(g.Sway > 0)
	s.setMaterial(g, withMatcap(g, material, want.Matcap, assets), maps.Color.Path, true)
	return g, nil
}

func mayBeTransparent(picture *mesh.Image) bool {
	_, format, _ := image.DecodeConfig(bytes.NewReader(picture.Encoded))
	return format != "jpeg"
}

// withMatcap returns a material with a matcap, if there is one that can be read, in place of its metallic-roughness map.
func withMatcap(g *Geometry, material *mesh.Material, file presentation.Asset, assets Assets) *mesh.Material {
	if file.Path == "" || assets == nil {
		return material
	}
	picture, err := assets.Image(file.Path)
	if err != nil {
		return material
	}
	shaded := *material
	shaded.MetalRoughMap = mesh.NewTexture(picture)
	shaded.MetalRoughMap.WrapU, shaded.MetalRoughMap.WrapV = mesh.Clamp, mesh.Clamp
	g.Features |= shader.MatcapMap
	return &shaded
}
