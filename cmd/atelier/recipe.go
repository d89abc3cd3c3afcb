package main

import (
	"context"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

type recipeCommands struct {
	Recipe struct {
		Compile recipeCompileCommand `cmd:"" help:"Print a recipe's WGSL."`
		Eval    recipeEvalCommand    `cmd:"" help:"Print a recipe's outputs at one point, as JSON."`
		Preview recipePreviewCommand `cmd:"" help:"Draw a recipe on a lit shape, to a PNG file."`
		Bake    recipeBakeCommand    `cmd:"" help:"Bake a recipe to PNG maps and a GLB."`
	} `cmd:"" help:"Compile, evaluate, preview and bake surface recipes."`
}

type recipeFile struct {
	File string `arg:"" help:"A NAME.recipe.json file."`
}

// read admits the recipe and prints its warnings.
func (f *recipeFile) read(terminal *console) (*surface.Recipe, error) {
	data, err := jsonfile.ReadFile(f.File)
	if err != nil {
		return nil, err
	}
	recipe, problems := surface.Parse(f.File, data)
	if recipe == nil {
		return nil, problems
	}
	if len(problems) > 0 {
		fmt.Fprintln(terminal.messages, problems)
	}
	return recipe, nil
}

// recipeUse is a recipe file with values for its parameters.
type recipeUse struct {
	recipeFile
	Param []string `sep:"none" placeholder:"NAME=V[,V,V]" help:"Override a parameter."`
}

// usedRecipe is a recipe with all that it needs to be evaluated.
type usedRecipe struct {
	*surface.Recipe
	overrides map[string]surface.Value
	assets    *loader.Library
	images    map[string]*image.NRGBA
}

func (u *recipeUse) load(terminal *console) (*usedRecipe, error) {
	used := &usedRecipe{overrides: map[string]surface.Value{}, assets: loader.New(realpath.Dir(u.File)), images: map[string]*image.NRGBA{}}
	for _, flag := range u.Param {
		name, value, err := namedValue("--param", flag)
		if err != nil {
			return nil, err
		}
		used.overrides[name] = value
	}
	var err error
	if used.Recipe, err = u.read(terminal); err != nil {
		return nil, err
	}
	if problems := used.CheckOverrides(used.overrides); len(problems) > 0 {
		// A name that a world would only be warned of is a mistake here.
		problems[0].Warning = false
		return nil, usageError("--param " + problems[0].Error())
	}
	_ = products.Draw(context.Background(), used.assets, used.Images()) // Only the context could fail it.
	for _, path := range used.Images() {
		if used.images[path], err = used.assets.Pixels(path); err != nil {
			return nil, fmt.Errorf("%s: %w", u.File, err)
		}
	}
	return used, nil
}

func checkTime(seconds float64) error {
	if !(seconds >= 0 && seconds <= 1e9) {
		return usageError("--time must be from 0 to 1e9 seconds")
	}
	return nil
}

// namedValue reads NAME=V or NAME=V,V,V.
func namedValue(flag, text string) (name string, value surface.Value, err error) {
	misuse := usageError(fmt.Sprintf("%s %q: expected NAME=NUMBER or NAME=X,Y,Z", flag, text))
	name, list, _ := strings.Cut(text, "=")
	var numbers []float64
	for word := range strings.SplitSeq(list, ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil {
			return "", value, misuse
		}
		numbers = append(numbers, number)
	}
	switch len(numbers) {
	case 1:
		return name, surface.Number(numbers[0]), nil
	case 3:
		return name, surface.Triple(numbers[0], numbers[1], numbers[2]), nil
	}
	return "", value, misuse
}

type recipeCompileCommand struct {
	recipeFile
	Map bool `help:"Print the source map instead: each line number that belongs to a node, and that node."`
}

func (c *recipeCompileCommand) Run(terminal *console) error {
	recipe, err := c.read(terminal)
	if err != nil {
		return err
	}
	module, err := wgsl.Standalone(recipe)
	if err != nil {
		return err
	}
	text := module.Code
	if c.Map {
		text = ""
		for line := range strings.Count(module.Code, "\n") {
			if _, node, _ := module.Locate(line + 1); node != "" {
				text += fmt.Sprintf("%d\tnodes.%s\n", line+1, node)
			}
		}
	}
	_, err = io.WriteString(terminal.out, text)
	return err
}
