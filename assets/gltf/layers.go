package gltf

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

const (
	extensionTransmission = "KHR_materials_transmission"
	extensionVolume       = "KHR_materials_volume"
	extensionIOR          = "KHR_materials_ior"
	extensionSpecular     = "KHR_materials_specular"
	extensionClearcoat    = "KHR_materials_clearcoat"
	extensionSheen        = "KHR_materials_sheen"

	// maxIOR also stands for the infinite index that glTF writes as 0.
	maxIOR = 1000
)

type materialExtensions struct {
	Unlit    *struct{} `json:"KHR_materials_unlit,omitzero"`
	Emissive struct {
		Strength *float32 `json:"emissiveStrength"`
	} `json:"KHR_materials_emissive_strength,omitzero"`
	Transmission struct {
		Factor float32     `json:"transmissionFactor"`
		Map    *textureUse `json:"transmissionTexture,omitzero"`
	} `json:"KHR_materials_transmission,omitzero"`
	Volume struct {
		Thickness float32     `json:"thicknessFactor"`
		Map       *textureUse `json:"thicknessTexture,omitzero"`
		Distance  float64     `json:"attenuationDistance,omitzero"`
		Color     *[3]float32 `json:"attenuationColor,omitzero"`
	} `json:"KHR_materials_volume,omitzero"`
	Refraction struct {
		Index *float32 `json:"ior"`
	} `json:"KHR_materials_ior,omitzero"`
	Specular struct {
		Factor   *float32    `json:"specularFactor,omitzero"`
		Map      *textureUse `json:"specularTexture,omitzero"`
		Color    *[3]float32 `json:"specularColorFactor,omitzero"`
		ColorMap *textureUse `json:"specularColorTexture,omitzero"`
	} `json:"KHR_materials_specular,omitzero"`
	Clearcoat struct {
		Factor       float32     `json:"clearcoatFactor"`
		Map          *textureUse `json:"clearcoatTexture,omitzero"`
		Roughness    float32     `json:"clearcoatRoughnessFactor"`
		RoughnessMap *textureUse `json:"clearcoatRoughnessTexture,omitzero"`
		NormalMap    *textureUse `json:"clearcoatNormalTexture,omitzero"`
	} `json:"KHR_materials_clearcoat,omitzero"`
	Sheen struct {
		Color        [3]float32  `json:"sheenColorFactor"`
		ColorMap     *textureUse `json:"sheenColorTexture,omitzero"`
		Roughness    float32     `json:"sheenRoughnessFactor"`
		RoughnessMap *textureUse `json:"sheenRoughnessTexture,omitzero"`
	} `json:"KHR_materials_sheen,omitzero"`
}

// maps returns the fields that hold the textures, in the order of mesh.Material.AllMaps.
func (m *material) maps() []**textureUse {
	e := &m.Extensions
	return []**textureUse{
		&m.PBR.ColorMap, &m.PBR.MetalRoughMap, &m.NormalMap, &m.OcclusionMap, &m.EmissionMap,
		&e.Transmission.Map, &e.Volume.Map, &e.Specular.Map, &e.Specular.ColorMap,
		&e.Clearcoat.Map, &e.Clearcoat.RoughnessMap, &e.Clearcoat.NormalMap, &e.Sheen.ColorMap, &e.Sheen.RoughnessMap,
	}
}

func (e *materialExtensions) layers() mesh.Layers {
	white := [3]float32{1, 1, 1}
	l := mesh.Layers{
		Transmission: saturate(e.Transmission.Factor), Thickness: max(e.Volume.Thickness, 0),
		Clearcoat: saturate(e.Clearcoat.Factor), ClearcoatRoughness: saturate(e.Clearcoat.Roughness),
		SheenColor: clampColor(e.Sheen.Color, 1), SheenRoughness: saturate(e.Sheen.Roughness),
	}
	// Some exporters write the largest double for a clear volume.
	if distance := e.Volume.Distance; distance > 0 && distance < 1e30 {
		l.AttenuationDistance, l.AttenuationColor = float32(distance), clampColor(valueOr(e.Volume.Color, white), 1)
	}
	if index := e.Refraction.Index; index != nil {
		if l.IOR = mgl32.Clamp(*index, 1, maxIOR); *index == 0 {
			l.IOR = maxIOR
		}
	}
	if l.HasSpecular = isSet(e.Specular); l.HasSpecular {
		l.Specular, l.SpecularColor = saturate(valueOr(e.Specular.Factor, 1)), clampColor(valueOr(e.Specular.Color, white), maxEmission)
	}
	if normals := e.Clearcoat.NormalMap; normals != nil {
		l.ClearcoatNormalScale = valueOr(normals.Scale, 1)
	}
	return l
}

func isSet[T comparable](value T) bool {
	var zero T
	return value != zero
}

func clampColor(color [3]float32, most float32) [3]float32 {
	return [3]float32{mgl32.Clamp(color[0], 0, most), mgl32.Clamp(color[1], 0, most), mgl32.Clamp(color[2], 0, most)}
}

// layers adds the factors to extensions that have their textures already.
func (w *writer) layers(e *materialExtensions, l mesh.Layers) {
	e.Transmission.Factor, e.Volume.Thickness = l.Transmission, l.Thickness
	e.Clearcoat.Factor, e.Clearcoat.Roughness = l.Clearcoat, l.ClearcoatRoughness
	e.Sheen.Color, e.Sheen.Roughness = l.SheenColor, l.SheenRoughness
	if l.AttenuationDistance > 0 {
		e.Volume.Distance, e.Volume.Color = float64(l.AttenuationDistance), &l.AttenuationColor
	}
	if l.IOR != 0 {
		e.Refraction.Index = &l.IOR
	}
	if l.HasSpecular {
		e.Specular.Factor, e.Specular.Color = &l.Specular, &l.SpecularColor
	}
	if e.Clearcoat.NormalMap != nil {
		e.Clearcoat.NormalMap.Scale = &l.ClearcoatNormalScale
	}
	for name, used := range map[string]bool{
		extensionTransmission: isSet(e.Transmission), extensionVolume: isSet(e.Volume), extensionIOR: isSet(e.Refraction),
		extensionSpecular: isSet(e.Specular), extensionClearcoat: isSet(e.Clearcoat), extensionSheen: isSet(e.Sheen),
	} {
		if used {
			w.uses(name)
		}
	}
}
