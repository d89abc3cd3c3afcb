package inspector

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

func (in *inspector) generator() scripted {
	return scripted{in, "generator", func(o *world.Object) *world.Script { return o.Generator.Use() }, func(o *world.Object, use *world.Script) {
		o.Generator = new(*o.Generator)
		o.Generator.Props = maps.Collect(maps.All(use.Props))
		// A generator has no links, so an object's ID is plain text to it.
		for _, link := range use.Links {
			o.Generator.Props[link.Prop], _ = jsontext.AppendQuote(nil, link.Object)
		}
	}}
}

// scriptSources returns the text of the selection's behaviour and of its generator.
func (in *inspector) scriptSources() [2]*scriptfile.Source {
	return [...]*scriptfile.Source{in.behaviour().script().source, in.generator().script().source}
}

func (in *inspector) generatorRows(generator form.Slot) form.Part {
	const seeds = 100_000
	reseed := form.Button("rotate", "New seed", func() {
		form.Change(generator.Inner(), "New seed for", func(g *world.Generator) { g.Seed = (g.Seed + 1 + rand.IntN(seeds-1)) % seeds })
	})
	return form.Stack(
		form.Keyed(in.buildFault, func(problem diag.Problem) form.Part { return in.faultRows("The last build failed", problem) }),
		in.generator().scriptRows(generator), form.Rows(generator, "seed"), reseed)
}

// buildFault returns why a selected object's generator failed, unless its script does not even compile.
func (in *inspector) buildFault() diag.Problem {
	for _, problem := range in.session.State().Problems {
		if slices.ContainsFunc(in.selected, func(o *world.Object) bool { return strings.HasSuffix(problem.Path, ".objects."+o.ID+".generator") }) &&
			in.generator().script().problem.Message == "" {
			problem.Message = strings.TrimPrefix(problem.Message, "the generator failed: ")
			return problem
		}
	}
	return diag.Problem{}
}
