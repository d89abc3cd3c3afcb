package exchange

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/material/preview"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/internal/library"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// What a recipe can be baked over.
const (
	flatTile     = "A flat tile"
	seamlessTile = "A seamless tile"
	ownModel     = "The object's model"
	otherModel   = "A model file…"
)

type baking struct {
	recipe *surface.Recipe
	object *world.Object
	assets *library.Library
	size   int
	time   float64
	// modelFile is set when the layout is otherModel.
	layout, modelFile string
}

// Bake asks how and where to bake a recipe to texture maps. Object, which may be nil, gives the incoming surface.
func Bake(s *session.Session, id string, recipe *surface.Recipe, object *world.Object) {
	var sizes []string
	for size := 256; size <= bake.MaxSize; size *= 2 {
		sizes = append(sizes, strconv.Itoa(size))
	}
	layouts := []string{flatTile, seamlessTile}
	if object != nil && object.Model != "" {
		layouts = append(layouts, ownModel)
	}
	size, layout, moment := ui.NewChoice(sizes, func(string) {}), ui.NewChoice(append(layouts, otherModel), func(string) {}), controls.NewNumber("", 0)
	size.SetSelected(strconv.Itoa(bake.DefaultSize))
	layout.SetSelected(flatTile)
	moment.Unit, moment.Min, moment.Max = " s", 0, 1e6

	about := "Writes colour, metallic-roughness, emission and normal maps as PNG, and a GLB that holds them all, into one folder."
	form := ui.Column(6, ui.Lines(about, ui.MessageWidth), ui.Gap(0, 2), ui.Row("Pixels a side", size), ui.Row("Bake over", layout))
	if recipe.Animated() {
		form.Add(ui.Row("Freeze at", moment))
		form.Add(ui.NewLabel("Maps cannot move, so they hold this one moment.", look.Warn))
	}
	start := func() {
		job := baking{recipe: recipe, object: object, assets: s.State().Library, time: moment.Value(), layout: layout.Selected()}
		job.size, _ = strconv.Atoi(size.Selected())
		if job.layout != otherModel {
			job.askFolder(s, id)
			return
		}
		s.ChooseFile("Bake over a model", []string{".glb", ".gltf"}, func(path string) {
			job.modelFile = path
			job.askFolder(s, id)
		})
	}
	ui.ShowDialog(s.Window, ui.Dialog{
		Title: "Export texture maps", Content: ui.Sized(ui.MessageWidth, 0, form),
		Actions: []ui.Action{ui.Cancel, {Title: "Bake…", Primary: true, Run: start}},
	})
}

func (b baking) askFolder(s *session.Session, id string) {
	s.ChooseSavePath("Name a folder for the maps", id+"-maps", func(folder string) {
		var warnings []string
		s.Background("Baking "+id, func(ctx context.Context, progress func(float64)) (err error) {
			warnings, err = b.write(ctx, folder, progress)
			return err
		}, func(err error) {
			switch {
			case !s.Succeeded("Cannot bake "+id, err):
			case len(warnings) == 0:
				s.Notify("Baked the maps into " + filepath.Base(folder) + ".")
			default:
				for i, warning := range warnings {
					warnings[i] = "• " + session.Capitalize(warning)
				}
				ui.Ask(s.Window, "Baked, with warnings", "The maps are in "+folder+".\n\n"+strings.Join(warnings, "\n"), ui.Action{Title: "Close", Primary: true})
			}
		})
	})
}

func (b baking) write(ctx context.Context, folder string, progress func(float64)) (warnings []string, err error) {
	options := bake.Options{
		Size: b.size, Seamless: b.layout == seamlessTile, Time: b.time,
		Progress: func(done, total int) { progress(float64(done) / float64(total)) },
	}
	if options.Images, err = readImages(b.recipe, b.assets); err != nil {
		return nil, err
	}
	switch {
	case b.layout == ownModel:
		options.Model, _, err = b.assets.Model(string(b.object.Model))
	case b.layout == otherModel:
		var file *library.Candidate
		if file, err = library.Inspect(b.modelFile); err == nil {
			options.Model, warnings = file.Model, file.Warnings
		}
	case b.object != nil:
		in := preview.Incoming(b.object)
		options.Material = mesh.DefaultMaterial()
		options.Material.Color = [4]float32{in.Color[0], in.Color[1], in.Color[2], in.Alpha}
		options.Material.Emission, options.Material.Roughness, options.Material.Metalness = in.Emission, in.Roughness, in.Metalness
	}
	if err != nil {
		return nil, err
	}
	more, err := bake.Write(ctx, folder, b.recipe, options)
	return append(warnings, more...), err
}

func readImages(recipe *surface.Recipe, assets *library.Library) (map[string]*image.NRGBA, error) {
	images := map[string]*image.NRGBA{}
	for _, node := range recipe.Nodes {
		if node.Path == "" {
			continue
		}
		picture, err := assets.Image(string(node.Path))
		if err != nil {
			return nil, fmt.Errorf("nodes.%s: %w", node.ID, err)
		}
		images[string(node.Path)] = picture.Pixels
	}
	return images, nil
}
