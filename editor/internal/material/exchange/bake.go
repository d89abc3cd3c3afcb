package exchange

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/editor/internal/material/preview"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/worker/gpucompute"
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
	assets *loader.Library
	guard  output.Guard
	size   int
	time   float64
	// packing holds the tile's width and the choices about the files.
	packing bake.Options
	// modelFile is set when the layout is otherModel.
	layout, modelFile string
	// unwrap gives a model new UVs, and overridden uses the object's own values for the recipe's parameters.
	unwrap, overridden bool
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
	unwrap, overridden := widgets.NewCheck("Unwrap it afresh", func(bool) {}), widgets.NewCheck("The object's own values", func(bool) {})
	uvs := widgets.HelpRow("UVs", "For a model whose UVs overlap or are missing. The maps then fit only the GLB.", unwrap)
	uvs.Hide()
	metres := controls.NewNumber("", 1)
	metres.Unit, metres.Min, metres.Max = " m", bake.MinTile, bake.MaxTile
	width := widgets.HelpRow("Tile width", "How much of the surface the maps cover. A seamless tile's patterns are rounded to whole repeats across it.", metres)
	layout := widgets.NewChoice(append(layouts, otherModel), func(chosen string) {
		widgets.SetVisible(uvs, chosen == ownModel || chosen == otherModel)
		widgets.SetVisible(width, !uvs.Visible())
	})
	packingRows, packing := packingForm()
	size, moment := widgets.NewChoice(sizes, func(string) {}), controls.NewNumber("", 0)
	size.SetSelected(strconv.Itoa(bake.DefaultSize))
	layout.SetSelected(flatTile)
	moment.Unit, moment.Min, moment.Max = " s", 0, 1e6

	about := "Writes colour, roughness, metalness, occlusion, emission, normal and height maps as PNG, and a GLB that wears them, into one folder."
	form := widgets.Column(6, widgets.Lines(about, widgets.MessageWidth), widgets.Gap(0, 2), widgets.Row("Pixels a side", size), packingRows)
	if object != nil && len(object.Material.Parameters) > 0 {
		form.Add(widgets.HelpRow("Parameters", "Bake what is set on "+object.Label()+", in place of the recipe's defaults.", overridden))
	}
	if recipe.Animated() {
		form.Add(widgets.Row("Freeze at", moment))
		form.Add(widgets.NewLabel("Maps cannot move, so they hold this one moment.", theme.Warn))
	}
	// The dialog keeps its size, so the last row's place is held for it.
	form.Add(widgets.Row("Bake over", layout))
	form.Add(container.NewStack(widgets.Gap(0, uvs.MinSize().Height), uvs, width))
	start := func() {
		job := baking{recipe: recipe, object: object, assets: s.State().Library, time: moment.Value(), layout: layout.Selected()}
		job.unwrap, job.overridden = unwrap.Checked(), overridden.Checked()
		job.packing = packing()
		job.packing.Tile = metres.Value()
		job.size, _ = strconv.Atoi(size.Selected())
		if job.layout != otherModel {
			job.askFolder(s, id)
			return
		}
		s.ChooseFile("Bake over a model", world.ModelRef.Extensions(), func(path string) {
			job.modelFile = path
			job.askFolder(s, id)
		})
	}
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Export texture maps", Content: widgets.Sized(widgets.MessageWidth, 0, form),
		Actions: []widgets.Action{widgets.Cancel, {Title: "Bake…", Primary: true, Run: start}},
	})
}

func (b baking) askFolder(s *session.Session, id string) {
	s.ChooseSavePath("Name a folder for the maps", id+"-maps", func(folder string) {
		var warnings []string
		b.guard = *s.OutputGuard("")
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
				widgets.Ask(s.Window, "Baked, with warnings", "The maps are in "+folder+".\n\n"+strings.Join(warnings, "\n"), widgets.Action{Title: "Close", Primary: true})
			}
		})
	})
}

func (b baking) write(ctx context.Context, folder string, progress func(float64)) (warnings []string, err error) {
	options := b.packing
	options.Size, options.Seamless, options.Unwrap, options.Time = b.size, b.layout == seamlessTile, b.unwrap, b.time
	options.Progress = func(done, total int) { progress(float64(done) / float64(total)) }
	if options.Images, err = readImages(ctx, b.recipe, b.assets.Folder()); err != nil {
		return nil, err
	}
	if b.overridden {
		options.Parameters = b.object.Material.Parameters
	}
	switch {
	case b.layout == ownModel:
		var model *mesh.Model
		if model, _, err = b.assets.Model(string(b.object.Model)); err == nil {
			options.Model, options.Scale = overridden(model, b.object), mgl64.Vec3(b.object.Scale)
		}
	case b.layout == otherModel:
		var file *loader.Candidate
		if file, err = loader.Inspect(b.modelFile); err == nil {
			options.Model, warnings = file.Model, file.Warnings
			b.guard.Protect(file.Paths()...)
		}
	case b.object != nil:
		options.Material = preview.Material(preview.Incoming(b.object))
	}
	b.guard.ProtectIn(b.assets.Folder(), b.recipe.Images()...)
	if err = cmp.Or(err, b.guard.CheckIn(folder, options.FileNames()...)); err != nil {
		return nil, err
	}
	if device := gpucompute.OpenGPU(ctx); device != nil {
		defer device.Close()
		options.GPU = device
	}
	more, err := bake.Write(ctx, folder, b.recipe, options)
	return append(warnings, more...), err
}

// overridden returns a model with its materials as an object changes them.
func overridden(model *mesh.Model, object *world.Object) *mesh.Model {
	copied, own := *model, preview.Incoming(object)
	copied.Parts = slices.Clone(model.Parts)
	materials := map[*mesh.Material]*mesh.Material{}
	for i, part := range copied.Parts {
		if materials[part.Material] == nil {
			material := *part.Material
			for channel := range own.Color {
				material.Color[channel] *= own.Color[channel]
				material.Emission[channel] += own.Emission[channel]
			}
			material.Color[3] *= own.Alpha
			roughness, metalness := object.Material.Factors(float64(material.Roughness), float64(material.Metalness))
			material.Roughness, material.Metalness = float32(roughness), float32(metalness)
			materials[part.Material] = &material
		}
		copied.Parts[i].Material = materials[part.Material]
	}
	return &copied
}

func readImages(ctx context.Context, recipe *surface.Recipe, folder string) (map[string]*image.NRGBA, error) {
	images, assets := map[string]*image.NRGBA{}, loader.New(folder)
	if err := products.Draw(ctx, assets, recipe.Images()); err != nil {
		return nil, err
	}
	for node := range recipe.AllNodes() {
		if node.Path == "" {
			continue
		}
		pixels, err := assets.Pixels(string(node.Path))
		if err != nil {
			return nil, fmt.Errorf("nodes.%s: %w", node.ID, err)
		}
		images[string(node.Path)] = pixels
	}
	return images, nil
}
