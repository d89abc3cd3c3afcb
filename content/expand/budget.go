package expand

import (
	"fmt"
	"maps"

	"github.com/atelier/atelier/internal/budget"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const maxObjects = budget.MaxObjects

// load is what a layer's input and its admitted expansions take of the place's budget.
type load struct {
	budget       world.Budget
	input, added world.Size
	// recipes counts the users of each ID. The input's catalog is one of them.
	recipes     map[string]*usedRecipe
	nodes, cost int
}

type usedRecipe struct {
	*surface.Recipe
	usage surface.Usage
	users int
}

// follow takes the measure of another version of the input.
func (d *load) follow(p *world.Place) {
	used := (&world.Place{Objects: p.Objects}).Usage()
	if !maps.Equal(d.input.Recipes, p.SurfaceGraphs) {
		d.countRecipes(d.input.Recipes, -1)
		d.countRecipes(p.SurfaceGraphs, 1)
	}
	d.budget, d.input = p.Budget, world.Size{Objects: p.Objects.Len(), Instances: used.Instances, Lights: used.Lights, Recipes: p.SurfaceGraphs}
}

func (d *load) count(size world.Size, by int) {
	d.added.Objects += by * size.Objects
	d.added.Instances += by * size.Instances
	d.added.Lights += by * size.Lights
	d.countRecipes(size.Recipes, by)
}

func (d *load) countRecipes(recipes map[string]*surface.Recipe, by int) {
	for id, recipe := range recipes {
		used := d.recipes[id]
		if used == nil {
			used = &usedRecipe{Recipe: recipe, usage: recipe.Usage()}
			d.recipes[id], d.nodes, d.cost = used, d.nodes+used.usage.Nodes, d.cost+used.usage.Cost
		}
		if used.users += by; used.users == 0 {
			delete(d.recipes, id)
			d.nodes, d.cost = d.nodes-used.usage.Nodes, d.cost-used.usage.Cost
		}
	}
}

// catalog returns the input's recipes, with those that expansions bring.
func (d *load) catalog() map[string]*surface.Recipe {
	if len(d.recipes) == len(d.input.Recipes) {
		return d.input.Recipes
	}
	catalog := make(map[string]*surface.Recipe, len(d.recipes))
	for id, used := range d.recipes {
		catalog[id] = used.Recipe
	}
	maps.Copy(catalog, d.input.Recipes)
	return catalog
}

// refusal says which limit something more would pass. It is the zero value if that fits.
func (d *load) refusal(more world.Size) (problem diag.Problem) {
	if d.input.Objects+d.added.Objects+more.Objects > maxObjects {
		return diag.Problem{Message: fmt.Sprintf("it makes nothing: the place would have more than the limit of %d objects", maxObjects)}
	}
	recipes, nodes, cost := len(d.recipes), d.nodes, d.cost
	for id, recipe := range more.Recipes {
		if d.recipes[id] == nil {
			usage := recipe.Usage()
			recipes, nodes, cost = recipes+1, nodes+usage.Nodes, cost+usage.Cost
		}
	}
	limits, widest := d.budget.Limits(), world.Extended.Limits()
	for _, each := range [...]struct {
		what                string
		used, limit, widest int
	}{
		{"instances", d.input.Instances + d.added.Instances + more.Instances, limits.Instances - world.TravelerInstances, widest.Instances - world.TravelerInstances},
		{"lights", d.input.Lights + d.added.Lights + more.Lights, limits.Lights, widest.Lights},
		{"recipes", recipes, limits.Recipes, widest.Recipes},
		{"recipe nodes", nodes, limits.Nodes, widest.Nodes},
		{"units of recipe cost", cost, limits.Cost, widest.Cost},
	} {
		if each.used > each.limit {
			problem.Message = fmt.Sprintf("it makes nothing: the place would have more than the %s budget's limit of %d %s", d.budget, each.limit, each.what)
			if each.used <= each.widest {
				problem.Suggestion = world.ExtendAdvice
			}
			break
		}
	}
	return problem
}

// Reserve reports whether the place's budget has room for what an expander is about to make. If not, the expander
// returns at once, with its Object and no parts, and the problem is reported for it. Parts that were made without
// asking are refused in the same way.
func (in *Inputs) Reserve(size world.Size) bool {
	in.reserved.Objects, in.reserved.Instances = max(in.reserved.Objects, size.Objects), max(in.reserved.Instances, size.Instances)
	if in.reserved.Lights = max(in.reserved.Lights, size.Lights); size.Recipes != nil {
		in.reserved.Recipes = size.Recipes
	}
	in.refusal = in.load.refusal(in.reserved)
	return in.refusal.Message == ""
}

// admit reserves room for the parts that were made, unless the expander was refused already.
func (in *Inputs) admit(result Result) {
	if in.refusal.Message != "" || len(result.Parts)+len(result.Recipes) == 0 {
		return
	}
	size := world.Size{Objects: len(result.Parts), Recipes: result.Recipes}
	if in.load.input.Objects+in.load.added.Objects+size.Objects <= maxObjects {
		size.Objects = 0
		for _, part := range result.Parts {
			size.Count(part)
		}
	}
	in.Reserve(size)
}

// readmit gives the budget's room to the expansions in the order of the file, so that which of them are left out
// does not depend on the order of edits. It adds those that it does again to previous.
func (l *layer) readmit(s scope, previous map[string]*expansion) {
	ids := make([]string, 0, len(l.expansions))
	for o := range s.place.Objects.All() {
		if e := l.expansions[o.ID]; e != nil {
			if ids = append(ids, o.ID); !e.refused() {
				l.load.count(e.size, -1)
			}
		}
	}
	for _, id := range ids {
		e := l.expansions[id]
		var refusal diag.Problem
		if e.size.Objects+len(e.size.Recipes) > 0 {
			refusal = l.load.refusal(e.size)
		}
		if !e.refused() {
			l.load.count(e.size, 1)
		}
		if refusal != e.refusal {
			if _, redone := previous[id]; !redone {
				previous[id] = e
			}
			l.expand(s, id, l.release(id))
		}
	}
}
