package surface_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world/surface"
)

// blend is a valid format 1 recipe, for tests to break.
const blend = `{"format": 1,
 "nodes": [
  {"id": "uv",    "op": "input", "source": "uv"},
  {"id": "u",     "op": "channel", "a": "uv", "axis": "x"},
  {"id": "stone", "op": "constant", "value": [0.6, 0.6, 0.5]},
  {"id": "moss",  "op": "constant", "value": [0.1, 0.3, 0.1]},
  {"id": "blend", "op": "mix", "a": "stone", "b": "moss", "factor": "u"},
  {"id": "zero",  "op": "constant", "value": 0},
  {"id": "glow",  "op": "input", "source": "emission"}],
 "outputs": {"color": "blend", "roughness": "u", "metalness": "zero", "emission": "glow"}}`

func parse(t testing.TB, source string) *surface.Recipe {
	t.Helper()
	recipe, problems := surface.Parse("test.recipe.json", []byte(source))
	if recipe == nil {
		t.Fatal(problems)
	}
	return recipe
}

// draft reads nodes and outputs that need not make a whole recipe.
func draft(t testing.TB, nodes string, outputs surface.Outputs) *surface.Recipe {
	t.Helper()
	source := `{"format": 2, "nodes": [` + nodes + `], "outputs": {"color": "", "roughness": "", "metalness": "", "emission": ""}}`
	recipe, problems := surface.ParseDraft("draft", []byte(source))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	recipe.Outputs = outputs
	return recipe
}

func mentions(problems diag.Problems, path, text string) bool {
	return slices.ContainsFunc(problems, func(p diag.Problem) bool { return p.Path == path && strings.Contains(p.Error(), text) })
}

func TestEachMistakeIsRefusedAtItsPathAndLine(t *testing.T) {
	for _, c := range []struct {
		old, new, path, text string
		line                 int
	}{
		{`"format": 1,`, `"format": 1, "name": "x",`, "name", "unknown field", 1},
		{`"format": 1,`, ``, "format", "", 1},
		{`"format": 1`, `"format": 4`, "format", "4", 1},
		{`"format": 1`, `"format": 0`, "format", "0", 1},
		{`"axis": "x"`, `"axis": "x", "colour": 1`, "nodes.u.colour", "unknown field", 4},
		{`"axis": "x"`, `"axis": "x", "b": "uv"`, "nodes.u.b", "unknown field", 4},
		{`"axis": "x"`, `"axis": "x", "stops": []`, "nodes.u.stops", "leave the field out", 4},
		{`"axis": "x"`, `"axis": "x", "octaves": 0`, "nodes.u.octaves", "", 4},
		{`"axis": "x"`, `"axis": "x", "path": ""`, "nodes.u.path", "", 4},
		{`"axis": "x"`, `"axis": "x", "axis": "y"`, "nodes.u.axis", "", 4},
		{`"axis": "x"`, `"axis": "w"`, "nodes.u.axis", "w", 4},
		{`, "axis": "x"`, ``, "nodes.u.axis", "x, y, z", 4},
		{`"op": "mix"`, `"op": "mixx"`, "nodes.blend.op", `did you mean "mix"`, 7},
		{`"source": "uv"`, `"source": "tangent"`, "nodes.uv.source", "tangent", 3},
		{`"id": "moss"`, `"id": "stone"`, "nodes.stone", "duplicate", 0},
		{`"b": "moss"`, `"b": "mos"`, "nodes.blend", `did you mean "moss"`, 7},
		{`, "factor": "u"`, ``, "nodes.blend.factor", "not connected", 7},
		{`"a": "uv"`, `"a": "blend"`, "nodes.u", "cycle: blend → u → blend", 4},
		{`"a": "stone"`, `"a": "blend"`, "nodes.blend", "cycle: blend → blend", 7},
		{`"b": "moss"`, `"b": "zero"`, "nodes.blend", `needs a vec3, but "zero" is a float`, 7},
		{`"factor": "u"`, `"factor": "uv"`, "nodes.blend", `needs a float, but "uv" is a vec3`, 7},
		{`"b": "moss"`, `"b": "stone"`, "nodes.moss", "unused", 6},
		{`"value": 0}`, `"value": 64.001}`, "nodes.zero", "±64", 8},
		{`[0.1, 0.3, 0.1]`, `[0.1, -65, 0.1]`, "nodes.moss", "±64", 6},
		{`"value": 0}`, `"value": 1e999}`, "nodes.zero.value", "finite", 8},
		{`"value": 0}`, `"value": "0"}`, "nodes.zero.value", "number", 8},
		{`[0.1, 0.3, 0.1]`, `[0.1, 0.3]`, "nodes.moss.value", "three", 6},
		{`[0.1, 0.3, 0.1]`, `[0.1, null, 0.1]`, "nodes.moss.value", "three", 6},
		{`"color": "blend"`, `"color": "u"`, "outputs.color", "needs a vec3", 10},
		{`"roughness": "u"`, `"roughness": "uv"`, "outputs.roughness", "needs a float", 10},
		{`"metalness": "zero"`, `"metalness": "nil"`, "outputs.metalness", "no node has that ID", 10},
		{`, "emission": "glow"`, ``, "outputs.emission", "", 10},
		{`"emission": "glow"`, `"emission": "glow", "normal": "uv"`, "outputs.normal", "needs format 3", 10},
		{`"emission": "glow"`, `"emission": "glow", "sheen": "uv"`, "outputs.sheen", "unknown field", 10},
		{`"emission": "glow"`, `"emission": "glow", "height": "u"`, "outputs.height", "needs format 2", 10},
		{`"factor": "u"`, `"factor": 0.5`, "nodes.blend", "needs format 2", 7},
		{`"op": "mix", "a": "stone", "b": "moss", "factor": "u"`, `"op": "min", "a": "stone", "b": "moss"`, "nodes.blend", "needs format 2", 7},
		{`"source": "uv"`, `"source": "view"`, "nodes.uv", "needs format 2", 3},
	} {
		recipe, problems := surface.Parse("bad.recipe.json", []byte(strings.Replace(blend, c.old, c.new, 1)))
		found := slices.IndexFunc(problems, func(p diag.Problem) bool { return mentions(diag.Problems{p}, c.path, c.text) })
		if recipe != nil || found < 0 || problems[found].File != "bad.recipe.json" || c.line > 0 && problems[found].Line != c.line {
			t.Errorf("%s → %s: want %q at %s on line %d, got\n%v", c.old, c.new, c.text, c.path, c.line, problems)
		}
	}
}

