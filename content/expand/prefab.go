package expand

import (
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// prefabs gives an instance its parts, with all that they nest.
var prefabs = Expander{
	Applies: func(o *world.Object) bool { return o.Prefab != "" },
	Expand: func(in *Inputs, o *world.Object) Result {
		var result Result
		if in.earlier != nil && in.earlier.source == o {
			result.Object = in.earlier.Object
		} else {
			result.Object = o.Unlinked()
		}
		template := in.Template(o.Prefab)
		if template == nil {
			result.Problems.Addf("prefab", "there is no prefab %.60q", o.Prefab)
			return result
		}
		if !in.Reserve(template.Size) {
			return result
		}
		var earlier *world.Instance
		if in.earlier != nil {
			earlier = in.earlier.instance
		}
		result.instance = template.Instantiate(o, in.recipe, earlier)
		result.Parts, result.Problems, result.Recipes = result.instance.Parts, result.instance.Problems, template.Size.Recipes
		return result
	},
}

// Template returns a prefab's template, which knows its size, or nil if the world has no such prefab.
func (in *Inputs) Template(prefab string) *world.Template {
	return watched(in, dependency{onTemplate, prefab}, func(s scope) *world.Template { return s.templates.Of(prefab) })
}

func (in *Inputs) recipe(id string) *surface.Recipe {
	return Setting(in, "recipe "+id, func(_ *world.World, p *world.Place) *surface.Recipe { return p.SurfaceGraphs[id] })
}

// CheckCycles reports the first prefab that would contain itself, whether or not any place uses it.
func CheckCycles(w *world.World) (problems diag.Problems) {
	for _, id := range w.PrefabIDs() {
		if err := w.CheckCycle(id); err != nil {
			problems.Addf("prefabs."+id, "%v", err)
			break
		}
	}
	return problems
}
