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
	format := g.recipe.Format
	if format < 1 || format > NewestFormat {
		problems.Addf("format", "format %d is not one that this version of Atelier reads (1 to %d)", format, NewestFormat)
		format = NewestFormat
	}
	for _, v := range g.order {
		problems = append(problems, v.problems(format)...)
		if !v.used && !v.duplicate {
			problems = append(problems, diag.Problem{
				Path: nodePath(v), Message: "the node is unused: it contributes to no output", Suggestion: "connect it or remove it",
			})
		}
	}
	for i := range g.outputs {
		problems = append(problems, g.outputProblems(i)...)
	}
	return append(problems, g.excesses(format)...)
}

func nodePath(v *vertex) string { return diag.Join("nodes", v.node.ID) }

func (g *graph) outputProblems(i int) diag.Problems {
	output, id, w := ops.Outputs[i], *g.recipe.Outputs.slots()[i], g.outputs[i]
	problem := diag.Problem{Path: "outputs." + output.Name}
	switch {
	case w.fault != "":
		problem.Message, problem.Suggestion = output.Name+" "+w.fault, w.suggestion
	case id == "" && !output.Optional:
		problem.Message = output.Name + " is not connected"
	case id != "" && output.Optional && g.recipe.Format == 1:
		problem.Message, problem.Suggestion = "the "+output.Name+" output needs format 2", raiseFormat
	default:
		return nil
	}
	return diag.Problems{problem}
}

// nodeReport collects one node's problems. One about a field that is missing goes under that field's path,
// so that it is not reported again when the reader has already refused the field.
type nodeReport struct {
	*vertex
	found diag.Problems
}

func (r *nodeReport) add(field, message, suggestion string) {
	r.found = append(r.found, diag.Problem{Path: diag.Join(nodePath(r.vertex), field), Message: message, Suggestion: suggestion})
}

func (v *vertex) problems(format int) diag.Problems {
	r := nodeReport{vertex: v}
	switch {
	case v.duplicate:
		r.add("", fmt.Sprintf("duplicate ID: another node is already called %.60q", v.node.ID), "")
	case !ValidID(v.node.ID):
		r.add("", fmt.Sprintf("%.60q is not a valid ID", v.node.ID), "use 1 to 48 of A–Z, a–z, 0–9, _ and -, starting with a letter or _")
	}
	if v.entry == nil {
		r.add("op", fmt.Sprintf("unknown operation %.60q", v.node.Op), diag.Suggest(string(v.node.Op), Op("").Values()))
		return r.found
	}
	if format == 1 {
		for _, feature := range v.newerFeatures() {
			r.add("", feature+" needs format 2", raiseFormat)
		}
	}
	r.checkPorts()
	for _, setting := range v.entry.Settings {
		if field, fault := v.node.settingFault(setting); fault != "" {
			r.add(field, fault, "")
		}
	}
	r.checkStrayFields()
	return r.found
}

func (r *nodeReport) checkPorts() {
	for i, port := range r.entry.Ports {
		switch link, w := r.node.link(port.Name), r.wires[i]; {
		case link.empty():
			r.add(port.Name, fmt.Sprintf("port %q is not connected", port.Name), "")
		case w.fault != "":
			r.add("", fmt.Sprintf("port %q %s", port.Name, w.fault), w.suggestion)
		case link.inline() && valueFault(link.Value) != "":
			r.add("", fmt.Sprintf("port %q: %s", port.Name, valueFault(link.Value)), "")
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
	for i, link := range n.links() {
		check(portNames[i], !link.empty())
	}
	for _, name := range choiceNames {
		check(name, n.given(name) != "")
	}
	check("value", n.Value.Type != Any)
	check("min", n.Min != nil)
	check("max", n.Max != nil)
	check("path", n.Path != "")
	check("stops", len(n.Stops) > 0)
}

// settingFault says what is wrong with a setting, and names the field if that is missing or unknown.
func (n *Node) settingFault(setting Setting) (field, fault string) {
	switch setting.Kind {
	case ValueSetting:
		if n.Value.Type == Any {
			return setting.Name, "a value is required"
		}
		return "", valueFault(n.Value)
	case ChoiceSetting:
		if !slices.Contains(setting.Choices, n.choice(setting.Name)) {
			return setting.Name, fmt.Sprintf("%s must be one of %s", setting.Name, strings.Join(setting.Choices, ", "))
		}
	case StopsSetting:
		return setting.Name, stopsFault(n.Stops)
	case PathSetting:
		return setting.Name, pathFault(string(n.Path))
	case RangeSetting:
		return "", n.parameter().fault()
	}
	return "", ""
}

func valueFault(value Value) string {
	for _, x := range value.XYZ {
		if !(math.Abs(x) <= MaxValue) {
			return fmt.Sprintf("the value %g is out of range: it must be finite and within ±%d", x, MaxValue)
		}
	}
	return ""
}

func stopsFault(stops []Stop) string {
	if len(stops) < 2 || len(stops) > MaxStops {
		return fmt.Sprintf("a ramp has 2 to %d stops, not %d", MaxStops, len(stops))
	}
	previous := 0.0
	for _, stop := range stops {
		if !(stop.At >= previous && stop.At <= 1) {
			return fmt.Sprintf("the stop at %g is out of place: stops rise from 0 to 1", stop.At)
		}
		if fault := valueFault(Value{Type: Vec3, XYZ: stop.Color}); fault != "" {
			return fault
		}
		previous = stop.At
	}
	return ""
}

func pathFault(path string) string {
	const longest = 255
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

func (p Parameter) fault() string {
	if fault := valueFault(Triple(p.Min, p.Max, 0)); fault != "" {
		return fault
	}
	if p.Min > p.Max {
		return fmt.Sprintf("min %g is above max %g", p.Min, p.Max)
	}
	if p.Default.Type == Any || valueFault(p.Default) != "" {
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
