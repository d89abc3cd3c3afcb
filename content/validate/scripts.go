package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/world"
)

// checkScripts checks each script that a play could run, and each object's props against its script.
// A problem within a script has that file's path from the world's folder.
func (c assetChecker) checkScripts(w *world.World) (problems diag.Problems) {
	sources, programs := c.assets.Scripts(w), map[string]*scripting.Program{}
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		if sources[path].Unreadable[path] != "" {
			continue
		}
		programs[path] = scripting.Compile(sources[path])
		for _, problem := range programs[path].Problems {
			// Several scripts may import the same faulty file.
			if !slices.Contains(problems, problem) {
				problems = append(problems, problem)
			}
		}
	}
	problems = slices.Concat(problems, checkGenerators(w, programs), checkTextures(w, programs))
	effective := expand.New().Using(c.assets.Products()).World(w).World
	for _, path := range w.Scripts() {
		for holder, place := range effective.Holders() {
			for o := range place.Objects.Naming(world.ScriptRef, path) {
				if checkedInItsPrefab(w, place.ID, o.ID) {
					continue
				}
				at := diag.Join(holder, pathOf(o), "script")
				if programs[path] == nil {
					problems.Addf(at+".file", "cannot load the script %s: %s", path, sources[path].Unreadable[path])
					break
				}
				problems = append(problems, checkUse(o, programs[path]).Under(at)...)
			}
		}
	}
	return problems
}

// checkedInItsPrefab reports whether an effective object is a part whose script no override has a say in.
func checkedInItsPrefab(w *world.World, place, id string) bool {
	source, part, isPart := strings.Cut(id, "/")
	if !isPart {
		return false
	}
	_, named := w.Place(place).Objects.Get(source).Overrides[part].Named["script"]
	return !named
}

func checkUse(o *world.Object, program *scripting.Program) (problems diag.Problems) {
	if o.Script == nil || string(o.Script.File) != program.Path || program.Problems.Err() != nil {
		return nil
	}
	_, problems = program.PropsOf(o.Script)
	if program.Has("onTouch") && o.Body == world.NoBody && o.Drawn() {
		problems = append(problems, diag.Problem{
			Message:    fmt.Sprintf("%s has onTouch, but nothing touches an object whose body is none", program.Path),
			Suggestion: "make it a trigger", Warning: true,
		})
	}
	return problems
}

// checkGenerators checks only the props: expansion reports a generator that cannot run.
func checkGenerators(w *world.World, programs map[string]*scripting.Program) (problems diag.Problems) {
	for _, path := range w.Scripts() {
		if programs[path] == nil || programs[path].Problems.Err() != nil {
			continue
		}
		for holder, place := range w.Holders() {
			for o := range place.Objects.Naming(world.ScriptRef, path) {
				for field, g := range o.Generators() {
					if string(g.File) == path {
						_, warnings := programs[path].PropsOf(g.Use())
						problems = append(problems, warnings.Under(diag.Join(holder, "objects", o.ID, field))...)
					}
				}
			}
		}
	}
	return problems
}

// checkTextures finds the values that no prop takes. Loading the image reports the rest.
func checkTextures(w *world.World, programs map[string]*scripting.Program) (problems diag.Problems) {
	for _, name := range w.Textures() {
		texture, _ := world.ParseTexture(name)
		if program := programs[texture.File]; program != nil && program.Problems.Err() == nil {
			_, warnings := program.PropsOf(program.TextureUse(texture))
			for _, warning := range warnings {
				warning.Path, warning.Message = "", "the image "+name+": "+warning.Message
				problems = append(problems, warning)
			}
		}
	}
	return problems
}
