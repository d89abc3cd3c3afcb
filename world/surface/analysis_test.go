package surface_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
)

func TestEveryValueLiesWithinItsRange(t *testing.T) {
	dice := recipetest.New(3)
	for i := range 600 {
		dice.Extreme = i%3 == 0
		recipe := dice.Recipe(min(1+i%4, 3))
		analysis, evaluator := surface.Check(recipe), surface.Compile(recipe).Evaluator(dice.Overrides(recipe), dice.Images())
		if err := analysis.Problems.Err(); err != nil {
			t.Fatalf("%v in\n%s", err, surface.Marshal(recipe))
		}
		// Ranges are those of unfiltered values, and a blur filters what it reads.
		if slices.ContainsFunc(recipe.Nodes, func(n surface.Node) bool { return n.Op == "blur" || n.Op == "curvature" }) {
			continue
		}
		for range 20 {
			in := dice.Inputs()
			evaluator.Evaluate(&in)
			for id, info := range analysis.Nodes {
				value := evaluator.Value(id)
				for axis, x := range value.XYZ {
					if value.Type != info.Type || !(x >= info.Range.Min[axis] && x <= info.Range.Max[axis]) {
						t.Fatalf("%s is %#v, outside %#v, at %+v in\n%s", id, value, info.Range, in, surface.Marshal(recipe))
					}
				}
			}
		}
	}
}

const someInputs = `{"id": "position", "op": "input", "source": "worldPosition"}, {"id": "local", "op": "input", "source": "localPosition"},
	{"id": "time", "op": "input", "source": "time"}, {"id": "share", "op": "input", "source": "roughness"}, `

func TestRangesAreTightAndReadWell(t *testing.T) {
	for node, want := range map[string]string{
		`"constant", "value": -0`:                           "0",
		`"constant", "value": [1, 0.25, 0]`:                 "(1, 0.25, 0)",
		`"parameter", "value": 3, "min": 2, "max": 5`:       "2 to 5",
		`"add", "a": "position", "b": 1`:                    "unbounded",
		`"add", "a": "time", "b": 1`:                        "1 or more",
		`"subtract", "a": 2, "b": "time"`:                   "2 or less",
		`"sin", "a": "time"`:                                "-1 to 1",
		`"sin", "a": "share"`:                               "0 to 0.8415",
		`"mix", "a": 0.2, "b": 0.6, "factor": "time"`:       "0.2 to 0.6",
		`"smoothstep", "a": "share", "low": 0, "high": 2`:   "0 to 0.5",
		`"step", "a": "share", "b": 2`:                      "0",
		`"noise", "a": "position"`:                          "0 to 1",
		`"multiply", "a": "position", "b": "position"`:      "0 or more",
		`"dot", "a": "position", "b": "position"`:           "0 or more",
		`"divide", "a": "share", "b": 0`:                    "0",
		`"power", "a": 2, "b": "share"`:                     "1 to 2",
		`"combine", "x": "share", "y": -1, "z": "nonesuch"`: "-1 to 1",
	} {
		if got := surface.Check(draft(t, someInputs+`{"id": "n", "op": `+node+`}`, surface.Outputs{})).Nodes["n"].Range.String(); got != want {
			t.Errorf("%s: got %q, want %q", node, got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	fine := func(source string) string {
		return `"fractal", "a": "fine", "gain": 0.5, "octaves": 4}, {"id": "fine", "op": "scale", "factor": 60, "a": "` + source + `"`
	}
	for node, want := range map[string]string{
		`"add", "a": "share", "b": 1.5`:      "outputs.roughness: roughness always clamps: it is 1.5 to 2.5",
		`"add", "a": "share", "b": 0.5`:      "",
		`"constant", "value": 0.06`:          "",
		`"constant", "value": 0`:             "outputs.roughness: roughness always clamps",
		`"mix", "a": 0, "b": 1, "factor": 2`: "nodes.n: the factor always clamps",
		fine("position"):                     "nodes.n: this detail turns blocky from about 2185 m from the origin (use localPosition",
		fine("local"):                        "",
	} {
		problems := surface.Check(surface.Complete(draft(t, someInputs+`{"id": "n", "op": `+node+`}`, surface.Outputs{Roughness: "n"}))).Problems
		if got := strings.ReplaceAll(problems.Error(), "warning: ", ""); problems.Err() != nil || !strings.HasPrefix(got, want) || (want == "") != (got == "") {
			t.Errorf("%s: got %q, want %q", node, got, want)
		}
	}
}

func TestATypeErrorShowsOnItsOwnNodeOnly(t *testing.T) {
	recipe := parse(t, blend)
	for i := range recipe.Nodes {
		if recipe.Nodes[i].ID == "moss" {
			recipe.Nodes[i].Value = surface.Number(1)
		}
	}
	analysis := surface.Check(recipe)
	for id, info := range analysis.Nodes {
		if (len(info.Problems) > 0) != (id == "blend") || !info.Used {
			t.Errorf("%s: %+v", id, info)
		}
	}
	if len(analysis.Outputs) > 0 || len(analysis.Unused) > 0 {
		t.Errorf("%+v", analysis)
	}
}
