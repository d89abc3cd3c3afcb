// Package export writes a place as a GLB file for other engines.
package export

import (
	"context"
	"fmt"
	"io"
	"slices"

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

// Place writes the shapes, models, lights and terrain of a place as they stand when play begins, in their
// hierarchy and with recipes baked into maps. Progress may be nil.
func Place(ctx context.Context, to io.Writer, w *world.World, placeID string, assets *loader.Library, progress func(done, total int)) (Report, error) {
	expanded := expand.New().Using(assets.Products()).World(w)
	if err := expanded.Problems.Err(); err != nil {
		return Report{}, err
	}
	place := expanded.World.Place(placeID)
	if place == nil {
		return Report{}, fmt.Errorf("the world has no place %q", placeID)
	}
	e := &exporter{
		place: place, projector: projection.New(assets), assets: assets, images: newImageCache(), textures: map[textureKey]imageTexture{},
		nodes: map[string]int{}, rigs: map[int]bool{}, materialNames: map[mesh.Material]string{}, clipNames: map[string]bool{},
	}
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
	e.groupRecords(records)
	e.progress = func(done int) {
		if progress != nil {
			progress(done, len(records))
		}
	}
	for object := range place.Objects.All() {
		if _, err := e.addObject(ctx, object); err != nil {
			return Report{}, err
		}
	}
	e.addSun(e.environment.Sky)
	if terrain := place.Terrain; terrain != nil {
		if err := e.addTerrain(ctx, terrain); err != nil {
			return Report{}, fmt.Errorf("the terrain: %w", err)
		}
	}
	keepRelief(&e.model, e.rigs)
	return e.report, gltf.Write(to, &e.model)
}

type exporter struct {
	place       *world.Place
	projector   *projection.Projector
	assets      *loader.Library
	environment *presentation.Environment
	// density is how many texels a baked map has to the metre.
	density float64
	images  imageCache
	// textures holds those of materials' images, so that objects share them.
	textures map[textureKey]imageTexture

	// records holds those of each object, and done counts the ones that are written.
	records  map[string][]*presentation.Object
	done     int
	progress func(done int)

	model mesh.Model
	// nodes gives each object's node, and rigs marks the top nodes of animated models.
	nodes map[string]int
	rigs  map[int]bool
	// materialNames gives equal materials the name of the first object that has one.
	materialNames map[mesh.Material]string
	clipNames     map[string]bool
	report        Report
}

func (e *exporter) warn(warning string) { addOnce(&e.report.Warnings, warning) }

func (e *exporter) omit(reason string) { addOnce(&e.report.Omitted, reason) }

func addOnce(list *[]string, text string) {
	if !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}
