package surface

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
)

// Analysis is what can be said about a recipe, however incomplete.
type Analysis struct {
	Usage Usage
	Nodes map[string]NodeInfo
	// Outputs holds the errors and warnings of each output that has any.
	Outputs map[string]diag.Problems
	// OutputRanges bounds what feeds each output that is soundly wired.
	OutputRanges map[string]Range
	// Unused lists the nodes that contribute to no output.
	Unused []string
	// Problems is everything that Validate reports, followed by the warnings.
	Problems diag.Problems
}

// NodeInfo describes one node of an Analysis.
type NodeInfo struct {
	// Type is Any while nothing settles it.
	Type Type
	// Results holds the type of each result, by name, for a node that has several.
	Results     map[string]Type
	Depth, Cost int
	Used        bool
	Range       Range
	// Problems holds the node's errors and warnings. Being unused is not among them.
	Problems diag.Problems
}

// Range bounds each component of a node's value, for every point, time and parameter value. It takes UVs
// and the incoming colour to lie within 0–1, and counts a broken port as its default.
type Range struct{ Min, Max [3]float64 }

// String gives the span of all three components: "0.5", "0 to 1", "0 or more" or "unbounded".
func (r Range) String() string {
	// Far beyond any place or session, so a bound this large is only the clamp on every wire showing through.
	const unbounded = 1e7
	lowest, highest := slices.Min(r.Min[:]), slices.Max(r.Max[:])
	low, high := briefly(lowest), briefly(highest)
	switch {
	case low == high:
		return low
	case r.Min == r.Max:
		return Value{Type: Vec3, XYZ: r.Min}.String()
	case lowest < -unbounded && highest > unbounded:
		return "unbounded"
	case highest > unbounded:
		return low + " or more"
	case lowest < -unbounded:
		return high + " or less"
	}
	return low + " to " + high
}

// briefly hides the slack that intervals carry for rounding.
func briefly(x float64) string {
	const slack = 1e-5
	if x > -slack && x < slack {
		return "0"
	}
	return Number(x).String()
}

func rangeOf(box ops.Box) Range {
	var r Range
	for i, span := range box {
		r.Min[i], r.Max[i] = float64(span.Low), float64(span.High)
	}
	return r
}

// Check analyses a recipe or a draft: types, budgets, ranges, errors and warnings.
func Check(r *Recipe) *Analysis {
	g := resolve(r)
	lowered, steps := g.lower()
	b := bounds{program: lowered, steps: steps, declared: lowered.Ranges(program.DeclaredRange), distant: lowered.Ranges(distantRange)}
	b.findBlocky()
	analysis := &Analysis{
		Usage: g.usage(), Problems: g.problems(),
		Nodes: make(map[string]NodeInfo, len(g.order)), Outputs: map[string]diag.Problems{}, OutputRanges: map[string]Range{},
	}
	incomplete := map[*vertex]bool{}
	for _, v := range g.order {
		info := NodeInfo{Type: v.result, Depth: v.depth, Cost: v.cost, Used: v.used, Range: rangeOf(b.of(v, 0)), Problems: g.nodeProblems(v)}
		for i, result := range v.results() {
			if i == 0 {
				info.Results = map[string]Type{}
			}
			info.Results[result.Name] = v.typeOf(i)
		}
		incomplete[v] = len(info.Problems) > 0 || slices.ContainsFunc(v.wires, func(w wire) bool { return incomplete[w.from] })
		if !incomplete[v] {
			info.Problems = b.nodeWarnings(v)
			analysis.Problems = append(analysis.Problems, info.Problems...)
		}
		if v.duplicate {
			info.Problems = append(analysis.Nodes[v.node.ID].Problems, info.Problems...)
		} else if !v.used {
			analysis.Unused = append(analysis.Unused, v.node.ID)
		}
		analysis.Nodes[v.node.ID] = info
	}
	for i, w := range g.outputs {
		problems := g.outputProblems(i)
		if w.sound() && !incomplete[w.from] {
			analysis.OutputRanges[ops.Outputs[i].Name] = rangeOf(b.of(w.from, w.output))
			warnings := outputWarnings(ops.Outputs[i], b.of(w.from, w.output))
			problems, analysis.Problems = append(problems, warnings...), append(analysis.Problems, warnings...)
		}
		if len(problems) > 0 {
			analysis.Outputs[ops.Outputs[i].Name] = problems
		}
	}
	return analysis
}

// bounds holds a box for each step of a program: anywhere, and at the far edge of a large place.
type bounds struct {
	program           *program.Program
	steps             yields
	declared, distant []ops.Box
	// finest is, for each node, the most units that a pattern on worldPosition counts up to within a large place.
	finest map[string]float32
}

func (b *bounds) of(v *vertex, output int) ops.Box { return b.declared[b.steps.of(v, output)] }

// farMetres is how far from the origin patterns are expected to hold their detail.
const farMetres = 10_000

func distantRange(source int) ops.Box {
	if source == ops.WorldPosition {
		return ops.Cube(-farMetres, farMetres)
	}
	return program.DeclaredRange(source).Clamp(-1, 1)
}

func (b *bounds) findBlocky() {
	b.finest = map[string]float32{}
	worldly := make([]bool, len(b.program.Steps))
	for i, step := range b.program.Steps {
		worldly[i] = step.Kind == program.Input && step.Index == ops.WorldPosition || slices.ContainsFunc(step.Operands[:], func(n int) bool { return worldly[n] })
		if step.Kind != program.Compute || step.Kernel.Reduce == nil || !worldly[step.Operands[0]] {
			continue
		}
		units := b.distant[step.Operands[0]].Magnitude()
		if step.Kernel.Detail != nil {
			units *= step.Kernel.Detail(step.Mode)
		}
		b.finest[step.Node] = max(b.finest[step.Node], units)
	}
}

func (b *bounds) nodeWarnings(v *vertex) diag.Problems {
	var warnings diag.Problems
	step := b.program.Steps[b.steps.of(v, 0)]
	if factor := b.declared[step.Operands[2]][0]; v.node.Op == "mix" && (factor.High < 0 || factor.Low > 1) {
		warnings.Warnf(nodePath(v), "the factor always clamps: it is %s, so one side never shows", rangeOf(b.declared[step.Operands[2]]))
	}
	// Beyond this many units, float32 has fewer than eight steps within each.
	const preciseUnits = 1 << 20
	if units := b.finest[v.node.ID]; units > preciseUnits {
		warnings = append(warnings, diag.Problem{
			Path: nodePath(v), Warning: true, Suggestion: "use localPosition, or a coarser scale",
			Message: fmt.Sprintf("this detail turns blocky from about %.0f m from the origin", farMetres*preciseUnits/units),
		})
	}
	return warnings
}

func outputWarnings(output ops.Output, box ops.Box) diag.Problems {
	var warnings diag.Problems
	for _, span := range box {
		if span.High < output.Low || span.Low > output.High {
			warnings.Warnf("outputs."+output.Name, "%s always clamps: it is %s, and only %g to %g is shown",
				output.Name, rangeOf(ops.Box{span, span, span}), output.Low, output.High)
			break
		}
	}
	return warnings
}
