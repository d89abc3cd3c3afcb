package export

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
)

const (
	texelsPerMetre = 96
	smallestMap    = 16
	largestMap     = 1024
	// texelBudget bounds the time and memory that the maps of one place take.
	texelBudget = 8 << 20
)

// objectMaterial returns a part's own material as its object changes it.
func (e *exporter) objectMaterial(material mesh.Material, record *presentation.Object) *mesh.Material {
	look := record.Material
	if water := record.Water; water != nil {
		e.warn("water is exported as a still, tinted sheet")
		look = presentation.Material{Color: water.Color, Roughness: 0.05, Opacity: 0.85}
	}
	for i := range look.Color {
		material.Color[i] *= look.Color[i]
		material.Emission[i] += look.Emission[i]
	}
	material.Roughness, material.Metalness = look.Roughness, look.Metalness
	if material.Color[3] *= look.Opacity; look.Opacity < 1 {
		material.Alpha = mesh.Blend
	}
	switch look.Shading {
	case presentation.Unlit:
		material.Unlit = true
	case presentation.Lambert, presentation.Phong, presentation.Toon, presentation.Matcap:
		e.warn("Lambert, Phong, toon and matcap shading are exported as PBR")
	case presentation.PBR:
	}
	return &material
}

func (e *exporter) baked(
	ctx context.Context, record *presentation.Object, geometry *mesh.Mesh, matrix mgl64.Mat4, incoming *mesh.Material,
) (*mesh.Mesh, *mesh.Material, error) {
	decoded, err := incoming.Decoded(e.images.decode)
	if err != nil {
		return nil, nil, err
	}
	id := record.Material.Recipe
	geometry, material, warnings, err := bake.Part(ctx, e.environment.Recipes[id],
		bake.Target{Mesh: geometry, Matrix: matrix, Material: decoded},
		bake.Options{Size: e.mapSize(record, e.density), Parameters: record.Material.Parameters, Images: e.recipeImages(id)})
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range warnings {
		e.warn("recipe " + id + ": " + warning)
	}
	material.Layers = incoming.Layers
	for _, texture := range material.Layers.Maps() {
		if *texture != nil {
			*texture = nil
			e.warn("under a recipe, the maps of a model's transmission, specular, clearcoat and sheen are left out")
		}
	}
	if material.Name = id; material.OcclusionMap != nil {
		// This map is kept as it is, so its pixels need not be.
		material.OcclusionMap.Image = incoming.OcclusionMap.Image
	}
	return geometry, material, nil
}

// mapSize returns the power of two that covers a record's box at about some texels to the metre.
func (e *exporter) mapSize(record *presentation.Object, density float64) int {
	box, _ := projection.Bounds(record, e.assets)
	side := box.Size()
	area := 2 * (side[0]*side[1] + side[1]*side[2] + side[2]*side[0])
	wanted := mgl64.Clamp(math.Sqrt(area)*density, smallestMap, largestMap)
	return 1 << int(math.Round(math.Log2(wanted)))
}

func (e *exporter) affordableDensity(records []*presentation.Object) float64 {
	density := float64(texelsPerMetre)
	for ; density > 1; density /= math.Sqrt2 {
		texels := 0
		for _, record := range records {
			if record.Material.Recipe != "" {
				size := e.mapSize(record, density)
				texels += size * size
			}
		}
		if texels <= texelBudget {
			break
		}
	}
	return density
}
