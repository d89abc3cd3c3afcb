package validate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

func checkWorld(w *world.World, folder string) diag.Problems {
	return CheckAssets(w, loader.New(folder))
}

// CheckAssets finds the problems with the models and images of a valid world.
func CheckAssets(w *world.World, assets *loader.Library) (problems diag.Problems) {
	for _, place := range w.Places {
		problems = append(problems, checkPlace(place, assets).Under("places."+place.ID)...)
	}
	return problems
}

func checkRecipe(recipe *surface.Recipe, folder string) diag.Problems {
	return checkImages(recipe, loader.New(folder))
}

func checkArrangement(a *arrangement.Arrangement, folder string) diag.Problems {
	return checkPlace(a.Preview().StartPlace(), loader.New(folder))
}

// checkPlace finds what the document alone cannot show: assets that do not load, clips and parts that
// a model lacks, and a budget that the models' parts and joints overrun. Each file is reported once.
func checkPlace(place *world.Place, assets *loader.Library) (problems diag.Problems) {
	for _, id := range slices.Sorted(maps.Keys(place.SurfaceGraphs)) {
		problems = append(problems, checkImages(place.SurfaceGraphs[id], assets).Under("surfaceGraphs."+id)...)
	}
	usage, poses := place.Usage(), map[world.AssetPath][]mesh.PartPose{}
	for o := range place.Objects.All() {
		if o.Model == "" {
			continue
		}
		model, _, err := assets.Model(string(o.Model))
		if _, reported := poses[o.Model]; !reported {
			path := "objects." + o.ID + ".model"
			if poses[o.Model] = nil; err != nil {
				problems.Addf(path, "cannot load the model %v", err)
				continue
			}
			poses[o.Model] = model.Pose("", 0)
			for _, warning := range assets.Warnings(string(o.Model)) {
				problems.Warnf(path, "%s: %s", o.Model, warning)
			}
		}
		if err != nil {
			continue
		}
		usage.Instances += len(poses[o.Model]) - 1
		for _, pose := range poses[o.Model] {
			usage.SkinMatrices += len(pose.Palette)
		}
		problems = append(problems, checkNames(o, model).Under("objects."+o.ID)...)
	}
	return append(problems, place.Budget.Exceeded(usage)...)
}

func checkNames(o *world.Object, model *mesh.Model) (problems diag.Problems) {
	check := func(path, kind, name string, known []string) {
		if !slices.Contains(known, name) {
			problems = append(problems, diag.Problem{
				Path: path, Message: fmt.Sprintf("%s has no %s %q", o.Model, kind, name), Suggestion: diag.Suggest(name, known), Warning: true,
			})
		}
	}
	var clips, parts []string
	for _, clip := range model.Clips {
		clips = append(clips, clip.Name)
	}
	for _, part := range model.Parts {
		parts = append(parts, part.Name)
	}
	if o.Animation != nil && o.Animation.Clip != "" {
		check("animation.clip", "clip", o.Animation.Clip, clips)
	}
	for i, part := range o.Parts {
		check("parts."+strconv.Itoa(i)+".name", "part", part.Name, parts)
	}
	return problems
}

func checkImages(recipe *surface.Recipe, assets *loader.Library) (problems diag.Problems) {
	for _, node := range recipe.Nodes {
		if node.Path == "" {
			continue
		}
		if _, err := assets.Image(string(node.Path)); err != nil {
			problems.Addf("nodes."+node.ID+".path", "cannot load the image %v", err)
		}
	}
	return problems
}
