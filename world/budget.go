package world

import (
	"github.com/atelier/atelier/internal/budget"
	"github.com/atelier/atelier/internal/diag"
)

// Budget names a set of limits for a place.
type Budget string

// The budgets.
const (
	Standard Budget = "standard"
	Extended Budget = "extended"
)

// Values lists the budgets.
func (Budget) Values() []string { return names(Standard, Extended) }

// TravelerInstances is how many of a budget's instances are held for travelers.
const TravelerInstances = budget.MaxActors * budget.ActorInstances

// Usage is an amount of each thing that a budget limits.
type Usage struct {
	Instances, Lights, Recipes, Nodes, Cost, SkinMatrices int
}

// Limits returns the most that the budget allows. Instances includes the TravelerInstances.
func (b Budget) Limits() Usage {
	if b == Extended {
		return Usage(budget.Extended)
	}
	return Usage(budget.Standard)
}

// Usage returns what the place takes of its budget, as far as the document tells: a model counts as
// one instance and no skin matrices.
func (p *Place) Usage() Usage {
	usage := Usage{Instances: p.Objects.drawn, Lights: p.Objects.lights, Recipes: len(p.SurfaceGraphs)}
	for _, recipe := range p.SurfaceGraphs {
		if recipe != nil {
			used := recipe.Usage()
			usage.Nodes += used.Nodes
			usage.Cost += used.Cost
		}
	}
	return usage
}

// ExtendAdvice is the suggestion of each problem that the extended budget would solve.
const ExtendAdvice = `set the place's budget to "extended"`

// Overrun is a limit that a usage passes.
type Overrun struct {
	// What is a plural noun, such as "lights".
	What        string
	Used, Limit int
	// FitsExtended means that the extended budget has room for Used.
	FitsExtended bool

	path string
}

// Overruns lists the limits of the budget that a usage passes.
func (b Budget) Overruns(used Usage) (overruns []Overrun) {
	limits, widest := b.Limits(), Extended.Limits()
	check := func(path, what string, used, limit, widest int) {
		if used > limit {
			overruns = append(overruns, Overrun{what, used, limit, used <= widest, path})
		}
	}
	check("objects", "instances", used.Instances, limits.Instances-TravelerInstances, widest.Instances-TravelerInstances)
	check("objects", "lights", used.Lights, limits.Lights, widest.Lights)
	check("objects", "skin matrices", used.SkinMatrices, limits.SkinMatrices, widest.SkinMatrices)
	check("surfaceGraphs", "recipes", used.Recipes, limits.Recipes, widest.Recipes)
	check("surfaceGraphs", "recipe nodes", used.Nodes, limits.Nodes, widest.Nodes)
	check("surfaceGraphs", "units of recipe cost", used.Cost, limits.Cost, widest.Cost)
	return overruns
}

// Exceeded says by how much a usage passes each limit of the budget. The paths are those within a place.
func (b Budget) Exceeded(used Usage) (problems diag.Problems) {
	for _, o := range b.Overruns(used) {
		problems.Addf(o.path, "%d %s are %d over the %s budget's limit of %d", o.Used, o.What, o.Used-o.Limit, b, o.Limit)
		if o.FitsExtended {
			problems[len(problems)-1].Suggestion = ExtendAdvice
		}
	}
	return problems
}
