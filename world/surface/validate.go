package surface

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface/internal/ops"
)

// Validate returns every reason to refuse a recipe, with paths such as "nodes.grain" and "outputs.color".
func Validate(r *Recipe) diag.Problems { return resolve(r).problems() }

func (g *graph) problems() diag.Problems {
	var problems diag.Problems
	if g.format != g.recipe.Format {
		problems.Addf("format", "format %d is not one that this version of Atelier reads (1 to %d)", g.recipe.Format, NewestFormat)
	}
	for _, need := range g.needs() {
		if need.format > g.format {
			problems = append(problems, need.problem(need.path))
		}
	}
	problems = append(problems, g.graphProblems()...)
	for i := range g.outputs {
		problems = append(problems, g.outputProblems(i)...)
	}
	problems = append(problems, g.library.problems().Under("groups")...)
	used := g.recipe.Groups.UsedBy(g.recipe.Nodes)
	for _, id := range g.recipe.Groups.ids() {
		if used[id] == nil {
			problems = append(problems, diag.Problem{Path: diag.Join("groups", id), Message: "no node uses the group", Suggestion: "remove it"})
		}
	}
	return append(problems, g.excesses(g.format)...)
}

// graphProblems reports the nodes of a recipe or a group.
func (g *graph) graphProblems() (problems diag.Problems) {
	for _, v := range g.order {
		problems = append(problems, g.nodeProblems(v)...)
		if !v.used && !v.duplicate {
			problems = append(problems, diag.Problem{
				Path: nodePath(v), Message: "the node is unused: it contributes to no output", Suggestion: "connect it or remove it",
			})
		}
	}
	if g.recipe.Kind == GroupKind && len(portsAmong(g.recipe.Nodes, GroupOutput)) == 0 {
		problems = append(problems, diag.Problem{Path: "nodes", Message: "the group has no output", Suggestion: "add a groupOutput node"})
	}
	return problems
}

func nodePath(v *vertex) string { return diag.Join("nodes", v.node.ID) }

func (g *graph) outputProblems(i int) diag.Problems {
	output, id, w := ops.Outputs[i], *g.recipe.Outputs.slots()[i], g.outputs[i]
	problem := diag.Problem{Path: "outputs." + output.Name}
	switch {
	case id != "" && i >= len(g.recipe.OutputPorts()):
		problem.Message = fmt.Sprintf("a %s has no %s output", g.recipe.Kind, output.Name)
	case w.fault != "":
		problem.Message, problem.Suggestion = output.Name+" "+w.fault, w.suggestion
	case id == "" && !output.Optional && g.format < 3:
		problem.Message = output.Name + " is not connected"
	case id != "" && output.Format > g.format:
		problem = need{output.Format, "the " + output.Name + " output", ""}.problem(problem.Path)
	default:
		return nil
	}
	return diag.Problems{problem}
}

// nodeReport collects one node's problems. One about a field that is missing goes under that field's path,
// so that it is not reported again when the reader has already refused the field.
type nodeReport struct {
	*vertex
	format int
	found  diag.Problems
}

func (r *nodeReport) add(field, message, suggestion string) {
	r.found = append(r.found, diag.Problem{Path: diag.Join(nodePath(r.vertex), field), Message: message, Suggestion: suggestion})
}

func (g *graph) nodeProblems(v *vertex) diag.Problems {
	r := nodeReport{vertex: v, format: g.format}
	switch {
	case v.duplicate:
		r.add("", fmt.Sprintf("duplicate ID: another node is already called %.60q", v.node.ID), "")
	case !ValidID(v.node.ID):
		r.add("", fmt.Sprintf("%.60q is not a valid ID", v.node.ID), idRule)
	}
	if v.entry == nil && v.node.Op == GroupOp {
		message, suggestion := g.library.fault(v)
		r.add("group", message, suggestion)
		return r.found
	}
	if v.entry == nil {
		r.add("op", fmt.Sprintf("unknown operation %.60q", v.node.Op), diag.Suggest(string(v.node.Op), Op("").Values()))
		return r.found
	}
	for _, need := range v.needs() {
		if need.format > g.format {
			r.found = append(r.found, need.problem(nodePath(v)))
		}
	}
	if fault := v.placeFault(g.recipe.Kind); fault != "" {
		r.add("", fault, "")
	}
	r.checkPorts()
	for _, setting := range v.entry.Settings {
		if field, fault := v.node.settingFault(setting, g.format); fault != "" {
			r.add(field, fault, "")
		}
	}
	r.checkStrayFields()
	return r.found
}

