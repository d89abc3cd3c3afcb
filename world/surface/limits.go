package surface

import (
	"fmt"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Limits within one recipe.
const (
	// MaxValue bounds each component of a constant, parameter, inline value or ramp colour, either side of zero.
	MaxValue      = 64
	MaxStops      = 8
	MaxParameters = 16
	MaxImages     = 8
)

// Usage is how much of its budget a recipe takes. Depth counts the nodes on the longest path.
type Usage struct{ Nodes, Depth, Cost int }

// LimitsOf returns the most that a recipe of the given format may use.
func LimitsOf(format int) Usage {
	if format == 1 {
		return Usage{Nodes: 32, Depth: 16, Cost: 96}
	}
	return Usage{Nodes: 128, Depth: 32, Cost: 512}
}

// sourceLimit is the most bytes of canonical source, without whitespace.
func sourceLimit(format int) int {
	if format == 1 {
		return 16 << 10
	}
	return 64 << 10
}

// Usage measures the recipe. A node that several others read counts once.
func (r *Recipe) Usage() Usage { return resolve(r).usage() }

// NeededFormat returns the oldest format that can hold the recipe and, when that is not 1, why.
func (r *Recipe) NeededFormat() (format int, reasons []string) {
	g := resolve(r)
	for _, v := range g.order {
		for _, feature := range v.newerFeatures() {
			reasons = append(reasons, fmt.Sprintf("node %q uses %s", v.node.ID, feature))
		}
	}
	for i, id := range r.Outputs.slots() {
		if ops.Outputs[i].Optional && *id != "" {
			reasons = append(reasons, fmt.Sprintf("it has the %s output", ops.Outputs[i].Name))
		}
	}
	for _, excess := range g.excesses(1) {
		reasons = append(reasons, excess.Message)
	}
	if len(reasons) == 0 {
		return 1, nil
	}
	return NewestFormat, reasons
}

// newerFeatures names what a node uses that format 1 lacks.
func (v *vertex) newerFeatures() []string {
	if v.entry == nil {
		return nil
	}
	if v.entry.Format > 1 {
		return []string{"the " + v.entry.Name + " operation"}
	}
	if v.node.Op == opInput && ops.Sources[v.mode].Format > 1 {
		return []string{"the " + string(v.node.Source) + " source"}
	}
	var features []string
	for _, port := range v.entry.Ports {
		if v.node.link(port.Name).inline() {
			features = append(features, fmt.Sprintf("an inline value for %q", port.Name))
		}
	}
	return features
}

const raiseFormat = `set "format" to 2`

// excesses reports each budget of a format that the recipe is over.
func (g *graph) excesses(format int) diag.Problems {
	var problems diag.Problems
	over := func(path, what string, used, limit, newestLimit int) {
		if used <= limit {
			return
		}
		problem := diag.Problem{Path: path, Message: fmt.Sprintf("%d %s is %d over format %d's limit of %d", used, what, used-limit, format, limit)}
		if used <= newestLimit {
			problem.Suggestion = fmt.Sprintf("format %d allows %d", NewestFormat, newestLimit)
		}
		problems = append(problems, problem)
	}
	usage, limits, newest := g.usage(), LimitsOf(format), LimitsOf(NewestFormat)
	over("nodes", "nodes", usage.Nodes, limits.Nodes, newest.Nodes)
	for _, v := range g.order {
		if v.depth == usage.Depth {
			over(nodePath(v), "levels of depth", usage.Depth, limits.Depth, newest.Depth)
			break
		}
	}
	over("nodes", "units of cost", usage.Cost, limits.Cost, newest.Cost)
	over("nodes", "parameters", len(g.recipe.Parameters()), MaxParameters, MaxParameters)
	over("nodes", "images", len(g.recipe.Images()), MaxImages, MaxImages)
	// A recipe that cannot be written holds a value that its node reports.
	if source, err := jsonfile.Compact(g.recipe); err == nil {
		over("nodes", "bytes of canonical source", len(source), sourceLimit(format), sourceLimit(NewestFormat))
	}
	return problems
}
