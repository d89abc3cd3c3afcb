package mesh

import "cmp"

// Layers is what glTF's material extensions add to a metallic-roughness material. The zero value adds nothing.
type Layers struct {
	// Transmission is the share of the light that passes through the surface instead of scattering in it.
	Transmission float32
	// Thickness is that of the volume under the surface, in the mesh's units; 0 makes a thin wall. White light is
	// AttenuationColor after AttenuationDistance metres of it; 0 makes it clear.
	Thickness, AttenuationDistance float32
	AttenuationColor               [3]float32
	// IOR is the index of refraction; 0 stands for 1.5.
	IOR float32
	// Specular and SpecularColor scale a non-metal's reflection, if HasSpecular is set.
	HasSpecular   bool
	Specular      float32
	SpecularColor [3]float32

	Clearcoat, ClearcoatRoughness, ClearcoatNormalScale float32

	SheenColor     [3]float32
	SheenRoughness float32

	// The colour maps are sRGB. Transmission and clearcoat are read from red, thickness and clearcoat roughness
	// from green, and specular and sheen roughness from alpha.
	TransmissionMap, ThicknessMap, SpecularMap, SpecularColorMap *Texture
	ClearcoatMap, ClearcoatRoughnessMap, ClearcoatNormalMap      *Texture
	SheenColorMap, SheenRoughnessMap                             *Texture
}

// DefaultIOR is the index of refraction of a material that states none.
const DefaultIOR = 1.5

// RefractiveIndex returns IOR, or its default.
func (l *Layers) RefractiveIndex() float32 { return cmp.Or(l.IOR, DefaultIOR) }

// LayerMaps is how many maps Layers has.
const LayerMaps = 9

// Maps returns the fields that hold the maps, in the order that they are declared.
func (l *Layers) Maps() [LayerMaps]**Texture {
	return [...]**Texture{
		&l.TransmissionMap, &l.ThicknessMap, &l.SpecularMap, &l.SpecularColorMap,
		&l.ClearcoatMap, &l.ClearcoatRoughnessMap, &l.ClearcoatNormalMap, &l.SheenColorMap, &l.SheenRoughnessMap,
	}
}

// AllMaps returns the fields that hold the material's own maps, then those of its layers.
func (m *Material) AllMaps() []**Texture {
	own, layers := m.Maps(), m.Layers.Maps()
	return append(own[:], layers[:]...)
}