func TestIndependentMistakesAreReportedTogetherAndOnce(t *testing.T) {
	broken := strings.NewReplacer(`"axis": "x"`, `"axis": "w"`, `"value": 0}`, `"value": 99}`, `"op": "mix"`, `"op": "stir"`).Replace(blend)
	_, problems := surface.Parse("bad", []byte(broken))
	var paths []string
	for _, problem := range problems {
		paths = append(paths, problem.Path)
	}
	if want := []string{"nodes.u.axis", "nodes.blend.op", "nodes.zero"}; !slices.Equal(paths, want) {
		t.Errorf("want problems at %v, got\n%v", want, problems)
	}
}

func TestIDs(t *testing.T) {
	for id, valid := range map[string]bool{
		"_": true, "a-b_9": true, "fn": true, "__x": true, strings.Repeat("a", 48): true,
		strings.Repeat("a", 49): false, "": false, "9a": false, "-a": false, "a b": false, "a.b": false, "é": false, `a\n`: false,
	} {
		if recipe, problems := surface.Parse("ids", []byte(strings.ReplaceAll(blend, `"zero"`, `"`+id+`"`))); (recipe != nil) != valid {
			t.Errorf("%q: want valid = %v, got %v", id, valid, problems)
		}
	}
}

// TestFormat1IsExactlyThisLanguage tries every operation with every combination of types. A signature lists
// the types of the ports and then the result, as f for float and v for vec3.
func TestFormat1IsExactlyThisLanguage(t *testing.T) {
	want := []string{
		"add(a b) 1 ff→f vv→v", "channel(a) 0 v→f", "combine(x y z) 0 fff→v", "constant() 0 →f", "dot(a b) 3 vv→f", "fract(a) 1 f→f v→v",
		"input() 0 →v", "mix(a b factor) 3 fff→f vvf→v", "multiply(a b) 1 ff→f vv→v", "noise(a) 24 v→f", "saturate(a) 1 f→f v→v",
		"scale(a factor) 1 vf→v", "sin(a) 4 f→f v→v",
	}
	var got []string
	for _, operation := range surface.Operations() {
		operation.Ports = slices.DeleteFunc(slices.Clone(operation.Ports), func(port surface.Port) bool { return port.Format > 1 })
		var ports []string
		for _, port := range operation.Ports {
			ports = append(ports, port.Name)
		}
		if accepted := signatures(operation); accepted != "" {
			got = append(got, fmt.Sprintf("%s(%s) %d%s", operation.Name, strings.Join(ports, " "), operation.Cost, accepted))
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func signatures(operation surface.Operation) (accepted string) {
	for choice := range 1 << len(operation.Ports) {
		node, wired := surface.NewNode("node", surface.Op(operation.Name)), ""
		node.Scale, node.Seed = surface.Link{}, surface.Link{}
		for i, port := range operation.Ports {
			from := []string{"f", "v"}[choice>>i&1]
			node.SetInput(port.Name, surface.Link{Node: from})
			wired += from
		}
		info := surface.Check(&surface.Recipe{Format: 1, Nodes: []surface.Node{
			{ID: "f", Op: "input", Source: "roughness"}, {ID: "v", Op: "input", Source: "color"}, node,
		}}).Nodes["node"]
		if info.Problems.Err() == nil {
			accepted += " " + wired + "→" + info.Type.String()[:1]
		}
	}
	return accepted
}

func TestFormat1HasExactlyTheseSources(t *testing.T) {
	var got []string
	for _, source := range surface.Source("").Values() {
		info := surface.Check(&surface.Recipe{Format: 1, Nodes: []surface.Node{{ID: "in", Op: "input", Source: surface.Source(source)}}}).Nodes["in"]
		if info.Problems.Err() == nil {
			got = append(got, source+":"+info.Type.String())
		}
	}
	const want = "localPosition:vec3 worldPosition:vec3 normal:vec3 uv:vec3 time:float color:vec3 roughness:float metalness:float emission:vec3"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
}
