package inspector

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

func (in *inspector) generator() scripted {
	return in.generated("generator", func(o *world.Object) *world.Generator { return o.Generator })
}

func (in *inspector) profileGenerator() scripted {
	return in.generated("spline.profile.generator", func(o *world.Object) *world.Generator { return o.Spline.ProfileGenerator() })
}

func (in *inspector) generated(field string, of func(*world.Object) *world.Generator) scripted {
	return scripted{in, field, func(o *world.Object) *world.Script { return of(o).Use() }, func(o *world.Object, use *world.Script) {
		*o = *fields.Clone(o)
		g := of(o)
		g.Props = maps.Collect(maps.All(use.Props))
		// A generator has no links, so an object's ID is plain text to it.
		for _, link := range use.Links {
			g.Props[link.Prop], _ = jsontext.AppendQuote(nil, link.Object)
		}
	}}
}

// scriptSources returns the text of the selection's behaviour and of its generators.
func (in *inspector) scriptSources() [3]*scriptfile.Source {
	return [...]*scriptfile.Source{in.behaviour().script().source, in.generator().script().source, in.profileGenerator().script().source}
}

func (in scripted) generatorRows(generator form.Slot) form.Part {
	const seeds = 100_000
	reseed := form.Button("rotate", "New seed", func() {
		form.Change(generator.Inner(), "New seed for", func(g *world.Generator) { g.Seed = (g.Seed + 1 + rand.IntN(seeds-1)) % seeds })
	})
	return form.Stack(
		form.Keyed(in.buildFault, func(problem diag.Problem) form.Part { return in.faultRows("The last build failed", problem) }),
		in.scriptRows(generator), form.Rows(generator, "seed"), reseed)
}

// buildFault returns why a selected object's generator failed, unless its script does not even compile.
func (in scripted) buildFault() diag.Problem {
	for _, problem := range in.session.State().Problems {
		if slices.ContainsFunc(in.selected, func(o *world.Object) bool { return strings.HasSuffix(problem.Path, ".objects."+o.ID+"."+in.field) }) &&
			in.script().problem.Message == "" {
			problem.Message = strings.TrimPrefix(problem.Message, "the generator failed: ")
			return problem
		}
	}
	return diag.Problem{}
}
