package validate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

// assetChecker finds the problems with the models, images and scripts in one folder.
type assetChecker struct {
	assets *loader.Library
	// decoded holds the outcome of decoding each image, by hash. Where it is nil, none is decoded.
	decoded map[string]error
}

// thorough also finds the damage that only decoding shows. It decodes one image at a time, and keeps no pixels.
func thorough(folder string) assetChecker {
	return assetChecker{loader.New(folder), map[string]error{}}
}

func checkWorld(w *world.World, folder string) diag.Problems {
	c := thorough(folder)
	return slices.Concat(c.checkExpansion(w), c.checkWorld(w), CheckSpawns(w, c.assets))
}

// checkExpansion finds what keeps any object from being expanded. It runs the generators, for the later checks too.
func (c assetChecker) checkExpansion(w *world.World) diag.Problems {
	_ = products.Build(context.Background(), w, c.assets) // Only the context could fail it.
	return append(expand.CheckCycles(w), expand.New().Using(c.assets.Products()).World(w).Problems...)
}

// CheckAssets finds the problems with the models, images and scripts of a valid world, without decoding any image.
func CheckAssets(w *world.World, assets *loader.Library) diag.Problems {
	return assetChecker{assets: assets}.checkWorld(w)
}

func checkRecipe(file *surface.File, folder string) diag.Problems {
	c := thorough(folder)
	_ = products.Draw(context.Background(), c.assets, file.Images()) // Only the context could fail it.
	return c.checkImages(&file.Recipe)
}

func checkArrangement(a *arrangement.Arrangement, folder string) diag.Problems {
	c, preview := thorough(folder), a.Preview()
	problems := append(c.checkExpansion(preview), c.checkWorld(preview)...)
	for i := range problems {
		problems[i].Path = strings.TrimPrefix(problems[i].Path, "places."+preview.StartPlace().ID+".")
	}
	return problems
}

func (c assetChecker) checkWorld(w *world.World) (problems diag.Problems) {
	// What a prefab names is reported there, and not again for each instance.
	reported := map[string]bool{}
	for _, id := range w.PrefabIDs() {
		for _, problem := range c.checkPlace(w.Prefabs[id].AsPlace(id)).Under("prefabs." + id) {
			problems, reported[problem.Message] = append(problems, problem), true
		}
	}
	for _, place := range expand.New().Using(c.assets.Products()).World(w).World.Places {
		found := slices.DeleteFunc(append(c.checkPlace(place), c.checkBones(w, place)...), func(p diag.Problem) bool { return reported[p.Message] })
		problems = append(problems, found.Under("places."+place.ID)...)
	}
	return slices.Concat(problems, c.checkTraveler(w.Measures()), c.checkSounds(w.Refs()), c.checkScripts(w))
}