// placeFault says why a graph of some kind may not hold the node. A group may hold whatever its users may.
func (v *vertex) placeFault(kind Kind) string {
	switch only := v.entry.Only; {
	case kind == GroupKind && v.node.Op == opParameter:
		return "a group has no parameters: give it an input, and wire a parameter to that"
	case kind != GroupKind && !kind.Admits(only):
		return fmt.Sprintf("the %s operation belongs in a %s", v.entry.Name, only)
	}
	return ""
}

func (r *nodeReport) checkPorts() {
	for i, port := range r.entry.Ports {
		switch link, w := r.node.link(port.Name), r.wires[i]; {
		case link.empty() && port.Optional && (r.format >= 3 || port.Format > 0 || r.entry.Format >= 3):
		case link.empty():
			r.add(port.Name, fmt.Sprintf("port %q is not connected", port.Name), "")
		case w.fault != "":
			r.add("", fmt.Sprintf("port %q %s", port.Name, w.fault), w.suggestion)
		case link.inline() && valueFault(link.Value, r.format) != "":
			r.add("", fmt.Sprintf("port %q: %s", port.Name, valueFault(link.Value, r.format)), "")
		}
	}
}

func (r *nodeReport) checkStrayFields() {
	var allowed []string
	for _, port := range r.entry.Ports {
		allowed = append(allowed, port.Name)
	}
	for _, setting := range r.entry.Settings {
		if setting.Kind == RangeSetting {
			allowed = append(allowed, "min", "max")
		} else {
			allowed = append(allowed, setting.Name)
		}
	}
	check := func(field string, given bool) {
		if given && !slices.Contains(allowed, field) {
			r.add(field, fmt.Sprintf("unknown field %q for the %s operation", field, r.entry.Name), "it takes "+strings.Join(allowed, ", "))
		}
	}
	n := r.node
	if n.Op == GroupOp {
		r.checkStrayInputs(allowed)
		allowed = []string{"group", "inputs"}
	}
	for i, link := range n.links() {
		check(portNames[i], !link.empty())
	}
	check("group", n.Group != "")
	check("inputs", len(n.Inputs) > 0)
	check("help", n.Help != "" && !n.isPort())
	for _, name := range choiceNames {
		check(name, n.given(name) != "")
	}
	check("value", n.Value.Type != Any)
	check("min", n.Min != nil)
	check("max", n.Max != nil)
	check("path", n.Path != "")
	check("points", len(n.Points) > 0)
	check("stops", len(n.Stops) > 0)
}

func (r *nodeReport) checkStrayInputs(known []string) {
	for _, name := range slices.Sorted(maps.Keys(r.node.Inputs)) {
		if !slices.Contains(known, name) {
			r.add(diag.Join("inputs", name), fmt.Sprintf("the group %q has no input %.60q", r.node.Group, name), diag.Suggest(name, known))
		}
	}
}

// settingFault says what is wrong with a setting, and names the field if that is missing or unknown.
func (n *Node) settingFault(setting Setting, format int) (field, fault string) {
	switch setting.Kind {
	case ValueSetting:
		if n.Value.Type == Any {
			return setting.Name, "a value is required"
		}
		return "", valueFault(n.Value, format)
	case ChoiceSetting:
		if !slices.Contains(setting.Choices, n.choice(setting.Name)) {
			return setting.Name, fmt.Sprintf("%s must be one of %s", setting.Name, strings.Join(setting.Choices, ", "))
		}
	case StopsSetting:
		return setting.Name, stopsFault(n.Stops, format)
	case PathSetting:
		return setting.Name, pathFault(string(n.Path))
	case PointsSetting:
		return setting.Name, pointsFault(n.Points)
	case RangeSetting:
		parameter := n.parameter()
		if n.Op == GroupInput {
			parameter.Default = Value{}
		}
		return "", parameter.fault(format)
	}
	return "", ""
}

