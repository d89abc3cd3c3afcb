// Package export writes a place as a GLB file for other engines.
package export

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// Report says how an export differs from its place.
type Report struct {
	// Warnings says what glTF cannot hold.
	Warnings []string
	// Omitted says what should be in the file and is not, such as a damaged texture.
	Omitted []string
}

// Place writes the shapes, models, lamps and terrain of a place as they stand when play begins, with
// recipes baked into maps. Progress may be nil.
func Place(ctx context.Context, to io.Writer, w *world.World, placeID string, assets *loader.Library, progress func(done, total int)) (Report, error) {
	expanded := expand.New().Using(assets.Products()).World(w)
	if err := expanded.Problems.Err(); err != nil {
		return Report{}, err
	}
	place := expanded.World.Place(placeID)
	if place == nil {
		return Report{}, fmt.Errorf("the world has no place %q", placeID)
	}
	e := &exporter{projector: projection.New(assets), assets: assets, images: newImageCache(), textures: map[textureKey]imageTexture{}}
	for object := range place.Objects.All() {
		if object.Model == "" {
			continue
		}
		if _, _, err := assets.Model(string(object.Model)); err != nil {
			return Report{}, fmt.Errorf("%s: %w", object.Label(), err)
		}
		for _, lost := range assets.LostTextures(string(object.Model)) {
			e.omit(string(object.Model) + ": " + lost)
		}
	}
	scene, err := e.projector.Project(projection.Input{World: expanded.World, Place: placeID, ShowHidden: true})
	if err != nil {
		return Report{}, err
	}
	for _, problem := range e.projector.Problems() {
		e.omit(problem.Path + ": " + problem.Message)
	}
	e.environment = scene.Environment()
	records := scene.Objects()
	e.density = e.affordableDensity(records)
	for i, record := range records {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		if err := e.addRecord(ctx, record); err != nil {
			return Report{}, fmt.Errorf("%s: %w", e.label(record), err)
		}
		if progress != nil {
			progress(i+1, len(records))
		}
	}
	if terrain := place.Terrain; terrain != nil {
		if err := e.addTerrain(ctx, terrain); err != nil {
			return Report{}, fmt.Errorf("the terrain: %w", err)
		}
	}
	return e.report, gltf.Write(to, &e.model, e.lamps...)
}

type exporter struct {
	projector   *projection.Projector
	assets      *loader.Library
	environment *presentation.Environment
	// density is how many texels a baked map has to the metre.
	density float64
	images  imageCache
	// textures holds those of materials' images, so that objects share them.
	textures map[textureKey]imageTexture

	model  mesh.Model
	lamps  []gltf.Light
	report Report
}

func (e *exporter) warn(warning string) { addOnce(&e.report.Warnings, warning) }

func (e *exporter) omit(reason string) { addOnce(&e.report.Omitted, reason) }

func addOnce(list *[]string, text string) {
	if !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

func (e *exporter) label(record *presentation.Object) string {
	return e.projector.Effective(record).Label()
}

func (e *exporter) addRecord(ctx context.Context, record *presentation.Object) error {
	name := e.label(record)
	if record.Light != nil {
		e.lamps = append(e.lamps, lampOf(name, record))
	}
	geometry, matrix := projection.Geometry(record, e.assets)
	if geometry == nil {
		return nil
	}
	if e.projector.Effective(record).Animation != nil {
		e.warn("animated models are frozen at the start of their clips")
	}
	own := &mesh.Material{Color: [4]float32{1, 1, 1, 1}, DoubleSided: record.Mesh.TwoSided || record.Mesh.Shape == string(world.Plane)}
	if record.Material.Maps != nil {
		e.addMaps(own, &record.Material)
	}
	if path := record.Mesh.Model.Path; path != "" {
		model, _, err := e.assets.Model(path)
		if err != nil {
			return err
		}
		part := model.Parts[record.Mesh.Part]
		if own = part.MaterialIn(record.Mesh.Variant); len(model.Parts) > 1 {
			name += "/" + part.Name
		}
	}
	material := e.objectMaterial(*own, record)
	e.dropDamaged(material, record.Mesh.Model.Path)
	if record.Material.Recipe != "" && record.Water == nil {
		var err error
		if geometry, material, err = e.baked(ctx, record, geometry, matrix, material); err != nil {
			return err
		}
	}
	if material.Unlit && !material.ColorMap.Aligned(material.EmissionMap) {
		e.warn("an unlit material's emission is left out, since its map has other UVs than the colour's")
	}
	e.addPart(name, geometry, material, matrix)
	return nil
}

func (e *exporter) addPart(name string, geometry *mesh.Mesh, material *mesh.Material, matrix mgl64.Mat4) {
	e.model.Parts = append(e.model.Parts, mesh.Part{Name: name, Mesh: geometry, Material: material, Node: len(e.model.Nodes)})
	e.model.Nodes = append(e.model.Nodes, mesh.Node{Parent: -1, Matrix: &matrix})
}

func lampOf(name string, record *presentation.Object) gltf.Light {
	light, matrix := record.Light, mgl64.Mat4(record.Matrix)
	return gltf.Light{
		Name:      name,
		Color:     [3]float64{float64(light.Color[0]), float64(light.Color[1]), float64(light.Color[2])},
		Intensity: float64(light.Intensity), Range: float64(light.Range), Angle: float64(light.Angle),
		Position: matrix.Col(3).Vec3(), Direction: matrix.Col(1).Vec3().Normalize().Mul(-1),
	}
}