// checkPlace finds what the document alone cannot show: assets that do not load, clips and parts that
// a model lacks, and a budget that the models' parts and joints overrun. Each file is reported once.
func (c assetChecker) checkPlace(place *world.Place) (problems diag.Problems) {
	for _, id := range slices.Sorted(maps.Keys(place.SurfaceGraphs)) {
		problems = append(problems, c.checkImages(place.SurfaceGraphs[id]).Under("surfaceGraphs."+id)...)
	}
	usage, poses := place.Usage(), map[world.AssetPath][]mesh.PartPose{}
	problems = slices.Concat(problems, c.checkMaterialImages(place), c.checkSky(string(place.Atmosphere.SkyImage)))
	problems = append(problems, c.checkPlaceSounds(place)...)
	for o := range place.Objects.All() {
		if o.Model == "" {
			continue
		}
		model, _, err := c.assets.Model(string(o.Model))
		if _, reported := poses[o.Model]; !reported {
			path := pathOf(o) + ".model"
			if poses[o.Model] = nil; err != nil {
				problems.Addf(path, "cannot load the model %v", err)
				continue
			}
			poses[o.Model] = model.Pose("", 0)
			for _, warning := range slices.Concat(c.assets.Warnings(string(o.Model)), c.damagedTextures(model)) {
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
		problems = append(problems, checkNames(o, model).Under(pathOf(o))...)
		if a, err := animate.Object(o, c.assets); err == nil {
			problems = append(problems, a.Problems().Under(pathOf(o))...)
		}
	}
	return append(problems, place.Budget.Exceeded(usage)...)
}

func (c assetChecker) checkTraveler(t *world.Traveler) diag.Problems {
	a, err := animate.Traveler(t, c.assets)
	problems := a.Problems()
	if err != nil {
		problems.Addf("model", "cannot load the model %v", err)
	}
	return problems.Under("traveler")
}

func (c assetChecker) checkBones(w *world.World, effective *world.Place) (problems diag.Problems) {
	for o := range effective.Objects.All() {
		if o.Attachment != nil {
			problems = append(problems, animate.BoneProblems(o, w.Measures(), effective.Objects.Get, c.assets).Under(pathOf(o))...)
		}
	}
	return problems
}

// pathOf returns where an effective object is written. What a part has of its own is in an override.
func pathOf(o *world.Object) string {
	return "objects." + strings.Replace(o.ID, "/", ".overrides.", 1)
}

func checkNames(o *world.Object, model *mesh.Model) (problems diag.Problems) {
	check := func(path, kind, name string, known []string) {
		if !slices.Contains(known, name) {
			problems = append(problems, diag.Problem{
				Path: path, Message: fmt.Sprintf("%s has no %s %q", o.Model, kind, name), Suggestion: diag.Suggest(name, known), Warning: true,
			})
		}
	}
	var parts []string
	for _, part := range model.Parts {
		parts = append(parts, part.Name)
	}
	if o.ModelVariant != "" {
		check("modelVariant", "variant", o.ModelVariant, model.Variants)
	}
	for i, part := range o.Parts {
		check("parts."+strconv.Itoa(i)+".name", "part", part.Name, parts)
	}
	return problems
}

func (c assetChecker) checkImages(recipe *surface.Recipe) (problems diag.Problems) {
	for _, node := range recipe.Nodes {
		if node.Path == "" {
			continue
		}
		if err := c.loadImage(string(node.Path)); err != nil {
			problems.Addf("nodes."+node.ID+".path", "cannot load the image %v", err)
		}
	}
	return problems
}

// checkMaterialImages reports each image that objects name, or map beside one, at the first of those objects.
func (c assetChecker) checkMaterialImages(place *world.Place) (problems diag.Problems) {
	for _, path := range place.Objects.Named(world.ImageRef) {
		var where string
		for o := range place.Objects.Naming(world.ImageRef, path) {
			for ref := range o.Refs() {
				if ref.Is(world.ImageRef, path) {
					where = pathOf(o) + "." + ref.Path()
				}
			}
			break
		}
		beside := c.assets.Maps(path)
		for _, name := range []string{path, beside.Normal, beside.Roughness, beside.Occlusion} {
			if name == "" {
				continue
			}
			if err := c.loadImage(name); err != nil {
				problems = append(problems, diag.Problem{Path: where, Message: "cannot load the image " + err.Error(), Warning: name != path})
			}
		}
	}
	return problems
}

func (c assetChecker) checkSky(path string) (problems diag.Problems) {
	if path == "" {
		return nil
	}
	if picture, err := c.assets.Image(path); err != nil {
		problems.Addf("atmosphere.skyImage", "cannot load the image %v", err)
	} else if err := imagefile.CheckRadiance(picture.Encoded); err != nil {
		problems.Addf("atmosphere.skyImage", "cannot load the image %s: %v", path, err)
	}
	return problems
}

func (c assetChecker) loadImage(path string) error {
	picture, err := c.assets.Image(path)
	if errors.Is(err, loader.ErrNotDrawn) {
		return nil
	} else if err != nil {
		return err
	}
	if err := c.decode(picture); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (c assetChecker) damagedTextures(model *mesh.Model) (warnings []string) {
	for _, part := range model.Parts {
		for _, texture := range part.Material.AllMaps() {
			if *texture == nil {
				continue
			}
			if err := c.decode((*texture).Image); err != nil {
				warnings = append(warnings, fmt.Sprintf("a texture of the material %q is left out: %v", part.Material.Name, err))
			}
		}
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

func (c assetChecker) decode(picture *mesh.Image) error {
	err, known := c.decoded[picture.Hash]
	if !known && c.decoded != nil {
		_, err = picture.Decode()
		c.decoded[picture.Hash] = err
	}
	return err
}