func valueFault(value Value, format int) string {
	for _, x := range value.XYZ {
		if !(math.Abs(x) <= MaxValueOf(format)) {
			return fmt.Sprintf("the value %g is out of range: it must be finite and within ±%.0f in format %d", x, MaxValueOf(format), format)
		}
	}
	return ""
}

func stopsFault(stops []Stop, format int) string {
	if most := limits[format].stops; len(stops) < 2 || len(stops) > most {
		return fmt.Sprintf("a ramp has 2 to %d stops, not %d", most, len(stops))
	}
	previous := 0.0
	for _, stop := range stops {
		if !(stop.At >= previous && stop.At <= 1) {
			return fmt.Sprintf("the stop at %g is out of place: stops rise from 0 to 1", stop.At)
		}
		if fault := valueFault(Value{Type: Vec3, XYZ: stop.Color}, format); fault != "" {
			return fault
		}
		previous = stop.At
	}
	return ""
}

func pointsFault(points [][2]float64) string {
	if len(points) < 2 || len(points) > MaxStops {
		return fmt.Sprintf("a curve has 2 to %d points, not %d", MaxStops, len(points))
	}
	previous := 0.0
	for _, point := range points {
		if x, y := point[0], point[1]; !(x >= previous && x <= 1 && y >= 0 && y <= 1) {
			return fmt.Sprintf("the point (%g, %g) is out of place: points lie within 0–1, with x rising", x, y)
		}
		previous = point[0]
	}
	return ""
}

func pathFault(path string) string {
	const longest = 1024
	// A first step that ends in a colon is a drive or a URL's scheme.
	first, _, _ := strings.Cut(path, "/")
	switch {
	case path == "":
		return "the path of an image is required"
	case len(path) > longest:
		return fmt.Sprintf("the path is longer than %d bytes", longest)
	case path == "." || !fs.ValidPath(path) || strings.ContainsAny(path, "\\\x00") || strings.HasSuffix(first, ":"):
		return fmt.Sprintf("%q is not a path inside this file's folder", path)
	}
	return ""
}

func (p Parameter) fault(format int) string {
	if fault := valueFault(Triple(p.Min, p.Max, 0), format); fault != "" {
		return fault
	}
	if p.Min > p.Max {
		return fmt.Sprintf("min %g is above max %g", p.Min, p.Max)
	}
	if p.Default.Type == Any || valueFault(p.Default, format) != "" {
		return ""
	}
	return p.rangeFault(p.Default)
}

func (p Parameter) rangeFault(value Value) string {
	for _, x := range value.XYZ {
		if !(x >= p.Min && x <= p.Max) {
			return fmt.Sprintf("%g is outside the parameter's range, %g to %g", x, p.Min, p.Max)
		}
	}
	return ""
}

// CheckOverrides checks one object's values for the recipe's parameters. Each path is a parameter's name.
// A name that the recipe lacks is only a warning, so that removing a parameter breaks no object.
func (r *Recipe) CheckOverrides(overrides map[string]Value) diag.Problems {
	if len(overrides) == 0 {
		return nil
	}
	var problems diag.Problems
	parameters := r.Parameters()
	names := make([]string, len(parameters))
	for i, parameter := range parameters {
		names[i] = parameter.Name
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		i, value := slices.Index(names, name), overrides[name]
		switch {
		case i < 0:
			problems = append(problems, diag.Problem{
				Path: name, Message: fmt.Sprintf("the recipe has no parameter %.60q", name), Suggestion: diag.Suggest(name, names), Warning: true,
			})
		case value.Type != parameters[i].Default.Type:
			problems.Addf(name, "the parameter is a %s, but this value is a %s", parameters[i].Default.Type, value.Type)
		case parameters[i].rangeFault(value) != "":
			problems.Addf(name, "%s", parameters[i].rangeFault(value))
		}
	}
	return problems
}
