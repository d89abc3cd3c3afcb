package surface

import (
	"cmp"
	"fmt"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Limits within one recipe of the newest format.
const (
	// MaxValue bounds each component of a constant, parameter, inline value or ramp colour, either side of zero.
	MaxValue      = 1_000_000
	MaxStops      = 32
	MaxParameters = 64
	MaxImages     = 32
)

// Usage is how much of its budget a recipe takes. Depth counts the nodes on the longest path. An instance of a group
// is one node, and has the cost of all that is inside it.
type Usage struct{ Nodes, Depth, Cost int }

// limits is indexed by format. Source is in bytes of canonical text, without whitespace.
var limits = [NewestFormat + 1]struct {
	Usage
	source, value, stops, parameters, images int
}{
	1: {Usage{Nodes: 32, Depth: 16, Cost: 96}, 16 << 10, 64, 8, 16, 8},
	2: {Usage{Nodes: 128, Depth: 32, Cost: 512}, 64 << 10, 64, 8, 16, 8},
	3: {Usage{Nodes: 4096, Depth: 1024, Cost: 16384}, 2 << 20, MaxValue, MaxStops, MaxParameters, MaxImages},
}

// LimitsOf returns the most that a recipe of the given format may use.
func LimitsOf(format int) Usage { return limits[knownFormat(format)].Usage }

// MaxValueOf is the MaxValue of a format.
func MaxValueOf(format int) float64 { return float64(limits[knownFormat(format)].value) }

func knownFormat(format int) int {
	if format < 1 || format > NewestFormat {
		return NewestFormat
	}
	return format
}

// Usage measures the recipe. A node that several others read counts once.
func (r *Recipe) Usage() Usage { return resolve(r).usage() }

// need is something in a recipe that older formats lack.
type need struct {
	format     int
	what, path string
}

func (n need) problem(path string) diag.Problem {
	return diag.Problem{
		Path: path, Message: fmt.Sprintf("%s needs format %d", n.what, n.format), Suggestion: fmt.Sprintf(`set "format" to %d`, n.format),
	}
}

// NeededFormat returns the oldest format that can hold the recipe and, when that is not 1, why.
func (r *Recipe) NeededFormat() (format int, reasons []string) {
	g := resolveAs(r, NewestFormat)
	var because [NewestFormat + 1][]string
	add := func(format int, reason string, args ...any) {
		because[format] = append(because[format], fmt.Sprintf(reason, args...))
	}
	for _, v := range g.order {
		for _, need := range append(v.needs(), v.valueNeeds()...) {
			add(need.format, "node %q uses %s", v.node.ID, need.what)
		}
	}
	for _, need := range g.needs() {
		add(need.format, "it has %s", need.what)
	}
	for i, id := range r.Outputs.slots() {
		switch output := ops.Outputs[i]; {
		case *id == "" && !output.Optional:
			add(3, "%s is not connected", output.Name)
		case g.outputs[i].widened:
			add(3, "a float feeds %s", output.Name)
		case *id != "":
			add(output.Format, "it has the %s output", output.Name)
		}
	}
	for format := NewestFormat; format > 1; format-- {
		for _, excess := range g.excesses(format - 1) {
			add(format, "%s", excess.Message)
		}
		if len(because[format]) > 0 {
			return format, because[format]
		}
	}
	return 1, nil
}

// needs lists what the recipe has besides nodes and outputs.
func (g *graph) needs() (needs []need) {
	if !g.recipe.Kind.Admits(SurfaceKind) {
		needs = append(needs, need{3, "the kind " + string(g.recipe.Kind), "kind"})
	}
	for _, option := range options {
		if *option.field(g.recipe) {
			needs = append(needs, need{3, "the " + option.Name + " option", option.Name})
		}
	}
	for i, w := range g.outputs {
		if w.sound() && w.output > 0 {
			needs = append(needs, need{3, "a wire from a named output", "outputs." + ops.Outputs[i].Name})
		}
	}
	return needs
}

// needs lists what a node uses that format 1 lacks.
func (v *vertex) needs() (needs []need) {
	if v.entry == nil {
		return nil
	}
	operation := v.entry.Format
	add := func(format int, what string, args ...any) {
		if format > operation {
			needs = append(needs, need{format: format, what: fmt.Sprintf(what, args...)})
		}
	}
	if operation > 1 {
		needs = []need{{format: operation, what: "the " + v.entry.Name + " operation"}}
	}
	if v.node.Op == opInput {
		add(ops.Sources[v.mode].Format, "the %s source", v.node.Source)
	}
	for i, port := range v.entry.Ports {
		switch link := v.node.link(port.Name); {
		case link.empty():
		case port.Format > 0:
			add(port.Format, "the port %q", port.Name)
		case link.inline():
			add(2, "an inline value for %q", port.Name)
		case v.wires[i].sound() && link.Output != "":
			add(3, "a wire from a named output")
		}
	}
	return needs
}

// valueNeeds lists what older formats report as a fault of a port or a setting.
func (v *vertex) valueNeeds() (needs []need) {
	if v.entry == nil {
		return nil
	}
	const older = 2
	for i, port := range v.entry.Ports {
		switch link := v.node.link(port.Name); {
		case v.wires[i].widened:
			needs = append(needs, need{format: 3, what: fmt.Sprintf("a float for %q", port.Name)})
		case link.empty() && port.Optional && port.Format == 0:
			needs = append(needs, need{format: 3, what: "the default " + cmp.Or(port.Unwired, port.Name)})
		case valueFault(link.Value, older) != "":
			needs = append(needs, need{format: 3, what: "a value beyond ±64"})
		}
	}
	for _, setting := range v.entry.Settings {
		_, before := v.node.settingFault(setting, older)
		if _, now := v.node.settingFault(setting, NewestFormat); before != "" && now == "" {
			needs = append(needs, need{format: 3, what: "a value beyond ±64, or more than 8 stops"})
		}
	}
	return needs
}

// excesses reports each budget of a format that the recipe is over.
func (g *graph) excesses(format int) diag.Problems {
	var problems diag.Problems
	over := func(path, what string, used int, limitOf func(format int) int) {
		limit := limitOf(format)
		if used <= limit {
			return
		}
		problem := diag.Problem{Path: path, Message: fmt.Sprintf("%d %s is %d over format %d's limit of %d", used, what, used-limit, format, limit)}
		for newer := NewestFormat; newer > format && used <= limitOf(newer); newer-- {
			problem.Suggestion = fmt.Sprintf("format %d allows %d", newer, limitOf(newer))
		}
		problems = append(problems, problem)
	}
	usage := g.usage()
	over("nodes", "nodes", usage.Nodes, func(f int) int { return limits[f].Nodes })
	for _, v := range g.order {
		if v.depth == usage.Depth {
			over(nodePath(v), "levels of depth", usage.Depth, func(f int) int { return limits[f].Depth })
			break
		}
	}
	over("nodes", "units of cost", usage.Cost, func(f int) int { return limits[f].Cost })
	over("nodes", "parameters", len(g.recipe.Parameters()), func(f int) int { return limits[f].parameters })
	over("nodes", "images", len(g.recipe.Images()), func(f int) int { return limits[f].images })
	// A recipe that cannot be written holds a value that its node reports.
	if source, err := jsonfile.Compact(g.recipe); err == nil {
		over("nodes", "bytes of canonical source", len(source), func(f int) int { return limits[f].source })
	}
	return problems
}
